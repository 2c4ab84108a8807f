"""Finds outsiders' text that becomes part of a step's script or of the runner's environment."""

from collections.abc import Iterator

from probata.checks.infrastructure.ledger import NO_CAVEAT, Caveat, Part, defended, provided
from probata.checks.infrastructure.workflows.contexts import SHELL_VARIABLE, Input, inputs_in
from probata.checks.infrastructure.workflows.expressions import embedded
from probata.checks.infrastructure.workflows.workflow import FOLLOWS_FORKS, PRIVILEGED, Job, Workflow, member
from probata.core import lazy
from probata.core.messages import say
from probata.languages.yaml_tree import Node

_SCRIPT_INPUTS = {
    "actions/github-script": "script",
    "azure/cli": "inlinescript",
    "azure/powershell": "inlinescript",
    "appleboy/ssh-action": "script",
    "nick-fields/retry": "command",
    "addnab/docker-run-action": "run",
}
_WRITES_ENVIRONMENT = lazy.pattern(r""">>\s*["']?\$\{?GITHUB_ENV""")
_TRIED = say("The expression yields the text itself, and no condition keeps outsiders out.")


def check_injection(workflow: Workflow) -> None:
    has_pasted_input = False
    for job in workflow.jobs.values():
        for scope, step in job.steps():
            _check_environment(scope, workflow, job, step)
            action = step["uses"].text.partition("@")[0].lower()
            script = step["run"] or member(step["with"], _SCRIPT_INPUTS.get(action, ""))
            for written, found in _pasted(script, workflow, job, step):
                if found.events:
                    scope.claim(
                        "workflow-expression-injection",
                        workflow.line_of(script, written),
                        found.context,
                        detail=say("An outsider writes {code}.", code=found.context),
                        caveat=_caveat(found, workflow, job, step),
                        tried=_TRIED,
                    )
                elif not has_pasted_input:
                    # One habit, and most callers pass constants: once for each file is enough.
                    has_pasted_input = True
                    caveat = provided(say("a caller passes text that an outsider writes"))
                    workflow.scope.claim(
                        "workflow-pasted-input", workflow.line_of(script, written), caveat=caveat
                    )


def _pasted(script: Node, workflow: Workflow, job: Job, step: Node) -> Iterator[tuple[str, Input]]:
    """For each expression, the input in it that is easiest to abuse."""
    for written, term in dict(embedded(script.text)).items():
        found = [each for context in term.shown() for each in inputs_in(context, workflow, job, step)]
        if found:
            yield written, max(found, key=lambda each: _danger(each, workflow))


def _danger(found: Input, workflow: Workflow) -> tuple[bool, ...]:
    events = found.events & workflow.events
    return bool(events & PRIVILEGED), bool(events), bool(found.events), found.is_certain


def _check_environment(scope: Part, workflow: Workflow, job: Job, step: Node) -> None:
    for line in filter(_WRITES_ENVIRONMENT.search, step["run"].text.split("\n")):
        for name in SHELL_VARIABLE.findall(line) if "$(" not in line else ():
            for found in inputs_in(f"env.{name.lower()}", workflow, job, step):
                # Only these can hold the line break that starts a variable of the outsider's own.
                if found.context.endswith((".body", ".message")):
                    scope.claim(
                        "workflow-environment-injection",
                        workflow.line_of(step["run"], line.strip()),
                        found.context,
                        detail=say("An outsider writes {code}.", code=found.context),
                        caveat=_caveat(found, workflow, job, step),
                        tried=_TRIED,
                    )


def _caveat(found: Input, workflow: Workflow, job: Job, step: Node) -> Caveat:
    events = found.events & workflow.events
    if events & PRIVILEGED:
        events, caveat = events & PRIVILEGED, NO_CAVEAT
        if events == {"workflow_run"}:
            caveat = FOLLOWS_FORKS
    elif "workflow_call" in workflow.events:
        events = frozenset(("workflow_call",))
        caveat = provided(say("it is called for an event that an outsider causes"))
    elif events == {"push"}:
        caveat = provided(say("an outsider's commit is merged"))
    elif events:
        caveat = provided(say("the run holds something that a pull request's own code could not reach"))
    else:
        return defended(
            workflow.scope.path, workflow.root["on"].key_line or 1, say("no trigger supplies this context")
        )
    if not found.is_certain:
        caveat |= provided(say("the step that passes the text on does not clean it"))
    return workflow.gate(job, step, events) | caveat
