"""What still holds of a flow at its sink, once later transforms have undone earlier defences."""

from msgspec.structs import replace

from probata.core.claims import Mark, MarkKind

_TRANSFORMS = (
    MarkKind.NORMALISED,
    MarkKind.JOINED,
    MarkKind.STRUCTURED,
    MarkKind.STRINGIFIED,
    MarkKind.INSERTS,
)
_SLASHED_QUOTE = ("\\'",)
"""The detail of a decoding that only takes backslashes away, and so undoes only what they did."""


class Defences:
    def __init__(self, marks: tuple[Mark, ...]) -> None:
        self.marks: list[Mark] = []
        self.undone: list[Mark] = []
        """Defences that came before a decoding."""
        for mark in marks:
            if mark.kind is MarkKind.DECODED:
                self._decode(mark)
                continue
            if mark.kind is MarkKind.INSERTS:
                self.marks = [_without(known, mark.detail) for known in self.marks]
            self.marks.append(mark)

    def _decode(self, decoding: Mark) -> None:
        """A decoding's `detail` is the characters that it acts on, if it needs any."""
        if decoding.detail and self.excluding(*decoding.detail):
            return
        lasting = [
            mark
            for mark in self.marks
            if mark.kind in _TRANSFORMS
            or (mark.kind is MarkKind.SAFE and not mark.detail)
            or (decoding.detail == _SLASHED_QUOTE and mark.kind is not MarkKind.ESCAPES)
        ]
        self.undone += [
            replace(mark, note=f"{mark.note}, but it is decoded afterwards")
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
        marks = [self.of(MarkKind.EXCLUDES, holding=text) for text in texts]
        return marks[0] if marks and all(marks) else None


def _without(mark: Mark, inserted: tuple[str, ...]) -> Mark:
    if mark.kind is not MarkKind.EXCLUDES:
        return mark
    return replace(mark, detail=tuple(text for text in mark.detail if not set(text) & set(inserted)))
