"""Decodes OSV's records, from JSON or YAML."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from probata.advisories.advisory import Advisory
from probata.advisories.ecosystems import Ecosystem
from probata.core.errors import UnparsableError

if TYPE_CHECKING:
    from probata.languages.yaml_tree import Node

SUFFIXES = (".json", ".yaml", ".yml")

_ECOSYSTEMS = {ecosystem.lower(): ecosystem for ecosystem in Ecosystem}
_SUMMARY_CHARACTERS = 160
_MALICIOUS_CODE = "CWE-506"


class _Score(Struct):
    type: str = ""
    score: str = ""


class _Range(Struct):
    type: str = ""
    events: list[dict[str, str]] | None = None


class _Package(Struct):
    ecosystem: str = ""
    name: str = ""


class _Affected(Struct):
    package: _Package | None = None
    ranges: list[_Range] | None = None
    versions: list[str] | None = None
    severity: list[_Score] | None = None
    ecosystem_specific: dict[str, Any] | None = None
    database_specific: dict[str, Any] | None = None


class _Import(Struct):
    path: str
    symbols: list[str] | None = None


class Record(Struct):
    id: str
    modified: str | None = None
    withdrawn: str | None = None
    aliases: list[str] | None = None
    summary: str | None = None
    severity: list[_Score] | None = None
    affected: list[_Affected] | None = None
    database_specific: dict[str, Any] | None = None

    def time(self) -> datetime | None:
        """When it last changed. A database's working copy has the year 1 there."""
        with suppress(ValueError, OverflowError):
            time = datetime.fromisoformat(self.modified or "")
            if time.year > 1:
                return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
        return None

    def ecosystems(self) -> set[str]:
        """Those that are not looked up included."""
        named = (entry.package.ecosystem for entry in self.affected or () if entry.package)
        return {_ecosystem(name) or name for name in named}

    def advisories(self) -> list[Advisory]:
        entries: dict[tuple[Ecosystem, str], list[_Affected]] = defaultdict(list)
        for entry in self.affected or ():
            if entry.package and (ecosystem := _ecosystem(entry.package.ecosystem)):
                entries[ecosystem, ecosystem.canonical(entry.package.name)].append(entry)
        return [self._advisory(*package, affected) for package, affected in entries.items()]

    def _advisory(self, ecosystem: Ecosystem, package: str, entries: list[_Affected]) -> Advisory:
        scores = [score for entry in entries for score in entry.severity or ()] or self.severity or ()
        own = self.database_specific or {}
        notes = [note for entry in entries for note in (entry.ecosystem_specific, entry.database_specific)]
        summary = " ".join((self.summary or "").split())
        return Advisory(
            id=self.id,
            ecosystem=ecosystem,
            package=package,
            aliases=tuple(self.aliases or ()),
            summary=summary if len(summary) <= _SUMMARY_CHARACTERS else f"{summary[:_SUMMARY_CHARACTERS]}…",
            ranges=tuple(
                tuple(pair for event in span.events or () for pair in event.items())
                for entry in entries
                for span in entry.ranges or ()
                if span.type in ("ECOSYSTEM", "SEMVER")
            ),
            versions=tuple(version for entry in entries for version in entry.versions or ()),
            vectors=tuple(score.score for score in scores if score.type.startswith("CVSS")),
            label=_label(filter(None, (*notes, own))),
            malicious=any(id.startswith("MAL-") for id in (self.id, *(self.aliases or ())))
            or own.get("cwe_ids") == [_MALICIOUS_CODE],
            symbols=tuple(dict.fromkeys(symbol for entry in entries for symbol in _symbols(entry))),
        )


_decode_record = msgspec.json.Decoder(Record).decode


def decode_records(name: str, content: bytes) -> list[Record]:
    """A file holds one record or a list. Well-formed data of another kind, such as an index, holds none."""
    is_json = name.lower().endswith(".json")
    if is_json:
        with suppress(ValueError, RecursionError):
            record = _decode_record(content)
            return [record] if record.modified or record.affected else []
    try:
        documents = [_json(content)] if is_json else _yaml(content)
        values = [value for each in documents for value in (each if isinstance(each, list) else [each])]
        return [
            msgspec.convert(value, Record)
            for value in values
            if isinstance(value, dict) and "affected" in value
        ]
    except (ValueError, RecursionError) as error:
        raise UnparsableError(str(error)) from None


def _json(content: bytes) -> object:
    import json

    # Unlike the fast decoder, this one knows byte order marks and UTF-16, and names the line of an error.
    return json.loads(json.dumps(json.loads(content), ensure_ascii=False).encode(errors="replace"))


def _yaml(content: bytes) -> list[object]:
    import json

    from probata.languages.yaml_tree import read_yaml

    return [_plain(document) for document in read_yaml(content.decode(json.detect_encoding(content)))]


def _plain(node: "Node") -> object:
    if isinstance(node.value, dict):
        return {key: _plain(value) for key, value in node.value.items()}
    return [_plain(item) for item in node] if isinstance(node.value, list) else node.value


def _ecosystem(name: str) -> Ecosystem | None:
    """After a colon, OSV names a registry other than the default."""
    return _ECOSYSTEMS.get(name.partition(":")[0].lower())


def _symbols(entry: _Affected) -> list[tuple[str, str]]:
    """In the form of Go's database. Any other may give the key another meaning."""
    try:
        imports = msgspec.convert((entry.ecosystem_specific or {}).get("imports", []), list[_Import])
    except msgspec.ValidationError:
        return []
    return [(each.path, name) for each in imports for name in each.symbols or [""]]


def _label(notes: Iterable[dict[str, Any]]) -> str:
    words = (note.get(key) for note in notes for key in ("severity", "informational"))
    return next((word.lower() for word in words if isinstance(word, str)), "")
