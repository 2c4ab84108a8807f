"""What a harness is told before it starts a program: where things are, and what to make up."""

import re
import secrets
from collections.abc import Iterator

import msgspec

from probata.core.sandbox import WORK
from probata.prove.markers import KEYS, MARKER, ORDINARY, OWNED
from probata.prove.setup import Setup
from probata.prove.workspace import SOURCE, Workspace

_CODE = (".py", ".js", ".cjs", ".mjs", ".ts", ".mts", ".cts")
_APPLICATION = re.compile(r"\b(\w*Flask|FastAPI|Starlette|express|[Ff]astify|NestFactory\.create)(<.*>)?\(")
_DJANGO_SETTINGS = re.compile(r"^ROOT_URLCONF\b", re.MULTILINE)
_CHOSEN_SETTINGS = re.compile(r"""setdefault\(\s*["']DJANGO_SETTINGS_MODULE["'],\s*["']([\w.]+)["']""")
_GUARDS_EVERYTHING = re.compile(r"\.(before_request|add_middleware|middleware)\b")
_TABLE = re.compile(r"(?i)\bcreate\s+table\s[^();]{1,100}\((?:[^();]++|\((?:[^();]++|\([^();]*+\))*+\))*+\)")
_OF_A_SERVER = re.compile(r"(?i)\b(auto_increment|unsigned|on update \w+|comment '[^']*')(?!\w)|::\w+")
_SESSION_KEY = re.compile(r"""\bsession(?:\[|\.get\(|\.)["']?(\w+)""")
_MOST_FILES = 20
_MOST_TABLES = 300

_IDENTITIES = (
    (r"(?i)((current|auth|logged_?in)_?)?(u|user_?|account_?|member_?)id|id", "{id}"),
    (r"(?i)(user_?)?e?mail", "{email}"),
    (r"(?i)user(_?name)?|login", "{username}"),
    (r"(?i)(is_?)?(logged|signed)_?in|(is_?)?authenticated", True),
)
"""What a session holds of who the user is. No key of a rank is among them."""

_MADE_UP = (
    (r"(?i)DISABLE|SKIP|DEBUG|BYPASS|ALLOW|INSECURE|(^|_)NO_", ""),
    (
        r"(?i)(DATABASE|DB|SQL\w*|POSTGRES\w*|PG).*(UR[LI]|DSN)",
        "postgresql://made:up@database.invalid/made_up",
    ),
    (r"(?i)(REDIS|BROKER|CACHE).*(UR[LI]|DSN)", "redis://service.invalid/0"),
    (r"(?i)UR[LI]|ENDPOINT|ORIGIN|DSN", "http://service.invalid"),
    (r"(?i)SECRET|KEY|PASS|TOKEN|SALT|PEPPER", secrets.token_hex(32)),
    (r"(?i)MAIL|SUPERUSER$", "someone@example.com"),
    (r"(?i)HOST|SERVER|DOMAIN", "service.invalid"),
    (r"(?i)(DIR|PATH|FOLDER|ROOT|FILE)$", "/tmp/made-up"),
    (r"(?i)ALGORITHM", "HS256"),
    (r"(?i)PORT|MINUTES|SECONDS|EXPIR|TIMEOUT|TTL|SIZE|LIMIT|MAX", "8000"),
    (r"", "1"),
)
"""The value of a variable that a program cannot do without, by its name. None turns a check off."""


def brief_for(workspace: Workspace, setup: Setup) -> dict[str, object]:
    names = [name for name in workspace.files_named(*_CODE, ".sql") if "test" not in name]
    texts = {name: (workspace.source / name).read_text(errors="replace") for name in names}
    code = {name: text for name, text in texts.items() if name.endswith(_CODE)}

    def having(pattern: re.Pattern[str]) -> list[str]:
        return [name for name, text in code.items() if pattern.search(text)][:_MOST_FILES]

    keys = sorted({key for text in code.values() for key in _SESSION_KEY.findall(text)})
    session = {key: value for key in keys for pattern, value in _IDENTITIES if re.fullmatch(pattern, key)}
    return {
        "source": SOURCE,
        "work": WORK,
        "marker": MARKER,
        "ordinary": ORDINARY,
        "owned": OWNED,
        "keys": KEYS,
        "made_up": _MADE_UP,
        "applications": having(_APPLICATION),
        "settings": having(_DJANGO_SETTINGS),
        "chosen_settings": {
            name: found[1] for name, text in code.items() if (found := _CHOSEN_SETTINGS.search(text))
        },
        "tables": [one for text in texts.values() for one in _tables_in(text)][:_MOST_TABLES],
        "has_guards": bool(having(_GUARDS_EVERYTHING)),
        "session": setup.session or session,
        "setup": msgspec.to_builtins(setup),
    }


def _tables_in(text: str) -> Iterator[str]:
    """Each `CREATE TABLE`, in SQL or in a string of the code, as SQLite would take it."""
    for definition in _TABLE.findall(text):
        yield re.sub(r"(?i)\bnow\(\)", "CURRENT_TIMESTAMP", _OF_A_SERVER.sub("", definition))
