"""The filters that run before a controller's action."""

from collections.abc import Iterator
from typing import NamedTuple

from probata.core import ir
from probata.languages.ruby.frameworks.drafts import own, own_call
from probata.languages.ruby.frameworks.project import Declaration, Owner, Project
from probata.languages.ruby.literals import text_of
from probata.languages.ruby.names import BLOCK
from probata.languages.trees import last_name

_ADDS = frozenset(
    f"{where}{when}_{what}"
    for where in ("", "append_", "prepend_")
    for when in ("before", "around")
    for what in ("action", "filter")
)
_SKIPS = (
    "skip_before_action",
    "skip_around_action",
    "skip_before_filter",
    "skip_around_filter",
    "skip_filter",
)
_OF_LIBRARIES = {
    "authorize_resource": "authorize_resource",
    "load_and_authorize_resource": "authorize_resource",
    "http_basic_authenticate_with": "http_basic_authenticate_with",
}
"""Declarations that add a filter of their own, with its name."""
_SKIPS_OF_LIBRARIES = {f"skip_{declared}": name for declared, name in _OF_LIBRARIES.items()}


class Filter(NamedTuple):
    name: str
    path: str
    line: int
    is_conditional: bool = False
    is_skipped: bool = False

    def written_at(self, line: int) -> ir.Statement:
        place = (ir.Const(self.path), ir.Const(self.line))
        if self.is_skipped:
            return ir.Op(ir.SKIPPED, (*place, own(self.name, line)), line)
        run = ir.Op(ir.FILTER, (*place, own_call(self.name, line)), line)
        return ir.If((ir.Arm(ir.Unknown(), (run,), line),)) if self.is_conditional else run


def filters_of(project: Project, controller: Owner, action: str) -> list[Filter]:
    """In the order in which they run, with those that it skips."""
    chain: dict[str, Filter] = {}
    for declared in project.declarations(controller):
        is_a_skip = declared.name in (*_SKIPS, *_SKIPS_OF_LIBRARIES)
        for name in names_in(declared):
            holds = _holds(project, declared, action)
            one = Filter(name, declared.owner.draft.path, declared.call.line, is_conditional=holds is None)
            if not is_a_skip:
                # A filter that is declared again takes the place of the earlier one, and of its options.
                if declared.name not in _OF_LIBRARIES:
                    chain.pop(name, None)
                if holds is not False:
                    chain = (
                        {name: one} | chain if declared.name.startswith("prepend_") else chain | {name: one}
                    )
            elif holds:
                chain[name] = one._replace(is_skipped=True)
            elif holds is None and name in chain:
                chain[name] = chain[name]._replace(is_conditional=True)
    return list(chain.values())


def names_in(declared: Declaration) -> Iterator[str]:
    """Of the methods that a declaration adds to the chain, or takes out of it."""
    if name := _OF_LIBRARIES.get(declared.name) or _SKIPS_OF_LIBRARIES.get(declared.name):
        yield name
    elif declared.name in _ADDS or declared.name in _SKIPS:
        for value in filter(None, (*declared.values, declared.options.get(BLOCK))):
            yield from filter(
                None, [text_of(value) or key_of_block(declared.owner, value) or last_name(value)]
            )


def key_of_block(owner: Owner, block: ir.Expr) -> str | None:
    """A block in a class's body is one of its methods."""
    index = block.function if isinstance(block, ir.Closure) else None
    return next((key for key, at in owner.code.methods.items() if at == index), None)


def _holds(project: Project, declared: Declaration, action: str) -> bool | None:
    """None if it does for some requests only."""
    options = declared.options
    is_sure = not ({"if", "unless"} & options.keys()) and all(
        last_name(one) == "with_options" for one in declared.around
    )
    for key, wanted in (("only", True), ("except", False)):
        listed = project.texts(declared.owner.draft.path, options[key]) if key in options else None
        if listed is not None and (action in listed) != wanted:
            return False
        is_sure &= listed is not None or key not in options
    return is_sure or None
