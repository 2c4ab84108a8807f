"""What a sanitizer, a check or a transform says of a value. The sink's grammar decides what that is worth."""

import re
from enum import StrEnum
from functools import cache

from msgspec import Struct

from probata.core.messages import Message

SPECIAL = frozenset("\t\n\r !\"#$%&'()*+,-./:;<=>?@[\\]^`{|}~")
"""The characters that mean something in some sink's syntax."""

HTML_SYNTAX = ('"', "&", "'", "<", ">")
"""What an escape for HTML writes as character references."""

LETTERS = "a"
"""Stands for every letter, among the strings that a value is known not to hold."""


class MarkKind(StrEnum):
    """What happened to a value. A mark's `detail` holds what is named here."""

    # What it does to characters.
    EXCLUDES = "excludes"  # it holds none of these strings
    INTERIOR_EXCLUDES = "interior-excludes"  # the same, but for its first and last character
    ENTITIES = "entities"  # these are written as HTML's character references: `&lt;`
    PERCENT = "percent"  # these are percent-encoded: `%3C`
    CODES = "codes"  # these give way to a backslash and a code: `\x3c`, `\n`
    BACKSLASHED = "backslashed"  # these stay, behind a backslash: `\'`
    ESCAPES = "escapes"  # these stay, escaped as the sink's own syntax asks: `''` in SQL

    # Other defences.
    SAFE = "safe"  # for these rules; for all of them when there are none
    QUOTED = "quoted"  # for these rules, if it is not then put between other quotes
    PURIFIED = "purified"  # as HTML between tags, it holds only harmless markup
    STARTS = "starts"  # with one of these strings
    ENDS = "ends"
    PART_LISTED = "part-listed"  # a piece of it, such as its extension, is one that the program lists
    NOT_STARTS = "not-starts"  # with any of these strings
    INSIDE = "inside"  # as a path, it starts in a chosen folder, though `..` may yet lead out
    CONTAINED = "contained"  # as a normalised path, it lies in a folder that the program chose
    KNOWN_HOST = "known-host"  # as a URL, it names a host that the program chose
    OUTSIDE = "outside"  # as an IP address, it lies in none of these ranges
    HARMLESS_SCHEME = "harmless-scheme"  # as a link, it runs no script, though it may name any host
    CONDITIONAL = "conditional"  # a defence for these rules or grammars, which holds in some runs only
    WEAK = "weak"  # a check that looks like a defence and is none

    # Transforms.
    NORMALISED = "normalised"  # as a path, with `..` resolved
    JOINED = "joined"  # to a base path or URL, which an absolute value replaces
    DECODED = "decoded"  # which undoes the defences before it
    INSERTS = "inserts"  # these strings, which it may not have held before
    STRUCTURED = "structured"  # parsed, so that it may be a mapping or a list
    STRINGIFIED = "stringified"  # which undoes STRUCTURED

    # Of a value that bears a label.
    NARROWED = "narrowed"  # it is a number, or of another type that holds no free text
    FLOOR = "floor"  # the input is no less than some bound
    CEILING = "ceiling"
    NEGATED = "negated"  # the value falls as the input grows


SPELLED_WITH = {
    MarkKind.ENTITIES: ("&", "#", ";", LETTERS),
    MarkKind.PERCENT: ("%", LETTERS),
    MarkKind.CODES: ("\\", LETTERS),
    MarkKind.BACKSLASHED: ("\\",),
}
"""The characters that each way of escaping puts into a value."""

REMOVALS = (MarkKind.EXCLUDES, MarkKind.ENTITIES, MarkKind.PERCENT, MarkKind.CODES)
"""The marks after which their characters are gone."""


class Cause(StrEnum):
    """Why a mark was made, where a later step must know."""

    INBORN = "inborn"  # it comes with the input, and is nothing that the program did
    OF_A_REQUEST = "of a request"  # it holds only if the input is the address that was asked for
    AS_SENT = "as sent"  # it holds only if the value is the input itself
    SPLIT = "split"  # the value was split at the separator that it excludes
    ONLY_A_KEY = "only a key"  # the input is a key of a table whose values were all replaced
    SOME_WAYS = "some ways"  # a function defends it on some of its ways, and leaves it bare on others
    ABSENT = "absent"  # the flow is not in the value, and is kept only for this mark to be cited
    HIDDEN = "hidden"  # a labelled value is hashed, masked, encrypted or cut


class Mark(Struct, frozen=True, cache_hash=True, gc=False):
    """A transform or a check that a flow went through. Only the refuter judges it."""

    kind: MarkKind
    path: str
    line: int
    note: Message
    detail: tuple[str, ...] = ()
    cause: Cause | None = None

    @property
    def absent(self) -> tuple[str, ...]:
        """The strings that the value is known not to hold. An escaped `&` still starts with one."""
        if self.kind is MarkKind.EXCLUDES:
            return self.detail
        if self.kind not in REMOVALS:
            return ()
        return tuple([text for text in self.detail if text not in SPELLED_WITH[self.kind]])


def what_it_does(function: str, note: str) -> Message:
    """A row of the catalog, or a template's filter, has a note to follow its name: `escapes it`."""
    return Message(f"{{function}} {note}", (("function", function),))


@cache
def characters_in(character_class: str) -> tuple[str, ...]:
    """The special characters that a class such as `[<>&]` matches."""
    return tuple(sorted(filter(re.compile(character_class).fullmatch, SPECIAL)))


@cache
def characters_outside(character_class: str) -> tuple[str, ...]:
    """Those that it does not match, with `LETTERS` if it matches no letter."""
    matches = re.compile(character_class).fullmatch
    letters = () if any(map(matches, "aAeExXzZ")) else (LETTERS,)
    return tuple(sorted({*SPECIAL, *letters}.difference(characters_in(character_class))))
