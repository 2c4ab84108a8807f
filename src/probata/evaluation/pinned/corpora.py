"""The pinned corpora by name: where their cases come from, and how they are summed up."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct

from probata.core.errors import UsageError
from probata.evaluation import selection
from probata.evaluation.corpus import Measure, Rules
from probata.evaluation.mirrors import Mirror, Pin
from probata.evaluation.pinned import changes, fixes, maintained
from probata.evaluation.pinned.cases import PinnedCase, read_rows
from probata.evaluation.pinned.mutants import Draw, mutant_cases
from probata.evaluation.shelf import DATA


class PinnedCorpus(Struct, frozen=True, kw_only=True):
    name: str
    summary: str
    load: Callable[[], Sequence[PinnedCase]]
    rules: Rules = Rules(measure=Measure.RIGHT_VERDICTS)
    smoke_cases: int = 20
    """As many as two cores audit in about five minutes."""
    is_generated: bool = False
    """Its cases are mutants of the applications, which are what `load` gives."""

    def pins(self, *, smoke: bool) -> list[Pin]:
        cases = self._chosen(self.load(), (), smoke and not self.is_generated)
        return list(dict.fromkeys(case.pin for case in cases))

    def cases(self, mirror: Mirror, draw: Draw, patterns: Sequence[str], smoke: bool) -> list[PinnedCase]:
        every = list(mutant_cases(applications(), mirror, draw)) if self.is_generated else self.load()
        return self._chosen(every, patterns, smoke)

    def mirror(self, local_copy: Path | None) -> Mirror:
        """One that lacks some repositories will do. One that has none is a slip."""
        mirror = Mirror.at(local_copy)
        if any(mirror.objects_of(pin.repository) for pin in self.pins(smoke=False)):
            return mirror
        if local_copy:
            raise UsageError(
                f"{local_copy} holds none of the repositories. Clone each into it as OWNER/NAME."
            )
        raise UsageError(
            f"{self.name} is not fetched. Run `probata eval fetch {self.name}`, or give --from DIR."
        )

    def _chosen(self, cases: Sequence[PinnedCase], patterns: Sequence[str], smoke: bool) -> list[PinnedCase]:
        return selection.chosen(self.name, cases, patterns, self.smoke_cases if smoke else None)


def applications() -> list[maintained.Application]:
    return maintained.read_applications(DATA / "maintained")


CORPORA = {
    corpus.name: corpus
    for corpus in (
        PinnedCorpus(
            name="fixes",
            summary="Published fixes in real applications, each undone and applied",
            load=lambda: read_rows(DATA / "fixes" / "fixes.jsonl", fixes.Fix),
        ),
        PinnedCorpus(
            name="changes",
            summary="Pull requests to maintained applications, flawed and safe",
            load=lambda: read_rows(DATA / "changes" / "changes.jsonl", changes.Change),
        ),
        PinnedCorpus(
            name="maintained",
            summary="Maintained applications, with a judgement of each high and medium finding",
            load=applications,
            rules=Rules(exhaustive=True, measure=Measure.WORTH_FIXING),
        ),
        PinnedCorpus(
            name="mutants",
            summary="Flawed and harmless changes to the maintained applications, made from a seed",
            load=applications,
            rules=Rules(measure=Measure.CAUGHT_LESS_ALARMS),
            smoke_cases=36,
            is_generated=True,
        ),
    )
}
