"""What protects a program's routes, in a form that two versions of it can be compared by."""

from enum import StrEnum

from msgspec import Struct


class Strength(StrEnum):
    """What a guard demands."""

    LOGIN = "login"
    ROLE = "role"
    ADMINISTRATOR = "administrator"
    OWNER = "owner"

    @property
    def rank(self) -> int:
        """Neither a role nor being the owner implies the other."""
        return {Strength.LOGIN: 1, Strength.ADMINISTRATOR: 3}.get(self, 2)

    def is_as_strong_as(self, other: "Strength") -> bool:
        return self.rank >= other.rank


class Effect(StrEnum):
    READS = "reads"
    CREATES = "creates"
    WRITES = "writes"
    DELETES = "deletes"


class Endpoint(Struct, frozen=True):
    """A route, and the function that answers it."""

    methods: tuple[str, ...]
    """Empty if it takes any, or they are not known."""
    addresses: tuple[str, ...]
    path: str
    line: int
    handler: str
    effects: tuple[Effect, ...]
    layers: int
    """How many decorators, middleware and the like stand before it, whether or not they are guards."""
    is_public: bool
    """It is marked so, in its framework's words."""
    shows_a_fixed_page: bool

    @property
    def title(self) -> str:
        return " ".join((*self.methods, self.addresses[0])) if self.addresses else f"{self.handler}()"

    @property
    def names(self) -> set[tuple[str, ...]]:
        """It is the same route in another version if one of these is the same there."""
        return {(self.path, self.handler, *self.addresses), (self.path, self.title)}


class Guard(Struct, frozen=True, kw_only=True):
    """Code that refuses a request according to who sent it, or confines a query to that user's records."""

    line: int
    strength: Strength
    terms: tuple[str, ...]
    """What it tests, free of the names of variables and of the project's own functions."""
    constants: tuple[str, ...] = ()
    """What it is told, such as the name of a role."""
    name: str = ""
    """Of the function or the class that it mentions, if it is not written out where it stands."""
    subject: str = ""
    """What it is put on, such as a handler, an address or a query. Empty for the whole of its function."""
    is_sure: bool = True
    """It holds on every path, and is known to ask about the user."""
    is_partial: bool = False
    """It stands before its subject alone, and lets every user through to the rest of the function."""
    endpoints: tuple[Endpoint, ...] = ()
    """Empty where it is not known which it stands before."""


class Guarded(Struct, frozen=True, kw_only=True):
    """The guards in a function, or in all of a file's functions of one name."""

    path: str
    function: str
    line: int
    namesakes: int
    digest: int
    """Of its code, without the names of its variables."""
    guards: tuple[Guard, ...]
    subjects: dict[str, tuple[int, ...]]
    """The lines of all that a guard may be put on, whether or not one is."""
    mentions: dict[str, int]
    """How often it names each guard, and how much each subject's queries are given."""
    opened: tuple[str, ...]
    """The subjects that it marks as open to all, in their framework's own words."""


class ListedGuard(Struct, frozen=True):
    strength: Strength
    path: str
    line: int
    name: str | None
    """None for a test or a query that is written out there."""
    conditional: bool
    """It may not hold on every path, or may not be about the user."""


class ListedRoute(Struct, frozen=True):
    """A row of the route table."""

    methods: tuple[str, ...]
    """Empty if it takes any, or they are not known."""
    addresses: tuple[str, ...]
    path: str
    line: int
    handler: str
    guards: tuple[ListedGuard, ...]
    effects: tuple[Effect, ...]


class Protection(Struct, frozen=True):
    """Of one language's files."""

    endpoints: tuple[Endpoint, ...]
    functions: tuple[Guarded, ...]
    """Those in the files that a change touches."""
    routes: tuple[ListedRoute, ...] = ()
