"""Tells from a name whether what it holds is a secret."""

from enum import Enum
from functools import lru_cache

from probata.core import lazy
from probata.core.words import spoken

ANCHORS = ("pass", "pw", "secret", "token", "key", "credential", "auth")
"""Every name that has a role holds one of these."""


class Role(Enum):
    """The value is the kind under which such a secret is redacted."""

    PASSWORD = "password"  # chosen by a person, so that any text may be one
    SIGNING_KEY = "secret-key"  # the same, and often a phrase
    TOKEN = "token"  # issued by a machine, and so random
    POSSIBLE = "credential"  # as often an identifier


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_PASSWORD = lazy.pattern(
    r"\w*(?:password|passwd|passphrase|passcode)|(?:db|admin|user|root|require|store|key)pass"
)
_JOINED = lazy.pattern(
    r"(api|access|secret|private|auth|app|client|jwt|signing|master|refresh|bot)(key|token|secret)"
)
_HEADS = _set("pass pw pwd secret token key credential credentials auth authorization")

_VARIANTS = _set(
    "b base bytes confirm confirmation default dev development fallback fallbacks hex hmac live local new "
    "old plain plaintext prod production raw stage staging str string v val value"
)
"""After the head, these leave it a secret: `DB_PASSWORD_PROD`."""

_ABOUT = _set(
    "address algorithm alphabet arn attr attribute characters chars charset checksum class column digest "
    "dir encrypted endpoint env error field file fingerprint format hash hashed header help hint id ids "
    "label length message method msg name param path pattern placeholder prefix prompt pub public ref "
    "regex sha suffix template text thumbprint title type uri url uuid var version"
)
"""After the head, these make it something about a secret: `PASSWORD_FILE`."""

_NOT_SECRET = _set(
    "bad crypted dummy encrypted example existing fake hashed incorrect invalid masked mock pub public "
    "publishable redacted sample unusable wrong"
)
_CAPTIONS = _set(
    "btn button change confirm err error enter forgot forgotten has hide icon is label lbl lost missing "
    "msg no repeat reset show tmpl toggle tpl use"
)
"""Before the head, these make it a caption, a flag or an action: `forgot_password`."""

_ACCOUNTS = _set(
    "account admin api app auth database db default email ftp http key keystore ldap login mail mongo mq "
    "mysql pg postgres proxy rabbitmq redis root sftp smtp sql ssh user wifi"
)
_SIGNS = _set("aes cipher cookie crypto csrf encrypt encryption fernet hmac jwt master session sign signing")
_ISSUED = _set(
    "access account admin api app application auth client consumer private service shared subscription"
)
_NO_CREDENTIAL = _set(
    "cache cancel cancellation change continuation csrf foreign gpg host idempotency item lock map next "
    "object page pagination partition pgp primary query range resume row site sort storage sync unique "
    "xsrf"
)


def words_of(name: str) -> list[str]:
    return spoken(name).split()


def names_an_account(name: str) -> bool:
    """`DB_PASSWORD` and `admin_token` are surer to hold a secret than `password` and `token` are."""
    return not _ACCOUNTS.isdisjoint(words_of(name)[-2:-1]) and "user" not in name.lower()


def speaks_of_secrets(word: str) -> bool:
    return word in _HEADS or bool(_PASSWORD.fullmatch(word) or _JOINED.fullmatch(word))


@lru_cache(maxsize=8192)
def role_of(name: str) -> Role | None:
    words = [part for word in words_of(name) for part in _parts(word)]
    at = next((at for at in reversed(range(len(words))) if speaks_of_secrets(words[at])), None)
    if at is None:
        return None
    before, head, after = words[:at], words[at], words[at + 1 :]
    if _ABOUT.intersection(after) or _NOT_SECRET.intersection(before[-2:]):
        return None
    role = _role(before, head)
    if _VARIANTS.issuperset(after) or role is None:
        return role
    # `API_KEY_BILLING` is a key, and `password.reset` is not.
    if role is Role.POSSIBLE or head in ("token", "pass", "pw"):
        return Role.POSSIBLE if before and head == "token" else None
    return Role.TOKEN if name.isupper() else Role.POSSIBLE


def _parts(word: str) -> tuple[str, ...]:
    joined = _JOINED.fullmatch(word)
    return joined.groups() if joined else (word,)


def _role(before: list[str], head: str) -> Role | None:
    last = before[-1] if before else ""
    if head in ("pass", "pw", "pwd"):
        return Role.PASSWORD if last in _ACCOUNTS or (not before and head != "pass") else Role.TOKEN
    if head not in _HEADS:
        return Role.POSSIBLE if _CAPTIONS.intersection(before) else Role.PASSWORD
    if head == "secret":
        return Role.SIGNING_KEY if last in _SIGNS or last in ("app", "token") else Role.PASSWORD
    if head == "key" and (
        last == "secret"
        or before[-2:] == ["secret", "cookie"]
        or last in _SIGNS - {"session", "cookie", "csrf"}
    ):
        return Role.SIGNING_KEY
    if last in _NO_CREDENTIAL:
        return None
    return Role.TOKEN if head == "token" or (head == "key" and last in _ISSUED) else Role.POSSIBLE
