"""Weighs a faulty setting by whether it would hold in production."""

import posixpath
import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from probata.checks.configuration.files import words_of
from probata.checks.configuration.settings import Kind, Setting
from probata.checks.secrets.places import Place, place_of
from probata.core import ir, lazy
from probata.core.claims import Claim
from probata.core.marks import Mark, MarkKind
from probata.core.messages import Message, say
from probata.core.report import Evidence, Severity
from probata.core.target import Target
from probata.core.traversal import walk
from probata.core.words import spoken

_DEVELOPMENT = frozenset(
    ("dev", "devel", "develop", "development", "local", "debug", "test", "testing", "ci")
)
_PRODUCTION = frozenset(("prod", "production"))
_ENVIRONMENT = _DEVELOPMENT | _PRODUCTION | {"env", "environment", "environ", "getenv", "stage"}

FALLBACK = say("the environment must not give the setting another value")
_STARTS_A_SERVER = lazy.pattern(r"(^|/)([aw]sgi\.py|Dockerfile|Procfile)$")
_DEPLOYED = say("this code, which is named for development, must be used in production")
_RUN_DIRECTLY = say("the application must be started by running this file")
_TRIED = say("The setting is not limited to development, and nothing was seen to replace it.")


class Fault(NamedTuple):
    rule: str
    severity: Severity | None = None
    precondition: Message | None = None
    detail: Message | None = None


def claim_of(setting: Setting, fault: Fault, settings: Sequence[Setting], target: Target) -> Claim:
    known, function = setting.known, setting.function
    needs = FALLBACK if known and known.is_fallback else _RUN_DIRECTLY if is_run_directly(setting) else None
    is_set_aside = _is_named_for_development(setting) and not _is_deployed(setting.file.path, target)
    is_slight = is_set_aside or place_of(setting.file.path) is Place.ILLUSTRATION
    return Claim(
        rule=fault.rule,
        evidence=Evidence.MATCHED,
        path=setting.file.path,
        line=setting.line,
        end_line=setting.line,
        function=function.name if function.parent is not None else None,
        defence=_in_some_environments(setting) or _replaced(setting, settings),
        precondition=_DEPLOYED if is_set_aside else needs or fault.precondition,
        severity=Severity.LOW if is_slight else fault.severity,
        detail=fault.detail,
        tried=_TRIED,
    )


def is_run_directly(setting: Setting) -> bool:
    return any("__main__" in words_of(arm.test) for arm in setting.conditions)


def _words(text: str) -> set[str]:
    return set(spoken(text).split())


def _scope_words(setting: Setting) -> set[str]:
    """Of its class or function, its file and its folder. Folders further up may be named anything."""
    return _words(" ".join([setting.function.name, *setting.file.path.split("/")[-2:]]))


def _is_named_for_development(setting: Setting) -> bool:
    words = _scope_words(setting)
    return bool(words & _DEVELOPMENT) and not words & _PRODUCTION


def _is_deployed(path: str, target: Target) -> bool:
    """Whether what starts the server names this module, as `shop.settings.local`."""
    module = re.compile(rf"\b{re.escape('.'.join(path.removesuffix('.py').split('/')[-2:]))}\b")
    texts = chain(target.files.items(), target.documents.items())
    return any(_STARTS_A_SERVER.search(other) and module.search(text) for other, text in texts)


def _in_some_environments(setting: Setting) -> Mark | None:
    path = setting.file.path
    for arm in setting.conditions:
        if _words(words_of(arm.test)) & _ENVIRONMENT and not _is_in_production(setting, arm):
            return Mark(MarkKind.SAFE, path, arm.line, say("it is set only in some environments"))
    return None


def _is_in_production(setting: Setting, arm: ir.Arm) -> bool:
    """Whether it stands on the side of the test that production takes."""
    words, test = _words(words_of(arm.test)), arm.test
    if bool(words & _PRODUCTION) == bool(words & _DEVELOPMENT):
        return False
    holds = any(node is setting.value for node in walk(arm.body))
    is_negated = isinstance(test, ir.Op) and test.operator == "not"
    return (holds != is_negated) == bool(words & _PRODUCTION)


def _replaced(setting: Setting, settings: Sequence[Setting]) -> Mark | None:
    if setting.kind is not Kind.VARIABLE:
        return None
    folder = posixpath.dirname(setting.file.path)
    for other in settings:
        if other.name != setting.name or other.kind is not Kind.VARIABLE or other.conditions:
            continue
        is_later = other.function is setting.function and other.line > setting.line
        is_deployed = (
            posixpath.dirname(other.file.path) == folder
            and _scope_words(other) & _PRODUCTION
            and not _scope_words(setting) & _PRODUCTION
        )
        if (is_later or is_deployed) and setting.name not in _names(other.value):
            return Mark(
                MarkKind.SAFE, other.file.path, other.line, say("another value replaces it in production")
            )
    return None


def _names(expr: ir.Expr) -> list[str]:
    return [node.name for node in walk(expr) if isinstance(node, ir.Name)]
