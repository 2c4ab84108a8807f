"""Holds a record to its model's validations wherever it is saved, so that they count for what follows."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.core import ir
from probata.core.traversal import walk
from probata.languages.ruby import names
from probata.languages.ruby.frameworks.drafts import own
from probata.languages.ruby.frameworks.project import Declaration, Owner, Project
from probata.languages.ruby.frameworks.views import entries_of
from probata.languages.ruby.literals import text_of

_VALID = "<valid>"
_ASKS, _DEMANDS = ("valid?", "validate", "save"), ("save!", "validate!")
_CONDITIONS = frozenset(("if", "unless", "on"))
_ADMIT_ANY_TEXT = frozenset((
    "presence", "absence", "length", "uniqueness", "confirmation", "acceptance", "exclusion", "comparison",
    "associated", "allow_nil", "allow_blank", "message", "strict", *_CONDITIONS,
))  # fmt: skip


def write_out(project: Project) -> None:
    tests = {owner: list(_tests_of(project, owner)) for owner in project.owners}
    for owner in filter(tests.get, tests):
        line = owner.body.line
        verdict = ir.Op("and", (*tests[owner], ir.Unknown()), line)
        owner.add_method(_VALID, _VALID, (ir.Return(verdict, line, line),), line)
    for draft in project.production if any(tests.values()) else ():
        for index in range(len(draft.functions)):
            draft.rewrite_calls(index, (*_ASKS, *_DEMANDS), _validated)


def _validated(call: ir.Call) -> ir.Expr:
    """One with arguments may skip them."""
    assert isinstance(call.callee, ir.Field)
    if call.arguments or not isinstance(call.callee.base, ir.Name | ir.Field):
        return call
    verdict = names.call(replace(call.callee, name=_VALID), line=call.line)
    if call.callee.name in _ASKS:
        return ir.Op("and", (verdict, call), call.line)
    return ir.Op(
        "last", (names.call(names.kernel("<demand>", call.line), verdict, line=call.line), call), call.line
    )


def _tests_of(project: Project, model: Owner) -> Iterator[ir.Expr]:
    for declared in project.declarations(model):
        is_own = declared.owner.draft is model.draft
        line = declared.call.line if is_own else model.body.line
        for name in filter(None, map(text_of, declared.values)):
            if declared.name == "validate" and (method := project.method(model, name)):
                fields = (one for one in method.code.mentions if _is_read_by(method.code, one))
                yield from (_unread(own(one, line)) for one in fields if not project.method(model, one))
            for kind, options in _rules_in(declared):
                is_sure = not declared.around and _CONDITIONS.isdisjoint((*declared.options, *options))
                is_in_sight = is_own or not any(
                    isinstance(one, ir.Name) for one in walk(tuple(options.values()))
                )
                test = _test(kind, options, own(name, line)) if is_sure and is_in_sight else None
                yield test or _unread(own(name, line))


def _is_read_by(method: ir.Function, name: str) -> bool:
    return any(
        isinstance(one, ir.Call) and one.may_read and one.callee == own(name, one.line)
        for one in walk(method.body)
    )


def _rules_in(declared: Declaration) -> Iterator[tuple[str, dict[str, ir.Expr]]]:
    """Those that say something of the characters in a field, each with its options."""
    if declared.name == "validates":
        for kind, given in declared.options.items():
            if kind not in _ADMIT_ANY_TEXT:
                yield kind, entries_of(given) or {"with": given, "in": given}
    elif declared.name.startswith("validates_") and declared.name.endswith("_of"):
        kind = declared.name.removeprefix("validates_").removesuffix("_of")
        yield from [(kind, declared.options)] * (kind not in (*_ADMIT_ANY_TEXT, "size"))


def _test(kind: str, options: dict[str, ir.Expr], field: ir.Field) -> ir.Expr | None:
    line, listed = field.line, options.get("in") or options.get("within")
    if kind == "format" and isinstance(pattern := options.get("with"), ir.Const | ir.Name):
        return names.call(ir.Field(field, "match?", line), pattern, line=line)
    if kind == "inclusion" and isinstance(listed, ir.Container | ir.Name):
        return ir.Op("in", (field, listed), line)
    if kind == "numericality":
        return names.call(names.kernel("<case>", line), ir.Import("Numeric", line), field, line=line)
    return None


def _unread(field: ir.Field) -> ir.Expr:
    return names.call(names.kernel("<validator>", field.line), field, line=field.line)
