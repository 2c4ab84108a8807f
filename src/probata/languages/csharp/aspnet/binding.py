"""What a framework gives a handler: the request's values, services, and the verdict of validation."""

from collections.abc import Iterator

from tree_sitter import Node

from probata.core import ir, lazy
from probata.languages.csharp import names, razor
from probata.languages.csharp.aspnet.application import Role
from probata.languages.csharp.constants import Attribute, attributes_of
from probata.languages.csharp.declarations import Declaration, Parameter
from probata.languages.csharp.lowering import Lowering, Typed
from probata.languages.csharp.parsing import name_of
from probata.languages.csharp.types import Type

_MVC = "Microsoft.AspNetCore.Mvc"
_FROM_THE_REQUEST = lazy.pattern(
    r"From(Query|Route|Form|Body|Header|Uri)|BindProperty|SupplyParameterFrom\w+"
)
_INTERFACE = lazy.pattern(r"I(?!Form(File|Collection)|P[A-Z])[A-Z][a-z]\w*")
_NESTING = 2
"""How deep the members of a model are searched for constraints."""


def supplier(lowering: Lowering, kind: Type, parameter: Node) -> ir.Expr | None:
    """As a parameter's default, it says that a handler gets a service there, or the request's body."""
    marks = [one.name for one in attributes_of(parameter)]
    is_marked = any(name.startswith("From") and name.endswith("Services") for name in marks)
    if is_marked or (not any(map(_FROM_THE_REQUEST.fullmatch, marks)) and _is_a_service(lowering, kind)):
        return names.library(lowering, f"{_MVC}.FromServices", lowering.line(parameter))
    if kind.own and (
        "FromBody" in marks
        or (not marks and lowering.application.attributes(lowering.whole, "ApiController"))
    ):
        return ir.Op("annotated", (ir.Name("FromBody", line := lowering.line(parameter)),), line)
    return None


def _is_a_service(lowering: Lowering, kind: Type) -> bool:
    if kind.is_known_by_content or kind.is_narrow:
        return False
    if kind.name.rpartition(".")[2] in lowering.application.services:
        return True
    if not kind.own:
        return _INTERFACE.fullmatch(kind.simple) is not None
    bases = lowering.project.library_bases(kind.own)
    return kind.own.kind == "interface" or any(one.endswith("DbContext") for one in bases)


def bound_property(lowering: Lowering, node: Node, kind: Type) -> ir.Expr | None:
    """What the request has put in it, if the framework fills it."""
    whole, name, line = lowering.whole, name_of(node), lowering.line(node)
    marks = [one.name for one in attributes_of(node)]
    if lowering.application.role_of(whole) in (Role.CONTROLLER, Role.PAGE):
        binds_all = bool(whole.attributes("BindProperties")) and "BindNever" not in marks
        is_bound = any(map(_FROM_THE_REQUEST.fullmatch, marks)) or (
            binds_all and _is_settable(lowering, name)
        )
    else:
        routes = (
            lowering.application.text(it, part)
            for one, part in whole.attributes(razor.PAGE)
            for it in one.given("")
        )
        is_routed = "Parameter" in marks and any(
            f"{{{name}".lower() in one.replace("*", "").lower() for one in routes
        )
        is_bound = is_routed or any(one.startswith("SupplyParameterFrom") for one in marks)
    if not is_bound:
        return None
    sent = names.library_call(lowering, f"{_MVC}.<bound>", line, ir.Const(name))
    return names.told(lowering, Typed(sent, kind, is_untold=True), line)


def _is_settable(lowering: Lowering, name: str) -> bool:
    return any("public" in one.modifiers for one in lowering.whole.members.get(name, ()))


def constraints(lowering: Lowering, written: list[tuple[Parameter, Node]]) -> Iterator[ir.Expr]:
    """The tests that validation makes of a handler's parameters, and of its class's bound properties."""
    for parameter, node in written:
        given = names.read_name(lowering, parameter.name, line := lowering.line(node))
        yield from _tests(lowering, given, attributes_of(node), lowering.place, line, _NESTING)
    for member in (
        one for listed in lowering.whole.members.values() for one in listed if one.parameters is None
    ):
        if any(_FROM_THE_REQUEST.fullmatch(one.name) for one in member.attributes):
            given = names.read_name(lowering, member.name, line := lowering.scope.line)
            yield from _tests(lowering, given, member.attributes, member.home, line, _NESTING)


def _tests(
    lowering: Lowering, value: Typed, marks: tuple[Attribute, ...], place: Declaration, line: int, depth: int
) -> Iterator[ir.Expr]:
    if any(one.name == "ValidateNever" for one in marks):
        return
    for mark in marks:
        told = [ir.Const(lowering.project.text(one, place)) for one in mark.given("", "pattern")]
        if mark.name == "RegularExpression" and told:
            test = "System.ComponentModel.DataAnnotations.RegularExpression.<admits>"
            yield names.library_call(lowering, test, line, told[0], value.value)
        elif mark.name == "AllowedValues":
            listed = ir.Container(ir.Form.LIST, tuple(map(ir.Item, told)), line)
            yield ir.Op("in", (value.value, listed), line)
    owners = filter(None, (one.own for one in lowering.project.lineage(value.type.known))) if depth else ()
    for member in (one for owner in owners for listed in owner.members.values() for one in listed):
        if member.parameters is None and "public" in member.modifiers and not member.is_static:
            inner = names.read_member(lowering, value, member.name, line)
            yield from _tests(lowering, inner, member.attributes, member.home, line, depth - 1)


def all_of(tests: list[ir.Expr], line: int) -> ir.Expr:
    return ir.Op("and", tuple(tests), line) if tests[1:] else tests[0]
