"""Decides whether a Foundry test proves a harm. It is the same for a generated test and for a model's."""

import re
from enum import StrEnum
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from probata.core.deadline import Deadline
from probata.core.errors import UnparsableError
from probata.core.messages import Message, say
from probata.core.proof import Experiment, FoundryTest, Input, Outcome, Proof
from probata.core.sandbox import check_sandbox
from probata.solidity.compiling import Artifact, Build, compile_unit
from probata.solidity.layout import Project, Unit
from probata.solidity.prove import limits
from probata.solidity.prove.cast import Harm
from probata.solidity.prove.conduct import check_conduct
from probata.solidity.prove.forge import Forge, kit_text, why_not_started
from probata.solidity.prove.harms import SENTENCES, observed
from probata.solidity.prove.scene import FalseProofError, Scene
from probata.solidity.prove.traces import calls_of
from probata.solidity.source.survey import Survey
from probata.solidity.toolchain import ToolError, cause

_TEST_NAME = re.compile(r"\bfunction\s+(test\w*)\s*\(", re.ASCII)
_ORIGIN = re.compile(r"\borigin\b")


class Verdict(StrEnum):
    CONFIRMED = "confirmed"
    REFUTED = "refuted"
    """The test is refuted, and not the claim: it failed, asserted no harm, or cheated."""
    INCONCLUSIVE = "inconclusive"
    """It could not be run."""


class Judgement(Struct, frozen=True):
    verdict: Verdict
    reason: Message
    """A sentence."""
    observed: str | None = None
    """For a confirmed test, the harm as the trace shows it."""
    is_false: bool = False
    """It passed, but not by the rules, and so says nothing of the contract."""
    reached: tuple[str, ...] = ()
    """For a confirmed test, the names of the target's functions that the attack called."""
    harm: Harm | None = None
    path: str = ""
    contract: str = ""
    test: FoundryTest | None = None

    def as_proof(self, rule: str, summary: str | None = None) -> Proof:
        """For a finding of this rule. `probata verify` can run a confirmed one again."""
        if self.verdict is not Verdict.CONFIRMED or self.test is None:
            has_run = self.verdict is Verdict.REFUTED and not self.is_false
            return Proof(Outcome.NOT_SHOWN if has_run else Outcome.INCONCLUSIVE, self.reason)
        if self.harm is Harm.ROLE_LOST and rule != "missing-zero-check":
            return Proof(
                Outcome.INCONCLUSIVE, say("The test shows a holder's own mistake, and not this flaw.")
            )
        summary = summary or "; ".join(f"{name}()" for name in self.reached) or self.test.name
        experiment = Experiment(
            rule=rule,
            language="solidity",
            path=self.path,
            function=self.contract,
            input=Input(payload=summary, place="argument"),
            test=self.test,
        )
        return Proof(Outcome.PROVED, self.reason, summary, self.observed, experiment)


def guide() -> str:
    """How to write a test that the judge accepts, with an example: for a person, or for a prompt."""
    return kit_text("guide.md")


def judge_test(
    text: str,
    root: Path,
    path: str,
    contract: str,
    *,
    name: str | None = None,
    cache: bool = True,
    deadline: Deadline | None = None,
) -> Judgement:
    """Judges the Foundry test `text` against `contract`, which the file at `path` from `root` declares.

    The test must be written as `guide()` says. `name` is its test function; by default, the first. The
    audited sources are compiled untouched, and only their bytecode, the kit and the test enter the sandbox.
    It is confirmed if it passes, asserts a harm through the kit, and its trace shows that harm and no
    cheating. A missing tool, or code that does not compile, is inconclusive with the cause as its reason.
    Raises `UsageError` only if there is no sandbox.
    """
    check_sandbox()
    try:
        unit = Project(root).unit(path)
        bench = Bench(unit, compile_unit(unit, cache=cache), Forge(deadline or Deadline(None), cache=cache))
    except (ToolError, UnparsableError) as error:
        return Judgement(Verdict.INCONCLUSIVE, not_run(error.message))
    return bench.judge(text, contract, name)


def judge_again(experiment: Experiment, folder: Path, *, cache: bool, deadline: Deadline) -> Proof:
    """Runs a proof on the code as it now stands. Its imports may lie anywhere in the folder's repository."""
    assert experiment.test
    test, contract, path = experiment.test, experiment.function, experiment.path
    judgement = judge_test(test.text, folder, path, contract, name=test.name, cache=cache, deadline=deadline)
    return replace(judgement, path=path).as_proof(experiment.rule, experiment.input.payload)


def not_run(why: Message) -> Message:
    return say("The contract could not be run: {phrase}.", phrase=why)


class Bench:
    """One compiled file, on which tests are judged."""

    def __init__(self, unit: Unit, build: Build, forge: Forge) -> None:
        self.unit, self.forge = unit, forge
        # Of two namesakes, the one in the file itself is what a test deploys.
        in_order = sorted(build.artifacts, key=lambda artifact: artifact.path == unit.path)
        self.artifacts = {one.name: one for one in in_order if one.code}
        self.build = replace(build, artifacts=tuple(self.artifacts.values()))
        self._surveys: dict[str, Survey] = {}

    def survey(self, artifact: Artifact) -> Survey:
        if artifact.name not in self._surveys:
            declared = self.unit.files[artifact.path].contracts
            contract = next((one for one in declared if one.name == artifact.name), None)
            if contract is None:
                raise ToolError(say("`{name}` is not a contract that can be deployed", name=artifact.name))
            self._surveys[artifact.name] = Survey(self.unit, contract)
        return self._surveys[artifact.name]

    def artifact(self, contract: str) -> Artifact:
        if contract not in self.artifacts:
            raise ToolError(say("`{name}` is not a contract that can be deployed", name=cause(contract)))
        return self.artifacts[contract]

    def judge(self, text: str, contract: str, name: str | None = None) -> Judgement:
        name = name or next(iter(_TEST_NAME.findall(text)), "")
        if len(text) > limits.TEST_CHARACTERS or name not in _TEST_NAME.findall(text):
            return Judgement(Verdict.INCONCLUSIVE, say("The test is too long, or has no such test function."))
        try:
            artifact = self.artifact(contract)
            try:
                self.forge.build(text)
            except ToolError as error:
                reason = say("The test could not be built: {phrase}.", phrase=error.message)
                return Judgement(Verdict.INCONCLUSIVE, reason)
            results = self.forge.run(text, name, self.build, traced=True)
            if (result := results.get(f"{name}()")) is None:
                reason = say("The test did not start: `{error}`.", error=why_not_started(results))
                return Judgement(Verdict.INCONCLUSIVE, reason)
            if result["status"] != "Success":
                reason = say("The test fails: `{error}`.", error=cause(result.get("reason") or "revert"))
                return Judgement(Verdict.REFUTED, reason)
            scene = Scene(calls_of(result), self.artifacts.values(), self.forge.kit)
            check_conduct(scene, reads_origin=any(map(_ORIGIN.search, self.unit.texts.values())))
            seen = observed(scene, artifact, self.survey)
        except FalseProofError as error:
            return Judgement(Verdict.REFUTED, error.message, is_false=True)
        except ToolError as error:
            return Judgement(Verdict.INCONCLUSIVE, not_run(error.message))
        return Judgement(
            Verdict.CONFIRMED,
            SENTENCES[scene.harm],
            seen,
            reached=_reached(scene, artifact),
            harm=scene.harm,
            path=self.unit.path,
            contract=contract,
            test=FoundryTest(name=name, text=text),
        )


def _reached(scene: Scene, artifact: Artifact) -> tuple[str, ...]:
    names = {selector: signature.partition("(")[0] for signature, selector in artifact.selectors.items()}
    calls = (call for step in scene.attack for call in step.walk() if call.kind == "CALL" and call.stands)
    own = (call for call in calls if scene.audited.get(call.to) == artifact)
    return tuple(dict.fromkeys(names.get(call.selector, "fallback") for call in own))
