"""Gives each action of a Rails controller its routes, its filters and its template."""

from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from functools import cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from probata.core import ir
from probata.core.starts import nearness
from probata.core.traversal import walk
from probata.languages.ruby import names
from probata.languages.ruby.frameworks.answers import Answers, evaluated, halting
from probata.languages.ruby.frameworks.drafts import Draft, called_on_self, own, own_call
from probata.languages.ruby.frameworks.filters import Filter, filters_of, names_in
from probata.languages.ruby.frameworks.project import Method, Owner, Project
from probata.languages.ruby.frameworks.routing import Route, routes_of
from probata.languages.ruby.frameworks.views import Views, folder_of
from probata.languages.ruby.inflection import key_of
from probata.languages.trees import NONE

_AnswersOf = Callable[[Owner], Answers]

_BASE = "ActionController::Base"
_UNFILTERED = (
    "ApplicationController",
    "ActionController.Base",
    "ActionController.API",
    "ActionController.Metal",
)
_PLAIN = "<plain> "
"""Before the name of a filter as any other method calls it, when it stops nothing."""


class _Action(NamedTuple):
    controller: Owner
    name: str


def write_out(project: Project, views: Views) -> None:
    classes = [one for one in project.owners if _is_a_controller(project, one)]
    parts = list(dict.fromkeys(ancestor for one in classes for ancestor in project.lineage(one)))
    for owner in classes:
        if not any(one.startswith("ActionController.") for one in project.libraries(owner)):
            owner.draft.add_base(owner.at, _BASE)
    views.serve_rails(classes)
    answers = cache(partial(Answers, project))
    filters = _filter_names(project, classes, parts, answers)
    actions = _actions(
        project, views, [one for one in classes if one.code.name.endswith("Controller")], filters
    )
    handlers = _write_actions(project, views, actions, answers)
    _halt_after_answers(parts, filters, answers)
    for owner in parts:
        views.link_renderings(owner)
    _register([(route, handlers[action]) for action, routes in actions.items() for route in routes])


def _is_a_controller(project: Project, owner: Owner) -> bool:
    """Or one of their concerns. Its base may be a gem's, which has no code here."""
    return owner.is_under("app/controllers") or any(
        one.startswith("ActionController.") or one == "ApplicationController"
        for one in project.libraries(owner)
    )


def _filter_names(
    project: Project, classes: list[Owner], parts: list[Owner], answers: _AnswersOf
) -> set[str]:
    """With the methods that they call, and that may answer for them."""
    found = {name for one in classes for declared in project.declarations(one) for name in names_in(declared)}
    pending = list(found)
    for name in pending:
        for owner in (one for one in parts if name in one.code.methods):
            called = set(filter(None, map(called_on_self, walk(owner.methods[name].code.body))))
            fresh = {one for one in called - found if not answers(owner).always(one)}
            found |= fresh
            pending += fresh
    return found


def _actions(
    project: Project, views: Views, classes: list[Owner], filters: set[str]
) -> dict[_Action, list[Route]]:
    """Each with its routes. One with none may have some that were not read."""
    found: dict[_Action, list[Route]] = {}
    for route in routes_of(project):
        for controller in _controllers_for(route, classes):
            is_chosen = route.action == "*"
            for name in _public_methods(controller, filters) if is_chosen else [route.action]:
                if project.method(controller, name) or views.of_action(controller, name):
                    address = route.address.replace(":controller", folder_of(controller)).replace(
                        ":action", name
                    )
                    found.setdefault(_Action(controller, name), []).append(route._replace(address=address))
    routed = {ancestor for one in found for ancestor in project.lineage(one.controller)}
    inherited = {ancestor for one in classes for ancestor in project.lineage(one)[1:]}
    for controller in classes:
        for name in _public_methods(controller, filters):
            if views.of_action(controller, name) or not (controller in routed or controller in inherited):
                found.setdefault(_Action(controller, name), [])
    return found


def _controllers_for(route: Route, classes: list[Owner]) -> list[Owner]:
    wanted = key_of(f"{route.controller}_controller")
    if "*" in wanted:
        return [one for one in classes if fnmatchcase(key_of(one.code.name), wanted)]
    # A repository may hold several applications.
    namesakes = [one for one in classes if key_of(one.code.name) == wanted]
    return sorted(namesakes, key=lambda one: -nearness(one.draft.path, route.draft.path))[:1]


def _public_methods(controller: Owner, filters: set[str]) -> Iterator[str]:
    for name, (draft, at) in controller.methods.items():
        code = draft.functions[at]
        is_bare = code.kind is ir.FunctionKind.METHOD and not code.parameters[2:]
        yield from [name] * (code.public and is_bare and name.isidentifier() and name not in filters)


def _write_actions(
    project: Project, views: Views, actions: dict[_Action, list[Route]], answers: _AnswersOf
) -> dict[_Action, Method]:
    """A method that serves one controller is written over. Any other is called by a new one in each."""
    inherited = {_Action(above, name) for one, name in actions for above in project.lineage(one)[1:]}
    handlers, bodies = {}, {}
    for action in actions:
        controller, name = action
        handler = controller.methods.get(name) if action not in inherited else None
        handler = handlers[action] = handler or _stand_in(project, action)

        def ending(is_answered: bool, leaving: ir.Return, action: _Action = action) -> ir.Block:
            shown = () if is_answered else views.implicit(*action, leaving.line)
            return (*evaluated(leaving), *shown, replace(leaving, value=NONE))

        chain = (*_of_an_unread_base(project, controller), *filters_of(project, controller, name))
        before = [one.written_at(handler.code.line) for one in chain]
        bodies[handler] = (*before, *answers(controller).ended(handler.code, ending))
    for handler, body in bodies.items():
        handler.draft.set_body(handler.at, body)
    return handlers


def _stand_in(project: Project, action: _Action) -> Method:
    controller, name = action
    line = controller.methods[name].code.line if name in controller.code.methods else controller.body.line
    body = (own_call(name, line),) * bool(project.method(controller, name))
    return controller.add_method(f"<action> {name}", name, body, line)


def _of_an_unread_base(project: Project, controller: Owner) -> Iterator[Filter]:
    """A gem's controller may have filters of its own."""
    for owner in project.lineage(controller):
        for base in project.bases(owner):
            if isinstance(base, str) and base.endswith("Controller") and base not in _UNFILTERED:
                yield Filter("<inherited>", owner.draft.path, owner.body.line)


def _halt_after_answers(parts: list[Owner], filters: set[str], answers: _AnswersOf) -> None:
    methods = [(owner, name, method) for owner in parts for name, method in owner.methods.items()]
    bodies = {
        (owner, name): answers(owner).ended(one.code, halting)
        for owner, name, one in methods
        if name in filters
    }
    halted = {
        name
        for (_, name), body in bodies.items()
        if any(isinstance(one, ir.Op) and one.operator == ir.HALT for one in walk(body))
    }
    called = set[str]()

    def plainly(call: ir.Call) -> ir.Expr:
        name = called_on_self(call)
        if name is None or (
            not call.may_read and not call.arguments
        ):  # As the start of an action calls a filter.
            return call
        called.add(name)
        return replace(call, callee=own(_PLAIN + name, call.line))

    for _, name, (draft, at) in methods:
        for index in draft.within(at) if name not in filters else ():
            draft.rewrite_calls(index, halted, plainly)
    for owner, name, method in methods:
        if name in called:
            owner.draft.add_method(owner.at, _PLAIN + name, method.code)
        if name in halted:
            method.draft.set_body(method.at, bodies[owner, name])


def _register(served: list[tuple[Route, Method]]) -> None:
    """As other routers do it: `get(address, guard, handler)`."""
    calls: dict[Draft, list[ir.Call]] = {}
    for route, handler in served:
        given: list[ir.Expr] = [ir.Const(route.address), *route.guards]
        given.append(handler.draft.exported(handler.at, route.line))
        router = ir.Import(f"ActionDispatch.Routing.{route.verb}", route.line)
        calls.setdefault(route.draft, []).append(names.call(router, *given, line=route.line))
    for draft, added in calls.items():
        draft.set_body(0, (*draft.functions[0].body, *added))
