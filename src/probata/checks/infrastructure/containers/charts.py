"""What a Helm chart's values say: which branches of its templates are on, and what they hand to workloads."""

import posixpath
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from probata.checks.infrastructure.containers import isolation, pods
from probata.checks.infrastructure.containers.templates import Branch
from probata.checks.infrastructure.ledger import NO_CAVEAT, Part, defended, provided
from probata.core import lazy, limits
from probata.core.claims import Claim
from probata.core.errors import UnparsableError
from probata.core.messages import say
from probata.core.target import Target
from probata.languages.yaml_tree import MISSING, Node, read_yaml

_TOKEN = lazy.pattern(r'"[^"]*"|[()]|[^\s()]+')
_OFF = say("the chart's values turn this off by default")
_Truth = tuple[bool | None, int]
"""Whether a test holds, if that is known, and the line of the values that decides it."""


class Charts:
    def __init__(self, target: Target) -> None:
        self._documents = target.documents
        self._values: dict[str, Node] = {}

    def holds(self, path: str) -> bool:
        return self._values_path(path) is not None

    def weighed(self, claim: Claim, conditions: Iterable[tuple[Branch, bool]]) -> Claim:
        """A claim in a template, with what the conditions around it add."""
        path = self._values_path(claim.path) or ""
        caveat = NO_CAVEAT
        for branch, needed in conditions:
            tokens = _TOKEN.findall(branch.test)[: limits.SYNTAX_DEPTH]
            holds, line = _truth(_grouped(iter(tokens)), self._read(path))
            if holds is None:
                caveat |= provided(
                    say("the template's condition at line {line} selects it", line=branch.line)
                )
            elif holds is not needed:
                caveat |= defended(path, line, _OFF)
        return replace(
            claim,
            defence=claim.defence or caveat.defence,
            precondition=claim.precondition or caveat.precondition,
        )

    def _values_path(self, path: str) -> str | None:
        while path:
            path = posixpath.dirname(path)
            if posixpath.join(path, "Chart.yaml") in self._documents:
                return posixpath.join(path, "values.yaml")
        return None

    def _read(self, path: str) -> Node:
        if path not in self._values:
            try:
                self._values[path] = next(iter(read_yaml(self._documents.get(path, ""))), MISSING)
            except UnparsableError:  # It is listed when it is audited itself.
                self._values[path] = MISSING
        return self._values[path]


def _grouped(tokens: Iterator[str]) -> list[object]:
    group: list[object] = []
    for token in tokens:
        if token == ")":
            break
        group.append(_grouped(tokens) if token == "(" else token)
    return group


def _truth(test: object, values: Node) -> _Truth:
    match test:
        case [only]:
            return _truth(only, values)
        case ["not", operand]:
            holds, line = _truth(operand, values)
            return None if holds is None else not holds, line
        case ["and" | "or" as operator, *operands] if operands:
            truths = [_truth(operand, values) for operand in operands]
            deciding = [truth for truth in truths if truth[0] is (operator == "or")]
            return (deciding or [truth for truth in truths if truth[0] is None] or truths)[0]
        case ["eq" | "ne" as operator, str(name), str(literal)] if node := _value(name, values):
            if literal.startswith('"') or literal in ("true", "false"):
                return (node.text == literal.strip('"')) is (operator == "eq"), node.key_line
        case str(name) if (node := _value(name, values)) is not MISSING:
            is_false = not node.style and (node.flag is False or node.text == "0")
            return bool(node.value) and not is_false, node.key_line
    return None, 0


def _value(name: str, values: Node) -> Node:
    root, _, steps = name.removeprefix("$").partition(".Values.")
    node = MISSING if root or not steps else values
    for step in steps.split("."):
        node = node[step]
    return node


def check_values(scope: Part, values: Node) -> None:
    """Charts pass these keys on under the names that Kubernetes gives them."""
    if values["enabled"].flag is False:
        scope = scope.under(defended(scope.path, values["enabled"].key_line, _OFF))
    passed_on = scope.under(provided(say("the chart passes this value to a workload")))
    pods.check_namespaces(passed_on, values)
    if (scope.name or "").lower().endswith("securitycontext"):
        pods.check_context(passed_on, values)
        pods.check_user(passed_on, values)
    if host_path := values["hostPath"]["path"] or values["hostPath"]:
        isolation.check_mount(passed_on, host_path, host_path.text, read_only=values["readOnly"].flag is True)
    for key, value in values.entries.items():
        for inner in (value, *value):
            if inner.entries:
                check_values(scope.inside(key), inner)
