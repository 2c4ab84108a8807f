"""Answers a query from an earlier audit's record, if all that the record used is still the same.

A summary is a pure function of its code and of the answers that it gets. So a record holds what was asked, in
order, each with the digest of its answer, and those are asked again. The first that differs ends the try, and
up to there the work itself would have asked the same. So the solver cannot tell a warm run from a cold.
"""

from collections.abc import Callable, Mapping
from typing import Any, cast

from msgspec import Struct

from probata.core import cache
from probata.flow.domain.summary import Summary
from probata.flow.interpret.lookup import CallOf, Facts, Lookup, Query, SummaryOf
from probata.flow.solve.answers import answer
from probata.flow.solve.memo.encoding import Encoding, Gone
from probata.flow.solve.memo.stamps import stamps_of
from probata.program.entities import ModuleInfo, Variable
from probata.program.linking import Program


class Record(Struct, frozen=True, eq=False):
    query: SummaryOf | CallOf
    uses: tuple[tuple[Query, bytes], ...]
    summary: Summary


class _Entry:
    """What is kept for one module. It stands in for the program, to note the facts that frames ask for."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.facts: dict[tuple[Any, ...], object] = {}
        self.records: dict[Query, list[Record]] = {}
        """A query in a cycle has one for each turn."""
        self.used: dict[Record, None] = {}
        self.has_grown = False

    def __getattr__(self, kind: str) -> Callable[..., object]:
        look_up, facts = getattr(self._program, kind), self.facts

        def noted(*subject: object) -> object:
            if (question := (kind, *subject)) not in facts:
                facts[question] = look_up(*subject)
            return facts[question]

        setattr(self, kind, noted)
        return noted

    def take_over(self, facts: Mapping[tuple[Any, ...], object], records: list[Record]) -> None:
        asked = (fact for fact in facts.items() if not any(map(_is_gone, fact[0])))
        if all(getattr(self, kind)(*subject) == found for (kind, *subject), found in asked):
            for record in records:
                self.records.setdefault(record.query, []).append(record)


def _is_gone(subject: object) -> bool:
    """Then no record that asked about it can be used anyway."""
    return isinstance(subject.module if isinstance(subject, Variable) else subject, Gone)


class Memo:
    def __init__(self, program: Program, texts: Mapping[str, bytes], key: bytes) -> None:
        """`texts` has a digest of each file, and `key` covers whatever else a frame knows without asking."""
        stamps = stamps_of(program, texts)
        self._encoding = Encoding(stamps)
        self._keys = {module: cache.key_of(key, stamp) for module, stamp in stamps.items()}
        self._entries: dict[ModuleInfo, _Entry] = {module: _Entry(program) for module in stamps}
        self._queries: dict[Query, Query] = {}
        kept = cache.recall(self._keys.values())
        for module, entry in self._entries.items():
            if (data := kept.get(self._keys[module])) and (earlier := self._encoding.decoded(data)):
                entry.take_over(*earlier)

    def answer(self, query: SummaryOf | CallOf, lookup: Lookup) -> Summary:
        entry = self._entries[query.function.module]
        for record in entry.records.get(query, ()):
            if all(self._digest(lookup.ask(used)) == digest for used, digest in record.uses):
                break
        else:
            record, entry.has_grown = self._worked_out(query, lookup, entry), True
        if not record.summary.failure:
            entry.used[record] = None
        return record.summary

    def _worked_out(self, query: SummaryOf | CallOf, lookup: Lookup, entry: _Entry) -> Record:
        answers: dict[Query, Summary] = {}

        def ask(asked: Query) -> Summary:
            if (found := answers.get(asked)) is None:
                found = answers[asked] = lookup.ask(asked)
            return found

        summary = answer(query, lookup.through(ask, cast(Facts, entry)))
        same = self._queries.setdefault  # One object is written once.
        return Record(
            query, tuple([(same(one, one), self._digest(it)) for one, it in answers.items()]), summary
        )

    def _digest(self, summary: Summary) -> bytes:
        if not summary.digest:
            summary.digest = self._encoding.digest(summary)
        return summary.digest

    def keep(self) -> None:
        grown = (pair for pair in self._entries.items() if pair[1].has_grown)
        encoded = {self._keys[one]: self._encoding.encoded((it.facts, list(it.used))) for one, it in grown}
        cache.keep({key: data for key, data in encoded.items() if data})
