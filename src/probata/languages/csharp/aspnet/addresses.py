"""Which methods of a controller, a page or a hub answer requests, and at which addresses."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from probata.core import lazy
from probata.languages.csharp import razor
from probata.languages.csharp.aspnet.application import Application, Role
from probata.languages.csharp.constants import Attribute
from probata.languages.csharp.declarations import Declaration, Member
from probata.languages.csharp.project import Class

_VERB = lazy.pattern(r"Http(Get|Post|Put|Patch|Delete|Head|Options)")
_OF_A_PAGE = lazy.pattern(r"On(Get|Post|Put|Patch|Delete|Head|Options)(\w*?)(?:Async)?")
_CALLED_BY_THE_FRAMEWORK = lazy.pattern(
    r"On(Action|Result|Page|Exception|Authorization|Connected|Disconnected)\w*|Dispose(Async)?|ToString"
)
_TOKEN = lazy.pattern(r"\[(controller|action|area)\]|\{(controller|action|area)\b[^}]*\}", re.IGNORECASE)
_USUAL_PATTERN = "{controller}/{action}"
_PATTERNS = ("MapControllerRoute", "MapRoute", "MapHttpRoute", "MapAreaControllerRoute", "MapAreaRoute")


class Endpoint(NamedTuple):
    address: str
    methods: tuple[str, ...] = ()
    """Empty if it takes any."""


def endpoints(application: Application, whole: Class, method: Member) -> list[Endpoint]:
    role, names = application.role_of(whole), {one.name for one in method.attributes}
    is_hidden = not names.isdisjoint(("NonAction", "NonHandler", "ChildActionOnly")) or method.variables
    if role is None or "public" not in method.modifiers or method.is_static or is_hidden:
        return []
    if role is Role.PAGE:
        return list(_of_a_page(application, whole, method))
    if _CALLED_BY_THE_FRAMEWORK.fullmatch(method.name):
        return []
    if role is Role.HUB:
        return [Endpoint(f"{_hub_address(application, whole)}/{method.name}")]
    served = (one for one in (whole, *application.project.descendants(whole)) if not one.has("abstract"))
    found = (one for owner in list(served) or [whole] for one in _of_an_action(application, owner, method))
    return list(dict.fromkeys(found))


def controller_name(whole: Class) -> str:
    return whole.simple.removesuffix("Controller")


def action_name(application: Application, method: Member) -> str:
    renamed = (
        _template(application, one, method.home) for one in method.attributes if one.name == "ActionName"
    )
    return next(renamed, None) or method.name.removesuffix("Async")


def area_of(application: Application, whole: Class) -> str:
    return next((_template(application, *one) for one in application.attributes(whole, "Area")), None) or ""


def _template(application: Application, attribute: Attribute, place: Declaration) -> str | None:
    return next((application.text(one, place) for one in attribute.given("", "template")), None)


def _of_an_action(application: Application, whole: Class, method: Member) -> Iterator[Endpoint]:
    verbs, routes = list[str](), list[tuple[str, tuple[str, ...]]]()
    for attribute in _with_inherited(application, whole, method):
        template, verb = _template(application, attribute, method.home), _VERB.fullmatch(attribute.name)
        if attribute.name == "AcceptVerbs":
            verbs += (
                application.text(one, method.home).rpartition(".")[2].upper() for one in attribute.given("")
            )
        elif verb and template is None:
            verbs.append(verb[1].upper())
        elif template is not None and (verb or attribute.name == "Route"):
            routes.append((template, (verb[1].upper(),) if verb else ()))
    prefixes = [
        _template(application, *one) or "" for one in application.attributes(whole, "Route", "RoutePrefix")
    ]
    if not routes or (verbs and all(own for _, own in routes)):
        routes.append(("", ()))
    area = area_of(application, whole)
    tokens = {"controller": controller_name(whole), "action": action_name(application, method), "area": area}
    for template, own in routes:
        for prefix in prefixes or [
            "" if template else _convention(application, whole, has_an_area=bool(area))
        ]:
            whole_path = template if template.startswith(("/", "~/")) else f"{prefix}/{template}"
            address = _TOKEN.sub(lambda token: tokens[(token[1] or token[2]).lower()], whole_path)
            yield Endpoint(f"/{address.lstrip('~').strip('/')}", own or tuple(verbs))


def _with_inherited(application: Application, whole: Class, method: Member) -> tuple[Attribute, ...]:
    """An override that has no route of its own keeps that of the method which it replaces."""
    replaced = (one.member for one in application.project.members(whole.type, method.name))
    for member in (method, *(replaced if "override" in method.modifiers else ())):
        if any(one.name == "Route" or _VERB.fullmatch(one.name) for one in member.attributes):
            return member.attributes
    return method.attributes


def _convention(application: Application, whole: Class, *, has_an_area: bool) -> str:
    """The first of the application's patterns that has a place for any controller."""
    settings = application.settings(whole.parts[0].unit.path, *_PATTERNS)
    texts = (application.text(one, unit.top) for setting, unit in settings for one in setting.arguments)
    fitting = (one for one in texts if "{controller" in one and ("{area" in one) == has_an_area)
    return next(fitting, "{area}/" * has_an_area + _USUAL_PATTERN)


def page_name(application: Application, whole: Class) -> str:
    """Its path below `Pages`, by which conventions know it."""
    page = application.page_of(whole) or whole.parts[0]
    return "/" + f"/{page.unit.path}".rpartition("/Pages/")[2].lstrip("/").partition(".")[0]


def _of_a_page(application: Application, whole: Class, method: Member) -> Iterator[Endpoint]:
    if (handler := _OF_A_PAGE.fullmatch(method.name)) is None:
        return
    page = application.page_of(whole) or whole.parts[0]
    area = re.search(r"(?:^|/)Areas(/\w+)/Pages/", page.unit.path)
    address = (area[1] if area else "") + page_name(application, whole).removesuffix("/Index")
    for template in (_template(application, one, page) for one in page.attributes if one.name == razor.PAGE):
        if template:
            address = template.lstrip("~") if template.startswith(("/", "~/")) else f"{address}/{template}"
    yield Endpoint((address or "/") + f"?handler={handler[2]}" * bool(handler[2]), (handler[1].upper(),))


def _hub_address(application: Application, whole: Class) -> str:
    for setting, unit in application.settings(whole.parts[0].unit.path, "MapHub"):
        if setting.arguments and any(one.simple == whole.simple for one in setting.types):
            return f"/{application.text(setting.arguments[0], unit.top).strip('/')}"
    return f"/{whole.simple}"
