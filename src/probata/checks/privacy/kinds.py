"""The kinds of sensitive data, with the controls that cover each. The lexicon has their names."""

from enum import Enum
from functools import cache

from probata.catalog.names import lexicon
from probata.core.messages import Message, say


class Kind(Enum):
    """From the gravest to the least."""

    PASSWORD = "password"
    PASSWORD_HASH = "password hash"
    TOKEN = "token"
    CARD = "card"
    IDENTIFIER = "identifier"
    HEALTH = "health"
    CONTACT = "contact"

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
    naming = lexicon().naming(name)
    return Kind(naming.kind) if naming and naming.label in ("secret", "personal") else None


def is_telling(name: str) -> bool:
    """It is sensitive, or may be where it stands."""
    return kind_of(name) is not None or name in ("token", ".token", ".headers", ".cookies", ".login")
