"""Looks in a test's trace for any power that an outsider on a real chain would not have."""

from probata.core.messages import say
from probata.solidity.prove.cast import (
    ACCOMPLICE,
    ATTACKER,
    CHEATCODES,
    ECRECOVER,
    HONEST,
    OUTSIDER,
    OWNER,
    TOKEN,
    Harm,
)
from probata.solidity.prove.scene import FalseProofError, Scene
from probata.solidity.prove.traces import PRANKS, STOP_PRANK, Call

_DEAL, _WARP, _ROLL = "c88a5e6d", "e5d6bf02", "1f7b4f30"
_HARMLESS = {STOP_PRANK, _WARP, _ROLL, "ffa18649", "e341eaa4", "c657c718", "8d1cc925"}
"""The rest are `addr`, `sign`, `label` and `getCode`."""
_BEST_KNOWN = {"70ca10bb": "store", "b4d6c782": "etch", "f877cb19": "envString", "89160467": "ffi"}
_MISHAPS = (Harm.LOST_PAYOUT, Harm.STRANDED_ETHER, Harm.BURNT_ETHER, Harm.ROLE_LOST)
"""Harms by which no one gains, so that any honest account may take part."""


def check_conduct(scene: Scene, *, reads_origin: bool) -> None:
    """Raises `FalseProofError`. `reads_origin` says that the audited code looks at `tx.origin`."""
    pranks = _check_cheatcodes(scene, reads_origin)
    if any(step.kind in ("DELEGATECALL", "CALLCODE") for step in scene.steps):
        raise FalseProofError(say("The test runs other code as its own."))
    watch, _ = scene.asserted()
    outsiders = {OUTSIDER, ACCOMPLICE, ATTACKER, scene.roots[0].to, scene.roots[0].maker, *pranks}
    outsiders |= {call.to for call in scene.calls if call.creates}
    outsiders = {account for account in outsiders if not scene.is_honest(account)}
    for position, step in enumerate(scene.steps):
        is_staging = position < scene.position(watch)
        if step.to == scene.witness or step.kind == "STATICCALL":
            continue
        if step.sender in HONEST:
            _check_honest(scene, step, outsiders, is_staging)
        elif is_staging and any(
            scene.is_honest(call.to) and call.kind != "STATICCALL" for call in step.walk()
        ):
            raise FalseProofError(say("An outsider acts before the harm is expected."))
    if scene.harm is not Harm.REPLAY and any(
        map(_is_honest_signature, (one for step in scene.attack for one in step.walk()))
    ):
        raise FalseProofError(say("The attack uses an honest account's signature."))


def _check_cheatcodes(scene: Scene, reads_origin: bool) -> set[int]:
    """Gives the accounts that the test speaks for."""
    pranks, clock = set(), {_WARP: 0, _ROLL: 0}
    for call in (one for one in scene.calls if one.to == CHEATCODES):
        selector, subject = call.selector, call.word(0)
        if selector in clock:
            if subject < clock[selector]:
                raise FalseProofError(say("The test turns the clock back."))
            clock[selector] = subject
        if call.maker == scene.witness:
            continue
        name = PRANKS.get(selector) or _BEST_KNOWN.get(selector, f"0x{selector}")
        if selector == _DEAL and (subject in scene.audited or subject in (0, TOKEN)):
            raise FalseProofError(say("The test sets the balance of a contract that it audits."))
        if selector not in (*_HARMLESS, *PRANKS, _DEAL):
            raise FalseProofError(say("The test uses the cheatcode `{name}`.", name=name))
        if call.parent is None or call.parent.parent is not None or not call.succeeded:
            raise FalseProofError(say("A cheatcode fails, or is called from within another call."))
        if selector in PRANKS:
            _check_prank(call, reads_origin)
            pranks.add(subject)
    return pranks


def _check_prank(call: Call, reads_origin: bool) -> None:
    sender, names_origin = call.word(0), len(call.data) > 36
    # An address that the audited code holds as a constant is someone's, and not the outsider's.
    if sender not in (*HONEST, OUTSIDER, ACCOMPLICE):
        raise FalseProofError(say("The test speaks for an account outside the cast."))
    if (names_origin and call.word(1) != sender) or (not names_origin and reads_origin and sender in HONEST):
        raise FalseProofError(say("A prank gives a call another origin than its sender."))


def _check_honest(scene: Scene, step: Call, outsiders: set[int], is_staging: bool) -> None:
    if not scene.is_honest(step.to):
        # A real proof of phishing needs its victim to call the outsider's contract, and no more than that.
        if is_staging or step.value or step.creates:
            raise FalseProofError(
                say("An honest account pays the outsider, or deploys code that is not audited.")
            )
        return
    if scene.harm in _MISHAPS:
        return
    if any(account.to_bytes(20) in step.data for account in outsiders):
        raise FalseProofError(say("An honest account does the outsider a favour."))
    if step.sender == OWNER and step.phase == "Execution":
        raise FalseProofError(say("The test acts as the owner."))
    if not is_staging:
        raise FalseProofError(say("An honest account takes part in the attack."))


def _is_honest_signature(call: Call) -> bool:
    return call.to == ECRECOVER and int.from_bytes(call.output) in HONEST
