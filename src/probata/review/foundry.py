"""Lets the verifier write a Foundry test. It is judged as a generated one is, by its trace."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from probata.core.claims import Claim
from probata.core.deadline import Deadline
from probata.core.messages import say
from probata.core.proof import Outcome, Proof
from probata.review.llm.prompts import prompt
from probata.solidity.prove.judge import guide, judge_test

_ELSEWHERE = Proof(Outcome.INCONCLUSIVE, say("The test's attack does not go through the place of the claim."))


class TryFoundryTest(Struct, frozen=True):
    """Runs a test against the real contract in a sandbox, and tells whether it showed a harm."""

    contract: Annotated[str, Meta(description="The name of the audited contract that it deploys.")]
    source: Annotated[str, Meta(description="The whole test file.")]


class FoundryProver:
    attempt = TryFoundryTest

    def __init__(self, claim: Claim, doors: set[str], root: Path, deadline: Deadline, *, cache: bool) -> None:
        """`doors` are the names of the functions from which the claim's place is reached."""
        self._claim, self._doors, self._root = claim, doors, root
        self._deadline, self._cache = deadline, cache

    @property
    def guide(self) -> str:
        return prompt(__package__, "foundry", guide=guide())

    def run(self, attempt: Struct) -> Proof:
        assert isinstance(attempt, TryFoundryTest)
        claim = self._claim
        judgement = judge_test(
            attempt.source,
            self._root,
            claim.path,
            attempt.contract,
            cache=self._cache,
            deadline=self._deadline,
        )
        proof = judgement.as_proof(claim.rule)
        # Another flaw in the same contract must not be taken for this one.
        is_elsewhere = proof.outcome is Outcome.PROVED and self._doors.isdisjoint(judgement.reached)
        return _ELSEWHERE if is_elsewhere else proof
