"""Finds a privileged run that fetches a pull request's code and runs it."""

import re

from probata.checks.infrastructure.ledger import NO_CAVEAT, defended, provided
from probata.checks.infrastructure.workflows.contexts import SHELL_VARIABLE, shown_in
from probata.checks.infrastructure.workflows.workflow import FOLLOWS_FORKS, Job, Workflow, member
from probata.core import lazy
from probata.core.messages import say
from probata.core.report import Severity
from probata.languages.yaml_tree import MISSING, Node

_EVENTS = frozenset(("pull_request_target", "issue_comment", "workflow_run"))
_COMMIT = lazy.pattern(r"head[._-]?sha|merge_commit_sha|head_commit\.id|\bpull/.{1,100}/(?:head|merge)")
_FORK = lazy.pattern(r"head[._-]?repo")
_SWITCHES = lazy.pattern(r"\bgit\s+(?:checkout|switch|merge|pull|reset|rebase)\s")
_BUILDS = lazy.pattern(
    r"(?:^|[;&|(])[ \t]*(?:sudo )?(?:\w+=\S{0,200} )?(?:\./|(?:npm|npx|yarn|pnpm|bunx?|deno|node|make|cmake"
    r"|mvn|gradle|sbt"
    r"|cargo|bundle|rake|composer|dotnet|tox|nox|pytest|poetry|uv|pipenv|hatch|pdm|pre-commit|bazel|just|source"
    r"|python[\d.]*|ruby|php|bash|sh|go (?:run|test|generate)|terraform (?:plan|apply)"
    r"|docker (?:build|compose)|pip3? install (?:-[er]|\.))(?![\w=-]))",
    re.M,
)
_BUILDING_ACTIONS = ("./", "docker/build-push-action", "pre-commit/action", "cypress-io/github-action")


def check_checkout(workflow: Workflow, job: Job) -> None:
    events = workflow.events & _EVENTS
    steps = list(job.steps()) if events else []
    for position, (scope, step) in enumerate(steps):
        if not (at := _fetching(step, workflow, job)):
            continue
        folder = step["with"]["path"].text.removeprefix("./").strip("./")
        runner = next((later for _, later in steps[position:] if _runs_code(later, job, folder)), MISSING)
        caveat = FOLLOWS_FORKS if events == {"workflow_run"} else NO_CAVEAT
        if not runner:
            caveat = provided(say("a later step runs or loads a file from the checkout"))
        if "issue_comment" not in events and _refuses_forks(step):
            caveat = defended(
                scope.path, step["uses"].key_line, say("this version refuses to check out a fork's code")
            )
        detail = say("The step at line {line} runs what was checked out.", line=runner.line)
        scope.claim(
            "workflow-untrusted-checkout",
            at,
            detail=detail if runner else None,
            caveat=workflow.gate(job, step, events) | workflow.gate(job, runner, events) | caveat,
            severity=None if runner else Severity.LOW,
            aspects=("runs",) if runner else (),
            tried=say("No condition, label or environment keeps a fork's pull request out."),
        )
        if not caveat.defence:
            return


def _refuses_forks(step: Node) -> bool:
    """From version 7 the action does unless it is told not to. Only some releases before that do."""
    version = re.fullmatch(r"actions/checkout@v(\d{1,3})[.\d]*", step["uses"].text)
    return version is not None and int(version[1]) >= 7 and not step["with"]["allow-unsafe-pr-checkout"]


def _fetching(step: Node, workflow: Workflow, job: Job) -> Node:
    """The part of a step that chooses the pull request's code."""
    if step["uses"].text.lower().startswith("actions/checkout@"):
        ref, repository = step["with"]["ref"], step["with"]["repository"]
        # A branch's name alone is looked up in the base repository, where an outsider has no branches.
        if _COMMIT.search(_resolved(ref, workflow, job, step)):
            return ref
        if _FORK.search(_resolved(repository, workflow, job, step)):
            return repository
    script = step["run"]
    if "gh pr checkout" in script.text:
        return script
    if _SWITCHES.search(script.text) and _COMMIT.search(_resolved(script, workflow, job, step)):
        return script
    return MISSING


def _resolved(node: Node, workflow: Workflow, job: Job, step: Node) -> str:
    """A value's text, with that of the variables which it names."""
    names = [context.removeprefix("env.") for context in shown_in(node)]
    names += SHELL_VARIABLE.findall(node.text.lower())
    values = (
        member(holder["env"], name).text for name in names for holder in (step, job.node, workflow.root)
    )
    return " ".join((node.text, *values)).lower()


def _runs_code(step: Node, job: Job, folder: str) -> bool:
    places = (
        step["run"],
        step["uses"],
        step["working-directory"],
        job.node["defaults"]["run"]["working-directory"],
    )
    if not any(folder in place.text for place in places):
        return False
    return step["uses"].text.startswith(_BUILDING_ACTIONS) or _BUILDS.search(step["run"].text) is not None
