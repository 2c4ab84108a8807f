"""Audits CloudFormation and SAM templates."""

from collections.abc import Iterator

from probata.checks.infrastructure import cloud
from probata.checks.infrastructure.cloudformation.stack import Stack
from probata.checks.infrastructure.formats import is_template
from probata.checks.infrastructure.json_tree import read_json
from probata.checks.infrastructure.ledger import Ledger, Part
from probata.core.errors import UnparsableError
from probata.core.messages import say
from probata.core.target import Target
from probata.languages.yaml_tree import Node, read_yaml
from probata.targets.kinds import suffix_of


def audit(paths: list[str], target: Target, ledger: Ledger) -> None:
    for path in paths:
        text = target.text(path)
        try:
            templates = [each for document in _documents(path, text) for each in _templates(document)]
        except UnparsableError as error:
            if is_template(text.replace("{{resolve:", "")):
                ledger.unrendered(path)
            else:
                ledger.unparsable(path, error)
            continue
        if not templates:
            ledger.unread(path, say("its CloudFormation resources are not under a template's Resources"))
        for template in templates:
            cloud.check(Stack(template, Part(ledger, path)))


def _documents(path: str, text: str) -> list[Node]:
    suffix = suffix_of(path)
    is_json = suffix == ".json" or (suffix not in (".yaml", ".yml") and text.lstrip().startswith("{"))
    return [read_json(text)] if is_json else read_yaml(text)


def _templates(node: Node) -> Iterator[Node]:
    """Another tool's file may hold one, as the Serverless Framework's does."""
    if node["Resources"].entries:
        yield node
    else:
        for inner in (*node, *node.entries.values()):
            yield from _templates(inner)
