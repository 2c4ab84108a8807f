"""Tries to prove each of a set of rulings."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from probata.core import limits
from probata.core.claims import Origin, Ruling
from probata.core.deadline import Deadline
from probata.core.events import Listener, Progress, Stage
from probata.core.ir import Module
from probata.core.messages import say
from probata.core.processes import cores
from probata.core.proof import Outcome, Proof
from probata.core.settings import Settings
from probata.prove.laboratory import Runner, most_telling
from probata.prove.markers import PAYLOADS
from probata.prove.plans import plan_for
from probata.prove.workspace import workspace_of

_NO_WAY_IN = Proof(
    Outcome.INCONCLUSIVE, say("Its input comes from neither a request nor a function's argument.")
)


def is_provable(ruling: Ruling) -> bool:
    return ruling.claim.rule in PAYLOADS and bool(ruling.traces)


def proofs_of(
    rulings: Sequence[Ruling],
    modules: Sequence[Module],
    root: Path,
    settings: Settings,
    deadline: Deadline,
    listen: Listener,
) -> list[Proof]:
    """`root` is the folder that the modules' paths start at."""
    by_path, proofs = {module.path: module for module in modules}, []
    listen(Progress(Stage.PROVE, 0, len(rulings)))
    with workspace_of(root) as workspace, ThreadPoolExecutor(settings.jobs or cores()) as pool:
        laboratory = Runner(workspace, settings.python, deadline)
        try:
            for proof in pool.map(lambda ruling: _proof(ruling, by_path, laboratory), rulings):
                proofs.append(proof)
                listen(Progress(Stage.PROVE, len(proofs), len(rulings)))
        finally:
            pool.shutdown(cancel_futures=True)
    return proofs


def _proof(ruling: Ruling, modules: dict[str, Module], laboratory: Runner) -> Proof:
    drivable = (trace for trace in ruling.traces if trace.origin in (Origin.REMOTE, Origin.PARAMETER))
    plans = filter(None, (plan_for(ruling.claim, trace, modules) for trace in drivable))
    failures = []
    for plan in list({(plan.module.path, plan.entry.name, plan.source): plan for plan in plans}.values())[
        : limits.PROOF_FLOWS
    ]:
        if (proof := laboratory.search(plan)).outcome is Outcome.PROVED:
            return proof
        failures.append(proof)
    return most_telling(failures) if failures else _NO_WAY_IN
