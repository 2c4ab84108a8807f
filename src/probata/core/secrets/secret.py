"""What the detector says of a stretch of text."""

from enum import Enum, auto

from msgspec import Struct


class Form(Enum):
    """How a secret was recognised. Where two overlap, the earlier form names them."""

    PRIVATE_KEY = auto()
    VENDOR_TOKEN = auto()
    CONNECTION_STRING = auto()
    LITERAL = auto()
    INDIRECT = auto()  # a literal that reaches a secret's name through a variable


class Standing(Enum):
    """How likely it is to open anything. Every standing is redacted."""

    REAL = auto()
    GUESSABLE = auto()  # a word or a short run, as defaults are
    LOCAL = auto()  # for a service on the same machine, or marked as for development
    UNSURE = auto()  # random, but it may be an identifier or a digest
    LIMITED = auto()  # of a format that may be public, short-lived or for a sandbox
    ENCRYPTED = auto()
    EXAMPLE = auto()  # of a secret's format, and plainly made up
    QUIET = auto()  # probably no secret, but it stands where one would


class Secret(Struct, frozen=True):
    start: int
    end: int
    kind: str
    """As in `<REDACTED:kind>`."""
    form: Form
    standing: Standing
    name: str = ""
    """The variable, key or call that it is given to."""
    name_start: int | None = None
    """Where that name stands, if the name alone made a secret of it."""
