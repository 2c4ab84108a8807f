"""The flags of the session's cookie, where a setting turns one off."""

from collections.abc import Sequence

from probata.checks.configuration.constants import Known
from probata.checks.configuration.files import words_of
from probata.checks.configuration.settings import Kind, Setting
from probata.checks.configuration.weighing import Fault
from probata.core import lazy

SIGNS = ("_COOKIE_", "httponly", "https_only", "same_site", "samesite", "secure")

_SETTING = lazy.pattern(r"(?:SESSION|REMEMBER|JWT)_COOKIE_(SECURE|HTTPONLY|SAMESITE)")
_SESSIONS = lazy.pattern(r"SessionMiddleware|aiohttp_session\.")
_RULES = {
    "secure": "cookie-without-secure",
    "httpsonly": "cookie-without-secure",
    "httponly": "cookie-without-httponly",
}


def fault_of(setting: Setting, settings: Sequence[Setting]) -> Fault | None:
    if (named := _SETTING.fullmatch(setting.name)) and setting.is_for_the_framework:
        flag = named[1].lower()
    elif (
        setting.kind is Kind.KEYWORD
        and setting.call
        and _SESSIONS.search(f"{setting.owner} {words_of(setting.call)}")
    ):
        flag = setting.name.replace("_", "")
    else:
        return None
    return fault_of_flag(flag, known) if (known := setting.known) else None


def fault_of_flag(flag: str, known: Known) -> Fault | None:
    if flag == "samesite":
        return Fault("cookie-sent-cross-site") if known.lists("None", "none") else None
    return Fault(_RULES[flag]) if flag in _RULES and known.value is False else None
