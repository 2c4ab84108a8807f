"""Tries to prove each of a set of rulings."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from probata.checks.subject import Subject
from probata.core import limits
from probata.core.claims import Origin, Ruling
from probata.core.deadline import Deadline
from probata.core.events import Listener, Progress, Stage
from probata.core.ir import Module
from probata.core.messages import say
from probata.core.processes import cores
from probata.core.proof import Outcome, Proof
from probata.core.target import Target
from probata.prove.environments import means_for
from probata.prove.laboratory import Runner
from probata.prove.markers import PAYLOADS, WITHOUT_PAYLOADS
from probata.prove.plans import Plan, plan_for, plans_of_access
from probata.prove.progress import most_telling
from probata.prove.workspace import workspace_of

_NO_WAY_IN = Proof(
    Outcome.INCONCLUSIVE, say("Its input comes from neither a request nor a function's argument.")
)


def is_provable(ruling: Ruling) -> bool:
    breach = ruling.claim.breach
    return bool(breach.handlers) if breach else ruling.claim.rule in PAYLOADS and bool(ruling.traces)


@contextmanager
def runner_for(subject: Subject, deadline: Deadline) -> Iterator[Runner]:
    target = subject.target
    root, checkout = (Path(os.fsdecode(one or b"")) for one in (target.root, target.checkout or target.root))
    with workspace_of(root, checkout) as workspace:
        yield Runner(workspace, means_for(checkout, subject.settings), deadline)


def proofs_of(
    rulings: Sequence[Ruling], subject: Subject, deadline: Deadline, listen: Listener
) -> list[Proof]:
    modules, proofs = {module.path: module for module in subject.modules}, []
    listen(Progress(Stage.PROVE, 0, len(rulings)))
    with (
        runner_for(subject, deadline) as runner,
        ThreadPoolExecutor(subject.settings.jobs or cores()) as pool,
    ):
        try:
            for proof in pool.map(lambda one: _proof(_plans(one, modules, subject.target), runner), rulings):
                proofs.append(proof)
                listen(Progress(Stage.PROVE, len(proofs), len(rulings)))
        finally:
            pool.shutdown(cancel_futures=True)
    return proofs


def _plans(ruling: Ruling, modules: dict[str, Module], target: Target) -> list[Plan]:
    claim = ruling.claim
    if claim.breach:
        return list(plans_of_access(claim, claim.breach, modules))
    drivable = (
        one
        for one in ruling.traces
        if one.origin in (Origin.REMOTE, Origin.PARAMETER) or (one.store, claim.rule) == ("database", "xss")
    )
    plans = filter(None, (plan_for(claim, trace, modules, target) for trace in drivable))
    return list({(plan.module.path, plan.entry.name, plan.source): plan for plan in plans}.values())


def _proof(plans: list[Plan], runner: Runner) -> Proof:
    if plans and (plans[0].module.language, plans[0].claim.rule) in WITHOUT_PAYLOADS:
        return Proof(
            Outcome.INCONCLUSIVE, say("No harmless input is known that would show it in this language.")
        )
    trials = []
    for plan in plans[: limits.PROOF_FLOWS]:
        trials.append(runner.search(plan))
        if trials[-1].proof.outcome is Outcome.PROVED:
            break
    return most_telling(trials).proof if trials else _NO_WAY_IN
