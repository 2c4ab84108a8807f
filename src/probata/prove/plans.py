"""From a flow to the experiments that might show it, the likeliest first."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from probata.core import ir
from probata.core.claims import Audience, Breach, Claim, Origin, Trace
from probata.core.proof import Actor, Experiment, Input, Place, Reading
from probata.core.protection import Strength
from probata.core.target import Target
from probata.core.traversal import walk
from probata.prove.markers import ORDINARY, PAYLOADS
from probata.prove.session import Endpoint, Opening

_PLACES: tuple[tuple[str, tuple[Place, ...]], ...] = (
    (r"(?i)cookie", ("cookie",)),
    (r"(?i)header|META|referr?er|user_agent|environ", ("header",)),
    (r"\.(args|GET|query|query_params|query_string|url|full_path|originalUrl|values)\b", ("query",)),
    (r"(?i)\.files\b", ("upload",)),
    (r"\.(form|POST)\b", ("form",)),
    (r"(?i)json", ("json",)),
    (r"\.(data|body|get_data|stream|read)\b", ("json", "form", "body")),
    (r"\.(params|path_params|view_args|kwargs|path)\b", ("path",)),
)
_ANYWHERE: tuple[Place, ...] = ("path", "query", "json", "form", "header", "cookie", "body", "upload")
_PARTS = ("query", "body", "params")
_KEY = re.compile(r"[A-Za-z_][\w-]{0,40}")
_CREDENTIAL = re.compile(r"(?i)pass|pwd|secret|token|key|auth|otp")
_MOST_KEYS = 30
_MOST_WRITERS = 12


class Plan(NamedTuple):
    claim: Claim
    source: str
    module: ir.Module
    entry: ir.Function
    others: dict[str, str]
    """Each name that the functions on the way may read from their input, with a value for it."""
    actors: tuple[Actor, ...]
    """The weakest first. None is stronger than the finding claims."""
    stored_as: tuple[str, ...] = ()
    """For input from the database: the names on its way, among which is its column's."""
    way: tuple[tuple[str, int], ...] = ()
    """The file and the first line of each function that the input passes through."""

    @property
    def is_stored(self) -> bool:
        return bool(self.stored_as)

    @property
    def parameter(self) -> tuple[str, ...]:
        """If the input is a parameter of the entry point: its name, and the keys within it."""
        found = re.search(r"\((\w+)\)((?:\.[^.]+)*)$", self.source)
        return (found[1], *(key for key in found[2].split(".") if _KEY.fullmatch(key))) if found else ()


def plan_for(claim: Claim, trace: Trace, modules: dict[str, ir.Module], target: Target) -> Plan | None:
    path, _, name = trace.entry.rpartition(":")
    places = [(step.path, step.line) for step in trace.steps]

    def is_on_the_way(path: str, function: ir.Function) -> bool:
        return any(at == path and function.line <= line <= function.end_line for at, line in places)

    namesakes = [one for one in modules[path].functions if one.name == name] if path in modules else []
    entry = min(namesakes, key=lambda function: not is_on_the_way(path, function), default=None)
    if entry is None or entry.parent is None:
        return None
    on_the_way = [
        (at, function)
        for at in dict.fromkeys(at for at, _ in places if at in modules)
        for function in modules[at].functions[1:]
        if is_on_the_way(at, function) and function.kind is not ir.FunctionKind.CLASS
    ]
    actors = (Actor.STRANGER, Actor.USER, *[Actor.ADMINISTRATOR] * (trace.audience is Audience.ADMINISTRATOR))
    lines = (target.text(at).split("\n")[line - 1] for at, line in places if trace.origin is Origin.STORED)
    words = tuple(dict.fromkeys(word for line in lines for word in re.findall(r"\w+", line)))
    others = _names_read([entry, *(function for _, function in on_the_way)])
    way = tuple((at, function.line) for at, function in on_the_way)
    return Plan(claim, trace.source, modules[path], entry, others, actors, words, way)


def plans_of_access(claim: Claim, breach: Breach, modules: dict[str, ir.Module]) -> Iterator[Plan]:
    actor = Actor.STRANGER if breach.lacks is Strength.LOGIN else Actor.OTHER
    for place in (one for one in breach.handlers if one.path in modules):
        module = modules[place.path]
        for entry in [one for one in module.functions[1:] if one.line == place.line][:1]:
            within = [one for one in module.functions[1:] if entry.line <= one.line <= entry.end_line]
            yield Plan(claim, "", module, entry, _names_read(within), (actor,))


def values_read(module: ir.Module, function: str) -> dict[str, str]:
    """As `Plan.others`, from one file. What this function reads comes first."""
    return _names_read(sorted(module.functions, key=lambda one: one.name != function))


def _names_read(functions: Sequence[ir.Function]) -> dict[str, str]:
    """Where the code compares one with fixed text, that text is likely to open the way."""
    names: dict[str, str] = {}
    for function in functions:
        variables = {parameter.name: parameter.name for parameter in function.parameters}
        for node in walk(function.body):
            if isinstance(node, ir.Call | ir.Index | ir.Field) and (key := _key_of(node)):
                names.setdefault(key, ORDINARY)
            elif isinstance(node, ir.Assign) and isinstance(target := node.targets[0], ir.Name):
                variables[target.name] = _key_of(node.value) or ""
            elif isinstance(node, ir.Op) and node.operator == "==" and (text := _text(node.operands[1])):
                left = node.operands[0]
                key = variables.get(left.name) if isinstance(left, ir.Name) else _key_of(left)
                if key and not _CREDENTIAL.search(key) and names.get(key, ORDINARY) == ORDINARY:
                    names[key] = text
            if isinstance(node, ir.Op) and node.operator in ("in", "+") and (key := _text(node.operands[0])):
                names.setdefault(key.removesuffix("="), ORDINARY)  # As where a query is taken apart by hand.
    return {key: names[key] for key in [key for key in names if _KEY.fullmatch(key)][:_MOST_KEYS]}


def _key_of(expr: ir.Expr) -> str | None:
    if isinstance(expr, ir.Call):
        is_a_read = isinstance(expr.callee, ir.Field) and expr.callee.name.lower().startswith(("get", "pop"))
        return _text(expr.arguments[0].value) if is_a_read and expr.arguments else None
    if isinstance(expr, ir.Field):
        is_a_field = isinstance(expr.base, ir.Field | ir.Name) and expr.base.name in _PARTS
        return expr.name if is_a_field else None
    return _text(expr.key) if isinstance(expr, ir.Index) else None


def _text(expr: ir.Expr) -> str | None:
    return expr.value if isinstance(expr, ir.Const) and isinstance(expr.value, str) else None


def experiments(plan: Plan, opening: Opening) -> Iterator[Experiment]:
    entry, claim, routes = plan.entry, plan.claim, opening.routes
    is_constructor = entry.name.endswith(("__init__", "constructor", ir.CONSTRUCTOR))
    start = Experiment(
        rule=claim.rule,
        language=plan.module.language,
        path=plan.module.path,
        function=entry.name,
        then=(claim.function or "").rpartition(".")[2]
        if is_constructor and claim.function != entry.name
        else None,
        input=Input(payload="", place="argument"),
        others=tuple(plan.others.items()),
    )
    if claim.breach:
        yield from _trespassing(replace(start, lacks=claim.breach.lacks), routes)
    elif plan.is_stored:
        # Most writers store nothing of the kind, so each gets the likeliest payload before any gets another.
        aims = list(_at_writers(plan, start, opening))
        yield from (
            replace(one, input=replace(one.input, payload=it.text))
            for it in PAYLOADS[claim.rule]
            for one in aims
        )
    else:
        yield from _with_payloads(_at_routes(plan, start, routes) if routes else _at_parameter(plan, start))


def _with_payloads(aims: Iterator[Experiment]) -> Iterator[Experiment]:
    for aimed in aims:
        for payload in PAYLOADS[aimed.rule]:
            given = replace(aimed.input, payload=payload.text, encoding=payload.encoding)
            yield replace(aimed, input=given)
            # Programs often decode once more what the framework does not.
            if given.place in ("cookie", "header") and given.encoding == "text":
                yield replace(aimed, input=replace(given, encoding="percent"))


def _trespassing(start: Experiment, routes: Sequence[Endpoint]) -> Iterator[Experiment]:
    """Every field holds the key of the first user's records."""
    for route in routes:
        for method in sorted(route.methods, key=lambda name: name != "GET"):
            places: tuple[Place, ...] = ("path",) if method == "GET" else ("form", "json")
            for place in places:
                given = Input(payload=ORDINARY, place=place, keys=("id",))
                yield replace(start, method=method, route=route.pattern, input=given)


def _at_writers(plan: Plan, start: Experiment, opening: Opening) -> Iterator[Experiment]:
    """Those whose address is most like the reader's come first."""
    for reader in [one for one in opening.routes if "GET" in one.methods][:1]:
        reading = Reading(route=reader.pattern, key=ORDINARY)
        likeness = {
            one.pattern: SequenceMatcher(a=one.pattern, b=reader.pattern).ratio() for one in opening.writers
        }
        writers = sorted(opening.writers, key=lambda one: -likeness[one.pattern])[:_MOST_WRITERS]
        columns = [name for name in plan.stored_as if opening.fields.get(name) == ORDINARY][:2]
        places: tuple[Place, ...] = ("form", "json")
        for writer, column, place in product(writers, columns, places):
            given = Input(payload="", place=place, keys=(column,))
            yield replace(start, method=writer.methods[0], route=writer.pattern, input=given, reading=reading)


def _at_parameter(plan: Plan, start: Experiment) -> Iterator[Experiment]:
    names = [
        parameter.name for parameter in plan.entry.parameters if parameter.name not in ("self", "this", "cls")
    ]
    others = tuple((name, plan.others.get(name, ORDINARY)) for name in names)
    for keys in dict.fromkeys(filter(None, (plan.parameter, plan.parameter[:1]))):
        yield replace(start, input=replace(start.input, keys=keys), others=others)


def _at_routes(plan: Plan, start: Experiment, routes: Sequence[Endpoint]) -> Iterator[Experiment]:
    # In `request.POST.url`, the part of the request comes before the key.
    named = [
        (found.start(), places) for pattern, places in _PLACES if (found := re.search(pattern, plan.source))
    ]
    places = min(named, key=lambda one: one[0])[1] if named else _ANYWHERE
    places = _ANYWHERE if plan.parameter else places
    for keys in _candidate_keys(plan):
        for route in routes:
            for place in places:
                has_a_body = place in ("form", "json", "body", "upload")
                methods = (
                    [method for method in route.methods if method != "GET"] if has_a_body else route.methods
                )
                is_possible = place != "path" or (keys and f"{{{keys[0]}}}" in route.pattern)
                for method in (
                    sorted(methods, key=lambda name: name not in ("GET", "POST"))[:2] if is_possible else ()
                ):
                    given = Input(
                        payload="", place=place, keys=_as_headers(keys) if place == "header" else keys
                    )
                    yield replace(start, method=method, route=route.pattern, input=given)


def _candidate_keys(plan: Plan) -> list[tuple[str, ...]]:
    """Those that the source names, and then any that the code reads."""
    tail = tuple(key for key in plan.source.split(".")[1:] if key in plan.others or key.startswith("HTTP_"))
    last = plan.source.rpartition(".")[2]
    named = [plan.parameter, plan.parameter[1:], tail, tail[-1:], (last,) * bool(_KEY.fullmatch(last))]
    return list(dict.fromkeys([*filter(None, named), *((key,) for key in plan.others), ()]))


def _as_headers(keys: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(key.removeprefix("HTTP_").replace("_", "-") for key in keys[:1])
