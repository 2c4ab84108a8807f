"""Runs experiments on one copy of a target, each series in a sandbox of its own."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from itertools import islice

from msgspec.structs import replace

from probata.core import ir, limits
from probata.core.deadline import Deadline
from probata.core.messages import say, sentences
from probata.core.proof import Actor, Experiment, Outcome, Proof
from probata.core.secrets.masking import has_marker, redact, without_random
from probata.languages.worker import lower_file
from probata.prove.briefs import brief_for
from probata.prove.markers import ORDINARY
from probata.prove.plans import Plan, experiments, values_read
from probata.prove.progress import NO_WAY_IN, SET_UP, Progress, Trial, failure_of, lack_in, most_telling
from probata.prove.runtimes import Means, runtime_for
from probata.prove.session import InconclusiveError, session_in
from probata.prove.trials import Trials
from probata.prove.workspace import Workspace
from probata.targets.decoding import decode

_HIDDEN = say("The proof needs a value that was redacted, and its file no longer has it. Run --prove again.")


class _NoWayInError(InconclusiveError):
    def __init__(self) -> None:
        super().__init__(NO_WAY_IN.proof.reason)


class Runner:
    def __init__(self, workspace: Workspace, means: Means, deadline: Deadline) -> None:
        self._workspace, self._means, self._deadline = workspace, means, deadline
        self._wanted: set[str] = set()
        """The variables and the folders that the program has been found to need."""

    def search(self, plan: Plan) -> Trial:
        """Tries inputs until one shows the flaw at the finding's own sink."""
        claim, entry = plan.claim, plan.entry
        facts = {"entry_line": entry.line, "way": plan.way, "wants_writers": plan.is_stored}
        sink = {} if claim.breach else {"sink": (claim.path, claim.line, claim.end_line)}
        try:
            with self.opened(plan.module.language, plan.module.path, entry.name, facts | sink) as trials:
                tries = islice(experiments(plan, trials.opening), limits.PROOF_TRIES)
                return best_of(trials, tries, plan.actors)
        except _NoWayInError:
            return NO_WAY_IN
        except InconclusiveError as error:
            return Trial(Progress.BROKEN, Proof(Outcome.INCONCLUSIVE, error.message))

    def replay(self, experiment: Experiment) -> Proof:
        """Lines move when code is mended, so here the flaw counts wherever it shows."""
        own = experiment.reading.route if experiment.reading else experiment.route
        facts = {"route": None if has_marker(own or "") else own, "wants_writers": bool(experiment.reading)}
        try:
            if not (self._workspace.source / experiment.path).is_file():
                raise InconclusiveError(
                    say("There is no `{path}`. Run it from the audited folder.", path=experiment.path)
                )
            experiment = replace(experiment, others=self._restored(experiment))
            entry = (experiment.language, experiment.path, experiment.function)
            with self.opened(*entry, facts, is_replay=True) as trials:
                patterns = [one.pattern for one in (*trials.opening.routes, *trials.opening.writers)]
                if experiment.route and experiment.route not in patterns:
                    alike = [one for one in patterns if without_random(redact(one)) == experiment.route]
                    if len(set(alike)) != 1:
                        raise _NoWayInError
                    experiment = replace(experiment, route=alike[0])
                return trials.of(experiment).proof
        except InconclusiveError as error:
            return Proof(Outcome.INCONCLUSIVE, error.message)

    @contextmanager
    def opened(
        self, language: str, path: str, function: str, facts: Mapping[str, object], *, is_replay: bool = False
    ) -> Iterator[Trials]:
        """Starts the program again for as long as it names more that it needs."""
        if (runtime := runtime_for(language, self._means.python)) is None:
            raise InconclusiveError(
                say("Proofs run only for Python, and for JavaScript where Node.js is installed.")
            )
        for _ in range(limits.PROOF_STARTS):
            wanted = sorted(self._wanted)
            with session_in(self._workspace, runtime, self._deadline) as session:
                opening = session.open(
                    {**self._brief, "path": path, "function": function, "wanted": wanted, **facts}
                )
                if not opening.error:
                    if not (opening.routes or opening.is_callable):
                        raise _NoWayInError
                    yield Trials(session, opening, is_replay=is_replay)
                    return
            self._wanted.update(opening.wants)
            if set(wanted).issuperset(opening.wants):
                break
        raise InconclusiveError(lack_in(opening) or sentences(failure_of(opening), SET_UP))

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

    @cached_property
    def _brief(self) -> dict[str, object]:
        return brief_for(self._workspace, self._means.setup)


def best_of(trials: Trials, experiments: Iterable[Experiment], actors: Iterable[Actor]) -> Trial:
    """`actors` has the weakest first. A stronger one tries only what the weaker could not reach."""
    known = [one for one in actors if one in trials.opening.actors] or [*actors][:1]
    failures = []
    for experiment in experiments:
        for actor in known:
            trial = trials.of(replace(experiment, actor=actor))
            if trial.progress is Progress.PROVED:
                return trial
            if trial.progress is Progress.TURNED_AWAY and actor is not known[-1]:
                continue
            # No one of the inputs that failed is worth showing.
            failures.append(trial._replace(proof=replace(trial.proof, input=None)))
            if trial.progress is Progress.REACHED:
                break
    return most_telling(failures)
