"""What ASP.NET makes of a project's classes, and what the project has told it at startup."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache, cached_property
from typing import NamedTuple

from probata.languages.csharp import razor
from probata.languages.csharp.constants import Attribute, Constant, Reference
from probata.languages.csharp.declarations import Declaration, Member, Unit, is_test
from probata.languages.csharp.project import Class, Project
from probata.languages.csharp.startup import Setting
from probata.languages.csharp.types import Type

_HOSTING = ("AddControllers", "AddMvc", "AddRazorPages")
_REGISTERING = ("Scoped", "Transient", "Singleton", "HttpClient")


class Role(Enum):
    """Of a class whose public methods answer requests."""

    CONTROLLER = auto()
    PAGE = auto()
    HUB = auto()


_BASES = {
    **dict.fromkeys(("Controller", "ControllerBase", "ApiController", "ODataController"), Role.CONTROLLER),
    "PageModel": Role.PAGE,
    "Hub": Role.HUB,
}


class Placed(NamedTuple):
    setting: Setting
    unit: Unit


class Handler(NamedTuple):
    """Of a mediator's message."""

    owner: Class
    method: Member
    answer: Type


class Application:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.role_of, self._settings_in = cache(self._role_of), cache(self._settings_for)

    def _role_of(self, whole: Class) -> Role | None:
        if whole.kind != "class" or whole.has("static") or whole.attributes("NonController"):
            return None
        if role := next(filter(None, map(_BASES.get, self.project.library_bases(whole))), None):
            return role
        is_marked = bool(self.attributes(whole, "ApiController", "Controller"))
        # MVC takes any public class of such a name. Where it has no routes, the project may not use MVC.
        is_named = whole.simple.endswith("Controller") and any(
            one.name == "Route" or one.name.startswith("Http")
            for part in whole.parts
            for marks in (part.attributes, *(member.attributes for member in part.members))
            for one in marks
        )
        return Role.CONTROLLER if is_marked or is_named else None

    def attributes(self, whole: Class, *names: str) -> list[tuple[Attribute, Declaration]]:
        """Those of the nearest class in its lineage that has any."""
        own = filter(None, (one.own for one in self.project.lineage(whole.type)))
        return next(filter(None, (one.attributes(*names) for one in own)), [])

    def text(self, constant: Constant, place: Declaration) -> str:
        """A constant that is declared out of sight goes by its name."""
        known = (
            self.project.text((one,), place) or (one.name if isinstance(one, Reference) else "")
            for one in constant
        )
        return "".join(known)

    def settings(self, path: str, *names: str) -> list[Placed]:
        """Those that hold for a file."""
        return [one for one in self._settings_in(self.project.folder_of(path)) if one.setting.name in names]

    def _settings_for(self, folder: str) -> list[Placed]:
        """A project that hosts an application has its own. A library has those of whatever hosts it."""
        own = [one for one in self._settings if self.project.folder_of(one.unit.path) == folder]
        if not any(one.setting.name.startswith(_HOSTING) for one in own):
            return self._settings
        return [
            one for one in self._settings if self.project.folder_of(one.unit.path) not in self._hosts
        ] + own

    @cached_property
    def _settings(self) -> list[Placed]:
        units = (unit for unit in self.project.units.values() if not is_test(unit.path))
        return [Placed(one, unit) for unit in units for one in unit.settings]

    @cached_property
    def _hosts(self) -> set[str]:
        hosting = (unit for setting, unit in self._settings if setting.name.startswith(_HOSTING))
        return {self.project.folder_of(unit.path) for unit in hosting}

    @cached_property
    def services(self) -> set[str]:
        """The last names of the types that are registered for injection."""
        registering = (setting for setting, _ in self._settings if setting.name.endswith(_REGISTERING))
        made = (name for one in registering for name in (*(it.name for it in one.types[:1]), *_made_by(one)))
        return {name.rpartition(".")[2] for name in made}

    @cached_property
    def views(self) -> dict[str, Declaration]:
        """By their paths, in lower case and without a suffix."""
        found = {}
        for path, unit in self.project.units.items():
            if path.lower().endswith(".cshtml") and unit.declarations:
                found[path.lower().removesuffix(".cshtml")] = next(iter(unit.declarations.values()))
        return found

    @cached_property
    def handlers(self) -> dict[Class | None, list[Handler]]:
        """By a message's class, those to which a mediator gives it."""
        found: dict[Class | None, list[Handler]] = {}
        for whole in (one for one in self.project.classes if not is_test(one.parts[0].unit.path)):
            methods = [one for name in ("Handle", "HandleAsync") for one in whole.members.get(name, ())]
            for base in self.project.lineage(whole.type)[1:] if methods else ():
                if base.name.endswith("Handler") and (message := base.argument(0).own):
                    found.setdefault(message, []).append(Handler(whole, methods[0], base.argument(1)))
        return found

    def refuses_invalid_models(self, whole: Class) -> bool:
        """Before the handler runs. Elsewhere, validation only records its verdict."""
        is_off = self.settings(whole.parts[0].unit.path, "SuppressModelStateInvalidFilter")
        return bool(self.attributes(whole, "ApiController")) and not is_off

    def page_of(self, model: Class) -> Declaration | None:
        """The markup that has this class for its model."""
        return self._pages.get(model)

    @cached_property
    def _pages(self) -> dict[Class | None, Declaration]:
        found = {}
        for view in self.views.values():
            written = (
                one.parameters[0].type for one in view.members if one.name == razor.RENDER and one.parameters
            )
            if any(one.name == razor.PAGE for one in view.attributes):
                code = self.project.units.get(f"{view.unit.path}.cs")
                for kind in written:
                    beside = (
                        (one for one in code.declarations.values() if one.simple == kind.simple)
                        if code
                        else ()
                    )
                    model = next((self.project.class_of[one] for one in beside), None)
                    found[model or self.project.resolve(kind, view).own] = view
        return found


def _made_by(setting: Setting) -> Iterator[str]:
    """As in `AddSingleton(new Clock())`."""
    return (one.name for one in setting.inner[:1] if not setting.types)
