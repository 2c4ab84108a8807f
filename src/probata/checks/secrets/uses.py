"""What the code does with a literal, as far as the text around it shows."""

from enum import Enum, auto

from probata.core import lazy
from probata.core.secrets import Form, Secret
from probata.core.secrets.literals import line_before
from probata.core.secrets.names import Role, names_an_account, words_of
from probata.core.secrets.nesting import section_of
from probata.core.secrets.syntax import Syntax, syntax_of
from probata.core.secrets.vendors import PAIRS
from probata.core.words import spoken


class Use(Enum):
    APPLIED = auto()  # it is sent, checked or signed with, or is a deployed setting
    ASSIGNED = auto()  # it is the value of a password, or of an account's token
    LABELLED = auto()  # it stands in a table, or under a name with other meanings
    MENTIONED = auto()  # the word beside it is not its name
    MARKER = auto()  # it fills the password of an account that signs in elsewhere
    DISCARDED = auto()  # it is checked or hashed, and the answer is dropped
    LINKED = auto()  # it is the part of a link that whoever follows the link is meant to have


_NEAR = 200
_LONGEST_LINK = 600
_QUOTES = ('"', "'")
_TESTED = lazy.pattern(r"[=!]=|<>|-eq|-ne|\bin\b|\.[eE]quals")
_READS_A_SETTING = lazy.pattern(r"(?i)env|config|propert|setting|define|header|argument|option")
_ACCOUNT = lazy.pattern(r"\b(?:user ?(?:name)?|login|e?mail|account|client id|credentials?|auth)\b")
_SERVER = lazy.pattern(r"\b(?:host(?:name)?|server|port|database|dsn|url|uri|connect\w*|bind)\b")

_SCHEME = lazy.pattern(
    r"(?i)[!*_]*(?:ldap|saml2?|oidc|openid|oauth2?|sso|cas|kerberos|radius|pam|external|federated)"
    r"(?:[_-](?:user|account|auth|login|only))?[!*_]*"
)
_SENT_IN = lazy.pattern(r"\b(?:req|request|form|body|params|args|input|data|payload|post|credentials|dto)\b")
_SIGNS_IN = lazy.pattern(r"\b(?:log ?in|sign in|auth\w*|client|db|smtp)\b")
_CHECKER = lazy.pattern(r"(?i)(?:^|\.)(?:check|verify|make|hash)\w+$")
_WHOLE_CALL = lazy.pattern(r"\((?:[^(){}>]|\([^()]{0,80}+\)){1,400}+\)(;?)[ \t]*(?:\n|$)")
_UNFINISHED = lazy.pattern(r"(?:[(\[,=\\&|?>]|\b(?:and|or|not|return))\s*$")

_LINK_SO_FAR = lazy.pattern(r"""https?:[^\s"'<>?]++\?[^\s"'<>]*=$""")
_REST_OF_LINK = lazy.pattern(r"""[^\s"'<>]{0,600}""")
_EXPIRY = lazy.pattern(r"(?i)[?&;](?:e|exp|expires?|expiry|deadline)=[0-9]{10}\b")


def use_of(secret: Secret, text: str, path: str) -> Use:
    if _is_linked(secret, text):
        return Use.LINKED
    if secret.name_start is None or secret.form is Form.INDIRECT:
        return Use.APPLIED
    name, start, end = secret.name, secret.name_start, secret.name_start + len(secret.name)
    before, link, syntax = line_before(text, start), text[end : secret.start], syntax_of(path, text)
    if syntax is Syntax.CODE and _is_a_marker(secret, text, start, link):
        return Use.MARKER
    if _is_discarded(text, start, end, path):
        return Use.DISCARDED
    if _is_a_mention(name, before, link, text[secret.end : secret.end + 1]):
        return Use.MENTIONED
    is_paired = link.startswith(('",', "',"))
    is_deployed = name.isupper() and (syntax is not Syntax.CODE or is_paired)
    is_checked = secret.start < start or link.startswith("(") or _TESTED.search(link)
    if is_checked or secret.kind == Role.SIGNING_KEY.value or (is_deployed and "_" in name):
        return Use.APPLIED
    is_a_variable = link.lstrip(" :").startswith("=") and len(words_of(name)) > 1
    if names_an_account(name) or is_a_variable:
        return Use.ASSIGNED
    if secret.kind != Role.PASSWORD.value or (is_paired and not _READS_A_SETTING.search(before[-40:])):
        return Use.LABELLED
    is_an_entry = link.startswith(_QUOTES) and link[1:].lstrip().startswith((":", "=>"))
    around = _words_around(secret, text, start)
    return (
        Use.LABELLED
        if is_an_entry and not (_ACCOUNT.search(around) or _SERVER.search(around))
        else Use.ASSIGNED
    )


def _words_around(secret: Secret, text: str, start: int) -> str:
    return spoken(f"{text[max(0, start - _NEAR) : start]} {text[secret.end : secret.end + _NEAR]}")


def _is_a_mention(name: str, before: str, link: str, after: str) -> bool:
    """The end of a route or a package's name, one of a type's choices, or a server's `proxy_pass app;`."""
    if link.startswith(_QUOTES):
        return before.endswith("/") or (link[1:2] == "]" and before[:-1].rstrip().endswith(('",', "',")))
    return name.endswith("_pass") and link.isspace() and after == ";"


def _is_a_marker(secret: Secret, text: str, start: int, link: str) -> bool:
    """A record's password names a way to sign in, which is not sent to a server or asked of a client."""
    owner, _, field = secret.name.rpartition(".")
    if not _SCHEME.fullmatch(text, secret.start, secret.end) or words_of(field) != ["password"]:
        return False
    if secret.start < start or _TESTED.search(link):
        owner = owner or line_before(text, start).rpartition(" ")[2]
        return bool(words_of(owner)) and not _SENT_IN.search(spoken(owner))
    if line_before(text, start).endswith((" WHERE ", " AND ")):
        return True
    holder = spoken(owner or section_of(text, start))
    is_a_field = owner or link.startswith((*_QUOTES, ":")) or holder
    is_sent = _SIGNS_IN.search(holder) or _SERVER.search(f"{holder} {_words_around(secret, text, start)}")
    return bool(is_a_field and not is_sent)


def _is_discarded(text: str, start: int, end: int, path: str) -> bool:
    """As when a sign-in for an unknown account is made to take as long as any other."""
    call = _CHECKER.search(text[start:end]) and _WHOLE_CALL.match(text, end)
    if not call or not (call[1] or path.endswith(".py")):
        return False  # Elsewhere, a last expression may be the function's result.
    is_first = line_before(text, start).strip() in ("", "await", "$this->")
    above = text[max(0, start - _NEAR) : start].rpartition("\n")[0]
    return is_first and not _UNFINISHED.search(above)


def _is_linked(secret: Secret, text: str) -> bool:
    """A key's identifier, which a link shows on purpose, or a signature that runs out with its link."""
    is_an_identifier = secret.kind in PAIRS
    if not is_an_identifier and (secret.form is not Form.LITERAL or secret.name != "token"):
        return False
    link = _LINK_SO_FAR.search(text, max(0, secret.start - _LONGEST_LINK), secret.start)
    rest = _REST_OF_LINK.match(text, secret.end)
    return bool(link and rest and (is_an_identifier or _EXPIRY.search(link[0] + rest[0])))
