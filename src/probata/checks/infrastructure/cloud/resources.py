"""What a format's reader hands to the checks."""

from collections.abc import Iterator
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from probata.checks.infrastructure.cloud.values import Value
from probata.checks.infrastructure.ledger import NO_CAVEAT, Caveat, Part, defended
from probata.core.messages import Message, say


class Resource(Struct, frozen=True):
    """One instance of a resource, a data source or a module call."""

    kind: str
    scope: Part
    body: Value
    tried: Message

    def __getitem__(self, key: str) -> Value:
        return self.body[key]

    def claim(
        self,
        rule: str,
        at: Value,
        about: str = "",
        *,
        caveat: Caveat = NO_CAVEAT,
        detail: Message | None = None,
        aspects: tuple[str, ...] = (),
    ) -> None:
        replace(self.scope, path=at.path).claim(
            rule, at, about, caveat=caveat | at.caveat, detail=detail, aspects=aspects, tried=self.tried
        )


class Inventory(Protocol):
    """The resources that are deployed together, and may refer to one another."""

    @property
    def kinds(self) -> list[str]:
        """The resource types in it. A data source's starts with `data.`, and a module call's is `module`."""

    def resources(self, *kinds: str) -> Iterator[Resource]: ...

    def home_of(self, reference: str) -> tuple["Inventory", str]:
        """Where the resource that a value refers to is declared, and its name there."""


def not_created(cause: Value) -> Caveat:
    """`cause` is the count or the condition that rules a resource out."""
    if assumed := cause.assumed:
        return defended(assumed.path, assumed.line, say("by default the resource is not created"))
    return defended(cause.path, cause.key_line, say("the resource is not created"))
