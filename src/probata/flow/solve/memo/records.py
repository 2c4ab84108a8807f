"""Answers a query from the record of an earlier audit or another process, if all that it used is the same.

A summary is a pure function of its code and of the answers that it gets. So a record holds what was asked, in
order, each with the digest of its answer, and those are asked again. The first that differs ends the try, and
up to there the work itself would have asked the same. So the solver cannot tell a warm run from a cold,
nor one that had help from one that had none.
"""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any, cast

from msgspec import Struct

from probata.core import cache
from probata.core.board import Board
from probata.flow.domain.summary import Summary
from probata.flow.interpret.lookup import CallOf, Facts, Lookup, Query, SummaryOf
from probata.flow.solve.answers import answer
from probata.flow.solve.memo.encoding import Encoding, Gone
from probata.flow.solve.memo.exchange import Exchange
from probata.flow.solve.memo.stamps import stamps_of
from probata.program.entities import ModuleInfo, Variable
from probata.program.linking import Program


class Record(Struct, frozen=True, eq=False):
    query: SummaryOf | CallOf
    uses: tuple[tuple[Query, bytes], ...]
    summary: Summary


_Fact = tuple[tuple[Any, ...], object]


class _Entry:
    """What is kept for one module. It stands in for the program, to note the facts that frames ask for."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.facts: dict[tuple[Any, ...], object] = {}
        self.records: dict[Query, list[Record]] = {}
        """A query in a cycle has one for each turn."""
        self.used: dict[Record, None] = {}
        self.has_grown = False
        self.facts_sent = 0
        self.at_odds: set[str] = set()
        """The senders in whose program one of the facts is otherwise."""

    def __getattr__(self, kind: str) -> Callable[..., object]:
        look_up, facts = getattr(self._program, kind), self.facts

        def noted(*subject: object) -> object:
            if (question := (kind, *subject)) not in facts:
                facts[question] = look_up(*subject)
            return facts[question]

        setattr(self, kind, noted)
        return noted

    def take_over(self, facts: Iterable[_Fact], records: list[Record]) -> bool:
        """Only if each of the facts that they may rest on holds here too."""
        asked = (fact for fact in facts if not any(map(_is_gone, fact[0])))
        if not all(getattr(self, kind)(*subject) == found for (kind, *subject), found in asked):
            return False
        for record in records:
            self.records.setdefault(record.query, []).append(record)
        return True

    def facts_to_send(self) -> list[_Fact]:
        start, self.facts_sent = self.facts_sent, len(self.facts)
        return list(islice(self.facts.items(), start, None))


def _is_gone(subject: object) -> bool:
    """Then no record that asked about it can be used anyway."""
    return isinstance(subject.module if isinstance(subject, Variable) else subject, Gone)


class Memo:
    def __init__(
        self, program: Program, texts: Mapping[str, bytes], key: bytes | None, board: Board | None = None
    ) -> None:
        """`texts` has a digest of each file, and `key` covers whatever else a frame knows without asking.

        With no key, the cache is left alone.
        """
        stamps = stamps_of(program, texts)
        self._encoding = Encoding(stamps)
        self._keys = {module: cache.key_of(key, stamp) for module, stamp in stamps.items()} if key else {}
        self._entries: dict[ModuleInfo, _Entry] = {module: _Entry(program) for module in stamps}
        self._queries: dict[Query, Query] = {}
        self._exchange = Exchange(board, self._encoding) if board else None
        self._unsent: dict[ModuleInfo, list[Record]] = {}
        kept = cache.recall(self._keys.values()) if key else {}
        for module, own in self._keys.items():
            if own in kept and (earlier := self._encoding.reader().decoded(kept[own])):
                self._entries[module].take_over(*earlier)

    def answer(self, query: SummaryOf | CallOf, lookup: Lookup) -> Summary:
        if self._exchange and self._exchange.is_due():
            self._trade(self._exchange)
            if self._exchange.is_spent:
                self._exchange = None
        entry = self._entries[query.function.module]
        for record in entry.records.setdefault(query, []):
            if all(self._digest(lookup.ask(used)) == digest for used, digest in record.uses):
                break
        else:
            record, entry.has_grown = self._worked_out(query, lookup, entry), True
            if self._exchange and not record.summary.failure:
                entry.records[query].append(record)
                self._unsent.setdefault(query.function.module, []).append(record)
        if not record.summary.failure:
            entry.used[record] = None
        return record.summary

    @property
    def is_trading(self) -> bool:
        return self._exchange is not None

    def leave(self) -> None:
        """What it works out from now on is of no use to the others."""
        if self._exchange:
            self._trade(self._exchange)
        self._exchange = None

    def _trade(self, exchange: Exchange) -> None:
        for sender, parcels in exchange.received():
            for module, facts, records in parcels:
                if (entry := self._entries.get(module)) and sender not in entry.at_odds:
                    entry.has_grown = True
                    if not entry.take_over(facts, records):
                        entry.at_odds.add(sender)
        if self._unsent and exchange.has_company:
            unsent, self._unsent = self._unsent.items(), {}
            exchange.send([(one, self._entries[one].facts_to_send(), own) for one, own in unsent])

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
        grown = ((key, entry) for one, key in self._keys.items() if (entry := self._entries[one]).has_grown)
        encoded = {
            key: self._encoding.writer().encoded((list(entry.facts.items()), list(entry.used)))
            for key, entry in grown
        }
        if encoded:
            cache.keep({key: data for key, data in encoded.items() if data})
