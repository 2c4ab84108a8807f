"""Reads a Rails application's routes from the blocks that draw them."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from probata.core import ir, limits
from probata.languages.ruby.frameworks.drafts import Draft
from probata.languages.ruby.frameworks.project import Project
from probata.languages.ruby.inflection import plural, singular, underscored
from probata.languages.ruby.literals import text_of
from probata.languages.ruby.names import BLOCK
from probata.languages.trees import last_name

ANY = "any"
_VERBS = ("get", "post", "put", "patch", "delete")
_ACTIONS = (
    ("index", ("get",), False, ""),
    ("create", ("post",), False, ""),
    ("new", ("get",), False, "new"),
    ("show", ("get",), True, ""),
    ("edit", ("get",), True, "edit"),
    ("update", ("patch", "put"), True, ""),
    ("destroy", ("delete",), True, ""),
)
"""Of a resource: each with its verbs, whether it is of one member, and the end of its address."""


class Route(NamedTuple):
    draft: Draft
    line: int
    verb: str
    address: str
    controller: str
    """As a path, such as `admin/users`."""
    action: str
    guards: tuple[ir.Import, ...]


class _Resource(NamedTuple):
    collection: str
    member: str


class _Scope(NamedTuple):
    draft: Draft
    module: str = ""
    address: str = ""
    controller: str = ""
    resource: _Resource | None = None
    outside: str = ""
    """The address without the resources in it."""
    is_shallow: bool = False
    """Members stand there, and not under their parents."""
    guards: tuple[ir.Import, ...] = ()
    variables: tuple[tuple[str, ir.Expr], ...] = ()
    depth: int = 0


class _Call(NamedTuple):
    name: str
    line: int
    values: list[ir.Expr]
    options: dict[str, ir.Expr]
    targets: dict[str, ir.Expr]
    """`"/about" => "pages#about"`."""


def routes_of(project: Project) -> Iterator[Route]:
    for draft in project.production:
        for function in (one for one in draft.functions if "routes" in one.methods):
            for call in _calls_in(function.body):
                if (module := _module_of(call, function)) is not None:
                    reader, scope = _Reader(project), _Scope(draft, module)
                    yield from reader.inside(_parsed(call, scope), scope)


def _calls_in(block: ir.Block) -> Iterator[ir.Call]:
    for statement in block:
        statement = statement.value if isinstance(statement, ir.Return) else statement
        if isinstance(statement, ir.Call):
            yield statement
        elif isinstance(statement, ir.If):
            yield from _calls_in((*(one for arm in statement.arms for one in arm.body), *statement.otherwise))


def _module_of(call: ir.Call, function: ir.Function) -> str | None:
    """If the call draws routes, the module of its engine's controllers. An application has none."""
    match call.callee:
        case ir.Field(
            name="draw" | "append" | "prepend", base=ir.Call(callee=ir.Field(name="routes", base=engine))
        ):
            name = last_name(engine)
            return underscored(name.strip(":").rpartition("::")[0]) if name.endswith("Engine") else ""
        case ir.Field(name="routes"):
            isolating = (one for one in _calls_in(function.body) if last_name(one) == "isolate_namespace")
            named = (last_name(one.arguments[0].value) for one in isolating if one.arguments)
            return underscored(next(named, "").strip(":"))
    return None


def _parsed(call: ir.Call, scope: _Scope) -> _Call:
    found = _Call(last_name(call), call.line, [], {}, {})
    for argument in call.arguments:
        if argument.keyword:
            found.options[argument.keyword] = argument.value
        elif isinstance(table := argument.value, ir.Container) and table.form is ir.Form.MAP:
            for position, item in enumerate(table.items):
                is_an_address = not position and not found.values and found.name in (*_VERBS, "match")
                (found.targets if is_an_address else found.options)[_text(item.key, scope) or ""] = item.value
        else:
            found.values.append(argument.value)
    return found


def _text(expr: ir.Expr | None, scope: _Scope) -> str | None:
    if isinstance(expr, ir.Concat):
        return "".join(_text(part, scope) or "*" for part in expr.parts)
    return text_of(_value(expr, scope))


def _value(expr: ir.Expr | None, scope: _Scope) -> ir.Expr | None:
    return dict(scope.variables).get(expr.name) if isinstance(expr, ir.Name) else expr


def _texts(expr: ir.Expr | None, scope: _Scope) -> list[str]:
    expr = _value(expr, scope)
    values = [one.value for one in expr.items] if isinstance(expr, ir.Container) else [expr]
    return [text for one in values if (text := _text(one, scope)) is not None]


def _joined(*parts: str | None) -> str:
    return "/".join(bare for part in parts if (bare := (part or "").strip("/")))


def _within(module: str, name: str) -> str:
    return name[1:] if name.startswith("/") else _joined(module, name)


class _Reader:
    def __init__(self, project: Project) -> None:
        self._project, self._concerns = project, dict[str, tuple[Draft, _Call]]()
        self._calls = 0

    def inside(self, call: _Call, scope: _Scope) -> Iterator[Route]:
        """Those of the call's block."""
        if isinstance(block := call.options.get(BLOCK), ir.Closure):
            yield from self._block(scope.draft.functions[block.function].body, scope)

    def _block(self, block: ir.Block, scope: _Scope) -> Iterator[Route]:
        scope = scope._replace(depth=scope.depth + 1)
        for statement in block if scope.depth < limits.ROUTES_DEPTH else ():
            if isinstance(statement, ir.Assign):
                scope = scope._replace(
                    variables=(*scope.variables, (last_name(statement.targets[0]), statement.value))
                )
            elif isinstance(statement, ir.Loop) and isinstance(each := statement.target, ir.Name):
                for text in _texts(statement.subject, scope) or ["*"]:
                    variables = (*scope.variables, (each.name, ir.Const(text)))
                    yield from self._block(statement.body, scope._replace(variables=variables))
            for call in _calls_in((statement,)):
                self._calls += 1
                yield from (
                    self._call(_parsed(call, scope), scope) if self._calls < limits.ROUTES_DRAWN else ()
                )

    def _call(self, call: _Call, scope: _Scope) -> Iterator[Route]:
        names = [text for one in call.values for text in _texts(one, scope)]
        if call.name in (*_VERBS, "match", "root"):
            yield from _matched(call, names, scope)
        elif call.name in ("resources", "resource"):
            for name in names:
                yield from self._resource(call, name, _narrowed(call, scope))
        elif call.name == "concern" and names:
            self._concerns[names[0]] = scope.draft, call
        elif call.name == "concerns":
            yield from self._shared(names, scope)
        elif call.name == "draw" and names:
            path = posixpath.join(
                scope.draft.path.rpartition("config/")[0], "config/routes", f"{names[0]}.rb"
            )
            if draft := self._project.drafts.get(path):
                yield from self._block(draft.functions[0].body, scope._replace(draft=draft))
        else:
            yield from self.inside(call, _entered(call, names, scope))

    def _shared(self, names: list[str], scope: _Scope) -> Iterator[Route]:
        for draft, concern in filter(None, map(self._concerns.get, names)):
            yield from self.inside(concern, scope._replace(draft=draft))

    def _resource(self, call: _Call, name: str, scope: _Scope) -> Iterator[Route]:
        options, is_one = call.options, call.name == "resource"
        controller = _text(options.get("controller"), scope) or (plural(name) if is_one else name)
        own, key = _text(options.get("path"), scope), _text(options.get("param"), scope) or "id"
        own = name if own is None else own
        collection = _joined(scope.address, own)
        members = _joined(scope.outside, own) if scope.is_shallow and not is_one else collection
        resource = _Resource(collection, members if is_one else _joined(members, f":{key}"))
        scope = scope._replace(controller=_within(scope.module, controller), resource=resource)
        only, but = (_texts(options.get(one), scope) for one in ("only", "except"))
        for action, verbs, is_of_a_member, ending in _ACTIONS[is_one:]:
            if (action in only or "only" not in options) and action not in but:
                address = "/" + _joined(resource.member if is_of_a_member else collection, ending)
                for verb in verbs:
                    yield Route(scope.draft, call.line, verb, address, scope.controller, action, scope.guards)
        scope = scope._replace(address=members if is_one else _joined(members, f":{singular(name)}_{key}"))
        yield from self._shared(_texts(options.get("concerns"), scope), scope)
        yield from self.inside(call, scope)


def _narrowed(call: _Call, scope: _Scope) -> _Scope:
    """By the options that any call may have."""
    is_shallow = call.name == "shallow" or call.options.get("shallow") == ir.Const(True)
    module = _joined(scope.module, _text(call.options.get("module"), scope))
    return scope._replace(module=module, is_shallow=scope.is_shallow or is_shallow)


def _under(scope: _Scope, path: str) -> _Scope:
    return scope._replace(address=_joined(scope.address, path), outside=_joined(scope.outside, path))


def _entered(call: _Call, names: list[str], scope: _Scope) -> _Scope:
    """The scope of any other call's block."""
    first, path = next(iter(names), ""), _text(call.options.get("path"), scope)
    if call.name in ("member", "collection") and scope.resource:
        return scope._replace(address=getattr(scope.resource, call.name))
    if call.name == "namespace":
        module = _text(call.options.get("module"), scope) or first
        inner = _under(scope, first if path is None else path)
        return inner._replace(module=_joined(scope.module, module), controller="")
    if call.name in ("authenticate", "authenticated"):
        demand = "authorize" if call.values[1:] else "authenticate"
        return scope._replace(guards=(*scope.guards, ir.Import(f"Devise.{demand}", call.line)))
    if call.name == "constraints" and call.values:
        return scope._replace(
            guards=(*scope.guards, ir.Import("ActionDispatch.Routing.constraints", call.line))
        )
    scope = _narrowed(call, scope)
    controller = first if call.name == "controller" else _text(call.options.get("controller"), scope)
    scope = _under(scope, path or first) if call.name == "scope" else scope
    return scope._replace(controller=_within(scope.module, controller)) if controller else scope


def _matched(call: _Call, names: list[str], scope: _Scope) -> Iterator[Route]:
    scope, options = _narrowed(call, scope), call.options
    if call.name == "root":
        targets: dict[str, ir.Expr | None] = {"": next(iter(call.values), options.get("to"))}
    else:
        targets = {**dict.fromkeys(names, options.get("to")), **call.targets}
    on = _text(options.get("on"), scope)
    start = getattr(scope.resource, on) if scope.resource and on in _Resource._fields else scope.address
    listed = _texts(options.get("via"), scope) if call.name == "match" else [call.name.replace("root", "get")]
    verbs = [one for one in listed if one in _VERBS] or [ANY]
    for written, target in targets.items():
        if found := _destination(written, target, options, scope):
            address = "/" + _joined(start, _text(options.get("path"), scope) or written)
            address = address.replace("(.:format)", "")
            yield from (Route(scope.draft, call.line, verb, address, *found, scope.guards) for verb in verbs)


def _destination(
    written: str, target: ir.Expr | None, options: dict[str, ir.Expr], scope: _Scope
) -> tuple[str, str] | None:
    """The controller and the action. Either is `*` if the address chooses it."""
    named = _text(target, scope)
    if target is not None and named is None:
        return None  # A redirect, or a Rack application.
    controller, _, action = (named or "").rpartition("#")
    controller = controller or _text(options.get("controller"), scope) or "*" * (":controller" in written)
    action = action or _text(options.get("action"), scope) or "*" * (":action" in written)
    if not action and re.fullmatch(r"[\w/-]+", bare := written.strip("/")):
        folder, _, action = bare.replace("-", "_").rpartition("/")
        controller = controller or folder
    controller = _within(scope.module, controller) if controller else scope.controller
    return (controller, action) if controller and action else None
