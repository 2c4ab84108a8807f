"""Audits the cases of a pinned corpus one by one, and sums them up into a run."""

import hashlib
import posixpath
import tempfile
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from probata.core.errors import UsageError
from probata.core.events import Listener
from probata.core.report import Usage
from probata.evaluation import metrics
from probata.evaluation.alerts import Stage
from probata.evaluation.auditing import Keeping, chosen_settings, save_report
from probata.evaluation.judging import Entry
from probata.evaluation.mirrors import Mirror
from probata.evaluation.pinned import scores
from probata.evaluation.pinned.auditor import Auditor, repeatable
from probata.evaluation.pinned.cases import PinnedCase, Reports, Tally
from probata.evaluation.pinned.corpora import PinnedCorpus
from probata.evaluation.provenance import this_build
from probata.evaluation.run import Run, Subject, UnfinishedCase
from probata.evaluation.workspace import UnavailableError


class Measurement(Struct, frozen=True, kw_only=True):
    corpus: PinnedCorpus
    cases: Sequence[PinnedCase]
    mirror: Mirror
    keeping: Keeping = Keeping()
    listener: Listener | None = None
    announce: Callable[[str], None] = lambda message: None

    def one_pass(self, options: Mapping[str, Any], usage: list[Usage], *, restart: bool) -> Run:
        """`options` are keywords of `probata.audit`. What each audit asks of a model is added to `usage`."""
        settings = chosen_settings(options)
        log, tallies, unfinished, absent = list[Entry](), list[Tally](), list[UnfinishedCase](), set[str]()
        with tempfile.TemporaryDirectory() as scratch:
            kept = self.keeping.copies and tempfile.mkdtemp(prefix="run-", dir=self.keeping.copies)
            for number, case in enumerate(self.cases, 1):
                self.announce(f"auditing {case.name} ({number} of {len(self.cases)})")
                with tempfile.TemporaryDirectory(dir=scratch) as own:
                    folder = Path(kept, case.name) if kept else Path(own)
                    reports, gap = self._audit(case, folder, repeatable(options), restart, absent)
                scored = case.score(reports)
                log += scored.log
                counts = Counter(cases=1, unfinished=int(bool(gap)))
                tallies += (replace(tally, counts=tally.counts + counts) for tally in scored.tallies)
                unfinished += [UnfinishedCase(case.name, gap)] if gap else []
                for direction, report in reports.items():
                    usage += report.usage
                    if self.keeping.reports:
                        save_report(report, self.keeping.reports, f"{case.name}.{direction}")
        rules, breakdowns = self.corpus.rules, scores.breakdowns(tallies)
        total = metrics.metrics(log, rules)
        return Run(
            corpus=self._subject(),
            tool=this_build(),
            settings=settings,
            total=total,
            score=scores.own_score(
                rules.measure, len(self.cases), log, {gap.case for gap in unfinished}, breakdowns
            ),
            stages={Stage.SURVIVED: total},
            by_cwe=metrics.by_cwe(log, rules),
            confusion=metrics.confusion(log),
            breakdowns=breakdowns,
            unfinished=tuple(unfinished),
            absent=tuple(sorted(absent)),
            log=tuple(log),
        )

    def _audit(
        self, case: PinnedCase, folder: Path, options: Mapping[str, Any], restart: bool, absent: set[str]
    ) -> tuple[Reports, str | None]:
        """The reports, and why the case is unfinished if it is."""
        repository = case.pin.repository
        try:
            # Named as a clone would be, which also lets the cases of one repository share the cache.
            workspace = self.mirror.workspace(repository, folder / posixpath.basename(repository))
            auditor = Auditor(
                case=case.name, workspace=workspace, options=options, restart=restart, listener=self.listener
            )
            reports = case.audit(auditor)
        except UnavailableError as error:
            return {}, f"not fetched: {error}"
        except UsageError as error:
            raise UsageError(f"{case.name}: {error}") from error
        except Exception as error:  # One crash must not cost the other cases their figures.
            return {}, f"{type(error).__name__}: {error}"
        absent.update(f"{repository}: {path}" for path in workspace.absent)
        gaps = (
            f"{direction}, {skip.path}: {skip.reason}"
            for direction, report in reports.items()
            for skip in report.skipped
            if skip.leaves_audit_unfinished
        )
        return reports, next(gaps, None)

    def _subject(self) -> Subject:
        digests = sorted(hashlib.sha256(case.identity()).digest() for case in self.cases)
        fingerprint = hashlib.sha256(b"".join(digests)).hexdigest()
        return Subject(
            name=self.corpus.name, fingerprint=fingerprint, cases=len(self.cases), rules=self.corpus.rules
        )
