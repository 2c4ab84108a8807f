"""Writes attributes, policies and an application's defaults as the guards that the route table knows.

A policy is read from its definition. One that only has a name demands a role, whatever that name is.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.ir import FunctionKind
from probata.languages.csharp import names
from probata.languages.csharp.aspnet.addresses import page_name
from probata.languages.csharp.aspnet.application import Application, Placed, Role
from probata.languages.csharp.constants import Constant, attribute_at
from probata.languages.csharp.declarations import Declaration, Unit
from probata.languages.csharp.linker import import_of
from probata.languages.csharp.lowering import Lowering
from probata.languages.csharp.parsing import attributes, first_of_type
from probata.languages.csharp.project import Class
from probata.languages.csharp.startup import Setting
from probata.languages.csharp.types import Type, parse_type, written_type

ANYONE = "[AllowAnonymous]"
_LOGIN, _ROLES, _POLICY = "[Authorize]", "[Authorize(Roles)]", "[Authorize(Policy)]"
_FALLBACK = ("FallbackPolicy", "SetFallbackPolicy")
_CONVENTIONS = ("AuthorizeFolder", "AuthorizePage", "AuthorizeAreaFolder", "AuthorizeAreaPage")
_EXEMPTIONS = tuple([name.replace("Authorize", "AllowAnonymousTo") for name in _CONVENTIONS])
_DEFAULTS = (*_FALLBACK, *_CONVENTIONS, *_EXEMPTIONS, "RequireAuthorization", "Filters")
_MAPPED = {
    Role.CONTROLLER: lazy.pattern(r"Map(Controllers|\w*ControllerRoute)"),
    Role.PAGE: lazy.pattern("MapRazorPages"),
    Role.HUB: lazy.pattern("MapHub"),
}
_INERT = lazy.pattern(
    r"Http[A-Z]\w+|Route(Prefix)?|Area|ActionName|AcceptVerbs|(Api)?Controller|Api[A-Z]\w+|Produces\w*|Consumes|Tags"
    r"|Swagger\w+|OpenApi\w+|Endpoint\w+|Obsolete|SuppressMessage|(Response|Output)Cache|Bind\w*|Page|MapToApiVersion"
    r"|(Disable)?Request(Size|Form)Limits?|(Auto)?ValidateAnti[fF]orgeryToken|(En|Dis)able(Cors|RateLimiting)"
)
"""The attributes of libraries that turn nobody away for who they are."""
_TYPE_OF = lazy.pattern(r"typeof\((.+)\)")


class Demand(NamedTuple):
    name: str
    told: tuple[str, ...] = ()

    def at(self, line: int) -> ir.Call:
        given = tuple([ir.Argument(ir.Const(one)) for one in self.told])
        return ir.Call(ir.Name(self.name, line), given, line, line)


def of_attributes(lowering: Lowering, node: Node) -> Iterator[ir.Call]:
    """Of a class, a method or a lambda."""
    application, place = lowering.application, lowering.place
    for written in attributes(node):
        attribute, line, named = (
            attribute_at(written),
            lowering.line(written),
            written.child_by_field_name("name"),
        )
        kinds = [
            written_type(one)
            for one in (first_of_type(named, "type_argument_list") or written).named_children[:1]
        ]
        texts = [application.text(one, place) for _, one in attribute.arguments]
        if attribute.name in ("ServiceFilter", "TypeFilter"):
            kinds = [parse_type(found[1]) for one in texts if (found := _TYPE_OF.fullmatch(one))] or kinds
            yield _of_a_filter(lowering, kinds[0], (), line)
        elif attribute.name == "AllowAnonymous" and not _own(lowering, Type(attribute.name)):
            yield Demand(ANYONE).at(line)
        elif attribute.name == "Authorize" and not _own(lowering, Type(attribute.name)):
            roles = [application.text(one, place) for one in attribute.given("roles", "users")]
            policies = attribute.given("", "policy")
            demands = [
                *[Demand(_ROLES, tuple(roles))] * bool(roles),
                *of_policies(application, policies, place),
            ]
            yield from (one.at(line) for one in demands or [Demand(_LOGIN)])
        elif not _INERT.fullmatch(attribute.name):
            yield _of_a_filter(lowering, Type(attribute.name), tuple(texts), line)


def _own(lowering: Lowering, kind: Type) -> Class | None:
    found = (lowering.project.find(kind.name + ending, 0, lowering.place) for ending in ("Attribute", ""))
    return next(filter(None, found), None)


def _of_a_filter(lowering: Lowering, kind: Type, told: tuple[str, ...], line: int) -> ir.Call:
    call = Demand(kind.simple, told).at(line)
    if own := _own(lowering, kind):
        return ir.Call(names.class_named(lowering, own, line).value, call.arguments, line, line)
    return call


def of_policies(
    application: Application, policies: Iterable[Constant], place: Declaration
) -> Iterator[Demand]:
    defined = application.settings(place.unit.path, "AddPolicy")
    for name in (application.text(one, place) for one in policies):
        definitions = (
            (setting, unit)
            for setting, unit in defined
            if setting.arguments and application.text(setting.arguments[0], unit.top) == name
        )
        # CORS and rate limits have policies too.
        read = (_required(application, one.inner, unit.top) for one, unit in definitions)
        demand = next(filter(None, read), Demand(_POLICY))
        yield demand._replace(told=(name,)) if demand.name == _POLICY else demand


def _required(application: Application, calls: Iterable[Setting], place: Declaration) -> Demand | None:
    """What the calls that build a policy demand."""
    requirements = [
        one
        for one in calls
        if one.name.startswith(("Require", "AddRequirements")) or one.name.endswith("Requirement")
    ]
    for one in requirements:
        told = [application.text(given, place) for given in one.arguments]
        is_of_roles = one.name == "RequireClaim" and told[1:] and told[0].lower().endswith("role")
        if told and (one.name == "RequireRole" or is_of_roles):
            return Demand(_ROLES, tuple(told[bool(is_of_roles) :]))
    if not requirements:
        return None
    return Demand(_LOGIN if all(one.name == "RequireAuthenticatedUser" for one in requirements) else _POLICY)


def of_setting(application: Application, setting: Setting, place: Declaration) -> list[Demand]:
    """Of a call that is given policies, by their names or by what builds them."""
    if built := _required(application, setting.inner, place):
        return [built]
    named = [one for one in setting.arguments if application.project.text(one, place) or _is_a_constant(one)]
    return list(of_policies(application, named, place)) or [Demand(_LOGIN)]


def _is_a_constant(constant: Constant) -> bool:
    return all(
        not isinstance(one, str) and one.name[:1].isupper() and "(" not in one.name for one in constant
    )


def fallback(application: Application, path: str) -> Iterator[Demand]:
    """What an endpoint demands that says nothing itself."""
    for setting, unit in application.settings(path, *_FALLBACK):
        yield from of_setting(application, setting._replace(arguments=()), unit.top)


def declare_defaults(lowering: Lowering, unit: Unit) -> None:
    """Each is a class with one annotation, so that its routes inherit a guard on the default's line."""
    for setting in (one for one in unit.settings if one.name in _DEFAULTS):
        name, line = _class_name(unit, setting), setting.line
        if guards := _of_a_default(lowering, setting):
            with lowering.function(name, FunctionKind.CLASS, line, line) as scope:
                lowering.emit(*guards)
            lowering.classes.append(ir.Class(name, (), scope.index, {}, frozenset(), {}, {}))
            lowering.definitions[name] = ir.ClassValue(len(lowering.classes) - 1)


def _class_name(unit: Unit, setting: Setting) -> str:
    return f"<{setting.name} {[one for one in unit.settings if one.name == setting.name].index(setting)}>"


def _of_a_default(lowering: Lowering, setting: Setting) -> list[ir.Call]:
    application, place, line = lowering.application, lowering.place, setting.line
    if setting.name in _EXEMPTIONS:
        return [Demand(ANYONE).at(line)]
    if setting.name == "Filters":
        made = _filters_in(setting)
        if not any(one.simple in ("AuthorizeFilter", "AuthorizeAttribute") for one in made):
            return [_of_a_filter(lowering, one, (), line) for one in made[:1] if _own(lowering, one)]
        setting = setting._replace(arguments=setting.inner[0].arguments if setting.inner else ())
    elif setting.name == "RequireAuthorization" and not _is_of_classes(setting):
        return []
    elif setting.name != "RequireAuthorization":
        setting = setting._replace(arguments=setting.arguments[1 + ("Area" in setting.name) :])
    return [one.at(line) for one in of_setting(application, setting, place)]


def _filters_in(setting: Setting) -> list[Type]:
    texts = (one.name for given in setting.arguments for one in given if not isinstance(one, str))
    named = [parse_type(found[1]) for one in texts if (found := _TYPE_OF.fullmatch(one))]
    return [*setting.types, *named, *(Type(one.name) for one in setting.inner)]


def _is_of_classes(setting: Setting) -> bool:
    return any(mapped.fullmatch(link) for mapped in _MAPPED.values() for link in setting.follows)


def inherited_defaults(lowering: Lowering, role: Role, line: int) -> Iterator[ir.Name]:
    """The classes of `declare_defaults` that hold for the open one."""
    application, whole = lowering.application, lowering.whole
    for placed in application.settings(lowering.place.unit.path, *_DEFAULTS):
        if _holds_for(application, placed, whole, role):
            name, imported = _class_name(placed.unit, placed.setting), ""
            if placed.unit is not lowering.place.unit:
                imported = import_of(placed.unit.path, name)
                name = lowering.aliases.setdefault(imported, f"<default {len(lowering.aliases)}>")
                lowering.definitions[name] = ir.Import(imported, line)
            yield ir.Name(name, line)


def _holds_for(application: Application, placed: Placed, whole: Class, role: Role) -> bool:
    setting, unit = placed
    if setting.name == "RequireAuthorization":
        return role is not Role.HUB and any(map(_MAPPED[role].fullmatch, setting.follows))
    if setting.name == "Filters":
        made = _filters_in(setting)
        is_authorizing = any(one.simple in ("AuthorizeFilter", "AuthorizeAttribute") for one in made)
        is_own = any(application.project.find(one.name, 0, unit.top) for one in made[:1])
        return role is not Role.HUB and (is_authorizing or is_own)
    if setting.name in _FALLBACK:
        return not application.attributes(whole, "Authorize")
    paths = [application.text(one, unit.top) for one in setting.arguments["Area" in setting.name :][:1]]
    page = page_name(application, whole) if role is Role.PAGE else None
    is_of_a_folder = setting.name.endswith("Folder")
    return any(
        page == one or (page and is_of_a_folder and page.startswith(f"{one.rstrip('/')}/")) for one in paths
    )
