"""Reads a secret that has no quotes of its own: in a settings file, a command or a longer string."""

from urllib.parse import unquote

from msgspec.structs import replace

from probata.core import lazy
from probata.core.secrets.literals import open_quote
from probata.core.secrets.names import Role
from probata.core.secrets.randomness import is_random
from probata.core.secrets.secret import Form, Secret, Standing
from probata.core.secrets.syntax import Syntax
from probata.core.secrets.values import standing_of

_STARTS_A_SETTING = lazy.pattern(r"""\s*(?:[-#;]\s*)?(?:(?:export|ENV|ARG|set|SET)\s+)?["']?|//\S*:""")
_BLOCK = lazy.pattern(r"[|>][-+]?\n[ \t]{1,80}+(?=\S{1,512}+(?:\n|$))|&\w{1,40} +")
_REST_OF_LINE = lazy.pattern(r"\S{1,4096}+(?: (?![#;\\]|\w+=)\S{1,80}+){0,12}+")
_WORD = lazy.pattern(r"""(?:[^\s"'`;&<>\\,]|[&,](?![\w.-]{1,40}[=;:])){1,512}+""")
_PLAIN_WORD = lazy.pattern(r"[\w+/-]{0,40}?[A-Za-z0-9]{14}[\w+/=-]{0,512}+(?![.(\[])")
_DEFAULT = lazy.pattern(r"\$\{[\w.]{1,80}:[-=]?+(?!\+)([^\s${}?]{1,512})\}")
_EXPRESSION = lazy.pattern(r"[{\[(<$`]|#\{|[\w.$:>-]*+[(\[]|[A-Za-z_]\w*+(?:(?:\.|::|->)[A-Za-z_]\w*+)+$")
_SIGILS = tuple("!*&@:|>?~-")
"""These start a tag, an alias, an option or a parameter."""
_DIRECTIVE = lazy.pattern(r"(?i)requirepass|masterauth|password|\w+_pass(?:word)?")
_SHORTEST_DRAWN = 16


def bare_secret(
    text: str, at: int, name: str, role: Role, syntax: Syntax, before: str, link: str
) -> Secret | None:
    """`before` is the line up to the name, and `link` what stands between the name and `at`."""
    in_settings = syntax in (Syntax.SETTINGS, Syntax.SHELL)
    is_setting = in_settings and bool(_STARTS_A_SETTING.fullmatch(before) or "\n" in link)
    if link.isspace() and not _is_argument(name, before, syntax):
        return None
    if before.endswith("${") and link == ":":
        found = _DEFAULT.match(text, at - len(link) - len(name) - 2)
        return _judged(found.start(1), found[1], name, role) if found else None
    if found := _DEFAULT.match(text, at):
        return _judged(found.start(1), found[1], name, role)
    if is_setting:
        return _setting(text, at, name, role, before, link)
    if syntax is Syntax.CODE and not open_quote(before + name + link):
        return _among_code(text, at, name, role, link)
    return _embedded(text, at, name, role, link)


def _embedded(text: str, at: int, name: str, role: Role, link: str) -> Secret | None:
    """`Password=x;`, `?token=x` and `--password x`, inside a string, a command or a sentence."""
    word = _WORD.match(text, at)
    value = word[0].rstrip(".,&)}]") if word else ""
    if _is_expression(value, sigils=link != "=" or value.startswith((":", "@", "?", "&"))):
        return None
    secret = _judged(at, value, name, role)
    if secret and " " in unquote(value):
        return replace(secret, standing=Standing.QUIET)
    is_cited = text.startswith("`", at + len(value))
    is_bound = (link == "=" or link.isspace()) and "_" not in value and not is_cited
    return secret if secret and (is_bound or secret.standing in (Standing.REAL, Standing.UNSURE)) else None


def _among_code(text: str, at: int, name: str, role: Role, link: str) -> Secret | None:
    """Here a bare word is a variable, unless this is a comment, a long string or a notebook's output."""
    word = _PLAIN_WORD.match(text, at)
    secret = _judged(at, word[0], name, role) if word and _is_drawn(word[0]) else None
    if secret and secret.standing is Standing.REAL and not (link == "=" and name.isupper()):
        return replace(secret, standing=Standing.UNSURE)
    return secret


def _is_argument(name: str, before: str, syntax: Syntax) -> bool:
    if name.startswith("--") or before.strip() == "ENV":
        return True
    is_first = not before.strip() or before.startswith("machine ")
    return syntax is Syntax.SETTINGS and is_first and bool(_DIRECTIVE.fullmatch(name))


def _setting(text: str, at: int, name: str, role: Role, before: str, link: str) -> Secret | None:
    block = _BLOCK.match(text, at)
    found = _REST_OF_LINE.match(text, block.end() if block else at)
    if not found:
        return None
    value = found[0].rstrip(",;")
    if before.endswith(("'", '"')):
        value = value.removesuffix(before[-1])
    first = value.partition(" ")[0]
    if is_random(first):
        value = first
    if value.endswith(":") or _is_expression(value, sigils="=" not in link):
        return None
    # With no quotes and its own line, `POSTGRES_PASSWORD=password` sets a password, and names no field.
    return _judged(
        found.start(), value, name, role, in_use=value in ("password", "secret") and name.isupper()
    )


def _is_expression(value: str, *, sigils: bool) -> bool:
    looks_so = _EXPRESSION.match(value) or (sigils and value.startswith(_SIGILS))
    return bool(looks_so) and not _is_drawn(value)


def _is_drawn(value: str) -> bool:
    """Too random to be a variable or a call."""
    return len(value) >= _SHORTEST_DRAWN and any(map(str.isdigit, value)) and is_random(value)


def _judged(start: int, value: str, name: str, role: Role, *, in_use: bool = False) -> Secret | None:
    standing = standing_of(value, role, name, in_use=in_use)
    return Secret(start, start + len(value), role.value, Form.LITERAL, standing, name) if standing else None
