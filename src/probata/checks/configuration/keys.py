"""Signing keys that a tutorial or a generator chose. They look like placeholders, and work as keys."""

import re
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
    if _is_reported_as_a_secret(setting, known.value):
        return None
    return Fault("default-secret-key", precondition=say("the application must be deployed with this key"))


def _is_reported_as_a_secret(setting: Setting, key: str) -> bool:
    """Where it is set, or where it is written: in the same file, or else in another."""
    file, reader = setting.file, setting.file.reader
    quoted = re.compile(f"['\"]{re.escape(key)}['\"]")
    last = max(setting.line, getattr(setting.value, "end_line", 0))
    is_written_here = quoted.search(file.text)
    elsewhere = (
        path for path in reader.program.modules if not is_written_here and quoted.search(reader.files[path])
    )
    return any(
        (path == file.path and setting.line <= secret.line <= last)
        or quoted.search(reader.texts.lines(reader.program.modules[path])[secret.line - 1])
        for path in (file.path, *elsewhere)
        for secret in claims_in(path, reader.files[path], None, is_imported=False)
        if not secret.defence
    )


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
