"""A record's password, card number or key, or the server's own state, that a template prints."""

import re
from collections.abc import Iterator

from probata.checks.privacy.kinds import Kind, kind_of
from probata.core import lazy
from probata.core.claims import Claim
from probata.core.messages import Message, say
from probata.core.report import Evidence

_PRINTS_A_FIELD = lazy.pattern(r"\{\{-?\s*+(\w++(?:\.\w++)++)\s*+(?:\|\s*+(?:safe|e|escape)\s*+)?-?\}\}")
_PRINTS_INTERNALS = lazy.pattern(
    r"\{\{-?\s*+(?:\w+\.__dict__|(?:config|settings)\.SECRET_KEY|request\.(?:environ|META))\s*+[|}]"
)
_INTERNALS = say("This is the server's own state, which may hold keys and passwords.")
_UNRENDERED = (
    ("{#", "#}"),
    ("{% comment", "{% endcomment"),
    ("{% raw", "{% endraw"),
    ("{% verbatim", "{% endverbatim"),
)
_NO_RECORD = lazy.pattern(r"(?i)form|error|label|field|widget|message|i18n|lang|request|^(t|msg|strings?)\.")
_IS_A_PAGE = lazy.pattern(r"(?i)<(body|div|p|pre|td|li|span|script)[\s>]")
_NEVER_SHOWN = (Kind.PASSWORD, Kind.PASSWORD_HASH, Kind.CARD)
_SHOWN_ON_PURPOSE = (Kind.TOKEN, Kind.IDENTIFIER, Kind.HEALTH)
_KEEPS_IT = lazy.pattern(r"localStorage\.setItem\(|console\.log\(")
_LOOK_BACK = 2000
_UNLESS = say("the field must hold the value itself, and no masked form of it")


def claims(path: str, text: str) -> Iterator[Claim]:
    line, counted = 1, 0
    for start, detail in sorted(_exposures(text)) if _IS_A_PAGE.search(text) else ():
        line, counted = line + text.count("\n", counted, start), start
        yield Claim(
            rule="sensitive-data-in-page",
            evidence=Evidence.MATCHED,
            path=path,
            line=line,
            end_line=line,
            function=None,
            detail=detail,
            precondition=_UNLESS,
        )


def _exposures(text: str) -> Iterator[tuple[int, Message]]:
    """Where each starts, and a sentence on what it is."""
    for found in _PRINTS_A_FIELD.finditer(text):
        record, _, field = found[1].rpartition(".")
        kind = None if _NO_RECORD.search(f"{record}.") else kind_of(field)
        if kind and _is_exposed(kind, _before(found)):
            yield found.start(), kind.detail
    for found in _PRINTS_INTERNALS.finditer(text):
        if not _is_unrendered(_before(found)) and "debug" not in _before(found).lower():
            yield found.start(), _INTERNALS


def _before(found: re.Match[str]) -> str:
    return found.string[max(0, found.start() - _LOOK_BACK) : found.start()]


def _is_unrendered(before: str) -> bool:
    return any(_is_within(before, *ends) for ends in _UNRENDERED)


def _is_exposed(kind: Kind, before: str) -> bool:
    """A page may show its user a key of their own, but gains nothing by leaving one in a comment."""
    if _is_unrendered(before):
        return False
    if _is_within(before, "<!--", "-->") or _KEEPS_IT.search(before.rpartition("\n")[2]):
        return kind in _NEVER_SHOWN + _SHOWN_ON_PURPOSE
    # A form that edits the settings of another service shows what was entered.
    return kind in _NEVER_SHOWN and not _is_within(before, "<input", ">")


def _is_within(before: str, opening: str, closing: str) -> bool:
    return before.rfind(opening) > before.rfind(closing)
