"""A phrase with slots: recognises its English form, and writes the other."""

from collections.abc import Mapping

from probata.core import lazy

SLOT = lazy.pattern(r"\{([a-z_][a-z0-9_]*)\}")

_WIDE = lazy.pattern(r"[\u3000-\u9fff\uff00-\uffef]")
_VERBATIM_SLOTS = ("path", "code", "function")


class Template:
    def __init__(self, english: str, other: str) -> None:
        # A note is the same phrase whether or not it was made into a sentence.
        parts = SLOT.split(english.removesuffix("."))
        self._literals, self._slots = parts[::2], parts[1::2]
        self._other = SLOT.split(other.removesuffix("。"))
        self.head = self._literals[0]
        self.weight = sum(map(len, self._literals))
        self.verbatim = {
            slot
            for position, slot in enumerate(self._slots)
            if slot in _VERBATIM_SLOTS or "".join(self._literals[: position + 1]).count("`") % 2
        }
        """The slots that hold audited text, which is never translated."""

    def match(self, text: str) -> dict[str, str] | None:
        """What each slot holds. Each takes as little as it can, so one pass over the text decides."""
        head, tail = self.head, self._literals[-1]
        if head and not (text.startswith(head[1:], 1) and text[:1].lower() == head[0].lower()):
            return None
        if not self._slots:
            return {} if len(text) == len(head) else None
        if not text.endswith(tail):
            return None
        position, end = len(head), len(text) - len(tail)
        held = {}
        for slot, literal in zip(self._slots[:-1], self._literals[1:-1], strict=True):
            if (found := text.find(literal, position + 1, end)) < 0:
                return None
            held[slot], position = text[position:found], found + len(literal)
        return held | {self._slots[-1]: text[position:end]} if position < end else None

    def fill(self, held: Mapping[str, str]) -> str:
        text = self._other[0]
        for slot, literal in zip(self._other[1::2], self._other[2::2], strict=True):
            value = held[slot]
            # The spaces that set off a Latin name have no place around a Chinese phrase.
            if _WIDE.match(value) and slot not in self.verbatim:
                text = text.removesuffix(" ")
            if _WIDE.match(value[-1]) and slot not in self.verbatim:
                literal = literal.removeprefix(" ")
            text += value + literal
        return text
