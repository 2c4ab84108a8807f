"""Who is who in a test's trace, and which of its calls are the attack."""

from collections.abc import Iterable, Mapping

from probata.core.errors import ProbataError
from probata.core.messages import say
from probata.solidity.compiling import Artifact
from probata.solidity.prove.cast import CHEATCODES, HONEST, TOKEN, Harm
from probata.solidity.prove.traces import Call

_WATCH, _ASSERT = "watch(uint8,address,address,uint256,bytes)", "assertHarm()"


class FalseProofError(ProbataError):
    """The test passed, but not by the rules. The message is a sentence."""


class Scene:
    def __init__(self, roots: list[Call], artifacts: Iterable[Artifact], kit: Mapping[str, Artifact]) -> None:
        self.roots, self.kit = roots, kit
        self.calls = [call for root in roots for call in root.walk()]
        self.steps = [call for root in roots for call in root.children if call.to != CHEATCODES]
        """What the test contract itself sends."""
        if [root.phase for root in roots][:1] != ["Deployment"]:
            raise FalseProofError(say("The trace is not whole."))
        code = kit["ProbataWitness"].code
        witnesses = (step.to for step in self.steps if step.creates and step.data.hex() == code)
        self.witness = next(witnesses, None)
        self.audited: dict[int, Artifact | None] = {}
        """What the honest deployed of the audited code, and what that created in turn."""
        known = [one for one in artifacts if one.code]
        for call in (one for one in self.calls if one.creates and one.stands):
            artifact = next((one for one in known if call.data.hex().startswith(one.code)), None)
            if call.maker in self.audited or (artifact and call.sender in HONEST):
                self.audited[call.to] = artifact

    def is_honest(self, account: int) -> bool:
        return account in HONEST or account in self.audited or account == TOKEN

    def asserted(self) -> tuple[Call, Call]:
        """The calls with which the witness begins to watch, and finds the harm."""
        selectors = self.kit["ProbataWitness"].selectors
        own = [step for step in self.steps if step.to == self.witness and step.kind == "CALL" and step.stands]
        watch = next((step for step in own if step.selector == selectors[_WATCH]), None)
        ends = (step for step in own if step.selector == selectors[_ASSERT] and step.phase == "Execution")
        end = next(ends, None)
        if not watch or not end or self.position(end) < self.position(watch):
            raise FalseProofError(say("The test asserts no harm."))
        return watch, end

    def position(self, step: Call) -> int:
        return next(at for at, one in enumerate(self.steps) if one is step)

    @property
    def harm(self) -> Harm:
        return Harm(self.asserted()[0].word(0))

    @property
    def attack(self) -> list[Call]:
        watch, end = self.asserted()
        between = self.steps[self.position(watch) + 1 : self.position(end)]
        return [step for step in between if step.to != self.witness]
