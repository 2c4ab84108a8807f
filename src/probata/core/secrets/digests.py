"""Stands for a secret's value while two audits are compared. No report has any part of it."""

import hashlib

from probata.core import lazy
from probata.core.secrets.randomness import is_drawn
from probata.core.secrets.secret import Form

_DRAWN, _CHOSEN = "drawn-secret:", "chosen-secret:"
_DIGEST = lazy.pattern(rf"({_DRAWN}|{_CHOSEN})([0-9a-f]{{4}})[0-9a-f]{{28}}")
_SHORTEST_DRAWN = 14
_HABIT = lazy.pattern(
    r"(?i)p.[s5$]{2}w|[a@4]dm[i1]n|qwe|asd|zxc|qaz|zaq|wsx|xsw|1q2w|q1w2|123|(?:19|20)[0-9]{2}"
)
"""These make a password that is in every list look random."""
_LONGEST_HABIT = 24


def value_digest(value: str, form: Form) -> str:
    if form is Form.PRIVATE_KEY or "\n" in value:
        value = "".join(filter(str.isalnum, value.replace("\\n", "")))
    is_issued = form in (Form.PRIVATE_KEY, Form.VENDOR_TOKEN)
    is_long = len(value) > _LONGEST_HABIT or (len(value) >= _SHORTEST_DRAWN and not _HABIT.search(value))
    kind = _DRAWN if is_issued or (is_long and is_drawn(value)) else _CHOSEN
    return kind + hashlib.sha256(value.encode(errors="replace")).hexdigest()[:32]


def digest_in(source: str) -> str | None:
    """A route's source is such a digest, with a number after it if the value is repeated."""
    found = _DIGEST.match(source)
    return found[0] if found else None


def shortened(source: str) -> str:
    """Sixteen bits, which countless values share."""
    return _DIGEST.sub(r"\2", source)


def is_guessable(source: str) -> bool:
    """A person may have chosen the value, so that even a few bits would pick it out of a list."""
    return source.startswith(_CHOSEN)
