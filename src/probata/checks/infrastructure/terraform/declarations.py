"""What the files of one folder declare, in HCL or in JSON. Nothing is evaluated here."""

import posixpath
from collections.abc import Iterator

from msgspec import Struct

from probata.checks.infrastructure.formats import is_template
from probata.checks.infrastructure.json_tree import read_json
from probata.checks.infrastructure.ledger import Ledger
from probata.checks.infrastructure.terraform import json_syntax, syntax
from probata.checks.infrastructure.terraform.evaluation import Definition
from probata.checks.infrastructure.terraform.expressions import Expression, attributes_of, written
from probata.core.errors import UnparsableError
from probata.core.messages import say
from probata.languages.yaml_tree import MISSING
from probata.languages.yaml_tree import Node as Json


class Block(Struct, frozen=True):
    path: str
    labels: tuple[str, ...]
    """Its type comes first."""
    body: Expression
    may_use_index: bool
    """Whether its instances may differ by `count.index`."""

    @property
    def name(self) -> str:
        return ".".join(self.labels).removeprefix("resource.")

    @property
    def attributes(self) -> dict[str, Expression]:
        return attributes_of(self.body)

    @property
    def local_source(self) -> str | None:
        """The folder that a module call names, if it names one."""
        source = written(self.attributes.get("source", MISSING)).replace("\\", "/")
        if not source.startswith(("./", "../")):
            return None
        folder = posixpath.normpath(posixpath.join(posixpath.dirname(self.path), source))
        return "" if folder == "." else folder


class Module:
    def __init__(self, files: dict[str, str], ledger: Ledger) -> None:
        self.blocks: dict[str, list[Block]] = {}
        """Resources, data sources and module calls, by their kind."""
        self.locals: dict[str, Definition] = {}
        self.defaults: dict[str, Definition] = {}
        self.never_null: set[str] = set()
        self.settings: dict[str, Definition] = {}
        """The variables' values that Terraform loads by itself, when the folder is applied."""
        self.is_root = False
        """It configures a backend or a provider, as a folder that is applied does."""
        self._ledger = ledger
        # Of two settings, the later counts.
        for path in sorted(files, key=lambda path: (".auto.tfvars" in path, path)):
            name = posixpath.basename(path).lower().removesuffix(".json")
            if not name.endswith(".tfvars"):
                for block in _blocks(path, self._parsed(path, files[path]), files[path]):
                    self._declare(block)
            elif name == "terraform.tfvars" or name.endswith(".auto.tfvars"):
                for variable, node in attributes_of(self._parsed(path, files[path])).items():
                    self.settings[variable] = Definition(path, node, is_literal=True)

    @property
    def callees(self) -> set[str]:
        sources = (call.local_source for call in self.blocks.get("module", ()))
        return {folder for folder in sources if folder is not None}

    def _parsed(self, path: str, text: str) -> Expression:
        if path.lower().endswith(".json"):
            try:
                return read_json(text, gathers=True)
            except UnparsableError as error:
                self._ledger.unparsable(path, error)
                return MISSING
        root = syntax.parse(text)
        if root.has_error and is_template(text.replace("%{", "").replace("${", "")):
            self._ledger.unrendered(path)
        elif root.has_error:
            self._ledger.unparsable(
                path, UnparsableError(say("invalid HCL at line {line}", line=syntax.error_line(root)))
            )
        return root

    def _declare(self, block: Block) -> None:
        match block.labels:
            case ["variable", name] if (default := block.attributes.get("default")) is not None:
                self.defaults[name] = Definition(block.path, default, is_literal=True)
                if written(block.attributes.get("nullable", MISSING)) == "false":
                    self.never_null.add(name)
            case ["locals"]:
                self.locals |= {name: Definition(block.path, node) for name, node in block.attributes.items()}
            case ["resource", kind, _] | ["module" as kind, _]:
                self.blocks.setdefault(kind, []).append(block)
            case ["data", kind, _]:
                self.blocks.setdefault(f"data.{kind}", []).append(block)
            case ["provider", _]:
                self.is_root = True
            case ["terraform"]:
                inner = {*block.attributes, *(each.labels[0] for each in _blocks(block.path, block.body, ""))}
                self.is_root |= not inner.isdisjoint(("backend", "cloud"))


def _blocks(path: str, holder: Expression, text: str) -> Iterator[Block]:
    if isinstance(holder, Json):
        may_use_index = "count.index" in text
        return (Block(path, labels, body, may_use_index) for labels, body in json_syntax.blocks(holder))
    return (
        Block(path, tuple(syntax.labels(node)), node, "count.index" in syntax.text(node))
        for node in syntax.members(holder, "block")
        if not node.has_error
    )
