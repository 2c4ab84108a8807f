"""What still holds of a flow at its sink, once later transforms have undone earlier defences."""

from collections.abc import Iterable

from msgspec.structs import replace

from probata.core.marks import REMOVALS, SPELLED_WITH, Mark, MarkKind
from probata.core.messages import but, say

_TRANSFORMS = (
    MarkKind.NORMALISED,
    MarkKind.JOINED,
    MarkKind.STRUCTURED,
    MarkKind.STRINGIFIED,
    MarkKind.INSERTS,
)
_SLASHED_QUOTE = ("\\'",)
"""The detail of a decoding that only takes backslashes away, and so undoes only what they did."""
_A_SCRIPT = "<script"
"""What a purifier inserts if it is told to keep scripts or handlers. A `<br>` undoes no purifying."""
_WITH_BACKSLASHES = (MarkKind.BACKSLASHED, MarkKind.CODES, MarkKind.ESCAPES)


class Defences:
    def __init__(self, marks: Iterable[Mark]) -> None:
        self._given = tuple(marks)
        self.marks: list[Mark] = []
        self.undone: list[Mark] = []
        """Defences that came before a decoding."""
        for mark in self._given:
            if mark.kind is MarkKind.DECODED:
                self._decode(mark)
                continue
            if inserted := self._inserted_by(mark):
                self.marks = [_without(known, inserted) for known in self.marks]
            self.marks.append(mark)

    def _inserted_by(self, mark: Mark) -> tuple[str, ...]:
        """An escape puts nothing into a value that has nothing for it to escape."""
        if mark.kind in SPELLED_WITH and not self.excluding(*mark.detail):
            return SPELLED_WITH[mark.kind]
        return mark.detail if mark.kind is MarkKind.INSERTS else ()

    def _decode(self, decoding: Mark) -> None:
        """A decoding's `detail` is the characters that it acts on, if it needs any."""
        if decoding.detail and self.excluding(*decoding.detail):
            return
        lasting = [
            mark
            for mark in self.marks
            if mark.kind in _TRANSFORMS
            or (mark.kind is MarkKind.SAFE and not mark.detail)
            or (decoding.detail == _SLASHED_QUOTE and mark.kind not in _WITH_BACKSLASHES)
        ]
        self.undone += [
            replace(mark, note=but(mark.note, say("it is decoded afterwards")))
            for mark in self.marks
            if mark not in lasting
        ]
        self.marks = lasting

    def of(self, *kinds: MarkKind, holding: str | None = None) -> Mark | None:
        """The latest mark of these kinds, with this among its details."""
        found = (mark for mark in reversed(self.marks) if mark.kind in kinds)
        return next((mark for mark in found if holding is None or holding in mark.detail), None)

    def total(self) -> Mark | None:
        return next((mark for mark in self.marks if mark.kind is MarkKind.SAFE and not mark.detail), None)

    def excluding(self, *texts: str) -> Mark | None:
        """If the value holds none of these, the mark that rules out the first."""
        marks = [next((one for one in reversed(self.marks) if text in one.absent), None) for text in texts]
        return marks[0] if marks and all(marks) else None

    def backslashing(self, character: str) -> Mark | None:
        """What puts a backslash before this character, if the value's own backslashes cannot undo that."""
        escape = self.of(MarkKind.BACKSLASHED, holding=character)
        if escape is None:
            return None
        so_far = Defences(self.marks[: self.marks.index(escape)])
        return escape if "\\" in escape.detail or so_far.taming_backslashes() else None

    def taming_backslashes(self) -> Mark | None:
        """What keeps the value from ending in a backslash of its own, which would escape a closing quote."""
        return self.of(*REMOVALS, *_WITH_BACKSLASHES, holding="\\")

    def in_an_attribute(self) -> "Defences | None":
        """What holds once a browser has decoded the value. None, if input can write references of its own."""
        if not self.of(*REMOVALS, holding="&"):
            return None
        return Defences(mark for mark in self._given if mark.kind is not MarkKind.ENTITIES)


def _without(mark: Mark, inserted: tuple[str, ...]) -> Mark:
    if mark.kind is MarkKind.PURIFIED and _A_SCRIPT in inserted:
        return replace(mark, kind=MarkKind.EXCLUDES)
    if mark.kind not in REMOVALS:
        return mark
    spelling = SPELLED_WITH.get(mark.kind, ())
    kept = (text for text in mark.detail if text in spelling or not set(text) & set(inserted))
    return replace(mark, detail=tuple(kept))
