"""Audits GitHub Actions workflows and composite actions."""

from probata.checks.infrastructure.formats import is_template
from probata.checks.infrastructure.ledger import Ledger, Part
from probata.checks.infrastructure.limits import WORKFLOW_PARTS
from probata.checks.infrastructure.workflows.checkout import check_checkout
from probata.checks.infrastructure.workflows.injection import check_injection
from probata.checks.infrastructure.workflows.settings import check_settings
from probata.checks.infrastructure.workflows.workflow import Workflow
from probata.core.errors import UnparsableError
from probata.core.messages import say
from probata.core.target import Target
from probata.languages.yaml_tree import read_yaml


def audit(paths: list[str], target: Target, ledger: Ledger) -> None:
    for path in paths:
        text = target.text(path)
        try:
            documents = read_yaml(text)
        except UnparsableError as error:
            if is_template(text):
                ledger.unrendered(path)
            elif "/workflows/" in path or "jobs:" in text or "runs:" in text:
                ledger.unparsable(path, error)
            continue
        lines = text.split("\n")
        for document in documents:
            try:
                _check(Workflow(Part(ledger, path), document, lines))
            except UnparsableError as error:
                ledger.unparsable(path, error)


def _check(workflow: Workflow) -> None:
    steps = (len(list(job.node["steps"])) for job in workflow.jobs.values())
    if max(len(workflow.jobs), *steps, 0) > WORKFLOW_PARTS:
        raise UnparsableError(
            say("it has more than {count} jobs, or steps in one job", count=f"{WORKFLOW_PARTS:,}")
        )
    check_settings(workflow)
    check_injection(workflow)
    for job in workflow.jobs.values():
        check_checkout(workflow, job)
