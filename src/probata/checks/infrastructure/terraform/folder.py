"""The resources of one Terraform module, evaluated when a check asks for them."""

import posixpath
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace
from tree_sitter import Node

from probata.checks.infrastructure.formats import is_template
from probata.checks.infrastructure.ledger import NO_CAVEAT, Caveat, Ledger, Part, defended
from probata.checks.infrastructure.terraform import syntax
from probata.checks.infrastructure.terraform.evaluation import Definition, Evaluator, Frame
from probata.checks.infrastructure.terraform.functions import UNKNOWN
from probata.checks.infrastructure.terraform.values import Default, Value
from probata.core.errors import UnparsableError
from probata.core.messages import Message, say
from probata.core.report import Severity

_TRIED = say("The folder's variables and locals were resolved, and nothing in it narrows the setting.")


class Resource(Struct, frozen=True):
    """One instance of a resource, a data source or a module call."""

    kind: str
    scope: Part
    body: Value

    def __getitem__(self, key: str) -> Value:
        return self.body[key]

    def claim(
        self,
        rule: str,
        at: Value,
        about: str = "",
        *,
        caveat: Caveat = NO_CAVEAT,
        detail: Message | None = None,
        severity: Severity | None = None,
        aspects: tuple[str, ...] = (),
    ) -> None:
        replace(self.scope, path=at.path).claim(
            rule,
            at,
            about,
            caveat=caveat | at.caveat,
            detail=detail,
            severity=severity,
            aspects=aspects,
            tried=_TRIED,
        )


class Folder:
    def __init__(self, files: dict[str, str], ledger: Ledger) -> None:
        self._ledger = ledger
        self._blocks: dict[str, list[tuple[str, str, Node]]] = {}
        self._resources: dict[str, list[Resource]] = {}
        self._definitions: dict[str, Definition] = {}
        # Values that Terraform loads by itself come last, and replace the defaults.
        for path in sorted(files, key=lambda path: (path.endswith(".tfvars"), path.endswith(".auto.tfvars"))):
            if not path.lower().endswith(".tfvars"):
                self._declare(path, self._parsed(path, files[path]))
            elif posixpath.basename(path) == "terraform.tfvars" or path.endswith(".auto.tfvars"):
                for name, node in syntax.attributes(self._parsed(path, files[path])).items():
                    self._definitions[f"var.{name}"] = Definition(path, node)
        self._evaluator = Evaluator(self._definitions)

    @property
    def kinds(self) -> list[str]:
        """The resource types in it. A data source's starts with `data.`, and a module call's is `module`."""
        return list(self._blocks)

    def resources(self, *kinds: str) -> Iterator[Resource]:
        for kind in kinds:
            if kind not in self._resources:
                self._resources[kind] = []
                for path, name, node in self._blocks.get(kind, ()):
                    try:
                        self._resources[kind] += self._instances(kind, Part(self._ledger, path, name), node)
                    except UnparsableError as error:
                        self._ledger.unparsable(path, error)
            yield from self._resources[kind]

    def _parsed(self, path: str, text: str) -> Node:
        root = syntax.parse(text)
        if root.has_error and is_template(text.replace("%{", "").replace("${", "")):
            self._ledger.unrendered(path)
        elif root.has_error:
            self._ledger.unparsable(
                path, UnparsableError(say("invalid HCL at line {line}", line=syntax.error_line(root)))
            )
        return root

    def _declare(self, path: str, root: Node) -> None:
        for block in syntax.members(root, "block"):
            match [] if block.has_error else syntax.labels(block):
                case ["variable", name] if node := syntax.attributes(block).get("default"):
                    default = Default(name, path, node.start_point[0] + 1)
                    self._definitions[f"var.{name}"] = Definition(path, node, default)
                case ["locals"]:
                    for name, node in syntax.attributes(block).items():
                        self._definitions[f"local.{name}"] = Definition(path, node)
                case ["resource", kind, name] | ["module" as kind, name]:
                    self._blocks.setdefault(kind, []).append((path, f"{kind}.{name}", block))
                case ["data", kind, name]:
                    self._blocks.setdefault(f"data.{kind}", []).append((path, f"data.{kind}.{name}", block))

    def _instances(self, kind: str, scope: Part, node: Node) -> Iterator[Resource]:
        evaluator, frame, settings = self._evaluator, Frame(scope.path), syntax.attributes(node)
        turns, count = [UNKNOWN], Value("1")
        if "for_each" in settings:
            count = evaluator.value(settings["for_each"], frame)
            turns = list(evaluator.turns(count)) or turns
        elif "count" in settings:
            count = evaluator.value(settings["count"], frame)
        caveat = replace(count, is_optional=not count.is_known).caveat
        if count.data in ("0", [], {}) and count.default:
            caveat = defended(
                count.default.path, count.default.line, say("by default the resource is not created")
            )
        elif count.data in ("0", [], {}):
            caveat = defended(count.path, count.key_line, say("the resource is not created"))
        for turn in turns:
            yield Resource(
                kind, replace(scope, caveat=caveat), evaluator.block(node, frame.binding("each", turn))
            )
