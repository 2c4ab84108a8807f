"""Weighs a secret by what it looks like and where it stands."""

from typing import NamedTuple

from probata.checks.secrets.places import Place
from probata.core.messages import Message, say
from probata.core.report import Severity
from probata.core.secrets import Form, Secret, Standing


class Weight(NamedTuple):
    precondition: Message | None = None
    severity: Severity | None = None


_DEFAULT = say("this simple value is used in production, and is not only a default")
_DEVELOPMENT = say("the value is also used outside development")
_ILLUSTRATION = say("the value was copied from a real system, and not made up for the example")
_PRECONDITIONS = {
    Standing.GUESSABLE: _DEFAULT,
    Standing.LOCAL: _DEVELOPMENT,
    Standing.UNSURE: say("the value is a credential, and not an identifier or a digest"),
    Standing.LIMITED: say(
        "the token is still valid, and is neither public by design nor limited to a sandbox"
    ),
    Standing.ENCRYPTED: say("the key's passphrase is known or can be guessed"),
}


def weight_of(secret: Secret, place: Place, *, is_random: bool, in_comment: bool) -> Weight | None:
    """None for one that is not worth a line in the report."""
    standing = secret.standing
    if standing is Standing.QUIET:
        return None
    if secret.form in (Form.VENDOR_TOKEN, Form.PRIVATE_KEY):
        # The format speaks for itself, wherever it stands.
        shown_off = place is Place.ILLUSTRATION and standing is not Standing.REAL
        return Weight(_PRECONDITIONS.get(standing), Severity.LOW if shown_off else None)
    if in_comment and standing is not Standing.REAL and not is_random:
        return None
    if place is Place.PRODUCTION:
        is_slight = standing is Standing.LOCAL and not is_random
        return Weight(_PRECONDITIONS.get(standing), Severity.LOW if is_slight else None)
    if place is Place.DEVELOPMENT:
        return Weight(_DEVELOPMENT, None if standing is Standing.REAL else Severity.LOW)
    if standing is not Standing.REAL or (place is Place.TRANSLATION and not is_random):
        return None
    return Weight() if place is Place.TEST else Weight(_ILLUSTRATION, None if is_random else Severity.LOW)
