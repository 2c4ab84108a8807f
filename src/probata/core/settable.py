"""What a client may set through a form, a schema or a list, so that two versions can be compared."""

from collections.abc import Mapping

from msgspec import Struct

from probata.core.messages import Message
from probata.core.protection import ListedRoute


class Place(Struct, frozen=True, order=True):
    path: str
    line: int


Places = tuple[Place, ...]
Listing = Mapping[str, Places]
"""By a field's name, the lines that name it. A nested field is `profile.role`."""

UNREAD = "<unread>"
"""Stands in a listing for the names that only running the code would give."""


class Shape(Struct, frozen=True):
    """The fields that a declaration lets through."""

    fields: Listing = {}
    withheld: Listing = {}
    """Those that it names in order to keep them out."""
    is_open: bool = False
    """It also takes any field that it does not name."""
    lists: Places = ()
    """Where its lists start. Taking a name out of one may be all that adds a field."""

    def takes(self, name: str) -> bool:
        return name in self.fields or (self.is_open and name not in self.withheld)

    def only(self, names: Listing) -> "Shape":
        taken = (name for name in names if name == UNREAD or self.takes(name))
        kept = {name: (*names[name], *self.fields.get(name, ())) for name in taken}
        nested = {name: at for name, at in self.fields.items() if name.partition(".")[0] in names}
        return Shape({**nested, **kept}, self.withheld, False, self.lists)

    def without(self, names: Listing) -> "Shape":
        kept = {name: at for name, at in self.fields.items() if name.partition(".")[0] not in names}
        return Shape(kept, {**self.withheld, **names}, self.is_open, self.lists)

    def joined(self, later: "Shape") -> "Shape":
        own = self.without(later.withheld)
        withheld = {name: at for name, at in own.withheld.items() if name not in later.fields}
        is_open = self.is_open or later.is_open
        return Shape({**own.fields, **later.fields}, withheld, is_open, (*later.lists, *self.lists))

    def listed_at(self, *places: Place) -> "Shape":
        return Shape(self.fields, self.withheld, self.is_open, (*places, *self.lists))


class Fate(Struct, frozen=True):
    """What the code does with the input once it has it. Fields go by the catalog's `key_of`."""

    is_kept_whole: bool = False
    """All of it goes to a library, or to where it was not followed."""
    reads: frozenset[str] = frozenset()
    controls: frozenset[str] = frozenset()
    """The fields that it tests, drops or sets itself."""
    doubt: Message | None = None

    def __or__(self, other: "Fate") -> "Fate":
        return Fate(
            self.is_kept_whole or other.is_kept_whole,
            self.reads | other.reads,
            self.controls | other.controls,
            self.doubt or other.doubt,
        )


class Use(Struct, frozen=True, kw_only=True):
    """A place at which a declaration is given a request."""

    at: Place
    function: str
    fate: Fate
    routes: tuple[ListedRoute, ...] = ()
    narrowed: Shape | None = None
    """Another list that a field must also pass here."""
    is_generic: bool = False
    """The framework writes the handler, so the route table may not have it."""


class Declaration(Struct, frozen=True, kw_only=True):
    at: Place
    name: str
    """Of its class or its variable. Empty if it is written where it is used."""
    function: str | None = None
    shape: Shape
    uses: tuple[Use, ...] = ()
    """Looked for only if it may take a privileged field."""
    may_have_other_uses: bool = False
    """It is made for input, and nothing shows that it serves only as output or as a part of others."""
    is_of_a_model: bool = False
    """Its fields are a stored record's."""
