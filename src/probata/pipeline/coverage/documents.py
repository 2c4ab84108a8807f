"""Says of a text file that no front end reads whether a check reads it, and if none does, what it is."""

import posixpath
import re
from collections.abc import Collection
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from probata.catalog.coverage import recognised
from probata.checks.infrastructure.formats import formats_of
from probata.checks.secrets.places import Place, place_of
from probata.core import lazy
from probata.core.messages import Message, say, verbatim
from probata.core.report import Category
from probata.targets import kinds
from probata.targets.inert import is_inert

_PAGES = (".html", ".htm")
_PRINTS = lazy.pattern(r"\{\{|\{%|<%|<#|<@")
_PLAIN_NAME = lazy.pattern(r"[\w.+-]{1,24}", re.ASCII)
_INTERPRETER = lazy.pattern(r"#!\s*(?:\S*/)?(?:env\s+(?:-\S+\s+)*)?([a-z]{1,24})")


class Reading(Enum):
    ANALYSED = auto()
    INERT = auto()


class UnreadFormat(NamedTuple):
    name: Message
    category: Category | None = None
    """The only one that would have findings in it."""


def reading_of(path: str, text: str, languages: Collection[str]) -> Reading | UnreadFormat:
    """`languages` are those of the program, whose views may render a template."""
    suffix, known = kinds.suffix_of(path), recognised()
    is_checked = suffix == kinds.CONTRACT or bool(formats_of(path, text))
    for format in (one for one in known.formats if one.despite_a_check or not is_checked):
        if re.search(format.path, path.lower()) and re.search(format.text, text):
            if format.read_with in languages:
                return Reading.ANALYSED
            # A name in the catalog is a message's id. That of a product has no translation.
            return UnreadFormat(Message(format.name), format.category)
    if is_checked:
        return Reading.ANALYSED
    is_static_page = suffix in _PAGES and not _PRINTS.search(text)
    if is_static_page or any(suffix in known.templates.get(language, ()) for language in languages):
        return Reading.ANALYSED
    interpreter = _INTERPRETER.match(text)
    if not interpreter and is_inert(path, text):
        return Reading.INERT
    if language := _language(path, interpreter[1] if interpreter else ""):
        return UnreadFormat(language)
    # What tests compare with has any suffix that its authors liked.
    return Reading.INERT if place_of(path) is Place.TEST else UnreadFormat(_label(path))


def _language(path: str, interpreter: str) -> Message | None:
    suffix = kinds.suffix_of(path)
    if suffix in _PAGES:
        return say("HTML templates")
    if interpreter:
        return kinds.LANGUAGES[".sh"] if interpreter.endswith("sh") else verbatim(interpreter.title())
    return kinds.LANGUAGES.get(suffix) or _languages_by_pattern().get(f"*{suffix}")


@cache
def _languages_by_pattern() -> dict[str, Message | None]:
    """Pygments knows the suffixes of some 600 languages. One that several of them claim tells nothing."""
    from pygments.lexers import get_all_lexers

    languages: dict[str, Message | None] = {}
    for title, _, patterns, _ in get_all_lexers(plugins=False):
        languages |= {pattern: None if pattern in languages else verbatim(title) for pattern in patterns}
    return languages


def _label(path: str) -> Message:
    name = kinds.suffix_of(path) or posixpath.basename(path)
    return verbatim(name) if _PLAIN_NAME.fullmatch(name) else say("other text")
