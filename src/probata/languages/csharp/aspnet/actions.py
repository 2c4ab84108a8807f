"""Lowers what ASP.NET does around the handlers of a controller, a page or a hub."""

from collections.abc import Iterator

from tree_sitter import Node

from probata.core import ir
from probata.languages.csharp import names
from probata.languages.csharp.aspnet import addresses, authorization, binding, views
from probata.languages.csharp.aspnet.addresses import Endpoint
from probata.languages.csharp.aspnet.application import Role
from probata.languages.csharp.constants import attributes_of
from probata.languages.csharp.declarations import Member, Parameter, variables_of
from probata.languages.csharp.expressions import VIEW_DATA
from probata.languages.csharp.lowering import FunctionScope, Lowering
from probata.languages.csharp.parsing import modifiers, name_of
from probata.languages.csharp.types import UNTYPED
from probata.languages.trees import text

_BASES = {
    Role.CONTROLLER: "Microsoft.AspNetCore.Mvc.ControllerBase",
    Role.PAGE: "Microsoft.AspNetCore.Mvc.RazorPages.PageModel",
    Role.HUB: "Microsoft.AspNetCore.SignalR.Hub",
}


def implied_bases(lowering: Lowering, line: int) -> Iterator[ir.Expr]:
    """The framework's own, which may be out of sight, and the application's defaults."""
    if role := lowering.application.role_of(lowering.whole):
        lowering.opened_bases[_BASES[role]] = None
        yield names.library(lowering, _BASES[role], line)
        yield from authorization.inherited_defaults(lowering, role, line)


def annotate_class(lowering: Lowering, node: Node) -> None:
    application, whole = lowering.application, lowering.whole
    if role := application.role_of(whole):
        lowering.opened_bases[_BASES[role]] = None
    if role or any(map(application.role_of, lowering.project.descendants(whole))):
        lowering.emit(*authorization.of_attributes(lowering, node))


def endpoints_of(lowering: Lowering, node: Node) -> list[Endpoint]:
    """Of the method that is open."""
    application = lowering.application
    if node.type != "method_declaration" or not application.role_of(lowering.whole):
        return []
    method = Member(
        name_of(node), UNTYPED, lowering.place, modifiers(node), attributes_of(node), (), variables_of(node)
    )
    lowering.scope.action = addresses.action_name(application, method)
    return addresses.endpoints(application, lowering.whole, method)


def enter(
    lowering: Lowering, node: Node, written: list[tuple[Parameter, Node]], endpoints: list[Endpoint]
) -> None:
    scope, line = lowering.scope, lowering.scope.line
    if scope.action and any(name in text(node) for name in (VIEW_DATA, "ViewBag")):
        data = names.declare(lowering, VIEW_DATA, UNTYPED, line)
        lowering.emit(ir.Assign((data,), ir.Container(ir.Form.MAP, (), line), line))
    if not endpoints:
        return
    scope.validity = list(binding.constraints(lowering, written))
    if scope.validity and lowering.application.refuses_invalid_models(lowering.whole):
        refusal = ir.Op("not", (binding.all_of(scope.validity, line),), line)
        lowering.emit(ir.If((ir.Arm(refusal, (ir.Throw(ir.Unknown()),), line),)))


def leave(lowering: Lowering, endpoints: list[Endpoint]) -> None:
    """A page's handler that returns nothing is followed by its page."""
    if endpoints and (page := views.own_page(lowering, lowering.scope.end_line)):
        lowering.emit(page)


def register(lowering: Lowering, node: Node, scope: FunctionScope, endpoints: list[Endpoint]) -> None:
    decorators = list(authorization.of_attributes(lowering, node)) if endpoints else []
    for address, methods in endpoints:
        given = map(ir.Const, (address, *methods))
        decorators.append(
            names.library_call(lowering, "Microsoft.AspNetCore.Mvc.<action>", scope.line, *given)
        )
    lowering.emit(*(ir.Op("decorate", (one, ir.Closure(scope.index)), one.line) for one in decorators))
