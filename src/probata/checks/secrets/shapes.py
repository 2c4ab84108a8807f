"""What a literal's own text shows: that it was drawn, that it was chosen, or that it means something."""

from enum import Enum, auto

from probata.core import lazy
from probata.core.secrets.randomness import is_drawn, is_random


class Shape(Enum):
    DRAWN = auto()
    CHOSEN = auto()  # it may be anything, a password among them
    STOCK = auto()  # the word for a secret in disguise, as `P@ssw0rd` is
    WORDS = auto()  # `sessions#new` and `app:9000`, which only their use tells from a simple password
    NOTATION = auto()  # well formed as something else


_ESCAPE = lazy.pattern(r"\\{1,2}u\{?([0-9a-fA-F]{4})\}?|^\\([ef][0-9a-f]{3})$|&#x([0-9a-fA-F]{2,4});")
"""Of JSON and most languages, of a style sheet's icon, and of markup."""
_RULE = r"(?:required|nullable|sometimes|confirmed|hashed|encrypted|filled|present|string|min|max)"
_NOTATION = lazy.pattern(
    rf"""(?x)
      (?=.*\.) (?:[<>=~^|,\ ]*+ v?[0-9]++(?:\.[0-9x*]++)*+(?:-(?:alpha|beta|rc|dev)[.0-9]*+)?)++  # versions
    | (?:[A-Za-z_]++(?:::|->|\\++|(?<=Controller)@))++ [A-Za-z_]++  # a class's member
    | [a-z]++\.[a-z.-]*+\$S?[0-9][a-z.]*+  # a name with a part to be substituted
    | {_RULE} (?:[:|][\w:|,]++)?  # a field's cast or its rules
    """
)
_WORDS = lazy.pattern(r"[a-z][a-z_/]*+#[a-z_]++|[a-z][a-z0-9.-]*+:[0-9]{2,5}")
_SIGN = lazy.pattern(r"[0-9!@#$%^&*]")
_DISGUISES = str.maketrans("@4310$5", "aaeioss")
_STOCK = ("password", "passwd", "secret", "changeme")
_RUN = lazy.pattern(r"[A-Za-z0-9]{16,}")
_JUDGED = 256


def shape_of(written: str) -> Shape:
    """Of the value as the program gets it, since escapes make any text look random."""
    value = _ESCAPE.sub(lambda found: chr(int(found[found.lastindex or 0], 16)), written)[:_JUDGED]
    is_prose = written.isascii() and not value.isascii() and not _SIGN.search(value)
    if is_prose or _NOTATION.fullmatch(value):
        return Shape.NOTATION
    if _WORDS.fullmatch(value) and not any(map(is_drawn, _RUN.findall(value))):
        return Shape.WORDS
    if value.lower().translate(_DISGUISES) in _STOCK:
        return Shape.STOCK
    is_noise = is_random(value) and any(map(is_drawn, (value, *_RUN.findall(value))))
    return Shape.DRAWN if is_noise else Shape.CHOSEN
