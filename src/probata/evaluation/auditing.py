"""Runs the real pipeline on a clean copy of each of a corpus's programs."""

import json
import tempfile
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import fields

import probata
from probata.core.errors import UsageError
from probata.core.events import Listener
from probata.core.proof import Outcome
from probata.core.report import Category, Finding, Report, Severity, Status, Usage
from probata.core.settings import Settings
from probata.evaluation.alerts import Alert, Stage, Testimony, Unfinished
from probata.evaluation.corpus import Corpus, Place, Program, copy_files, normalised
from probata.evaluation.provenance import this_build
from probata.evaluation.results import remembered
from probata.prove.replays import replayed
from probata.reports import render_json
from probata.targets import Choices

_NO_PART_OF_A_RESULT = ("jobs", "base_url", "requests_per_minute", "responses", "replay", "trace")
"""So a replay compares equal to its recording, and a run's file gives away no private address."""


class Keeping(Struct, frozen=True):
    """Where to leave what an audit would otherwise throw away."""

    reports: Path | None = None
    copies: Path | None = None

    def prepare(self, corpus: Corpus | None = None) -> None:
        audited = (
            [(corpus.root / one.folder).resolve() for one in corpus.files_by_program()] if corpus else []
        )
        for folder in filter(None, (self.reports, self.copies)):
            if any(map(folder.resolve().is_relative_to, audited)):
                raise UsageError(f"{folder} lies inside the code to be audited. Name a folder outside it.")
            folder.mkdir(parents=True, exist_ok=True)


def audit_corpus(
    corpus: Corpus,
    options: Mapping[str, Any],
    keeping: Keeping,
    on_progress: Listener | None = None,
    usage: list[Usage] | None = None,
    *,
    restart: bool = False,
) -> Testimony:
    """`options` are keywords of `probata.audit`. What each audit asks of a model is added to `usage`."""
    alerts: list[Alert] = []
    unfinished: list[Unfinished] = []
    with tempfile.TemporaryDirectory() as scratch:
        settings = chosen_settings(options)
        if corpus.advisories and Choices(options).settings.osv is None:
            options = {**options, "osv": corpus.advisories}
        workspace = Path(tempfile.mkdtemp(prefix="run-", dir=keeping.copies or scratch))
        for program, files in corpus.files_by_program().items():
            copy_files(corpus.root, files, workspace)
            audit = partial(_audit, workspace / program.folder, program, options, on_progress)
            try:
                if corpus.is_resumable:
                    content = corpus.digest_of(files)
                    report = remembered(program.folder, content, options, audit, restart=restart)
                else:
                    report = audit()
            except UsageError as error:
                raise UsageError(f"{corpus.root / program.folder}: {error}") from error
            except Exception as error:
                # One crash must not cost the other cases their figures. It is counted and shown.
                unfinished.append(Unfinished(program.folder, f"{type(error).__name__}: {error}"))
                continue
            proved = _proved_again(report, workspace / program.folder, options)
            alerts += (_alert(program, one, proved) for one in (*report.findings, *report.refuted))
            unfinished += _gaps(program, report)
            if usage is not None:
                usage += report.usage
            if keeping.reports:
                save_report(report, keeping.reports, corpus.name if program.folder == "." else program.folder)
    return Testimony(
        tool=this_build(),
        settings=settings,
        stages=tuple(Stage),
        alerts=tuple(alerts),
        unfinished=tuple(unfinished),
    )


def _audit(
    copy: Path, program: Program, options: Mapping[str, Any], listener: Listener | None
) -> Report[str]:
    _mark_as_repository(copy)
    if program.library and options.get("library") is None:
        options = {**options, "library": True}
    return probata.audit(copy, on_progress=listener, **options)


def _mark_as_repository(folder: Path) -> None:
    """An audit looks for settings and context up to a repository's root, and no further."""
    (folder / ".git").mkdir(exist_ok=True)
    (folder / ".git" / "HEAD").write_text("ref: refs/heads/main\n")


def chosen_settings(options: Mapping[str, Any]) -> tuple[str, ...]:
    """What flags and variables changed."""
    settings = Choices(options).settings
    return tuple(
        f"{field.name.replace('_', '-')} = {json.dumps(value)}"
        for field in fields(settings)
        if field.name not in _NO_PART_OF_A_RESULT
        and (
            (value := getattr(settings, field.name)) != getattr(Settings(), field.name)
            or options.get(field.name) is False
        )
    )


def _proved_again(report: Report[str], copy: Path, options: Mapping[str, Any]) -> set[str]:
    """The fingerprints of the findings whose proofs hold when the scoreboard runs them itself."""
    claimed = {
        one.fingerprint: found for one in report.findings if one.proof and (found := one.proof.experiment)
    }
    proofs = replayed(list(claimed.values()), copy, Choices(options).settings) if claimed else []
    return {name for name, proof in zip(claimed, proofs, strict=True) if proof.outcome is Outcome.PROVED}


def _alert(program: Program, finding: Finding[str], proved_again: set[str]) -> Alert:
    refuted = finding.status is Status.REFUTED
    proved = finding.fingerprint in proved_again
    return Alert(
        Place(normalised(f"{program.folder}/{finding.path}"), finding.line, finding.end_line),
        finding.rule,
        (finding.cwe,),
        reached=Stage.FOUND if refuted else Stage.PROVED if proved else Stage.SURVIVED,
        refutation=finding.refutation.reason if refuted else "",
        advisory=finding.category is Category.GUARDRAIL,
        is_low=not refuted and finding.severity not in (Severity.HIGH, Severity.MEDIUM),
    )


def _gaps(program: Program, report: Report[str]) -> Iterator[Unfinished]:
    for skip in report.skipped:
        if skip.leaves_audit_unfinished:
            yield Unfinished(normalised(f"{program.folder}/{skip.path}"), skip.reason)


def save_report(report: Report[str], folder: Path, name: str) -> None:
    file = folder / f"{name}.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(render_json(report).encode())
