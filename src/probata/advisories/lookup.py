"""Looks packages up, in the installed snapshot or in the records that `--osv` names."""

from collections.abc import Collection, Mapping
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from probata.advisories import snapshot
from probata.advisories.ecosystems import Ecosystem
from probata.advisories.index import DamagedIndexError, Edition, Index
from probata.advisories.indexing import Indexer
from probata.advisories.sources import SourceError, check_source
from probata.advisories.vulnerabilities import Vulnerability, vulnerabilities_in
from probata.core.errors import UsageError
from probata.core.messages import Message, say


class Answer(Struct, frozen=True):
    """What is known of one ecosystem's packages, in any version."""

    vulnerabilities: dict[str, list[Vulnerability]] = {}
    """By canonical name."""
    edition: Edition | None = None
    gap: Message | None = None
    """Why there is no edition."""


def look_up(packages: Mapping[Ecosystem, Collection[str]], osv: str | None) -> dict[Ecosystem, Answer]:
    if osv is None:
        return {ecosystem: _installed(ecosystem, names) for ecosystem, names in packages.items()}
    try:
        check_source(Path(osv))
        return _given(Path(osv), packages) if packages else {}
    except SourceError as error:
        raise UsageError(f"--osv {osv}: {error}. Give a folder or zip of OSV records.") from None


def _installed(ecosystem: Ecosystem, names: Collection[str]) -> Answer:
    try:
        if (index := snapshot.open_index(ecosystem)) is None:
            return Answer(
                gap=say(
                    "there is no OSV snapshot for {ecosystem}; run `probata db update`", ecosystem=ecosystem
                )
            )
        with closing(index):
            return Answer(edition=index.edition(), vulnerabilities=_known(index, names))
    except (DamagedIndexError, OSError):
        return Answer(
            gap=say(
                "the OSV snapshot for {ecosystem} cannot be read; run `probata db update`",
                ecosystem=ecosystem,
            )
        )


def _given(path: Path, packages: Mapping[Ecosystem, Collection[str]]) -> dict[Ecosystem, Answer]:
    answers = {}
    with closing(Indexer(packages, packages=set().union(*packages.values()))) as indexer:
        indexer.read(path)
        indexer.seal()
        for ecosystem, index in indexer.indexes.items():
            known = _known(index, packages[ecosystem])
            if ecosystem in indexer.covered:
                answers[ecosystem] = Answer(known, index.edition())
            else:
                gap = say(
                    "--osv has no records for {ecosystem}; add them, or run `probata db update` instead",
                    ecosystem=ecosystem,
                )
                answers[ecosystem] = Answer(known, gap=gap)
    return answers


def _known(index: Index, names: Collection[str]) -> dict[str, list[Vulnerability]]:
    return {name: vulnerabilities_in(advisories) for name in names if (advisories := index.about(name))}
