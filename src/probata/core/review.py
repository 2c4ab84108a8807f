"""The records and the protocol through which the model roles meet."""

from typing import Annotated, Protocol

from msgspec import Meta, Struct

from probata.core.proof import Proof
from probata.core.report import Status

POLICY = "policy-"
"""Starts the id of each rule that only a model can check."""


class Citation(Struct, frozen=True):
    """One whole line of code, copied exactly."""

    path: str
    line: int
    code: str


class Holding(Struct, frozen=True, kw_only=True):
    """What a model holds of a claim. Nothing in it has been checked."""

    reason: Annotated[str, Meta(min_length=1, description="One to three sentences.")]
    status: Status
    defences: Annotated[
        tuple[Citation, ...], Meta(description="The lines that defeat or limit the claim: one for each flow.")
    ] = ()


class Prover(Protocol):
    """Runs the verifier's attempts on one claim in the sandbox, where a harness judges them."""

    @property
    def attempt(self) -> type[Struct]:
        """The record that the verifier fills in. It is offered as a tool."""

    @property
    def guide(self) -> str:
        """What the verifier needs to know to do so."""

    def run(self, attempt: Struct) -> Proof: ...
