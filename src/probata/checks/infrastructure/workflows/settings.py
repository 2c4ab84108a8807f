"""Checks a workflow's permissions, its runners and the actions that it trusts."""

from probata.checks.infrastructure.ledger import Part, provided
from probata.checks.infrastructure.workflows.expressions import Term, embedded, parse
from probata.checks.infrastructure.workflows.workflow import PRIVILEGED, Job, Workflow
from probata.core import lazy
from probata.core.messages import say
from probata.core.report import Severity
from probata.languages.yaml_tree import MISSING, Node

_PUT_AWAY = lazy.pattern(r"(?i)(^|/)([\w.-]+[-_.])?(old|disabled|archived?|unused|backup)([-_.]workflows)?/")
_PINNED = lazy.pattern(r"@(?:[0-9a-f]{40}|sha256:[0-9a-f]{64})$")
# GitHub, which runs the workflow, is trusted already.
_TRUSTED = ("./", "actions/", "github/")


def check_settings(workflow: Workflow) -> None:
    root, jobs = workflow.root, workflow.jobs.values()
    _check_holder(workflow.scope, root)
    unpinned: dict[str, Node] = {}
    for job in jobs:
        _check_runner(workflow, job)
        for scope, holder in ((job.scope, job.node), *job.steps()):
            _check_holder(scope, holder)
            if "pull_request_target" in workflow.events and _trusts_actor(parse(holder["if"].text)):
                caveat = provided(say("an outsider makes the bot push to their pull request"))
                scope.claim("workflow-spoofable-actor", holder["if"], caveat=caveat)
            action = holder["uses"].text
            if action and not action.lower().startswith(_TRUSTED) and not _PINNED.search(action):
                unpinned.setdefault(action.partition("@")[0], holder["uses"])

    # GitHub never runs a workflow that is put away in some other folder.
    if unpinned and ("runs" in root or not _PUT_AWAY.search(workflow.scope.path)):
        workflow.scope.claim(
            "workflow-unpinned-action",
            next(iter(unpinned.values())),
            detail=say("Not pinned to a commit: {code}.", code=", ".join(sorted(unpinned))),
            tried=say("The reference is a tag or a branch, which its owner can move."),
            aspects=unpinned,
        )
    if (
        workflow.events & PRIVILEGED
        and "permissions" not in root
        and any("permissions" not in job.node for job in jobs)
    ):
        caveat = provided(say("the repository gives its token write access by default"))
        workflow.scope.claim("workflow-default-permissions", root["on"], caveat=caveat)


def _check_holder(scope: Part, holder: Node) -> None:
    """What a workflow, a job and a step can each set."""
    if holder["permissions"].text == "write-all":
        scope.claim("workflow-write-all", holder["permissions"])
    if (switch := holder["env"]["ACTIONS_ALLOW_UNSECURE_COMMANDS"]).flag:
        scope.claim("workflow-insecure-commands", switch)
    for node in (holder["run"], *holder["env"].entries.values(), *holder["with"].entries.values()):
        if any("secrets" in term.shown() for _, term in embedded(node.text) if term.kind == "tojson"):
            scope.claim("workflow-all-secrets", node)
    if holder["secrets"].text == "inherit" and not holder["uses"].text.startswith("./"):
        caveat = provided(say("the called workflow is less trusted than this one"))
        scope.claim("workflow-all-secrets", holder["secrets"], caveat=caveat, severity=Severity.LOW)


def _check_runner(workflow: Workflow, job: Job) -> None:
    runner = job.node["runs-on"]
    labels = runner["labels"] or runner
    if "pull_request" in workflow.events and any(each.text == "self-hosted" for each in (labels, *labels)):
        caveat = provided(say("the repository is public, and the runner outlives a job"))
        job.scope.claim(
            "workflow-self-hosted-runner",
            runner,
            caveat=workflow.gate(job, MISSING, ["pull_request"]) | caveat,
        )


def _trusts_actor(condition: Term) -> bool:
    def is_bot(test: Term) -> bool:
        sides = [operand.text for operand in test.operands]
        return test.kind == "==" and "github.actor" in sides and any(side.endswith("[bot]") for side in sides)

    return condition.requires(is_bot) and not any(".user." in context for context in condition.mentioned())
