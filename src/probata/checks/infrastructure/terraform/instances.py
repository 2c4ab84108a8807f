"""One use of a Terraform module. Its resources are evaluated when a check asks for them."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from probata.checks.infrastructure.cloud.resources import Resource, not_created
from probata.checks.infrastructure.cloud.values import UNKNOWN, Assumption, Value
from probata.checks.infrastructure.ledger import NO_CAVEAT, Ledger, Part
from probata.checks.infrastructure.limits import TERRAFORM_COUNT
from probata.checks.infrastructure.terraform.declarations import Block, Module
from probata.checks.infrastructure.terraform.evaluation import Definition, Evaluator, Frame
from probata.core.errors import UnparsableError
from probata.core.messages import say

_TRIED = say("The folder's variables and locals were resolved, and nothing in it narrows the setting.")
_OF_CALLER = "^"
"""Ends a reference once for each call that it was passed through, since each module has its own names."""


class Call(Struct, frozen=True):
    caller: "Instance"
    block: Resource


class Instance:
    def __init__(self, module: Module, call: Call | None = None) -> None:
        """With no call, the module is applied by itself."""
        self.module, self.call, self.ledger = module, call, Ledger()
        self._resources: dict[str, list[Resource]] = {}
        variables = _passed(module, call.block.body) if call else _configured(module)
        self.evaluator = Evaluator(
            {f"var.{name}": each for name, each in variables.items()}
            | {f"local.{name}": each for name, each in module.locals.items()}
        )

    @property
    def kinds(self) -> list[str]:
        return list(self.module.blocks)

    @property
    def calls(self) -> list[Resource]:
        """Those that lead to it, the outermost first."""
        return [*self.call.caller.calls, self.call.block] if self.call else []

    def resources(self, *kinds: str) -> Iterator[Resource]:
        for kind in kinds:
            if kind not in self._resources:
                blocks = self.module.blocks.get(kind, ())
                self._resources[kind] = [each for block in blocks for each in self._expanded(kind, block)]
            yield from self._resources[kind]

    def home_of(self, reference: str) -> tuple["Instance", str]:
        if self.call and reference.endswith(_OF_CALLER):
            return self.call.caller.home_of(reference.removesuffix(_OF_CALLER))
        return self, reference

    def _expanded(self, kind: str, block: Block) -> Iterator[Resource]:
        try:
            count, frames = self._repeated(block)
            is_none = count.data in ("0", [], {})
            caveat = not_created(count) if is_none else replace(count, is_optional=not count.is_known).caveat
            inherited = self.call.block.scope.caveat if self.call else NO_CAVEAT
            scope = Part(self.ledger, block.path, block.name, inherited | caveat)
            for frame in frames:
                yield Resource(kind, scope, self.evaluator.block(block.body, frame), _TRIED)
        except UnparsableError as error:
            self.ledger.unparsable(block.path, error)

    def _repeated(self, block: Block) -> tuple[Value, list[Frame]]:
        """Its `count` or `for_each`, and what each instance sees. One that is not created is still read."""
        frame, settings = Frame(block.path), block.attributes
        if "for_each" in settings:
            collection = self.evaluator.value(settings["for_each"], frame)
            turns = list(self.evaluator.turns(collection)) or [UNKNOWN]
            return collection, [frame.binding("each", turn) for turn in turns]
        count = self.evaluator.value(settings["count"], frame) if "count" in settings else Value("1")
        indexes = range(_number(count) if block.may_use_index else 0)
        return count, [frame.binding("count", Value({"index": Value(str(at))})) for at in indexes] or [frame]


def _number(count: Value) -> int:
    """0 for one that is unknown, or too large to go through."""
    return next((number for number in range(TERRAFORM_COUNT + 1) if str(number) == count.text), 0)


def _configured(module: Module) -> dict[str, Definition]:
    """Whoever applies the module may replace any default."""

    def kept(name: str, default: Definition) -> Definition:
        precondition = say("the variable {code} keeps its default", code=name)
        return replace(default, assumed=Assumption(precondition, default.path, default.line))

    return {name: kept(name, default) for name, default in module.defaults.items()} | module.settings


def _passed(module: Module, arguments: Value) -> dict[str, Definition]:
    """A default that the call does not replace is certain."""
    return module.defaults | {
        name: Definition(value.path, _from_caller(value))
        for name, value in arguments.entries.items()
        if value or name not in module.never_null
    }


def _from_caller(value: Value) -> Value:
    if isinstance(value.data, list):
        return replace(value, data=list(map(_from_caller, value.data)))
    if isinstance(value.data, dict):
        return replace(value, data={key: _from_caller(each) for key, each in value.data.items()})
    return replace(value, reference=value.reference + _OF_CALLER) if value.reference else value
