"""What an audit has to say, kept apart from the words that it is said in until a report is written."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import TYPE_CHECKING

from msgspec import Struct

from probata.core import lazy

SLOT = lazy.pattern(r"\{(\w+)\}")
_WIDE = lazy.pattern(r"[\u3000-\u9fff\uff00-\uffef]")
_SENTENCE = "{phrase}."


class Message(Struct, frozen=True, array_like=True, cache_hash=True):
    """As in gettext, the id is the English template, and another language has a template for each id."""

    id: str
    arguments: tuple[tuple[str, str | Message], ...] = ()
    """By slot. Plain text, such as a name from the audited code, reads the same in every language."""

    def __str__(self) -> str:
        return self.worded({})

    def __lt__(self, other: Message) -> bool:
        return str(self) < str(other)

    def worded(self, templates: Mapping[str, str]) -> str:
        """In the language of these templates, or else in English."""
        arguments = dict(self.arguments)
        text, *rest = SLOT.split(templates.get(self.id, self.id))
        for slot, after in zip(rest[::2], rest[1::2], strict=True):
            argument = arguments.get(slot, f"{{{slot}}}")
            if isinstance(argument, Message):
                words = argument.worded(templates)
                if self.id == _SENTENCE and not templates and argument._starts_with_a_word:
                    words = words[:1].upper() + words[1:]
                # The spaces that set off a Latin name have no place around a Chinese phrase.
                text = text.removesuffix(" ") if _WIDE.match(words) else text
                after = after.removeprefix(" ") if _WIDE.match(words[-1:]) else after
                argument = words
            text += argument + after
        return text

    @property
    def _starts_with_a_word(self) -> bool:
        """And not with a name, whose case must stay."""
        slot = SLOT.match(self.id)
        first = dict(self.arguments).get(slot[1]) if slot else None
        return first._starts_with_a_word if isinstance(first, Message) else first is None


if TYPE_CHECKING:
    from typing_extensions import TypeVar

    Prose = TypeVar("Prose", bound=str | Message, default=Message)
    """What a record's sentences are: messages while an audit runs, and text once its report is worded."""
else:
    from typing import TypeVar

    Prose = TypeVar("Prose", bound=str | Message)


def say(template: str, /, **arguments: object) -> Message:
    """`say("a link to {path}", path=target)`. The template is a literal of ours, never audited text."""
    given = ((slot, one if isinstance(one, Message) else str(one)) for slot, one in arguments.items())
    return Message(template, tuple(given))


def verbatim(text: str) -> Message:
    """Code, or the words of a user, a model or another program."""
    return say("{text}", text=text)


def sentence(phrase: Message) -> Message:
    return say("{phrase}.", phrase=phrase)


def sentences(*parts: Message | None) -> Message:
    """One after another. There must be one at least."""
    return reduce(lambda first, more: say("{first} {more}", first=first, more=more), filter(None, parts))


def advised(cause: Message, advice: Message) -> Message:
    """The advice is of use only to whoever started the program, such as to set a variable."""
    return say("{cause} {advice}", cause=cause, advice=advice)


def without_advice(message: Message) -> Message:
    arguments = dict(message.arguments)
    cause = arguments.get("cause") if "advice" in arguments else None
    return cause if isinstance(cause, Message) else message


def but(first: Message, objection: Message) -> Message:
    return say("{first}, but {objection}", first=first, objection=objection)


def clauses(parts: Iterable[Message]) -> Message:
    """With semicolons between. There must be one at least."""
    return reduce(lambda first, more: say("{first}; {more}", first=first, more=more), parts)
