"""The resources of one template, as the checks know them."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from probata.checks.infrastructure.cloud.resources import Resource, not_created
from probata.checks.infrastructure.cloud.values import UNSET, Value
from probata.checks.infrastructure.cloudformation import equivalents, serverless
from probata.checks.infrastructure.cloudformation.intrinsics import Evaluator, Frame
from probata.checks.infrastructure.ledger import Caveat, Part
from probata.checks.infrastructure.limits import CLOUDFORMATION_CHOICES
from probata.core.errors import UnparsableError
from probata.core.messages import say
from probata.languages.yaml_tree import Node

_TRIED = say("The template's parameters and conditions were resolved, and nothing in it narrows the setting.")


class Stack:
    def __init__(self, template: Node, file: Part) -> None:
        self._template, self._file = template, file
        self._evaluator = Evaluator(template, file.path)
        self._resources: dict[str, list[Resource]] = {}
        try:
            for name, node, frame in self._declared(template["Resources"], Frame()):
                if equivalents.is_known(node["Type"].text):
                    self._add(name, node, frame)
        except UnparsableError as error:
            file.ledger.unparsable(file.path, error)

    @property
    def kinds(self) -> list[str]:
        return list(self._resources)

    def resources(self, *kinds: str) -> Iterator[Resource]:
        return (resource for kind in kinds for resource in self._resources.get(kind, ()))

    def home_of(self, reference: str) -> tuple["Stack", str]:
        return self, reference

    def _declared(self, holder: Node, frame: Frame) -> Iterator[tuple[str, Node, Frame]]:
        for key, node in holder.entries.items():
            match list(node):
                case [identifier, collection, body] if key.startswith("Fn::ForEach::"):
                    for turn in self._evaluator.value(collection, frame):
                        bound = frame.bound | {identifier.text: turn}
                        yield from self._declared(body, replace(frame, bound=bound))
                case _:
                    name = self._evaluator.substituted(key, frame)
                    yield name.text if name.is_known else key, node, frame

    def _add(self, name: str, node: Node, frame: Frame) -> None:
        readings = self._readings(node, frame)
        for caveat, properties in islice(readings, CLOUDFORMATION_CHOICES):
            scope = self._file.inside(name, caveat)
            for kind, body in equivalents.of(node["Type"].text, name, properties):
                self._resources.setdefault(kind, []).append(Resource(kind, scope, body, _TRIED))
        if next(readings, None):
            reason = say("not every combination of the conditions in {code} was tried", code=name)
            self._file.ledger.unread(self._file.path, reason)

    def _readings(self, node: Node, frame: Frame) -> Iterator[tuple[Caveat, Value]]:
        """One for each way in which its undecided conditions may fall, the fewest false ones first."""
        evaluator, kind, condition = self._evaluator, node["Type"].text, node["Condition"].text
        # Its own condition holds wherever the resource exists.
        pending = [{condition: True}]
        for fixed in pending:
            frame = replace(frame, choices=dict(fixed))
            exists = evaluator.holds(condition, frame) if condition else UNSET
            properties = evaluator.value(node["Properties"], frame)
            if section := serverless.section_of(kind):
                shared = evaluator.value(self._template["Globals"][section], frame)
                properties = serverless.completed(properties, shared)
            yield (not_created(exists) if exists.text == "false" else exists.caveat), properties
            met = list(frame.choices.items())
            pending += (dict(met[:at]) | {met[at][0]: False} for at in range(len(fixed), len(met)))
