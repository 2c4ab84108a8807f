"""Laravel's settings: the keys of the array that each file in `config/` returns."""

from collections.abc import Sequence

from probata.checks.configuration import cookies, origins
from probata.checks.configuration.settings import Setting
from probata.checks.configuration.weighing import FALLBACK, Fault
from probata.core import ir, lazy

SIGNS = ("debug", "secure", "http_only", "same_site", "allowed_origins", "supports_credentials")
FILES = lazy.pattern(r"(?i)(?:^|/)config/(app|cors|session)\.php$")


def fault_of(setting: Setting, settings: Sequence[Setting]) -> Fault | None:
    file = FILES.search(setting.file.path)
    if not (file and _is_returned(setting) and (known := setting.known)):
        return None
    match file[1].lower(), setting.name:
        case "app", "debug":
            return Fault("debug-pages") if known.value else None
        case "session", flag:
            return cookies.fault_of_flag(flag.replace("_", ""), known)
        case "cors", "allowed_origins" if known.lists("*"):
            return _with_credentials(setting, settings)
        case "cors", "allowed_origins_patterns" if isinstance(known.value, tuple):
            between_delimiters = (str(pattern)[1:-1] for pattern in known.value)
            is_open = any(pattern in origins.ANY for pattern in between_delimiters)
            return _with_credentials(setting, settings) if is_open else None
    return None


def _with_credentials(setting: Setting, settings: Sequence[Setting]) -> Fault | None:
    """Only then is the request's origin sent back. Without them, `*` is what Laravel ships with."""
    beside = (one for one in settings if one.file is setting.file and one.name == "supports_credentials")
    known = next((one.known for one in beside if _is_returned(one)), None)
    if not (known and known.value):
        return None
    return origins.WITH_CREDENTIALS._replace(precondition=FALLBACK if known.is_fallback else None)


def _is_returned(setting: Setting) -> bool:
    body = setting.file.module.functions[0].body
    arrays = (one.value for one in body if isinstance(one, ir.Return) and isinstance(one.value, ir.Container))
    return any(item.value is setting.value for array in arrays for item in array.items)
