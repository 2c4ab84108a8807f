"""What a change did to each file, line by line."""

from collections.abc import Callable, Iterable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from probata.core.target import Comparison


class Edits(NamedTuple):
    added: frozenset[int]
    removed: dict[int, Sequence[str]]
    """Redacted, by the line that they stood before."""

    def touch(self, numbers: Iterable[int]) -> bool:
        return any(at in self.added or at in self.removed or at + 1 in self.removed for at in numbers)


def edits_of(comparison: Comparison, base_lines: Callable[[str], Sequence[str]]) -> dict[str, Edits]:
    before, after = (dict(side.asked()) for side in (comparison.base, comparison.head))
    gone = {path: set(text.split("\n")) for path, text in before.items() if path not in after}
    found = {}
    for path, text in after.items():
        lines = text.split("\n")
        origin = path if path in before else _renamed_from(set(lines), gone)
        old = before[origin].split("\n") if origin else []
        added, removed = set[int](), {}
        for kind, start, end, first, last in SequenceMatcher(None, old, lines).get_opcodes():
            if kind != "equal":
                added.update(at + 1 for at in range(first, last) if lines[at].strip())
                if origin and any(map(str.strip, old[start:end])):
                    removed[first + 1] = base_lines(origin)[start:end]
        if comparison.fragments is not None:
            added = set(comparison.fragments[path].added)
        found[path] = Edits(frozenset(added), removed)
    return found


def _renamed_from(lines: set[str], gone: dict[str, set[str]]) -> str | None:
    """A file that is gone answers for one new file at most, so a copy is new."""
    likeliest = max(gone, key=lambda path: len(gone[path] & lines), default=None)
    if likeliest is None or 2 * len(gone[likeliest] & lines) <= len(lines):
        return None
    del gone[likeliest]
    return likeliest
