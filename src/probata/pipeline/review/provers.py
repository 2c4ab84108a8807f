"""Hands the verifier the means to run its attempts, where proofs were asked for."""

import os
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from probata.core.claims import Origin, Ruling
from probata.core.deadline import Deadline
from probata.core.report import Evidence
from probata.core.review import Prover
from probata.finders.subject import Subject
from probata.llm import limits
from probata.llm.reading.codebase import Codebase, Passage
from probata.pipeline.review.inputs import InputsProver, OpenLaboratory
from probata.prove.markers import PAYLOADS
from probata.prove.workspace import workspace_of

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
        language = self._languages.get(claim.path, "")
        if claim.rule in PAYLOADS and language in _RUNNABLE and (entries := self._entries(ruling)):
            return InputsProver(claim, language, entries[: limits.FLOWS], lambda: self._laboratory)
        return None

    def close(self) -> None:
        self._stack.close()

    @cached_property
    def _laboratory(self) -> OpenLaboratory:
        root = Path(os.fsdecode(self._subject.target.root or b""))
        workspace = self._stack.enter_context(workspace_of(root))
        return OpenLaboratory(workspace, self._subject.settings.python, self._deadline)

    def _entries(self, ruling: Ruling) -> list[Passage]:
        """Never a helper of the model's choosing, which could be called around the check in its caller."""
        codebase, claim = self._codebase, ruling.claim
        if claim.evidence is not Evidence.REASONED:
            named = [one.entry for one in ruling.traces if one.origin in (Origin.REMOTE, Origin.PARAMETER)]
            functions = (
                one for entry in named for one in codebase.functions.get(entry.rpartition(":")[0], ())
            )
            return list(dict.fromkeys(one for one in functions if f"{one.path}:{one.function}" in named))
        reached = dict.fromkeys(filter(None, [codebase.function_at(claim.path, claim.line)]))
        entries, pending = [], list(reached)
        for function in pending:
            callers = [
                one for one in codebase.callers.get(function, ()) if one.path not in codebase.survey.tests
            ]
            if function in codebase.survey.entrances or (
                not callers and function in codebase.functions[function.path]
            ):
                entries.append(function)
            else:
                pending += (one for one in callers if one not in reached)
                reached |= dict.fromkeys(callers)
        return sorted(entries, key=lambda one: one not in codebase.survey.entrances)
