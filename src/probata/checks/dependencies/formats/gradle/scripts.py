"""The dependencies that a script declares. It is never run, so a version that it computes stays open."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from probata.checks.dependencies.formats.gradle import locks
from probata.checks.dependencies.formats.gradle.catalogs import (
    accessor,
    accessors_of,
    rich_version,
    wanted_version,
)
from probata.checks.dependencies.formats.gradle.statements import Statement, statements_in
from probata.checks.dependencies.formats.gradle.variables import Variables, joined
from probata.checks.dependencies.formats.placeholders import Value
from probata.checks.dependencies.listing import Document, Listing, Pin, Use
from probata.core import lazy
from probata.core.errors import UnparsableError

_COORDINATES = lazy.pattern(r"([\w.-]+:[\w.-]+)(?::([^:@]*)(?::[\w-]*)?)?(?:@\w+)?")
_NO_CONFIGURATIONS = frozenset(
    (
        "because",
        "def",
        "else",
        "exclude",
        "if",
        "println",
        "prefer",
        "reject",
        "require",
        "strictly",
        "val",
        "var",
    )
)
_RULES = frozenset(("capabilities", "components", "modules", "artifact", "attributes"))
_LOCAL = frozenset(("project", "files", "fileTree", "gradleApi", "gradleTestKit", "localGroovy", "kotlin"))
_PLATFORMS = frozenset(("platform", "enforcedPlatform", "mavenBom"))


def read(document: Document) -> Listing:
    script = _Script(document)
    declared = [
        (pin, use)
        for statement in statements_in(document.text)
        if (use := _use_of(statement)) is not None
        for pin in script.declared_by(statement, use)
    ]
    # Gradle may choose a later version than the one declared, and a lock file says which.
    lock = posixpath.join(posixpath.dirname(document.path), "gradle.lockfile")
    locked = {pin.name for pin in locks.read(Document(lock, document.neighbours.get(lock, ""))).pins}
    return Listing.of(
        [pin for pin, _ in declared if pin and pin.name not in locked],
        is_open=(None, Use.RUNTIME) in declared,
    )


def read_properties(_: Document) -> Listing:
    """`gradle.properties` lists no package, but a change to it may change any script's versions."""
    return Listing([])


def _use_of(statement: Statement) -> Use | None:
    """None if it declares nothing."""
    blocks, tokens = statement.blocks(), statement.tokens
    head = tokens[2].text if statement.head == "add" and len(tokens) > 2 else statement.head
    is_assignment = (len(tokens) > 1 and tokens[1].text == "=") or tokens[0].kind == "sign"
    if head.rpartition(".")[2] == "force" and not is_assignment:
        return Use.CONSTRAINT
    is_inside = any(block.rpartition(".")[2] == "dependencies" for block in blocks)
    if not is_inside or is_assignment or head in _NO_CONFIGURATIONS or not _RULES.isdisjoint(blocks):
        return None
    if {"constraints", "dependencyManagement"} & {*blocks} or _PLATFORMS & {token.text for token in tokens}:
        return Use.CONSTRAINT
    # Kotlin's source sets, such as `commonTest`, hold their own `dependencies`.
    sets = (
        [word.text for word in statement.parent.parent.tokens[:2]]
        if statement.parent and statement.parent.parent
        else []
    )
    return max(map(locks.use_in, (head, *sets, *blocks[:1])))


class _Script:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._variables = Variables(document)

    def declared_by(self, statement: Statement, use: Use) -> Iterator[Pin | None]:
        """None for a dependency whose version is not known."""
        tokens = statement.tokens[3 if statement.head == "add" else 1 :]
        if any(
            token.kind == "word" and token.text.partition(".")[0] in (*_LOCAL, "projects") for token in tokens
        ):
            return
        starts = [
            index
            for index, token in enumerate(tokens)
            if token.kind in ("string", "word") and not (index and tokens[index - 1].text == "+")
        ]
        named = {
            tokens[index - 2].text: joined(tokens, index)
            for index in starts
            if index >= 2 and tokens[index - 1][:2] in (("sign", ":"), ("sign", "="))
        }
        notations = [(joined(tokens, index), tokens[index].line) for index in starts]
        if {"group", "name"} <= named.keys():
            notations = [(f"{named['group']}:{named['name']}:{named.get('version', '')}", tokens[0].line)]
        elif len(starts) == 3 and all(re.fullmatch(r"[\w.-]+", text) for text, _ in notations[:2]):
            notations = [(":".join(text for text, _ in notations), tokens[0].line)]
        found: list[Pin | None] = []
        for text, line in notations:
            found += self._from_catalog(text, statement, line, use) or self._written(
                text, statement, line, use
            )
        yield from found or ([None] if notations else [])

    def _written(self, text: str, statement: Statement, line: int, use: Use) -> list[Pin | None]:
        value = self._variables.expand(Value(text, self._document.path, line))
        if not (coordinates := _COORDINATES.fullmatch(value.text)):
            return []
        rich = {
            part.head: self._variables.expand(Value(joined(part.tokens, index), value.path, line)).text
            for block in statement.body
            if block.head == "version"
            for part in block.body
            for index in [1 + (len(part.tokens) > 2)]
        }
        if not (wanted := rich_version(rich) or wanted_version(coordinates[2] or "")):
            return [None]
        return [wanted.at(coordinates[1], self._document.path, line, use).set_in(value.path, value.line)]

    def _from_catalog(self, text: str, statement: Statement, line: int, use: Use) -> list[Pin | None]:
        """`libs.a.b` is in `gradle/libs.versions.toml`, as is `libs.findLibrary("a-b")`."""
        catalog, _, alias = re.sub(r"^\$\{|(\.(get|asProvider))?\}$", "", text).partition(".")
        if alias in ("findLibrary", "findBundle"):
            name = next((token.text for token in statement.tokens[1:] if token.kind == "string"), "")
            alias = name if alias == "findLibrary" else f"bundles.{name}"
        pins: list[Pin | None] = []
        for path in list(self._document.above(f"gradle/{catalog}.versions.toml"))[:1]:
            with suppress(UnparsableError):
                pins = accessors_of(path, self._document.neighbours[path]).get(accessor(alias), [])
        here = self._document.path
        return [
            pin and replace(pin, path=here, line=line, end_line=line, use=use).set_in(pin.path, pin.line)
            for pin in pins
        ]
