"""What a validation schema makes sure of. It is a type, so a helper's summary can be made for it."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from probata.core.marks import Mark
from probata.flow.domain.taint import Key, Path, shared_marks, then

SURELY_A_SCHEMA = ("<schema>",)
"""The constants of a value that can be nothing else. A join with any other value loses them."""


class Schema(Struct, frozen=True, cache_hash=True):
    marks: tuple[Mark, ...] = ()
    """What holds of the value, or of each field that is not listed."""
    fields: tuple[tuple[Key, Schema], ...] = ()
    each: Schema | None = None
    """Of the objects in a list."""
    converts: bool = False
    """The marks hold of what it gives back, and not of what it was given."""
    advice: tuple[Mark, ...] = ()
    """What holds too, once the program has made sure that no failure was recorded."""
    places: tuple[Path, ...] = ((),)
    """Where in a request it applies."""
    depth: int = 0

    def at(self, key: Key) -> Schema:
        return dict(self.fields).get(key) or Schema(self.marks, converts=self.converts)

    def marked(self, marks: tuple[Mark, ...]) -> Schema:
        return replace(self, marks=then(self.marks, marks))

    def with_fields(self, fields: dict[Key, Schema]) -> Schema:
        fields = dict(self.fields) | fields
        depth = max((1 + inner.depth for inner in fields.values()), default=0)
        return replace(self, fields=tuple(fields.items()), depth=depth)

    def either(self, other: Schema) -> Schema:
        """What holds of a value that fits this or the other."""
        keys = dict(self.fields) | dict(other.fields)
        shared = Schema(
            shared_marks(self.marks, other.marks),
            each=self.each.either(other.each) if self.each and other.each else None,
            converts=self.converts or other.converts,
            places=tuple([place for place in self.places if place in other.places]),
        )
        return shared.with_fields({key: self.at(key).either(other.at(key)) for key in keys})
