"""A rule: one kind of flaw, with its own documentation."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from probata.core.claims import Grammar, Store
from probata.core.report import Category, Severity

Prose = Annotated[str, Meta(min_length=1, max_length=1000)]


class Example(Struct, frozen=True, forbid_unknown_fields=True):
    """A whole file that the rule reports, and its mended twin that it does not."""

    bad: Prose
    good: Prose
    file: str = "app.py"
    """The path at which either is audited."""


class Extent(StrEnum):
    """What the findings of one rule in one file share when they have one cause."""

    LINE = "line"
    VALUE = "value"  # their aspects, as one secret that is written twice
    TABLE = "table"  # their function and their identity, if they are more than a few
    LIST = "list"  # their function and their identity, if they are only PARTIAL
    SUBJECT = "subject"  # the identity that their finder gave them, if it gave one
    FUNCTION = "function"
    HABIT = "habit"  # the file, where it has more than a few of them
    FILE = "file"


class Rule(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: Annotated[str, Meta(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")]
    title: Prose
    category: Category
    cwe: int
    severity: Severity
    why: Prose
    fix: Prose
    references: tuple[str, ...] = ()
    examples: Annotated[dict[str, Example], Meta(min_length=1)]
    """By language."""

    grammar: Grammar | None = None
    """The syntax that input could break out of, which decides what counts as a defence."""
    breaks: str = ""
    """For the grammar `word`: the characters without which input is harmless."""
    stored: tuple[Store, ...] = ()
    """The stores whose contents are reported at this rule's sinks."""
    local: Literal["never", "spliced", "always"] = "never"
    """When local input and the parameters of uncalled functions are reported."""
    of_a_change: bool = False
    """Only a diff reports it. Its example is the change from the good file to the bad."""
    by_purpose: bool = False
    """The finding is low unless the names around it speak of security."""
    once_per: tuple[Extent, ...] = ()
    part_of: str | None = None
    """The rule whose finding takes this one's in, where both stand on one line."""


class OwnRule(Rule, frozen=True, kw_only=True):
    """A user's, which needs no examples."""

    examples: dict[str, Example] = {}
