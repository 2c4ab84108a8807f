"""Finds the settings of a web application that leave it open."""

from probata.checks.configuration import cookies, debugging, graphql, keys, laravel, origins, sessions
from probata.checks.configuration.constants import Constants
from probata.checks.configuration.files import File
from probata.checks.configuration.settings import settings_in
from probata.checks.configuration.weighing import claim_of
from probata.checks.reading.reader import Reader
from probata.checks.secrets.places import Place, place_of
from probata.core.claims import Claim
from probata.core.target import Target
from probata.flow.interpret.lookup import Lookup

# Other frameworks take their settings in calls, for which the catalog has rows.
_CHECKS = {"python": (debugging, origins, cookies, keys, graphql, sessions), "php": (laravel,)}
_FRAMEWORKS = frozenset(("django", "flask", "quart", "fastapi", "starlette", "sanic", "tornado", "connexion"))


def setting_claims(reader: Reader, lookup: Lookup, target: Target) -> list[Claim]:
    language, modules = reader.program.language.name, reader.program.modules.values()
    checks, constants = _CHECKS.get(language, ()), Constants(lookup)
    is_web = any(name.partition(".")[0] in _FRAMEWORKS for module in modules for name in module.code.imports)
    signs = [sign for check in checks for sign in check.SIGNS]
    settings = [
        setting
        for module in modules
        if place_of(module.path) is not Place.TEST
        and (language == "python" or laravel.FILES.search(module.path))
        for setting in settings_in(File(module.code, reader, is_web=is_web), signs, constants)
    ]
    claims = {
        (fault.rule, setting.file.path, setting.line): claim_of(setting, fault, settings, target)
        for setting in settings
        for check in checks
        if (fault := check.fault_of(setting, settings))
    }
    return list(claims.values())
