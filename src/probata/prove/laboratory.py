"""Runs experiments on one copy of a target, each series in a sandbox of its own."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from itertools import islice

from msgspec.structs import replace

from probata.core import ir, limits
from probata.core.deadline import Deadline
from probata.core.messages import Message, say, sentences
from probata.core.proof import Experiment, Outcome, Proof
from probata.core.sandbox import WORK
from probata.core.secrets.masking import has_marker, redact, without_random
from probata.languages.worker import lower_file
from probata.prove.attempts import attempt_for
from probata.prove.judges import JUDGES, evidence
from probata.prove.markers import MARKER, ORDINARY
from probata.prove.plans import Plan, experiments, values_read
from probata.prove.runtimes import runtime_for
from probata.prove.session import Endpoint, InconclusiveError, Opening, Run, Session, session_in
from probata.prove.workspace import SOURCE, Workspace
from probata.targets.decoding import decode

_APPLICATION = re.compile(r"\b(Flask|FastAPI|Starlette|express)\(")
_DJANGO_SETTINGS = re.compile(r"^ROOT_URLCONF\b", re.MULTILINE)
_GUARDS_EVERYTHING = re.compile(r"\.(before_request|add_middleware|middleware)\b")
_NEEDS_A_SERVICE = re.compile(r"Operational|Connect|Database|ServerSelection|ECONNREFUSED|Programming")
_BROKEN = re.compile(r"(NameError|SyntaxError|ImportError|SystemExit|MemoryError|ReferenceError)\b")
_OBSERVED_CHARACTERS = 300
_NO_WAY_IN = Proof(Outcome.INCONCLUSIVE, say("No route or exported function was found that leads to it."))
_NOT_REACHED = Proof(Outcome.INCONCLUSIVE, say("The entry point was not reached."))
_HIDDEN = say("The proof needs a value that was redacted, and its file no longer has it. Run --prove again.")


class _NoWayInError(InconclusiveError):
    def __init__(self) -> None:
        super().__init__(_NO_WAY_IN.reason)


class Runner:
    def __init__(self, workspace: Workspace, python: str | None, deadline: Deadline) -> None:
        self._workspace, self._python, self._deadline = workspace, python, deadline

    def search(self, plan: Plan) -> Proof:
        """Tries inputs until one shows the flaw at the finding's own sink."""
        claim, entry = plan.claim, plan.entry
        lines = {"sink": (claim.path, claim.line, claim.end_line), "entry_line": entry.line}
        failures = []
        try:
            with self._session(plan.module.language, plan.module.path, entry.name, lines) as opened:
                session, opening = opened
                for experiment in islice(experiments(plan, opening.routes), limits.PROOF_TRIES):
                    proof = _tried(session, experiment, opening.routes, is_replay=False)
                    if proof.outcome is Outcome.PROVED:
                        return proof
                    # No one of the inputs that failed is worth showing.
                    failures.append(replace(proof, input=None) if proof.input else proof)
        except _NoWayInError:
            return _NO_WAY_IN
        except InconclusiveError as error:
            return Proof(Outcome.INCONCLUSIVE, error.message)
        return most_telling(failures) if failures else _NO_WAY_IN

    def replay(self, experiment: Experiment) -> Proof:
        """Lines move when code is mended, so here the flaw counts wherever it shows."""
        try:
            facts = {"route": None if has_marker(experiment.route or "") else experiment.route}
            if not (self._workspace.source / experiment.path).is_file():
                raise InconclusiveError(
                    say("There is no `{path}`. Run it from the audited folder.", path=experiment.path)
                )
            experiment = replace(experiment, others=self._restored(experiment))
            with self._session(experiment.language, experiment.path, experiment.function, facts) as opened:
                session, opening = opened
                patterns = [route.pattern for route in opening.routes]
                if experiment.route and experiment.route not in patterns:
                    alike = [one for one in patterns if without_random(redact(one)) == experiment.route]
                    if len(set(alike)) != 1:
                        raise _NoWayInError
                    experiment = replace(experiment, route=alike[0])
                return _tried(session, experiment, opening.routes, is_replay=True)
        except InconclusiveError as error:
            return Proof(Outcome.INCONCLUSIVE, error.message)

    def _restored(self, experiment: Experiment) -> tuple[tuple[str, str], ...]:
        """A marker in place of a value would be turned away, and the flaw taken for mended."""
        hidden = {name for name, value in experiment.others if has_marker(value)}
        if not hidden:
            return experiment.others
        text = decode((self._workspace.source / experiment.path).read_bytes())
        module = lower_file(experiment.path, text or "")
        values = values_read(module, experiment.function) if isinstance(module, ir.Module) else {}
        if any(values.get(name, ORDINARY) == ORDINARY for name in hidden):
            raise InconclusiveError(_HIDDEN)
        return tuple((name, values[name] if name in hidden else value) for name, value in experiment.others)

    @contextmanager
    def _session(
        self, language: str, path: str, function: str, facts: Mapping[str, object]
    ) -> Iterator[tuple[Session, Opening]]:
        if (runtime := runtime_for(language, self._python)) is None:
            raise InconclusiveError(
                say("Proofs run only for Python, and for JavaScript where Node.js is installed.")
            )
        places = {"source": SOURCE, "work": WORK, "path": path, "function": function}
        words = {"marker": MARKER, "ordinary": ORDINARY}
        with session_in(self._workspace, runtime, self._deadline) as session:
            opening = session.open({**places, **words, **self._layout, **facts})
            if problem := _problem(opening.missing, opening.error, is_fatal=True):
                raise InconclusiveError(problem)
            if not (opening.routes or opening.is_callable):
                raise _NoWayInError
            yield session, opening

    @cached_property
    def _layout(self) -> dict[str, object]:
        """The files in which the harness may find the application."""
        names = self._workspace.files_named(".py", ".js", ".cjs", ".mjs")
        texts = {name: (self._workspace.source / name).read_text(errors="replace") for name in names}

        def having(pattern: re.Pattern[str]) -> list[str]:
            return [name for name, text in texts.items() if "test" not in name and pattern.search(text)][:20]

        return {
            "applications": having(_APPLICATION),
            "settings": having(_DJANGO_SETTINGS),
            "has_guards": bool(having(_GUARDS_EVERYTHING)),
        }


def most_telling(failures: Iterable[Proof]) -> Proof:
    """Most tries put the input in the wrong place, so one that met an obstacle has the most to tell."""
    return min(failures, key=lambda proof: (_is_vague(proof), proof.outcome is Outcome.NOT_SHOWN))


def _is_vague(proof: Proof) -> bool:
    return proof is _NO_WAY_IN or proof is _NOT_REACHED


def _tried(session: Session, experiment: Experiment, routes: Iterable[Endpoint], *, is_replay: bool) -> Proof:
    samples = next((route.samples for route in routes if route.pattern == experiment.route), {})
    attempt, then = attempt_for(experiment, samples), {"then": experiment.then}
    control = session.run(attempt_for(experiment, samples, is_control=True).message | then)
    run = session.run(attempt.message | then)
    if any(evidence(experiment.rule, control, control)):
        raise InconclusiveError(say("Ordinary input has the same effect, so the run shows nothing."))
    for sighting, shown in evidence(experiment.rule, run, control):
        # A check that only asks whether a path exists is no sign that the file would be opened.
        if not is_replay or sighting.operation != "stat" or experiment.operation == "stat":
            observed = without_random(redact(shown.replace(f"{WORK}/", "")))[:_OBSERVED_CHARACTERS]
            kept = replace(experiment, operation=sighting.operation)
            return Proof(Outcome.PROVED, JUDGES[experiment.rule].reason, attempt.shown, observed, kept)
    if obstacle := _obstacle(JUDGES[experiment.rule].kind, run, control):
        return obstacle
    reason = say("It ran, and none of the inputs that were tried showed the flaw.")
    return Proof(Outcome.NOT_SHOWN, reason, attempt.shown)


def _obstacle(kind: str, run: Run, control: Run) -> Proof | None:
    """Why the run says nothing, as opposed to the program's having refused the input or made it harmless."""
    if kind != "response" and any(sighting.kind == kind for sighting in run.sightings):
        return None
    if all(one.status in (401, 403) or "login" in one.location.lower() for one in (run, control)) and (
        not run.entered or run.status != 403
    ):
        return Proof(Outcome.INCONCLUSIVE, say("The route needs a login."))
    if problem := _problem(
        run.missing, run.error, is_fatal=not (run.entered or control.entered or run.status)
    ):
        return Proof(Outcome.INCONCLUSIVE, problem)
    return None if run.entered or control.entered or run.status in (400, 404, 422) else _NOT_REACHED


def _problem(missing: str, error: str, *, is_fatal: bool) -> Message | None:
    if missing:
        return sentences(
            say("The package `{name}` is missing.", name=missing),
            say("Install it, or name another interpreter with --python."),
        )
    if _NEEDS_A_SERVICE.search(error.partition(":")[0]):
        return say("The program needs a database or another service: `{error}`.", error=error)
    if error and (is_fatal or _BROKEN.match(error)):
        return say("The program failed: `{error}`.", error=error)
    return None
