"""Mass assignment: every field that the client sends is written to a record."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from probata.catalog.access_words import access_words
from probata.checks.access import signs
from probata.checks.protection.records import Records, records_behind
from probata.checks.protection.routes import Route
from probata.checks.reading.bodies import Body, comparisons, entries
from probata.checks.reading.reader import Reader, claim, defence
from probata.checks.reading.words import Vocabulary, constant_text, name_of, wording, words
from probata.core import ir, lazy
from probata.core.claims import Claim
from probata.core.marks import Mark
from probata.core.messages import say
from probata.core.protection import Strength
from probata.core.traversal import walk
from probata.program.entities import ClassInfo

_RULE = "mass-assignment"
_LISTED = ("'is_staff'", '"is_staff"', "'is_superuser'", '"is_superuser"')
_WRITES = Vocabulary(r"(create|update|insert|upsert|fill|build|values)( one| or create)?|find .* and update")
_MAPPINGS = Vocabulary(r"(get )?json|form|data|body|post|values|args|get|all")
_AS_A_MAPPING = frozenset(("to_dict", "dict", "copy", "items"))
_ACCOUNT = Vocabulary(r"(get )?user|account|member|profile")
_PRIVILEGE = Vocabulary(r"(is )?(admin|staff|superuser)|role")
_TAKES_EXTRAS = lazy.pattern(r"""\bextra["']?\s*[=:]\s*(["']|[\w.]*extra\.)allow""", re.IGNORECASE)
_VALIDATING = Vocabulary(r"base model|schema|serializer|form")
_UNLESS = say("the record must have a field that the client should not set")


class _Write(NamedTuple):
    call: ir.Call
    records: Records | None
    defence: Mark | None = None


def claims(reader: Reader, routes: list[Route]) -> Iterator[Claim]:
    for route in routes:
        for call, records, found in (*_spread(reader, route.body), *_looped(reader, route.body)):
            is_sure = records and _has_privileges(records)
            yield replace(
                claim(_RULE, route.function, call.line, call.end_line),
                defence=found or _narrowing(reader, route.body, call.line) or route.privilege,
                precondition=None if is_sure else _UNLESS,
                tried=say("No list of permitted fields stands between the request and the record."),
            )
        yield from _in_services(reader, route)
    for body in reader.bodies_with('fields = "__all__"', "fields = '__all__'", *_LISTED):
        yield from _every_field_declared(reader, body)
    for body in reader.bodies_with("exclude ="):
        yield from _too_few_excluded(reader, body)


def _in_services(reader: Reader, route: Route) -> Iterator[Claim]:
    """What stands before the handler may have narrowed the mapping unseen, so none is sure."""
    if any("valid" in one.wording for one in (*route.wrappers, *route.shared)):
        return
    for handing in route.body.calls:
        wholes = [at for at, one in enumerate(handing.arguments) if _is_whole(reader, route.body, one.value)]
        for service in route.callees(handing) if wholes else ():
            body, names = reader.body(service), service.code.parameters[service.takes_receiver :]
            given = {one.name for at, one in enumerate(names) if at in wholes}
            for call, _, _ in _spread(reader, body, given):
                yield replace(
                    claim(_RULE, service, call.line, call.end_line),
                    defence=_narrowing(reader, body, call.line, given)
                    or _narrowing(reader, route.body, handing.line)
                    or route.privilege,
                    precondition=_UNLESS,
                    detail=say("`{route}` hands it all that the client sends.", route=route.title),
                )


def _is_for_staff(body: Body) -> bool:
    return access_words().strength_of(body.function.label) in (Strength.ROLE, Strength.ADMINISTRATOR)


def _has_privileges(records: Records) -> bool:
    return records.name in _ACCOUNT or any(map(signs.PRIVILEGED_FIELD.occurs_in, records.fields))


def _is_a_privilege(name: str) -> bool:
    return words(name) in _PRIVILEGE


def _is_whole(reader: Reader, body: Body, expr: ir.Expr, given: Collection[str] = ()) -> bool:
    """`given` are the parameters that a caller has passed it in."""
    if given:
        return isinstance(held := body.resolved(expr), ir.Name) and held.name in given
    place = reader.in_request(body, expr)
    if place and place[0] == "route" and place[2:3] in (("model_dump",), ("dict",)):
        # A schema lists the fields, and so is a defence unless it takes others, or lists a privilege.
        schema = reader.declared_model(body.function, place[1])
        if schema and any(_TAKES_EXTRAS.search(reader.texts.of(one.body)) for one in schema.lineage):
            return True
        left_out = constant_text(body.resolved(expr))
        return any(
            _is_a_privilege(name) and name not in left_out
            for name in (schema.declared_fields if schema else ())
        )
    return bool(place and words(place[0]) in _MAPPINGS and _AS_A_MAPPING.issuperset(place[1:]))


def _spread(reader: Reader, body: Body, wholes: Collection[str] = ()) -> Iterator[_Write]:
    for call in body.calls:
        given = [argument.value for argument in call.arguments if not argument.keyword]
        given += [value for key, value in entries(body, call) if key in ("$set", "data", "defaults")]
        if not any(_is_whole(reader, body, value, wholes) for value in given):
            continue
        records = records_behind(reader, body, call)
        sets_members = body.chain(call)[-2:] in (("__dict__", "update"), ("Object", "assign"))
        # The `update` of a mapping in one field changes no other field.
        is_one_field = records and any(
            words(name) in records.fields for name in body.chain(call)[-2:-1] if name != "objects"
        )
        if (
            sets_members
            or _overrides_the_user(body, call)
            or (records and _is_stored(call, records) and not is_one_field)
        ):
            yield _Write(call, records)


def _overrides_the_user(body: Body, call: ir.Call) -> bool:
    """The mapping that it updates already says who the user is, and the client's entry takes that place."""
    if not isinstance(call.callee, ir.Field) or call.callee.name != "update":
        return False
    held = body.resolved(call.callee.base)
    return isinstance(held, ir.Container) and signs.is_identity(body, held)


def _is_stored(call: ir.Call, records: Records) -> bool:
    name = name_of(call)
    bases = records.model.library_lineage if records.model else []
    if _VALIDATING.occurs_in(words(" ".join([name, *bases]))):
        return False
    # A plain class of the project's takes only the arguments that its constructor lists.
    is_model = name[:1].isupper() and (bases or not records.model)
    return words(name) in _WRITES or bool(is_model and any(argument.spread for argument in call.arguments))


def _looped(reader: Reader, body: Body) -> Iterator[_Write]:
    for loop in (loop for loop in body.loops if _is_whole(reader, body, loop.subject)):
        for call in (node for node in walk(loop.body) if isinstance(node, ir.Call)):
            if name_of(call) != "setattr" or len(call.arguments) != 3:
                continue
            subject, key = body.resolved(call.arguments[0].value), name_of(call.arguments[1].value)
            records = records_behind(reader, body, subject) if isinstance(subject, ir.Call) else None
            filters = (
                defence(body.function, test.line, say("only listed fields are copied"))
                for test in body.tests
                if loop.line <= test.line <= call.line
                and any(name_of(left) == key for left, _ in comparisons(test.condition, "in", "=="))
            )
            own = Records("user") if signs.is_identity(body, subject) else None
            yield _Write(call, records or own, next(filters, None))


def _narrowing(reader: Reader, body: Body, before: int, given: Collection[str] = ()) -> Mark | None:
    """A schema or a test that has looked at the whole mapping's keys."""
    for call in body.calls:
        is_a_check = call.line < before and words(name_of(call)).startswith(("validate", "set", "check"))
        if is_a_check and any(_is_whole(reader, body, argument.value, given) for argument in call.arguments):
            return defence(body.function, call.line, say("the request's fields are checked first"))
    return None


def _every_field_declared(reader: Reader, body: Body) -> Iterator[Claim]:
    """A form or a serializer whose `Meta` takes a field that holds a privilege."""
    settings = {name_of(one.targets[0]): one for one in body.assignments}
    if "model" not in settings or "fields" not in settings or "read_only_fields" in settings:
        return
    model = reader.meaning(body.function, settings["model"].value)
    name = words(name_of(settings["model"].value)).removesuffix(" model")
    is_for_staff = _is_for_staff(body)
    records = Records(name, model if isinstance(model, ClassInfo) else None)
    listed = constant_text(settings["fields"].value).split()
    # One that takes a password is for writing, and not only for showing.
    is_listed = "password" in listed and any(map(_is_a_privilege, listed))
    if (is_listed or (listed == ["__all__"] and _has_privileges(records))) and not is_for_staff:
        yield replace(
            claim(_RULE, body.function, settings["fields"].line),
            precondition=say("ordinary users must be able to submit it"),
            tried=say("No field is excluded or made read-only."),
        )


def _too_few_excluded(reader: Reader, body: Body) -> Iterator[Claim]:
    """A form of Django's user takes every field that it does not name, `is_superuser` among them."""
    settings, form = {name_of(one.targets[0]): one for one in body.assignments}, body.function.parent
    model, left_out = settings.get("model"), settings.get("exclude")
    if not (model and left_out and form and form.owner) or "fields" in settings:
        return
    is_djangos = name_of(model.value) == "User" and reader.meaning(body.function, model.value) is None
    is_a_form = "model form" in wording(*form.owner.code.bases)
    is_open = isinstance(left_out.value, ir.Container) and not all(
        flag in constant_text(left_out.value) for flag in ("is_staff", "is_superuser")
    )
    if is_djangos and is_a_form and is_open and not _is_for_staff(body):
        yield replace(
            claim(_RULE, body.function, left_out.line),
            precondition=say("ordinary users must be able to submit it"),
        )
