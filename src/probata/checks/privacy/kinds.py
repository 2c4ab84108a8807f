"""The kinds of sensitive data, by the names that programs give them, with the controls that cover each."""

from enum import Enum, auto
from functools import cache

from probata.checks.reading.words import Vocabulary, words
from probata.core.messages import Message, say


class Kind(Enum):
    """From the gravest to the least."""

    PASSWORD = auto()
    PASSWORD_HASH = auto()
    TOKEN = auto()
    CARD = auto()
    IDENTIFIER = auto()
    HEALTH = auto()
    CONTACT = auto()

    @property
    def detail(self) -> Message:
        """The sentence that a finding starts with."""
        return _DETAILS[self]


_DETAILS = {
    Kind.PASSWORD: say(
        "This is a password, which PCI DSS 8.3.2 and GDPR Article 32 require to be kept unreadable."
    ),
    Kind.PASSWORD_HASH: say(
        "This is a password's hash, which can be cracked offline (PCI DSS 8.3.2, GDPR Article 32)."
    ),
    Kind.TOKEN: say("This is a token or a key, which grants access (PCI DSS 8.3.2, GDPR Article 32)."),
    Kind.CARD: say(
        "This is payment card data, which PCI DSS 3.4.1 and 3.5.1 require to be masked or unreadable."
    ),
    Kind.IDENTIFIER: say("This is a government or bank identifier, which GDPR Articles 5 and 32 protect."),
    Kind.HEALTH: say("This is health data, which HIPAA 164.312 and GDPR Article 9 protect."),
    Kind.CONTACT: say("This is personal data, which GDPR Article 5 requires to be kept to what is needed."),
}
_PASSWORD = r"(pass ?word|passwd|pwd|passphrase|passcode)"
_ENDINGS = {
    Kind.PASSWORD_HASH: [rf"({_PASSWORD}|pw) (hash|digest)", rf"(hashed|encrypted) ({_PASSWORD}|pw)"],
    Kind.PASSWORD: [rf"{_PASSWORD}( \d| confirm\w*| raw| plain)?"],
    Kind.TOKEN: [
        r"(access|auth|refresh|bearer|session|api|reset|id|jwt|oauth) token",
        r"api ?key|(secret|private) (access )?key|client secret|jwt|otp|authorization|auth header",
    ],
    Kind.CARD: [r"credit card|(card|cc) (number|num|no)|ccn|cvv( \d)?|cvc"],
    Kind.IDENTIFIER: [
        r"ssn|social security( number)?|passport (number|no)|national (id|insurance number)|tax id|iban"
    ],
    Kind.HEALTH: [r"diagnos[ie]s|(medical|health) (record|history|notes)( number)?|medications?|mrn"],
    Kind.CONTACT: [r"email( address)?|phone( number)?|date of birth|dob|birth ?date|home address"],
}
_VOCABULARIES = {kind: Vocabulary(*(f"({one})$" for one in endings)) for kind, endings in _ENDINGS.items()}
_ABOUT_IT = Vocabulary(
    r"(is|has|use|show|need\w*|no|num|with|from|support|valid\w*|masked|redacted|encrypted|hashed)(?= )",
    r"(forgot|change|check|set|send|reset(?! token))(?= )",
    r"(tpl|tmpl|template|err|msg|label|page|route|event|action)(?= )",
)

CLUES = (
    "passw", "pass_w", "pwd", "pw_", "_pw", "passphrase", "passcode", "token", "api_key", "apikey",
    "api-key", "secret", "private", "jwt", "otp", "authorization", "auth_h", "authh", "card", "cc_n", "ccn",
    "cvv", "cvc", "ssn", "social", "passport", "national_", "nationalid", "tax_id", "taxid", "iban",
    "diagnos", "medic", "health", "mrn", "email", "phone", "birth", "dob", "home_address", "headers",
    "cookies", "login",
)  # fmt: skip
"""One of these is in the name of any such data."""


@cache
def kind_of(name: str) -> Kind | None:
    said = words(name)
    kind = next((kind for kind, vocabulary in _VOCABULARIES.items() if vocabulary.occurs_in(said)), None)
    return None if kind and kind is not Kind.PASSWORD_HASH and _ABOUT_IT.starts(said) else kind


def is_telling(name: str) -> bool:
    """It is sensitive, or may be where it stands."""
    return kind_of(name) is not None or name in ("token", ".token", ".headers", ".cookies", ".login")
