"""Finds the settings of a web application that leave it open."""

from probata.checks.configuration import cookies, debugging, graphql, keys, origins, sessions
from probata.checks.configuration.settings import settings_in
from probata.checks.configuration.weighing import claim_of
from probata.checks.secrets.places import Place, place_of
from probata.checks.subject import Subject
from probata.core.claims import Found

_CHECKS = (debugging, origins, cookies, keys, graphql, sessions)
_FRAMEWORKS = frozenset(("django", "flask", "quart", "fastapi", "starlette", "sanic", "tornado", "connexion"))


def find(subject: Subject) -> Found:
    modules = [module for module in subject.modules if module.language == "python"]
    is_web = any(name.partition(".")[0] in _FRAMEWORKS for module in modules for name in module.imports)
    signs = [sign for check in _CHECKS for sign in check.SIGNS]
    settings = [
        setting
        for module in modules
        if place_of(module.path) is not Place.TEST
        for setting in settings_in(module, subject.target.files[module.path], signs, is_web=is_web)
    ]
    claims = {
        (fault.rule, setting.file.path, setting.line): claim_of(setting, fault, settings, subject.target)
        for setting in settings
        for check in _CHECKS
        if (fault := check.fault_of(setting, settings))
    }
    return Found(tuple(claims.values()))
