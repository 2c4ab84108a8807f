"""Hands the verifier the means to run its attempts, where proofs were asked for."""

import os
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from probata.checks.subject import Subject
from probata.core.claims import Claim, Origin, Ruling
from probata.core.deadline import Deadline
from probata.core.report import Evidence
from probata.core.review import Prover
from probata.prove.laboratory import Runner
from probata.prove.markers import PAYLOADS
from probata.prove.prover import runner_for
from probata.review.foundry import FoundryProver
from probata.review.inputs import InputsProver
from probata.review.llm import limits
from probata.review.llm.reading.codebase import Codebase, Passage
from probata.solidity.layout import is_solidity

_RUNNABLE = ("python", "javascript")


class Provers:
    def __init__(self, subject: Subject, codebase: Codebase, deadline: Deadline) -> None:
        self._subject, self._codebase, self._deadline = subject, codebase, deadline
        self._languages = {module.path: module.language for module in subject.modules}
        self._stack = ExitStack()

    def of(self, ruling: Ruling) -> Prover | None:
        claim, settings = ruling.claim, self._subject.settings
        if not settings.prove or settings.single_agent or self._subject.target.root is None:
            return None
        if is_solidity(claim.path):
            doors = {(one.function or "").rpartition(".")[2] for one in self._leading_to(claim)}
            doors |= {"fallback"} if "receive" in doors else set()
            return (
                FoundryProver(claim, doors, self._root, self._deadline, cache=settings.cache)
                if doors
                else None
            )
        language = self._languages.get(claim.path, "")
        if claim.rule in PAYLOADS and language in _RUNNABLE and (entries := self._entries(ruling)):
            return InputsProver(claim, language, entries[: limits.FLOWS], lambda: self._laboratory)
        return None

    def close(self) -> None:
        self._stack.close()

    @property
    def _root(self) -> Path:
        return Path(os.fsdecode(self._subject.target.root or b""))

    @cached_property
    def _laboratory(self) -> Runner:
        return self._stack.enter_context(runner_for(self._subject, self._deadline))

    def _entries(self, ruling: Ruling) -> list[Passage]:
        """Never a helper of the model's choosing, which could be called around the check in its caller."""
        codebase, claim = self._codebase, ruling.claim
        if claim.evidence is not Evidence.REASONED:
            named = [one.entry for one in ruling.traces if one.origin in (Origin.REMOTE, Origin.PARAMETER)]
            functions = (
                one for entry in named for one in codebase.functions.get(entry.rpartition(":")[0], ())
            )
            return list(dict.fromkeys(one for one in functions if f"{one.path}:{one.function}" in named))
        reached = self._leading_to(claim)
        routed = [one for one in reached if one in codebase.survey.entrances]
        return routed or [
            one for one in reached if not self._callers(one) and one in codebase.functions[one.path]
        ]

    def _leading_to(self, claim: Claim) -> list[Passage]:
        """Its function, and all from which that is called, the nearest first."""
        reached = list(filter(None, [self._codebase.function_at(claim.path, claim.line)]))
        seen = set(reached)
        for function in reached:
            fresh = [one for one in self._callers(function) if one not in seen]
            seen.update(fresh)
            reached += fresh
        return reached

    def _callers(self, function: Passage) -> list[Passage]:
        codebase = self._codebase
        return [one for one in codebase.callers.get(function, ()) if one.path not in codebase.survey.tests]
