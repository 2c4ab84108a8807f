"""Weighs a secret. A name only raises the question: the answer is in its value, its use and its place."""

from typing import NamedTuple

from probata.checks.secrets.places import Place
from probata.checks.secrets.shapes import Shape, shape_of
from probata.checks.secrets.surroundings import is_for_a_made_up_host, is_in_a_comment
from probata.checks.secrets.uses import Use, use_of
from probata.core.messages import Message, say
from probata.core.report import Severity
from probata.core.secrets import Form, Secret, Standing
from probata.core.secrets.randomness import is_random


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
_HARMLESS = {
    Use.MARKER: say("the value is accepted as a password, and does not only mark an external account"),
    Use.DISCARDED: say("the value opens an account, though the result of this call is dropped"),
    Use.LINKED: say("the value opens more than the link that it is part of"),
}


def weight_of(secret: Secret, text: str, path: str, place: Place) -> Weight | None:
    """None for one that is not worth a line in the report."""
    if secret.standing is Standing.QUIET:
        return None
    value, use = text[secret.start : secret.end], use_of(secret, text, path)
    if secret.form in (Form.VENDOR_TOKEN, Form.PRIVATE_KEY):
        # The format speaks for itself, wherever it stands.
        shown_off = place is Place.ILLUSTRATION and secret.standing is not Standing.REAL
        weight: Weight | None = Weight(
            _PRECONDITIONS.get(secret.standing), Severity.LOW if shown_off else None
        )
    else:
        standing, random = _on_the_evidence(secret, value, use), is_random(value)
        is_a_remark = standing is not Standing.REAL and not random and is_in_a_comment(text, secret.start)
        weight = (
            None if standing is Standing.QUIET or is_a_remark else _in_place(standing, place, random=random)
        )
        if weight and place is Place.ILLUSTRATION and is_for_a_made_up_host(text, secret.start):
            weight = Weight(_ILLUSTRATION, Severity.LOW)
    return Weight(_HARMLESS[use], Severity.LOW) if weight and use in _HARMLESS else weight


def _on_the_evidence(secret: Secret, value: str, use: Use) -> Standing:
    """A literal keeps its whole standing only if it is random, or is used as a secret."""
    shape = shape_of(value)
    if shape is Shape.DRAWN:
        return secret.standing
    is_only_named = use in (Use.LABELLED, Use.MENTIONED)
    name, text = secret.name.lower(), value.lower()
    if shape is Shape.NOTATION or (shape is Shape.WORDS and (is_only_named or text.endswith(name))):
        return secret.standing if use is Use.APPLIED else Standing.QUIET
    if secret.standing is not Standing.REAL:
        return Standing.QUIET if use is Use.MENTIONED or (is_only_named and text in name) else secret.standing
    if shape is not Shape.CHOSEN:
        return Standing.GUESSABLE
    return Standing.UNSURE if is_only_named else Standing.REAL


def _in_place(standing: Standing, place: Place, *, random: bool) -> Weight | None:
    if place is Place.PRODUCTION:
        is_slight = standing is Standing.LOCAL and not random
        return Weight(_PRECONDITIONS.get(standing), Severity.LOW if is_slight else None)
    if place is Place.DEVELOPMENT:
        return Weight(_DEVELOPMENT, None if standing is Standing.REAL else Severity.LOW)
    if standing is not Standing.REAL or (place is Place.TRANSLATION and not random):
        return None
    return Weight() if place is Place.TEST else Weight(_ILLUSTRATION, None if random else Severity.LOW)
