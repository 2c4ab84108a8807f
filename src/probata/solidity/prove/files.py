"""Puts each of a target's Solidity files on trial, and names those that could not be built."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from msgspec import Struct

from probata.core.claims import Claim
from probata.core.deadline import Deadline
from probata.core.errors import UnparsableError
from probata.core.events import Listener, Progress, Stage
from probata.core.messages import say
from probata.core.processes import cores
from probata.core.proof import Outcome, Proof
from probata.core.report import Skip, SkipKind
from probata.core.settings import Settings
from probata.core.target import Target
from probata.solidity.compiling import compile_unit
from probata.solidity.layout import Project, Unit, is_solidity, is_test
from probata.solidity.prove.forge import Forge
from probata.solidity.prove.judge import Bench, not_run
from probata.solidity.prove.prover import NO_DOOR, Trial, try_file
from probata.solidity.slither import leads_in
from probata.solidity.toolchain import ToolError

_LATE = say("the time limit passed during the proofs")


class Session(Struct):
    proofs: list[Proof]
    """One for each claim."""
    discoveries: list[tuple[Claim, Proof]] = []
    skipped: list[Skip] = []
    searched: int = 0


def try_target(
    target: Target, claims: Sequence[Claim], settings: Settings, deadline: Deadline, listen: Listener
) -> Session:
    project = Project(Path(os.fsdecode(target.root or b".")), target.documents)
    session, units = Session([NO_DOOR] * len(claims)), _units(project, target, claims)
    if not units:
        return session
    try:
        forge = Forge(deadline, cache=settings.cache)
    except ToolError as error:
        failed = [Proof(Outcome.INCONCLUSIVE, not_run(error.message))] * len(claims)
        return Session(failed, skipped=[Skip(target.base, error.message, SkipKind.CRASHED)])

    def one(unit: Unit) -> tuple[Trial, list[Skip]]:
        try:
            return _try_unit(unit, forge, claims, target.asks_for(unit.path), settings.cache, deadline)
        except Exception as error:  # One file's crash must not lose the others' proofs.
            reason = say("the check for contracts failed with {error}", error=type(error).__name__)
            return Trial(), [Skip(unit.path, reason, SkipKind.CRASHED)]

    listen(Progress(Stage.PROVE, 0, len(units)))
    with ThreadPoolExecutor(settings.jobs or cores()) as pool:
        try:
            for done, (trial, skips) in enumerate(pool.map(one, units), 1):
                for at, proof in trial.proofs.items():
                    session.proofs[at] = min(
                        proof, session.proofs[at], key=lambda one: list(Outcome).index(one.outcome)
                    )
                session.discoveries += (
                    found for found in trial.discoveries if found[0].path in target.documents
                )
                session.skipped += skips
                session.searched += trial.searched
                listen(Progress(Stage.PROVE, done, len(units)))
        finally:
            pool.shutdown(cancel_futures=True)
    return session


def _units(project: Project, target: Target, claims: Sequence[Claim]) -> list[Unit]:
    """Those that were asked for, and those through which a claim on a base or a library may be reached."""
    claimed, units = {claim.path for claim in claims}, []
    for path in filter(is_solidity, target.documents):
        if is_test(path) or (project.package_of(path) and path not in claimed):
            continue
        try:
            unit = project.unit(path)
        except UnparsableError:
            continue
        file = unit.files[path]
        is_deployable = file.error_line or any(contract.kind == "contract" for contract in file.contracts)
        if is_deployable and (target.asks_for(path) or claimed & unit.files.keys()):
            units.append(unit)
    return units


def _try_unit(
    unit: Unit, forge: Forge, claims: Sequence[Claim], is_asked: bool, cache: bool, deadline: Deadline
) -> tuple[Trial, list[Skip]]:
    own = [at for at, claim in enumerate(claims) if claim.path in unit.files]
    skips, leads = [], []
    if deadline.has_passed():
        return Trial(dict.fromkeys(own, Proof(Outcome.INCONCLUSIVE, not_run(_LATE)))), []
    try:
        build = compile_unit(unit, cache=cache)
        try:
            leads = leads_in(unit, build, cache=cache) if is_asked else []
        except ToolError as error:
            skips.append(Skip(unit.path, error.message, SkipKind.CRASHED))
        trial = try_file(Bench(unit, build, forge), [claims[at] for at in own], leads, explores=is_asked)
    except ToolError as error:
        failed = Trial(dict.fromkeys(own, Proof(Outcome.INCONCLUSIVE, not_run(error.message))))
        return failed, [*skips, Skip(unit.path, error.message, SkipKind.CRASHED)]
    trial.proofs = {own[at]: proof for at, proof in trial.proofs.items()}
    return trial, [*skips, *(Skip(unit.path, why, SkipKind.UNSEEN) for why in trial.unstaged)]
