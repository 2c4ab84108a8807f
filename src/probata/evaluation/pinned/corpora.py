"""The pinned corpora by name: where their cases come from, and how they are summed up."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from probata.evaluation import selection
from probata.evaluation.corpus import Measure, Rules
from probata.evaluation.mirrors import Pin
from probata.evaluation.pinned import changes, fixes, maintained
from probata.evaluation.pinned.cases import PinnedCase, read_rows
from probata.evaluation.shelf import DATA


class PinnedCorpus(Struct, frozen=True, kw_only=True):
    name: str
    summary: str
    load: Callable[[], Sequence[PinnedCase]]
    columns: tuple[str, ...]
    """Those of its breakdowns."""
    rules: Rules
    smoke_cases: int
    """As many as two cores audit in about five minutes."""

    def select(self, patterns: Sequence[str], smoke: bool) -> list[PinnedCase]:
        cases = self.load()
        if patterns:
            named = selection.named(self.name, [case.name for case in cases], patterns)
            cases = [case for case in cases if case.name in named]
        strata = {case.name: case.stratum for case in cases}
        kept = selection.sample(strata, self.smoke_cases) if smoke else strata
        return [case for case in cases if case.name in kept]

    def pins(self, *, smoke: bool) -> list[Pin]:
        return list(dict.fromkeys(case.pin for case in self.select((), smoke)))


def applications() -> list[maintained.Application]:
    return maintained.read_applications(DATA / "maintained")


_CHANGES = Rules(measure=Measure.RIGHT_VERDICTS)

CORPORA = {
    corpus.name: corpus
    for corpus in (
        PinnedCorpus(
            name="fixes",
            summary="Published fixes in real applications, each undone and applied",
            load=lambda: read_rows(DATA / "fixes" / "fixes.jsonl", fixes.Fix),
            columns=fixes.COLUMNS,
            rules=_CHANGES,
            smoke_cases=20,
        ),
        PinnedCorpus(
            name="changes",
            summary="Pull requests to maintained applications, flawed and safe",
            load=lambda: read_rows(DATA / "changes" / "changes.jsonl", changes.Change),
            columns=changes.COLUMNS,
            rules=_CHANGES,
            smoke_cases=20,
        ),
        PinnedCorpus(
            name="maintained",
            summary="Maintained applications, with a judgement of each high and medium finding",
            load=applications,
            columns=maintained.COLUMNS,
            rules=Rules(exhaustive=True, measure=Measure.WORTH_FIXING),
            smoke_cases=20,
        ),
    )
}
