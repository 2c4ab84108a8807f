"""The Python API."""

import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from probata.catalog import load_catalog
from probata.core import limits
from probata.core.deadline import Deadline
from probata.core.errors import UsageError
from probata.core.events import Listener
from probata.core.messages import say
from probata.core.proof import Proof
from probata.core.report import Coverage, Report, Verdict
from probata.core.secrets import redact
from probata.core.settings import NEEDING_A_MODEL, FailOn, Settings
from probata.core.target import Comparison, Target
from probata.languages import SUFFIXES
from probata.pipeline.reviewing import reviewing
from probata.pipeline.scans import scan
from probata.pipeline.stages import lost
from probata.targets import Choices, open_target
from probata.targets.attachments import attachment_names, baseline_names, read_attachment, rule_file_names
from probata.translation import worded
from probata.triage.identity import Identity

if TYPE_CHECKING:
    from probata.pipeline.profiling import Profile
    from probata.pipeline.routes import RouteTable

StrPath = str | os.PathLike[str]


def audit(
    target: StrPath | Sequence[StrPath] = ".",
    *,
    fail_on: FailOn | None = None,
    only: Sequence[str] = (),
    skip: Sequence[str] = (),
    exclude: Sequence[str] = (),
    disable: Sequence[str] = (),
    library: bool | None = None,
    untrusted: bool | None = None,
    baseline: StrPath | None = None,
    rules: Sequence[StrPath] = (),
    osv: StrPath | None = None,
    prove: bool | None = None,
    python: StrPath | None = None,
    proof_setup: StrPath | None = None,
    cache: bool | None = None,
    jobs: int | None = None,
    timeout: float | None = None,
    model: str | None = None,
    base_url: str | None = None,
    max_cost: float | None = None,
    api_key: str | None = None,
    lang: str | None = None,
    on_progress: Listener | None = None,
    **others: object,
) -> Report[str]:
    """Audits folders or files. The options are those of `probata scan`.

    One that is left out is taken from its `PROBATA_*` variable, then from the target's settings.
    `api_key` is for the provider of `model`, in place of its variable. `lang` is the language that it writes.
    Raises `UsageError` for a missing path or a wrong setting.
    """
    options = {"fail_on": fail_on, "only": only, "skip": skip, "exclude": exclude, "disable": disable}
    modes = {"library": library, "untrusted": untrusted, "jobs": jobs, "timeout": timeout}
    files = {"baseline": baseline, "rules": rules, "osv": osv, "python": python, "proof_setup": proof_setup}
    review = {"model": model, "base_url": base_url, "max_cost": max_cost, "lang": lang}
    chosen = options | modes | files | review | others | {"prove": prove, "cache": cache}
    return worded(survey(target, chosen, on_progress, api_key=api_key)[0])


def scanned(
    target: StrPath | Sequence[StrPath] = ".",
    *,
    api_key: str | None = None,
    on_progress: Listener | None = None,
    **options: object,
) -> Report:
    """`audit`, with its messages not yet put into any language. Not public."""
    return survey(target, options, on_progress, api_key=api_key)[0]


def survey(
    target: StrPath | Sequence[StrPath],
    options: Mapping[str, object],
    on_progress: Listener | None,
    *,
    with_baselines: bool = True,
    api_key: str | None = None,
) -> tuple[Report, list[Identity]]:
    """`audit`, with what a baseline needs too. Not public."""
    named = [target] if isinstance(target, str | os.PathLike) else target
    choices = _choices(options)
    deadline = Deadline(choices.settings.timeout)
    files = open_target([Path(path) for path in named or ["."]], choices, SUFFIXES)
    names = attachment_names(choices.settings) if with_baselines else rule_file_names(choices.settings)
    settings, baselines = _attached(choices.settings, {name: read_attachment(name) for name in names})
    listen = on_progress or _ignore
    with reviewing(settings, deadline, listen, api_key) as review:
        report, identities = scan(files, settings, baselines, deadline, listen, review)
    return _with_settings(report, choices), identities


def profiled(targets: Sequence[StrPath], **options: object) -> "Profile":
    """What `probata debug profile` prints. Not public."""
    from probata.pipeline.profiling import profile_of

    files, settings = _opened(targets, _choices(options))
    return profile_of(files, settings, Deadline(settings.timeout))


def route_table(targets: Sequence[StrPath], on_progress: Listener | None, **options: object) -> "RouteTable":
    """What `probata routes` prints. Not public."""
    from probata.pipeline.routes import routes_of

    choices = _choices(options)
    deadline = Deadline(choices.settings.timeout)
    files, settings = _opened(targets, choices)
    return routes_of(files, settings, deadline, on_progress or _ignore)


def _opened(targets: Sequence[StrPath], choices: Choices) -> tuple[Target, Settings]:
    """With the user's own rules in the settings."""
    files = open_target([Path(path) for path in targets or ["."]], choices, SUFFIXES)
    names = rule_file_names(choices.settings)
    settings, _ = _attached(choices.settings, {name: read_attachment(name) for name in names})
    return files, settings


def audit_change(
    revisions: str | None = None,
    *,
    repository: StrPath = ".",
    staged: bool = False,
    patch: str | bytes | None = None,
    api_key: str | None = None,
    on_progress: Listener | None = None,
    **options: object,
) -> Report[str]:
    """Audits a change, as `probata diff` does: `BASE..HEAD`, `BASE`, the working tree, or a patch's text.

    The other options are those of `audit`. Raises `UsageError` for an unknown ref or a damaged patch.
    Any other failure gives a report that is not complete, and blocks.
    """
    change = compared(
        revisions,
        repository=repository,
        staged=staged,
        patch=patch,
        api_key=api_key,
        on_progress=on_progress,
        **options,
    )
    return worded(change)


def compared(
    revisions: str | None = None,
    *,
    repository: StrPath = ".",
    staged: bool = False,
    patch: str | bytes | None = None,
    api_key: str | None = None,
    on_progress: Listener | None = None,
    **options: object,
) -> Report:
    """`audit_change`, with its messages not yet put into any language. Not public."""
    from probata.pipeline.diffs import diff
    from probata.targets.changes import read_change
    from probata.targets.repository import Repository

    if patch is not None and (revisions is not None or staged):
        raise UsageError("--patch is a change in itself. Drop it, or the range and --staged.")
    choices = _choices(options)
    deadline = Deadline(choices.settings.timeout or _diff_seconds(choices.settings))
    if patch is not None and choices.settings.prove:
        raise UsageError(say("A bare patch cannot be run. Drop --prove, or give a commit range."))
    try:
        with tempfile.TemporaryDirectory(prefix="probata-") as scratch:
            if patch is None:
                found = Repository(Path(repository), deadline)
                comparison = read_change(
                    found, revisions, choices, SUFFIXES, staged=staged, scratch=Path(scratch)
                )
            else:
                comparison = _from_patch(patch, choices.settings)
            settings, baselines = _attached(choices.settings, comparison.attachments)
            listen = on_progress or _ignore
            with reviewing(settings, deadline, listen, api_key, comparison) as review:
                report = diff(comparison, settings, baselines, deadline, listen, review)
    except UsageError:
        raise
    except Exception as error:  # A gate fails closed, and in the format that its caller reads.
        report = Report(
            verdict=Verdict.BLOCK, complete=False, skipped=(lost(".", error),), coverage=Coverage()
        )
    return _with_settings(report, choices)


def replay(
    experiment: object,
    folder: StrPath = ".",
    *,
    python: StrPath | None = None,
    proof_setup: StrPath | None = None,
) -> Proof[str]:
    """Runs a proof's experiment, or a saved test's, on a clean copy of the folder as it stands."""
    from probata.prove.replays import replayed
    from probata.prove.saved import as_experiment

    settings = _choices({"prove": True, "python": python, "proof_setup": proof_setup}).settings
    (proof,) = replayed([as_experiment(experiment, "The experiment")], Path(folder), settings)
    return Proof(proof.outcome, str(proof.reason), proof.input, proof.observed, proof.experiment)


def _diff_seconds(settings: Settings) -> float:
    if not settings.model:
        return limits.DIFF_SECONDS
    from probata.review.llm.limits import DIFF_SECONDS

    return DIFF_SECONDS


def _with_settings(report: Report, choices: Choices) -> Report:
    return replace(report, target_settings=tuple(map(redact, choices.listed)))


def _choices(options: Mapping[str, object]) -> Choices:
    """Finds out now, and not after a long audit, that proofs cannot be run."""
    choices = Choices(options)
    for name in () if choices.settings.model else NEEDING_A_MODEL:
        if options.get(name):
            raise UsageError(f"--{name.replace('_', '-')} needs a model. Add --model PROVIDER:ID.")
    if choices.settings.prove:
        from probata.prove.replays import check_means

        check_means(choices.settings)
    return choices


def _from_patch(patch: str | bytes, settings: Settings) -> Comparison:
    from probata.targets.patches import read_patch

    data = patch.encode(errors="surrogateescape") if isinstance(patch, str) else patch
    comparison = read_patch(data, settings, SUFFIXES)
    # There is no base to read a baseline or rules from, so a file that the patch changes does not count.
    changed = {os.path.basename(path) for path in comparison.change.paths}
    names = (name for name in attachment_names(settings) if os.path.basename(name) not in changed)
    return replace(comparison, attachments={name: read_attachment(name) for name in names})


def _attached(settings: Settings, texts: Mapping[str, str]) -> tuple[Settings, dict[str, str]]:
    """The settings with the user's own rules read in and checked, and the text of each baseline."""
    from probata.triage.decisions import read_decisions

    extensions = tuple((name, texts[name]) for name in rule_file_names(settings) if name in texts)
    known = load_catalog(extensions).rules
    for rule in (rule for own in (settings, *settings.folders.values()) for rule in own.disable):
        if rule not in known and not _is_a_policy(rule):
            raise UsageError(
                say("there is no rule {rule} to disable; `probata rules` lists them", rule=repr(rule))
            )
    for rule in (rule for own in (settings, *settings.folders.values()) for rule in own.severity):
        if rule not in known and not _is_a_policy(rule):
            raise UsageError(
                say("there is no rule {rule} to give a severity; `probata rules` lists them", rule=repr(rule))
            )
    decisions = texts.get(settings.triage or "", "")
    read_decisions(decisions, settings.triage or "")  # A mistake is told before the audit, and not after.
    baselines = {name: texts[name] for name in baseline_names(settings) if name in texts}
    return replace(settings, extensions=extensions, decisions=decisions), baselines


def _is_a_policy(rule: str) -> bool:
    from probata.review.finder.policy_search import policy_rules

    return rule in load_catalog((policy_rules(),)).rules


def _ignore(event: object) -> None:
    pass
