"""Which contexts hold text that an outsider writes, directly or by way of the workflow's own variables."""

from collections.abc import Iterator

from msgspec import Struct

from probata.checks.infrastructure.limits import WORKFLOW_DEFINITIONS
from probata.checks.infrastructure.workflows.expressions import embedded
from probata.checks.infrastructure.workflows.workflow import Job, Workflow, member
from probata.core import lazy
from probata.core.errors import UnparsableError
from probata.core.messages import say
from probata.languages.yaml_tree import MISSING, Node

_REVIEWS = ("pull_request_review", "pull_request_review_comment")
_PULLS = ("pull_request", "pull_request_target", *_REVIEWS)
_COMMIT = ("message", "author.name", "author.email", "committer.name", "committer.email")
_HEAD = ("head.ref", "head.label", "head.repo.default_branch", "head.repo.description", "head.repo.homepage")
_FIELDS = {
    "issue": (("title", "body"), ("issues", "issue_comment")),
    "pull_request": (("title", "body", *_HEAD), _PULLS),
    "comment": (("body",), ("issue_comment", "discussion_comment", "commit_comment", *_REVIEWS)),
    "review": (("body",), _REVIEWS),
    "discussion": (("title", "body"), ("discussion", "discussion_comment")),
    "changes": (("title.from", "body.from"), ("issues", "issue_comment", "discussion", *_PULLS)),
    "pages.*": (("page_name", "title"), ("gollum",)),
    "forkee": (("description", "homepage"), ("fork",)),
    "head_commit": (_COMMIT, ("push",)),
    "commits.*": (_COMMIT, ("push",)),
    "workflow_run": (("head_branch", "display_title", "head_repository.description"), ("workflow_run",)),
    "workflow_run.head_commit": (_COMMIT, ("workflow_run",)),
    "workflow_run.pull_requests.*": (("head.ref",), ("workflow_run",)),
}
_WRITTEN_BY_OUTSIDERS = {"github.head_ref": ("pull_request", "pull_request_target")} | {
    f"github.event.{owner}.{field}": events for owner, (fields, events) in _FIELDS.items() for field in fields
}
SHELL_VARIABLE = lazy.pattern(r"\$(?:env:|\{)?(\w+)")


class Input(Struct, frozen=True):
    context: str
    events: frozenset[str]
    """Those that fill it in. There are none for the input of a reusable workflow or of an action."""
    is_certain: bool = True
    """False if it went through a step, which may have cleaned it."""


def inputs_in(context: str, workflow: Workflow, job: Job, step: Node) -> Iterator[Input]:
    pending, seen = [(context, job, step, True)], set()
    for name, owner, at, is_certain in pending:
        if (key := (name, owner.scope.name, at.line)) in seen:
            continue
        seen.add(key)
        if len(seen) > WORKFLOW_DEFINITIONS:
            raise UnparsableError(
                say("an expression rests on more than {count} definitions", count=WORKFLOW_DEFINITIONS)
            )
        if events := _events(name):
            yield Input(name, events, is_certain)
        elif _is_free_input(name, workflow):
            yield Input(name, frozenset(), is_certain)
        for shown, reader, reading_step, is_copy in _definitions(name.split("."), workflow, owner, at):
            pending.append((shown, reader, reading_step, is_certain and is_copy))


def _events(context: str) -> frozenset[str]:
    """An object counts as the fields in it, which `toJSON` writes out."""
    return frozenset(
        event
        for name, events in _WRITTEN_BY_OUTSIDERS.items()
        if name == context or name.startswith(f"{context}.")
        for event in events
    )


def _is_free_input(context: str, workflow: Workflow) -> bool:
    declared = workflow.root["on"]["workflow_call"]["inputs"] or workflow.root["inputs"]
    found = member(declared, context.removeprefix("inputs.")) if context.startswith("inputs.") else MISSING
    return bool(found) and found["type"].text in ("", "string")


def _definitions(
    path: list[str], workflow: Workflow, job: Job, step: Node
) -> Iterator[tuple[str, Job, Node, bool]]:
    """The contexts that one is made from, each with where it is read and whether it is copied as it is."""
    match path:
        case ["env", name]:
            nodes = (member(holder["env"], name) for holder in (step, job.node, workflow.root))
            yield from ((shown, job, step, True) for shown in shown_in(next(filter(None, nodes), MISSING)))
        case ["matrix", name]:
            matrix = job.node["strategy"]["matrix"]
            for node in (*member(matrix, name), *(member(each, name) for each in matrix["include"])):
                yield from ((shown, job, MISSING, True) for shown in shown_in(node))
        case ["needs", other, "outputs", name] if other in workflow.jobs:
            needed = workflow.jobs[other]
            yield from (
                (shown, needed, MISSING, True) for shown in shown_in(member(needed.node["outputs"], name))
            )
        case ["steps", other, "outputs", name]:
            for writer in (each for each in job.node["steps"] if each["id"].text.lower() == other):
                for line in writer["run"].text.lower().split("\n"):
                    if f"{name}=" in line and "github_output" in line:
                        yield from (
                            (f"env.{used}", job, writer, False) for used in SHELL_VARIABLE.findall(line)
                        )


def shown_in(node: Node) -> Iterator[str]:
    return (context for _, term in embedded(node.text) for context in term.shown())
