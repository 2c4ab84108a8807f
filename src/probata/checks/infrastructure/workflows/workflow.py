"""A workflow's jobs and steps, and who can make each of them run."""

import re
from collections.abc import Collection, Iterator
from functools import partial

from msgspec import Struct

from probata.checks.infrastructure.ledger import NO_CAVEAT, Caveat, Lines, Part, defended, provided
from probata.checks.infrastructure.workflows.expressions import Term, parse
from probata.core import lazy
from probata.core.messages import say
from probata.languages.yaml_tree import MISSING, Node

PRIVILEGED = frozenset(
    {"pull_request_target", "issues", "issue_comment", "discussion", "discussion_comment", "workflow_run"}
    | {"commit_comment", "gollum", "fork"}
)
"""Events that an outsider can cause, and whose runs hold the repository's secrets and token."""
FOLLOWS_FORKS = provided(say("the workflow that it follows runs for pull requests from forks"))

_VETTING = lazy.pattern(
    r"actor$|\.login$|\.user\.id$|author_association|\.labels?\b|^(?:needs|steps)\..*\.outputs\."
)
_MAINTAINERS_ONLY = frozenset(("labeled", "unlabeled", "assigned", "milestoned", "review_requested"))
_CHECKS_PERMISSION = lazy.pattern(
    r"(?:check|verif|validat|ensure|require).{0,30}(?:permission|member|collaborator)|authori[sz]|membership",
    re.I,
)


class Job(Struct, frozen=True):
    scope: Part
    node: Node

    def steps(self) -> Iterator[tuple[Part, Node]]:
        for step in self.node["steps"]:
            name = step["id"].text or step["name"].text or step["uses"].text.partition("@")[0]
            yield self.scope.inside(name) if name else self.scope, step


class Workflow:
    def __init__(self, scope: Part, root: Node, lines: list[str]) -> None:
        self.scope, self.root, self._lines = scope, root, lines
        on = root["on"]
        self.events = frozenset(filter(None, (on.text, *on.entries, *(each.text for each in on))))
        self.jobs = {
            name.lower(): Job(scope.inside(name), node) for name, node in root["jobs"].entries.items()
        }
        if "runs" in root:
            # A composite action is called, as a reusable workflow is.
            self.events, self.jobs = frozenset(("workflow_call",)), {"": Job(scope, root["runs"])}

    def line_of(self, node: Node, written: str) -> Lines:
        """Where a piece of a scalar stands."""
        start = written.partition("\n")[0]
        lines = enumerate(self._lines[node.line - 1 : node.end_line], node.line)
        return Lines(next((number for number, line in lines if start in line), node.line))

    def gate(self, job: Job, step: Node, events: Collection[str]) -> Caveat:
        """What stands between an outsider who causes one of these events and this step."""
        path, caveat = self.scope.path, NO_CAVEAT
        jobs = self._needed(job)
        for condition in filter(None, (step["if"], *(each["if"] for each in jobs))):
            test = parse(condition.text)
            if all(test.requires(partial(_shuts_out, event)) for event in events):
                caveat |= defended(path, condition.key_line, say("the condition keeps outsiders' events out"))
            elif all(test.requires(partial(_vets, event)) for event in events):
                caveat |= provided(
                    say("an outsider gets past the check at line {line}", line=condition.key_line)
                )
        earlier = (
            each for node in jobs for each in node["steps"] if node is not job.node or each.line < step.line
        )
        checks = [
            each for each in earlier if _CHECKS_PERMISSION.search(each["uses"].text + each["name"].text)
        ]
        types = [self.root["on"][event]["types"] for event in sorted(events)]
        if all(
            each and {kind.text for kind in (list(each) or [each])} <= _MAINTAINERS_ONLY for each in types
        ):
            checks += types
        for check in filter(None, (*checks, *(node["environment"] for node in jobs))):
            caveat |= provided(say("an outsider gets past the check at line {line}", line=check.key_line))
        return caveat

    def _needed(self, job: Job) -> list[Node]:
        """The job, and those that must succeed before it starts."""
        nodes, seen = [job.node], set()
        for node in nodes:
            if not re.search(r"always\(|cancelled\(|failure\(", node["if"].text):
                for name in (each.text.lower() for each in (node["needs"], *node["needs"])):
                    if name and name in self.jobs and name not in seen:
                        seen.add(name)
                        nodes.append(self.jobs[name].node)
        return nodes


def member(mapping: Node, name: str) -> Node:
    """A value by its name in an expression, where case is ignored."""
    return next((node for key, node in mapping.entries.items() if key.lower() == name), MISSING)


def _shuts_out(event: str, test: Term) -> bool:
    sides = {operand.text for operand in test.operands}
    if "github.event_name" in sides and all(each.kind in ("context", "literal") for each in test.operands):
        return event != "workflow_call" and test.kind == ("!=" if event in sides else "==")
    if "github.event.workflow_run.event" in sides:
        return test.kind == "==" and bool(sides & {"push", "schedule", "release", "workflow_dispatch"})
    if any(side.endswith(("head.repo.fork", "head_repository.fork")) for side in sides):
        return test.kind == "!" or (test.kind, True) in (("==", "false" in sides), ("!=", "true" in sides))
    if test.kind == "literal":
        return test.text == "false"
    return test.kind == "==" and any(
        side.endswith(("head.repo.full_name", "head_repository.full_name")) for side in sides
    )


def _vets(event: str, test: Term) -> bool:
    """Whether a test asks who caused the event, or for a maintainer's say."""
    if _shuts_out(event, test):
        return True
    contexts = list(test.mentioned())
    if test.kind in ("!=", "!"):
        return any(
            context.startswith(("needs.", "steps.")) or "association" in context for context in contexts
        )
    return any(_VETTING.search(context) or context.endswith(".merged") for context in contexts)
