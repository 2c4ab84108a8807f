"""Audits Compose files, Kubernetes manifests and Helm charts."""

import re

from probata.checks.infrastructure import formats
from probata.checks.infrastructure.containers.charts import Charts, check_values
from probata.checks.infrastructure.containers.compose import check_services
from probata.checks.infrastructure.containers.objects import check_object
from probata.checks.infrastructure.containers.templates import read_template
from probata.checks.infrastructure.ledger import Ledger, Part
from probata.core import lazy
from probata.core.errors import UnparsableError
from probata.core.target import Target
from probata.languages.yaml_tree import Node, read_yaml

_PLAIN = (".yaml", ".yml", ".json")
_MANIFEST = lazy.pattern(r"^apiVersion:", re.M)


def audit(paths: list[str], target: Target, ledger: Ledger) -> None:
    charts = Charts(target)
    for path in paths:
        text = target.text(path)
        is_values = formats.is_named_values(path) and charts.holds(path)
        # A template can be valid YAML by chance, and would then be misread.
        if not path.lower().endswith(_PLAIN) or (
            "{{" in text and "templates/" in path and charts.holds(path)
        ):
            _audit_template(path, text, charts, ledger)
            continue
        try:
            documents = read_yaml(text)
        except UnparsableError as error:
            if is_values or formats.is_named_compose(path) or _MANIFEST.search(text):
                if formats.is_template(text):
                    _audit_template(path, text, charts, ledger)
                else:
                    ledger.unparsable(path, error)
            continue
        for document in documents:
            (check_values if is_values else _check)(Part(ledger, path), document)


def _check(scope: Part, document: Node) -> None:
    if "kind" in document:
        check_object(scope, document)
    else:
        check_services(scope, document["services"])


def _audit_template(path: str, text: str, charts: Charts, ledger: Ledger) -> None:
    template = read_template(text)
    if not template.is_whole:
        ledger.unrendered(path)
    unconditional = Ledger()
    for document in template.documents:
        _check(Part(unconditional, path), document)
    for claim in unconditional.found().claims:
        ledger.add(charts.weighed(claim, template.conditions(claim.line)))
