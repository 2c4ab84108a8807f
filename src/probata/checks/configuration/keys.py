"""Signing keys that a tutorial or a generator chose. They look like placeholders, and work as keys."""

from collections.abc import Sequence

from probata.checks.configuration.settings import Kind, Setting
from probata.checks.configuration.weighing import Fault
from probata.checks.secrets.claims import claims_in
from probata.core import lazy
from probata.core.messages import say

SIGNS = ("SECRET_KEY", "secret_key", "cookie_secret")

_TO_BE_FILLED_IN = lazy.pattern(r"\{.*\}|<.*>|^\$|%\(|^!!!|^@.*@$")
_SIGNERS = lazy.pattern(r"SessionMiddleware|add_middleware|Middleware$|^tornado\.")


def fault_of(setting: Setting, settings: Sequence[Setting]) -> Fault | None:
    known = setting.known if _signs_sessions(setting) else None
    if not (known and known.value and isinstance(known.value, str)) or _TO_BE_FILLED_IN.search(known.value):
        return None
    file = setting.file
    last = max(setting.line, getattr(setting.value, "end_line", 0))
    secrets = claims_in(file.path, file.text, None, is_imported=False)
    if any(
        not secret.defence and (setting.line <= secret.line <= last or file.holds(known.value, secret.line))
        for secret in secrets
    ):
        return None
    return Fault("default-secret-key", precondition=say("the application must be deployed with this key"))


def _signs_sessions(setting: Setting) -> bool:
    if setting.name in ("SECRET_KEY", "JWT_SECRET_KEY"):
        return setting.is_for_the_framework
    if setting.name == "cookie_secret":
        return "tornado" in setting.file.libraries and setting.kind is not Kind.VARIABLE
    if setting.name != "secret_key":
        return False
    if setting.kind is Kind.FIELD:
        return setting.file.is_web and "app" in setting.owner.lower()
    return setting.kind is Kind.KEYWORD and _SIGNERS.search(setting.owner) is not None
