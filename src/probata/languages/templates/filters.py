"""What the filters of the template languages do to a value."""

from enum import Enum, auto
from typing import NamedTuple

from probata.core.marks import MarkKind, characters_outside


class Escaping(Enum):
    UNCHANGED = auto()
    WAIVED = auto()
    """The result is taken for markup, and printed as it is."""
    APPLIED = auto()
    """It escapes what is not already taken for markup."""
    FORCED = auto()


class Does(NamedTuple):
    escaping: Escaping = Escaping.UNCHANGED
    marks: tuple[tuple[MarkKind, tuple[str, ...]], ...] = ()
    note: str = ""


ESCAPES = "escapes it for HTML"
_JSON = (MarkKind.QUOTED, ("xss",))

_BY_NAMES = {
    "safe safeseq Markup mark_safe raw": Does(Escaping.WAIVED),
    "e escape escapeseq nl2br": Does(Escaping.APPLIED),
    "forceescape force_escape xhtml_escape": Does(Escaping.FORCED),
    "linkify json_script": Does(Escaping.WAIVED, ((MarkKind.PURIFIED, ()),), ESCAPES),
    "tojson": Does(
        Escaping.WAIVED, (_JSON, (MarkKind.CODES, tuple("&'<>"))), "writes it as JSON that holds no markup"
    ),
    "json_encode": Does(
        marks=(_JSON, (MarkKind.BACKSLASHED, ('"', "\\")), (MarkKind.EXCLUDES, ("</",))),
        note="writes it as data",
    ),
    "escapejs": Does(
        Escaping.WAIVED, ((MarkKind.CODES, tuple("\t\n\r\"&'-;<=>\\`")),), "escapes it for a script's string"
    ),
    "js_string": Does(
        marks=((MarkKind.BACKSLASHED, ("\\", '"', "'")), (MarkKind.EXCLUDES, ("</", "\n", "\r"))),
        note="escapes it for a script's string",
    ),
    "escape_attribute": Does(
        Escaping.WAIVED, ((MarkKind.ENTITIES, characters_outside(r"[\w,.-]")),), "encodes its punctuation"
    ),
    "urlencode url_encode url_escape": Does(
        marks=((MarkKind.PERCENT, characters_outside(r"[\w.~/+-]")),), note="percent-encodes it"
    ),
    "bleach sanitize_html": Does(
        Escaping.WAIVED, ((MarkKind.PURIFIED, ()),), "takes out the markup that can run script"
    ),
    "striptags": Does(marks=((MarkKind.WEAK, ()),), note="is not made to stop markup"),
    "xmlattr": Does(
        Escaping.WAIVED, ((MarkKind.CONDITIONAL, ("xss",)),), "escapes values but writes any attribute"
    ),
    "int float round abs sum length len count wordcount floatformat filesizeformat date time strftime "
    "isoformat timesince timeuntil slugify number_format yesno pluralize divisibleby": Does(
        marks=((MarkKind.SAFE, ()),), note="turns it into a value that holds no free text"
    ),
    "default d default_if_none format replace add join lower upper title capitalize capfirst trim strip str "
    "string truncate truncatechars truncatewords truncatechars_html truncatewords_html center indent "
    "wordwrap cut pprint stringformat linebreaks linebreaksbr urlize decode": Does(),
}
FILTERS = {name: does for names, does in _BY_NAMES.items() for name in names.split()}

SHOWS_ARGUMENTS = frozenset(("default", "d", "default_if_none", "format", "replace", "add"))
PICKS_AN_ELEMENT = frozenset(("first", "last", "random", "min", "max"))
KEEPS_ELEMENTS = frozenset(
    ("list", "sort", "reverse", "unique", "slice", "select", "reject", "selectattr", "rejectattr", "dictsort")
)
