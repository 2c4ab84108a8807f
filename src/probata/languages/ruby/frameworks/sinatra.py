"""Gives each route of a Sinatra application its namespace, its filters and its templates."""

import re
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from probata.core import ir
from probata.core.starts import nearness
from probata.languages.ruby.frameworks.drafts import called_on_self
from probata.languages.ruby.frameworks.filters import Filter, key_of_block
from probata.languages.ruby.frameworks.project import Declaration, Owner, Project
from probata.languages.ruby.frameworks.views import Views, entries_of
from probata.languages.ruby.literals import REGEX, text_of
from probata.languages.ruby.names import BLOCK
from probata.languages.trees import last_name

_BASES = ("Sinatra.Base", "Sinatra.Application")
_VERBS = ("get", "post", "put", "patch", "delete", "options", "head")
_ENGINES = ("erb", "erubi", "erubis", "haml")


def write_out(project: Project, views: Views) -> None:
    applications = [one for one in project.owners if any(base in _BASES for base in project.libraries(one))]
    for view in views.all if applications else ():
        if view.is_under("views") and not view.code.bases:
            _serve(project, views, view, applications)
    for application in applications:
        _write_routes(project, application)
    for owner in dict.fromkeys(ancestor for one in applications for ancestor in project.lineage(one)):
        _link_renderings(views, owner)


def _serve(project: Project, views: Views, view: Owner, applications: list[Owner]) -> None:
    """A template is run by the application itself. Its `<%= %>` escapes only if that has said so."""
    nearest = max(applications, key=lambda one: nearness(one.draft.path, view.draft.path))
    view.draft.add_base(view.at, nearest.code.name)
    _link_renderings(views, view)
    for setting in (one for one in project.declarations(nearest) if one.name == "set" and one.values):
        options = setting.options | entries_of(setting.values[-1])
        if text_of(setting.values[0]) == "erb" and ir.Const(True) in map(
            options.get, ("escape_html", "escape")
        ):
            view.draft.add_base(view.at, "Sinatra::Escaping", is_first=True)


def _write_routes(project: Project, application: Owner) -> None:
    draft, declarations = application.draft, project.declarations(application)
    addresses: dict[ir.Call, str] = {}
    for route in (one for one in declarations if one.owner == application and one.name in _VERBS):
        address = addresses[route.call] = _namespace_of(route) + (
            text_of(next(iter(route.values), None)) or ""
        )
        if isinstance(block := route.options.get(BLOCK), ir.Closure):
            handler = draft.functions[block.function]
            before = (one.written_at(handler.line) for one in _filters(declarations, address))
            draft.set_body(block.function, (*before, *handler.body))

    def addressed(call: ir.Call) -> ir.Expr:
        is_written = call in addresses and call.arguments and text_of(call.arguments[0].value) is not None
        return (
            replace(call, arguments=(ir.Argument(ir.Const(addresses[call])), *call.arguments[1:]))
            if is_written
            else call
        )

    draft.rewrite_calls(application.code.body, _VERBS, addressed)


def _namespace_of(declared: Declaration) -> str:
    namespaces = (
        one for one in declared.around if isinstance(one, ir.Call) and last_name(one) == "namespace"
    )
    return "".join(text_of(one.arguments[0].value) or "" for one in namespaces if one.arguments)


def _filters(declarations: list[Declaration], address: str) -> Iterator[Filter]:
    for declared in declarations:
        place = declared.owner.draft.path, declared.call.line
        if declared.name == "use" and declared.values and "Auth" in last_name(declared.values[0]).split("::"):
            yield Filter("authenticate", *place)  # One of Rack's.
        elif declared.name == "before" and BLOCK in declared.options:
            pattern = text_of(declared.values[0]) if declared.values else "*"
            is_read = pattern is not None and REGEX not in pattern
            if not is_read or _covers(f"{_namespace_of(declared)}{pattern}", address):
                name = key_of_block(declared.owner, declared.options[BLOCK]) or ""
                yield Filter(name, *place, is_conditional=not is_read or len(declared.options) > 1)


def _covers(pattern: str, address: str) -> bool:
    """A pattern's pieces are found one after another, as many stars would make a regular expression slow."""
    first, *pieces = re.sub(r":\w+", "*", pattern).split("*")
    if not address.startswith(first):
        return False
    rest = address.removeprefix(first)
    for piece in pieces[:-1]:
        if piece not in rest:
            return False
        rest = rest.partition(piece)[2] if piece else rest
    return rest.endswith(pieces[-1]) if pieces else not rest


def _link_renderings(views: Views, owner: Owner) -> None:
    for index in owner.draft.within(owner.code.body):
        owner.draft.rewrite_calls(index, _ENGINES, partial(_linked, views, owner))


def _linked(views: Views, owner: Owner, call: ir.Call) -> ir.Expr:
    """`erb :page, locals: {}`, or `erb :page, {}, {}`."""
    values = [one.value for one in call.arguments if not one.keyword]
    name = text_of(values[0]) if values and called_on_self(call) else None
    if not (name and (found := views.named(name, owner.draft))):
        return call
    keywords = {one.keyword: one.value for one in call.arguments if one.keyword}
    options = entries_of(values[1]) if values[1:] else keywords
    given = (
        entries_of(options.get("locals"))
        | entries_of(next(iter(values[2:]), None))
        | (keywords if values[1:] else {})
    )
    layouts = [] if owner in views.all or "layout" in options else views.named("layout", owner.draft)
    shown = views.rendered(owner, [*found, *layouts], given, call.line)
    return replace(call, arguments=tuple(ir.Argument(one, "_page") for one in shown))
