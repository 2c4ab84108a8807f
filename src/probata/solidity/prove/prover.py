"""Tries the claims on one Solidity file, follows Slither's leads, and searches where neither points."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from probata.core.claims import Claim
from probata.core.messages import Message, say
from probata.core.proof import Outcome, Proof
from probata.core.report import Evidence
from probata.solidity.prove.guessing import gambles
from probata.solidity.prove.judge import Bench, not_run
from probata.solidity.prove.mishaps import slips, strandings
from probata.solidity.prove.moves import Door, Hunt
from probata.solidity.prove.search import Attack, StagingError, search
from probata.solidity.prove.signatures import forgeries, replays
from probata.solidity.prove.staging import Stage
from probata.solidity.prove.tactics import TACTICS, theft
from probata.solidity.prove.writing import as_test, summary_of
from probata.solidity.slither import Lead

_TACTICS = {
    **TACTICS,
    "signature-replay": replays,
    "zero-signer": forgeries,
    "weak-randomness": gambles,
    "missing-zero-check": slips,
    "fixed-gas-payout": strandings,
}
_LEADS = {
    "reentrancy-eth": "reentrancy",
    "reentrancy-no-eth": "reentrancy",
    "suicidal": "open-selfdestruct",
    "controlled-delegatecall": "unsafe-delegatecall",
    "tx-origin": "tx-origin",
    "unchecked-send": "unchecked-call",
    "unchecked-lowlevel": "unchecked-call",
    "unchecked-transfer": "unchecked-call",
}
"""Only those whose hunt has a control. A lucky bet or a faucet would bear out the others."""

_NOT_SHOWN = Proof(Outcome.NOT_SHOWN, say("It ran, and no sequence of calls that was tried did harm."))
_NO_TACTIC = Proof(Outcome.INCONCLUSIVE, say("The search has no way to try this rule."))
_MISHAPS = ("missing-zero-check", "fixed-gas-payout")
"""A proof of one explains no theft, so its doors are still searched for one."""
NO_DOOR = Proof(Outcome.INCONCLUSIVE, say("No function of a contract that can be deployed leads to it."))
_SEARCHED = say("A search found it, where the source showed no flaw.")
_NOISE = ("blockhash", "block.difficulty", "block.prevrandao", "block.coinbase")


class Trial(Struct):
    """What came of one file."""

    proofs: dict[int, Proof] = {}
    """By the claim's position."""
    discoveries: list[tuple[Claim, Proof]] = []
    searched: int = 0
    unstaged: list[Message] = []
    """Why each contract that could not be deployed was not."""


def try_file(bench: Bench, claims: Sequence[Claim], leads: Sequence[Lead], *, explores: bool) -> Trial:
    """`claims` may stand in any file of the unit. Raises `ToolError` if forge fails."""
    trial, file = Trial(), bench.unit.files[bench.unit.path]
    bases = {base for contract in file.contracts for base in contract.bases}
    for contract in (one for one in file.contracts if one.name not in bases):
        if contract.kind != "contract" or contract.name not in bench.artifacts:
            continue
        try:
            stage = Stage(bench, bench.artifacts[contract.name])
            _try_contract(stage, claims, leads, trial, explores)
            trial.searched += stage.was_searched
        except StagingError as error:
            trial.unstaged.append(
                say("`{name}` was not searched: {phrase}", name=contract.name, phrase=error.message)
            )
            for at, claim in enumerate(claims):
                if (claim.function or "").partition(".")[0] in (contract.name, *contract.bases):
                    trial.proofs.setdefault(at, Proof(Outcome.INCONCLUSIVE, not_run(error.message)))
    return trial


def _try_contract(
    stage: Stage, claims: Sequence[Claim], leads: Sequence[Lead], trial: Trial, explores: bool
) -> None:
    spent: list[Door] = []
    for at, claim in enumerate(claims):
        if not (doors := _doors(stage, claim)):
            continue
        if at not in trial.proofs or trial.proofs[at].outcome is not Outcome.PROVED:
            trial.proofs[at] = _prove(stage, claim, doors)
        if trial.proofs[at].outcome is Outcome.PROVED and claim.rule not in _MISHAPS:
            spent += doors
    if not explores:
        return
    tried = [(claim.rule, door) for claim in claims for door in _doors(stage, claim)]
    for claim in (
        _claim(_LEADS[one.check], one.path, one.line, one.function) for one in leads if one.check in _LEADS
    ):
        doors = [
            door for door in _doors(stage, claim) if door not in spent and (claim.rule, door) not in tried
        ]
        tried += [(claim.rule, door) for door in doors]
        if doors and (proof := _prove(stage, claim, doors)).outcome is Outcome.PROVED:
            trial.discoveries.append((claim, proof))
            spent += doors
    trial.discoveries += _explore(stage, [door for door in stage.doors if door not in spent])


def _doors(stage: Stage, claim: Claim) -> list[Door]:
    """Those through which an event at the claim's place comes about."""
    doors = [door for door in stage.doors if door.run and claim.function in door.run.reached]
    own = [door for door in doors if door.run and door.run.entry.title == claim.function]
    return own or doors


def _prove(stage: Stage, claim: Claim, doors: list[Door]) -> Proof:
    if claim.rule not in _TACTICS:
        return _NO_TACTIC
    if claim.precondition and claim.rule == "open-initializer":
        # The code behind a proxy, which no one thinks to initialise.
        stage = Stage(stage.bench, stage.artifact, initialised=False)
        doors = _doors(stage, claim)
    return next(
        (proof for _, proof in _proofs(stage, claim.rule, _TACTICS[claim.rule](stage, doors))), _NOT_SHOWN
    )


def _proofs(stage: Stage, rule: str, hunts: Iterable[Hunt]) -> Iterator[tuple[Attack, Proof]]:
    for attack in filter(None, (search(stage, hunt) for hunt in hunts)):
        rule = rule or (
            "reentrancy" if any(len(move.calls) > 1 for move in attack.moves) else "contract-access-control"
        )
        test = as_test(attack, stage.artifact.name, rule)
        proof = stage.bench.judge(test.text, stage.artifact.name, test.name).as_proof(
            rule, summary_of(attack)
        )
        if proof.outcome is Outcome.PROVED:
            yield attack, proof


def _explore(stage: Stage, doors: list[Door]) -> Iterator[tuple[Claim, Proof]]:
    terms = (term for run in stage.survey.runs for event in run.events for term in event.terms)
    if any(term.uses(*_NOISE) for term in terms) or not (hunt := theft(stage, doors)).exits:
        return
    for attack, proof in _proofs(stage, "", [hunt]):
        runs = [move.message.door.run for move in attack.moves if move.message and not move.message.value]
        if proof.experiment and (run := next(filter(None, runs), None)):
            place = next((one.site for one in run.of("write", "call")), None)
            line = place.line if place else run.entry.line
            yield _claim(proof.experiment.rule, run.entry.path, line, run.entry.title), proof


def _claim(rule: str, path: str, line: int, function: str) -> Claim:
    return Claim(
        rule=rule,
        evidence=Evidence.EXECUTED,
        path=path,
        line=line,
        end_line=line,
        function=function,
        tried=_SEARCHED,
    )
