"""Holds the harm that a test asserts against its trace and the source, and says what was seen."""

from collections.abc import Callable
from decimal import Decimal

from probata.core.messages import say
from probata.solidity.compiling import Artifact
from probata.solidity.prove import abi
from probata.solidity.prove.cast import ACCOMPLICE, ATTACKER, ECRECOVER, ETHER, HONEST, OUTSIDER, TOKEN, Harm
from probata.solidity.prove.moves import doors_of
from probata.solidity.prove.scene import FalseProofError, Scene
from probata.solidity.prove.traces import Call
from probata.solidity.source.events import Run
from probata.solidity.source.survey import Survey
from probata.solidity.source.terms import CALLER

SENTENCES = {
    Harm.ETHER_GAIN: say("An outsider took ether that others had put in."),
    Harm.CREDIT_GAIN: say("An outsider gained tokens or credit, and paid nothing."),
    Harm.ROLE_TAKEN: say("An outsider took a privileged role."),
    Harm.PLACE_TAKEN: say("An outsider took a privileged role."),
    Harm.DESTRUCTION: say("An outsider made the contract destroy itself."),
    Harm.BLOCKING: say("An outsider who refuses ether blocked an honest account's call."),
    Harm.REPLAY: say("One signature took effect twice."),
    Harm.LOST_PAYOUT: say("A payment failed, and the contract went on as if it had been made."),
    Harm.STRANDED_ETHER: say("A contract wallet could not withdraw what it had paid in."),
    Harm.BURNT_ETHER: say("Ether was sent to the zero address."),
    Harm.ROLE_LOST: say("A role was handed to the zero address, and its holder lost it."),
}
_STIPEND = 2300

Surveyor = Callable[[Artifact], Survey]


def ether(amount: int) -> str:
    return f"{amount} wei" if 0 < amount < 10**9 else f"{(Decimal(amount) / ETHER).normalize():f} ether"


def observed(scene: Scene, contract: Artifact, survey_of: Surveyor) -> str:
    """In the words of code. Raises `FalseProofError` if the trace does not bear the harm out."""
    watch, _ = scene.asserted()
    if scene.audited.get(watch.word(1)) != contract:
        raise FalseProofError(
            say("The harm is not asserted of the audited contract, as the owner deployed it.")
        )
    if not (seen := _Observer(scene, contract, survey_of).seen()):
        raise FalseProofError(say("The trace does not show the harm that the test asserts."))
    return seen


class _Observer:
    def __init__(self, scene: Scene, contract: Artifact, survey_of: Surveyor) -> None:
        self.scene, self.contract, self.survey_of = scene, contract, survey_of
        watch, self.end = scene.asserted()
        self.target, self.party = watch.word(1), watch.word(2)
        self.selector = watch.data[4 + watch.word(4) + 32 :][:4].hex()
        self.tried = [call for step in scene.attack for call in step.walk()]
        self.done = [call for call in self.tried if call.stands]

    def seen(self) -> str | None:
        return {
            Harm.ETHER_GAIN: self._ether_gain,
            Harm.CREDIT_GAIN: self._credit_gain,
            Harm.ROLE_TAKEN: self._role_taken,
            Harm.PLACE_TAKEN: self._place_taken,
            Harm.DESTRUCTION: self._destruction,
            Harm.BLOCKING: self._blocking,
            Harm.REPLAY: self._replay,
            Harm.LOST_PAYOUT: self._lost_payout,
            Harm.STRANDED_ETHER: self._stranded_ether,
            Harm.BURNT_ETHER: self._burnt_ether,
            Harm.ROLE_LOST: self._role_lost,
        }[self.scene.harm]()

    def _gain(self) -> int:
        """What the outsiders were paid by the audited code, less what they paid it."""
        scene, payments = self.scene, [call for call in self.done if call.pays]
        # Only an account that has acted is the outsider's: a payment to a fixed third party is not theirs.
        theirs = {call.sender for call in self.tried} | {call.to for call in scene.calls if call.creates}
        theirs |= {OUTSIDER, ACCOMPLICE}
        taken = (one for one in payments if one.sender in scene.audited and one.to in theirs)
        given = (one for one in payments if not scene.is_honest(one.sender) and scene.is_honest(one.to))
        return sum(one.value for one in taken if not scene.is_honest(one.to)) - sum(
            one.value for one in given
        )

    def _name(self, contract: Artifact) -> str:
        names = (name for name, selector in contract.selectors.items() if selector == self.selector)
        return next(names, "fallback(").partition("(")[0]

    def _payments(self, calls: list[Call]) -> list[Call]:
        return [call for call in calls if call.pays and call.sender in self.scene.audited]

    def _ether_gain(self) -> str | None:
        return f"outsider +{ether(gain)}" if (gain := self._gain()) > 0 else None

    def _credit_gain(self) -> str | None:
        ledger = self.scene.audited.get(self.party)
        if self._gain() < 0 or not (ledger or self.party == TOKEN):
            return None
        if ledger is None:
            return "TOKEN.balanceOf(outsider) ↑"
        survey, name = self.survey_of(ledger), self._name(ledger)
        return f"{name}(outsider) ↑" if name in survey.getters(survey.ledgers, 1) else None

    def _role_taken(self) -> str | None:
        survey, name = self.survey_of(self.contract), self._name(self.contract)
        is_privileged = any(run.entry.name == name for run in privileged_runs(survey))
        return f"{name}() ← outsider" if is_privileged and self._gain() >= 0 else None

    def _place_taken(self) -> str | None:
        survey, name = self.survey_of(self.contract), self._name(self.contract)
        return (
            f"{name}() == outsider"
            if name in survey.getters(survey.trusted, 0) and self._gain() >= 0
            else None
        )

    def _destruction(self) -> str | None:
        return (
            "selfdestruct" if any(one.destroys and one.context == self.target for one in self.done) else None
        )

    def _blocking(self) -> str | None:
        refused = (one for one in self._payments(list(self.end.walk())) if not one.succeeded)
        is_blocked = self.party in HONEST and any(not self.scene.is_honest(one.to) for one in refused)
        return f"{self._name(self.contract)}() → revert" if is_blocked else None

    def _replay(self) -> str | None:
        def digests(calls: list[Call]) -> set[bytes]:
            return {
                one.data[:32] for one in calls if one.to == ECRECOVER and int.from_bytes(one.output) in HONEST
            }

        is_same = digests(self.done) & digests(list(self.end.walk()))
        return f"{self._name(self.contract)}() * 2" if is_same else None

    def _lost_payout(self) -> str | None:
        survey = self.survey_of(self.contract)
        unread = {
            run.entry.name
            for run in survey.runs
            for one in run.of("call")
            if one.pays and run.written and not run.readers_of(one)
        }
        for call in self._payments(self.tried):
            is_unnoticed = not call.succeeded and call.to == ATTACKER and call.parent and call.parent.stands
            if is_unnoticed and self._attacker_is("Refuser") and self._name(self.contract) in unread:
                return f"{ether(call.value)} ↛ ATTACKER"
        return None

    def _attacker_is(self, name: str) -> bool:
        created = (one for one in self.scene.calls if one.creates and one.to == ATTACKER)
        return any(one.data.hex() == self.scene.kit[name].code for one in created)

    def _stranded_ether(self) -> str | None:
        starved = (one for one in self._payments(list(self.end.walk())) if one.gas <= _STIPEND)
        call = next((one for one in starved if one.to == ATTACKER and not one.succeeded), None)
        return f"{ether(call.value)} ↛ ATTACKER" if call and self._attacker_is("SmartWallet") else None

    def _burnt_ether(self) -> str | None:
        burnt = sum(one.value for one in self._payments(self.done) if one.to == 0)
        return f"{ether(burnt)} → address(0)" if burnt else None

    def _role_lost(self) -> str | None:
        """By one call that names its heir. To renounce a role is no mistake."""
        if len(self.scene.attack) != 1:
            return None
        (step,), survey = self.scene.attack, self.survey_of(self.contract)
        door = next(
            (one for one in doors_of(self.contract, survey.runs) if one.selector == step.data[:4]), None
        )
        if not (door and door.run and step.sender in HONEST and step.to == self.target):
            return None
        starts = (
            sum(map(abi.head_size, door.member.inputs[:at])) for at in role_parameters(survey, door.run)
        )
        is_empty = any(step.word(start // abi.WORD) == 0 for start in starts)
        return f"{self._name(self.contract)}() ← address(0)" if is_empty else None


def role_parameters(survey: Survey, run: Run) -> list[int]:
    """The positions of the addresses that an entry point makes the holders of a role."""
    heirs = {
        one.value.text
        for one in run.of("write")
        if one.subject.kind == "state" and one.subject.text in survey.roles and run.takes_address(one.value)
    }
    return [at for at, one in enumerate(run.entry.parameters) if one.name in heirs]


def privileged_runs(survey: Survey) -> list[Run]:
    """The entry points that ask for a role which is handed out, as opposed to the holding of some item."""
    return [
        run
        for run in survey.runs
        for facts in [
            {fact.term.key: fact.term for one in run.of("write", "call", "destroy") for fact in one.facts}
        ]
        if any(
            any(map(survey.is_granted, survey.authority(fact, run, CALLER) or ())) and not fact.names("input")
            for fact in facts.values()
        )
    ]
