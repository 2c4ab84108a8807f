"""Words the messages of a report, and leaves its code, names and enumerated values alone."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from probata.catalog import load_catalog
from probata.catalog.rule import Rule
from probata.core.messages import Message, Prose
from probata.core.report import Report
from probata.translation.glossary import ENGLISH, glossary


def worded(report: Report[Prose], lang: str = ENGLISH) -> Report[str]:
    """A message that has no translation, such as a note in a user's own rules, stays English."""
    found: Report[str] = _with_words(report, templates(lang))
    return found


def in_words(message: Message, lang: str) -> str:
    return message.worded(templates(lang))


def translated_rule(rule: Rule, lang: str) -> Rule:
    prose = None if lang == ENGLISH else glossary(lang).rules.get(rule.id)
    return replace(rule, title=prose.title, why=prose.why, fix=prose.fix) if prose else rule


@cache
def templates(lang: str) -> Mapping[str, str]:
    """By a message's id. The id of a rule's advice is its English text."""
    if lang == ENGLISH:
        return {}
    pairs = ((rule, translated_rule(rule, lang)) for rule in load_catalog().rules.values())
    advice = {
        text: other for rule, own in pairs for text, other in ((rule.why, own.why), (rule.fix, own.fix))
    }
    return advice | glossary(lang).phrases


def _with_words(value: Any, known: Mapping[str, str]) -> Any:
    """Goes by type and not by field, so that a field added later is covered too."""
    if isinstance(value, Message):
        return value.worded(known)
    if isinstance(value, tuple):
        return tuple(_with_words(item, known) for item in value)
    if isinstance(value, Struct):
        return replace(value, **{name: _with_words(item, known) for name, item in asdict(value).items()})
    return value
