"""Judges a literal that stands where a secret would."""

import base64
import re

from probata.core.secrets import lookalikes
from probata.core.secrets.names import Role, names_an_account, speaks_of_secrets, words_of
from probata.core.secrets.randomness import has_filler, is_patterned, is_random
from probata.core.secrets.secret import Standing

_CLASSES = tuple(map(re.compile, ("[a-z]", "[A-Z]", "[0-9]", r"[^A-Za-z0-9_.\s-]")))
_SHORTEST = 4
_SHORTEST_REAL = 8
_SHORTEST_TOKEN = 16
_JUDGED = 256
"""The start of a longer value tells what it is."""


def standing_of(value: str, role: Role, name: str = "", *, in_use: bool = False) -> Standing | None:
    """None for what is plainly no secret. A value `in_use` is sent or compared, and so is no field's name."""
    value = value[:_JUDGED]
    if not value.strip() or lookalikes.REFERENCE.search(value):
        return None
    random = is_random(value) and (" " not in value or (_classes(value) == 4 and value.count(" ") < 3))
    if lookalikes.NOT_REVERSIBLE.match(value):
        return Standing.QUIET
    by_chance = (random and len(value) >= _SHORTEST_TOKEN) or (_classes(value) == 4 and "\\" not in value)
    if _is_path(value, random) or (lookalikes.FORMAT.search(value) and not by_chance):
        return Standing.QUIET if role is Role.PASSWORD and _classes(value) > 2 else None
    if lookalikes.ENVIRONMENT.fullmatch(value) and (
        not random or any(map(speaks_of_secrets, words_of(value)))
    ):
        return None
    if role is Role.TOKEN and lookalikes.DOTTED.fullmatch(value):
        return None
    if random and not (lookalikes.NAME.fullmatch(value) and _is_named_in_words(value)):
        return _of_random(value, role, name)
    if role in (Role.TOKEN, Role.POSSIBLE):
        return _of_unlikely_token(value, role, name)
    return _of_typed(value, role, name, in_use)


def _of_random(value: str, role: Role, name: str) -> Standing | None:
    if has_filler(value) or not value.isascii():
        return Standing.QUIET
    if role is Role.POSSIBLE:
        return Standing.UNSURE if len(value) > _SHORTEST_TOKEN and _classes(value) > 1 else None
    if role is Role.TOKEN and len(value) < _SHORTEST_TOKEN:
        return (
            Standing.UNSURE
            if _classes(value) > 1 and not lookalikes.NAME.fullmatch(value)
            else Standing.QUIET
        )
    if role is Role.PASSWORD and "secret" not in name.lower() and lookalikes.DIGEST.fullmatch(value):
        # A column called `password` holds a digest; `DB_PASSWORD` may have been drawn in hexadecimal.
        return Standing.UNSURE if name.isupper() or names_an_account(name) else Standing.QUIET
    if lookalikes.STAND_IN.search(" ".join(words_of(_decoded(value)))):
        return Standing.GUESSABLE
    return Standing.LOCAL if "insecure" in value else Standing.REAL


def _decoded(value: str) -> str:
    """The words that a value spells in Base64, if it does."""
    try:
        text = base64.b64decode(value, validate=True).decode("ascii").strip()
    except ValueError:
        return ""
    return text if text.isprintable() and not is_random(text) else ""


def _of_unlikely_token(value: str, role: Role, name: str) -> Standing | None:
    """A token that is not random is nearly always a parser's, a placeholder or a name."""
    if role is Role.POSSIBLE or len(value) < _SHORTEST_REAL or " " in value:
        return None
    if lookalikes.NAME.fullmatch(value) or not any(map(str.isdigit, value)):
        if len(words_of(name)) == 1 or _is_named_in_words(value):
            return None
        return _of_typed(value, role, name, in_use=False) if names_an_account(name) else Standing.QUIET
    standing = _of_typed(value, role, name, in_use=False)
    if standing is Standing.REAL and (len(words_of(name)) == 1 or "12345" in value):
        return Standing.GUESSABLE
    return Standing.QUIET if is_patterned(value) else standing


def _of_typed(value: str, role: Role, name: str, in_use: bool) -> Standing | None:
    words = words_of(value)
    if lookalikes.KEYWORDS.fullmatch(value) or not any(map(str.isalnum, value)):
        return None
    if not value.strip("0123456789.-") and not value.isdigit():
        return Standing.QUIET
    is_name = bool(lookalikes.NAME.fullmatch(value)) and not any(map(str.isdigit, value))
    if is_name and not in_use and _echoes(words, name, role):
        return None if set(words) & set(words_of(name)) and len(words) < 3 else Standing.QUIET
    if len(value) < _SHORTEST or lookalikes.STAND_IN.search(" ".join(words)) or has_filler(value):
        return Standing.QUIET
    if " " in value:
        return Standing.GUESSABLE if in_use or _is_passphrase(value, role, name) else Standing.QUIET
    if lookalikes.DEVELOPMENT.search(" ".join(words)):
        return Standing.LOCAL
    if not in_use and role is not Role.SIGNING_KEY and _is_caption_or_name(value, name):
        return Standing.QUIET
    varied = _classes(value) > 2 or (_classes(value) == 2 and len(value) >= _SHORTEST_TOKEN)
    if varied and len(value) >= _SHORTEST_REAL and not lookalikes.NAME.fullmatch(value):
        return Standing.REAL
    return Standing.REAL if _is_word_with_digits(value) else Standing.GUESSABLE


def _is_word_with_digits(value: str) -> bool:
    """As in `Tangerine42`, which is what people choose under a password policy."""
    is_one_word = value.isalnum() and not _is_named_in_words(value)
    return is_one_word and len(value) > _SHORTEST_REAL and _classes(value) > 2


def _echoes(words: list[str], written: str, role: Role) -> bool:
    """`PASSWORD_FIELD = "user_password"` names a secret. `SECRET_KEY = "my secret"` is a poor one."""
    name = words_of(written)
    if names_an_account(written):
        return len(words) > 1 and speaks_of_secrets(words[-1]) and (name[-2] in words or len(words) == 2)
    if role is Role.SIGNING_KEY:
        return len(words) > 1 and "".join(words).endswith("".join(name[-3:])) and len(words) <= len(name)
    return any(map(speaks_of_secrets, words)) and (len(words) > 1 or words[0] in name)


def _is_caption_or_name(value: str, name: str) -> bool:
    if name.isupper() and names_an_account(name) and value.isascii() and value.isalpha():
        return False  # `DB_PASSWORD` is a setting, whatever its value reads like.
    if not any(map(str.isdigit, value)) and (not value.isascii() or value.rstrip(":*?.!").istitle()):
        return not value.isascii() or value.rstrip(":*?.!").isalpha() or "-" in value
    if value[0] in "#.-" and lookalikes.NAME.fullmatch(value[1:]):
        return True
    if not lookalikes.NAME.fullmatch(value):
        return "|" in value and value.islower()
    # A bare `secret` is as often the name of one in a vault.
    return "." in value or (words_of(name)[-1:] == ["secret"] and len(words_of(value)) > 1)


def _is_passphrase(value: str, role: Role, name: str) -> bool:
    words = value.split()
    if role is Role.SIGNING_KEY:
        return len(words) <= 8 and not value.endswith((".", ":", "?")) and not value.istitle()
    plain = value.isascii() and all(word.isalnum() and len(word) > 3 for word in words) and value.islower()
    return plain and len(words) > 2 and not any(map(speaks_of_secrets, words)) and "pass" in name.lower()


def _is_named_in_words(value: str) -> bool:
    words = words_of(value)
    return any(len(word) > 3 and speaks_of_secrets(word) for word in words) or words[-1:] == ["key"]


def _is_path(value: str, random: bool) -> bool:
    # Base64 has slashes too, but mixes its cases.
    return bool(lookalikes.PATH.fullmatch(value)) and not (random and _classes(value.replace("/", "")) > 2)


def _classes(value: str) -> int:
    return sum(bool(pattern.search(value)) for pattern in _CLASSES)
