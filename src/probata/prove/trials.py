"""Makes an experiment's requests, with its controls, and tells what they show."""

from msgspec.structs import replace

from probata.core.messages import say
from probata.core.proof import Actor, Experiment, Outcome, Proof, Reading
from probata.core.protection import Strength
from probata.core.sandbox import WORK
from probata.core.secrets.masking import redact, without_random
from probata.prove.attempts import Attempt, attempt_for, reading_of
from probata.prove.judges import JUDGES, evidence
from probata.prove.markers import ABSENT, ORDINARY
from probata.prove.progress import Progress, Trial, as_whom, is_turned_away, lack_in, stopped
from probata.prove.session import Effect, InconclusiveError, Opening, Run, Session

_OBSERVED_CHARACTERS = 300
_HARMLESS = say("It ran, and none of the inputs that were tried showed the flaw.")
_RIGHTFUL = {
    Strength.LOGIN: (Actor.USER, Actor.ADMINISTRATOR),
    Strength.OWNER: (Actor.USER,),
    Strength.ROLE: (Actor.ADMINISTRATOR,),
    Strength.ADMINISTRATOR: (Actor.ADMINISTRATOR,),
}
_TRESPASSED = {
    Strength.LOGIN: say("A stranger did what a user who is signed in does."),
    Strength.OWNER: say("One user reached another's record, as its owner does."),
    Strength.ROLE: say("A user with no role did what an administrator does."),
    Strength.ADMINISTRATOR: say("A user with no role did what an administrator does."),
}
_GRAVEST_FIRST = ("deletes", "writes", "reads")


class Trials:
    """Of one open program. In a replay the sink's line is not known, and a fix may have removed it."""

    def __init__(self, session: Session, opening: Opening, *, is_replay: bool = False) -> None:
        self.opening, self._session, self._is_replay = opening, session, is_replay

    def of(self, experiment: Experiment) -> Trial:
        if experiment.lacks:
            return self._trespass(experiment, experiment.lacks)
        if experiment.reading:
            return self._written_and_read(experiment, experiment.reading)
        attempt, control = (attempt_for(experiment, self.opening, is_control=one) for one in (False, True))
        return self._judged(experiment, attempt.shown, self._run(control), self._run(attempt))

    def _run(self, attempt: Attempt, **changes: object) -> Run:
        return self._session.run(attempt.message | changes)

    def _judged(self, experiment: Experiment, sent: str, control: Run, run: Run) -> Trial:
        judge, actor = JUDGES[experiment.rule], experiment.actor
        if any(evidence(experiment.rule, control, control)):
            raise InconclusiveError(say("Ordinary input has the same effect, so the run shows nothing."))
        for sighting, shown in evidence(experiment.rule, run, control):
            # A check that only asks whether a path exists is no sign that the file would be opened.
            if not self._is_replay or sighting.operation != "stat" or experiment.operation == "stat":
                observed = without_random(redact(shown.replace(f"{WORK}/", "")))[:_OBSERVED_CHARACTERS]
                kept = replace(experiment, operation=sighting.operation)
                proof = Proof(Outcome.PROVED, as_whom(judge.reason, actor), sent, observed, kept)
                return Trial(Progress.PROVED, proof)
        is_seen = judge.kind != "response" and any(
            one.kind == judge.kind and one.at_sink for one in run.sightings
        )
        if is_seen or (not lack_in(run) and self._has_arrived(control, run)):
            return Trial(Progress.REACHED, Proof(Outcome.NOT_SHOWN, as_whom(_HARMLESS, actor), sent))
        return stopped(run if run.entered or not control.entered else control, actor)

    def _has_arrived(self, control: Run, run: Run) -> bool:
        if not self._is_replay:
            # A sink that fails even on ordinary input, before it has done anything, has not been tried.
            return (control.reached or run.reached) and not (control.error and run.error == control.error)
        is_shut_out = is_turned_away(control) and not (run.entered and run.status == 403)
        return not is_shut_out and (run.entered or control.entered or run.status in (400, 404, 422))

    def _written_and_read(self, experiment: Experiment, reading: Reading) -> Trial:
        """The reader is whoever wrote it, who is the likeliest to be shown it."""
        runs, sent = [], ""
        for is_control in (True, False):
            write = attempt_for(experiment, self.opening, is_control=is_control)
            written = self._run(write, wants_effects=True)
            keys = [one.key for one in written.effects if one.holds_the_marker]
            if not (is_control or keys or self._is_replay):
                reason = say("No route was found that stores the input where it is read.")
                return Trial(Progress.ENTERED, Proof(Outcome.INCONCLUSIVE, reason))
            reading = replace(reading, key=next(iter(keys), reading.key))
            read = reading_of(experiment, reading)
            runs.append(self._run(read, keeps_records=True))
            sent = f"{write.shown}, then {read.shown}"
        return self._judged(replace(experiment, reading=reading), sent, *runs)

    def _trespass(self, experiment: Experiment, lacks: Strength) -> Trial:
        actor, attempt = experiment.actor, attempt_for(experiment, self.opening, is_control=True)
        rightful = [one for one in _RIGHTFUL[lacks] if one in self.opening.actors] or [Actor.STRANGER]
        if actor not in self.opening.actors:
            return stopped(Run(status=401), Actor.STRANGER)
        run = self._run(attempt, wants_effects=True)
        for one in rightful:
            control = self._run(attempt, actor=one, wants_effects=True)
            if meant := self._effects(control, experiment):
                break
        else:
            is_mended = self._is_replay and lacks is Strength.LOGIN and is_turned_away(run)
            return _refused(run, attempt, actor) if is_mended else stopped(control, rightful[-1])
        shared = [one for one in meant if one in self._effects(run, experiment)]
        if shared and lacks is Strength.OWNER:  # What comes with any key is no part of this flaw.
            anyway = self._run(attempt.with_key(ABSENT), wants_effects=True).effects
            shared = [one for one in shared if one not in anyway]
        if not shared:
            return _refused(run, attempt, actor)
        effect = min(shared, key=lambda one: _GRAVEST_FIRST.index(one.does))
        observed = f"{run.status}, and it {effect.does} the record {ORDINARY} of {effect.table}"
        kept = replace(experiment, operation=_named(effect))
        proof = Proof(Outcome.PROVED, as_whom(_TRESPASSED[lacks], actor), attempt.shown, observed, kept)
        return Trial(Progress.PROVED, proof)

    def _effects(self, run: Run, experiment: Experiment) -> list[Effect]:
        """On the records that were made. A replay looks for the one that was proved."""
        return [
            one
            for one in run.effects
            if one.does in _GRAVEST_FIRST
            and (one.is_owned or experiment.lacks is not Strength.OWNER)
            and experiment.operation in ("", _named(one))
        ]


def _named(effect: Effect) -> str:
    return f"{effect.does} {effect.table}"


def _refused(run: Run, attempt: Attempt, actor: Actor) -> Trial:
    reason = say(
        "The same request was answered with {status}, and did not reach the record.", status=run.status
    )
    return Trial(Progress.REACHED, Proof(Outcome.NOT_SHOWN, as_whom(reason, actor), attempt.shown))
