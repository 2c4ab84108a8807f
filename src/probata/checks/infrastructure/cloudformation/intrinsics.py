"""Works out a template's values from its parameters, mappings, conditions and intrinsic functions."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from probata.checks.infrastructure.cloud.values import HOLE, UNKNOWN, UNSET, Assumption, Value, assumed_in
from probata.checks.infrastructure.limits import CLOUDFORMATION_DEPTH, CLOUDFORMATION_STEPS
from probata.core import lazy, limits
from probata.core.errors import UnparsableError
from probata.core.messages import say
from probata.languages.yaml_tree import MISSING, Node

_PLACEHOLDER = lazy.pattern(r"\$\{([^!{}][^{}]*)\}")
_LISTS = ("CommaDelimitedList", "List<")


class Frame(Struct, frozen=True):
    choices: dict[str, bool] = {}
    """How each condition that cannot be decided is taken. One that is met, and is not here, is added."""
    bound: dict[str, Value] = {}
    """The identifiers of `Fn::ForEach`, and the variables of `Fn::Sub`."""
    depth: int = 0


class Evaluator:
    def __init__(self, template: Node, path: str) -> None:
        self._template, self._path = template, path
        self._conditions: dict[str, Value] = {}
        self._steps = 0

    def value(self, node: Node, frame: Frame) -> Value:
        frame = self._deeper(frame, node.text)
        name, argument = _function(node)
        if name == "If":
            return self._chosen(argument, frame)
        if name:
            return self._placed(self._called(name, argument, frame), frame, at=node)
        if isinstance(node.value, list):
            value = Value([each for element in node if (each := self.value(element, frame))])
        elif isinstance(node.value, dict):
            entries = {key: self.value(each, frame) for key, each in node.entries.items()}
            # A statement is only as open as the choice that drops its condition is sure.
            dropped = entries.get("Condition", UNSET)
            value = Value(
                {key: each for key, each in entries.items() if each},
                assumed=None if dropped else dropped.assumed,
            )
        else:
            value = Value(_scalar(node))
        return replace(value, path=self._path, key_line=node.key_line, end_line=node.end_line)

    def holds(self, name: str, frame: Frame) -> Value:
        """Whether a condition does, as `true` or `false`."""
        if (known := self._condition(name, frame)).is_known:
            return known
        if choice := frame.choices.setdefault(name, True):
            precondition = say("the condition {code} holds", code=name)
        else:
            precondition = say("the condition {code} does not hold", code=name)
        line = self._template["Conditions"][name].key_line
        return _truth(choice, Assumption(precondition, self._path, line, is_default=False))

    def substituted(self, text: str, frame: Frame) -> Value:
        frame, parts = self._deeper(frame, text), _PLACEHOLDER.split(text)
        pieces = [
            self._named(part, frame) if at % 2 else Value(part) for at, part in enumerate(parts) if part
        ]
        return pieces[0] if len(pieces) == 1 else self._joined("", pieces, frame)

    def _condition(self, name: str, frame: Frame) -> Value:
        if name not in self._conditions:
            # Set first, so that a condition that leads back to itself is merely unknown.
            self._conditions[name] = UNKNOWN
            found = self._test(self._template["Conditions"][name], Frame(depth=frame.depth))
            self._conditions[name] = found if found.text in ("true", "false") else UNKNOWN
        return self._conditions[name]

    def _test(self, node: Node, frame: Frame) -> Value:
        frame = self._deeper(frame)
        name, argument = _function(node)
        if name == "Condition" or node["Condition"]:
            return self._condition((node["Condition"] or argument).text, frame)
        if name not in ("And", "Or", "Not"):
            return self.value(node, frame)
        operands = [self._test(each, frame) for each in argument]
        deciding = [each for each in operands if each.text == str(name == "Or").lower()]
        if not deciding and not all(each.is_known for each in operands):
            return UNKNOWN
        truth = _truth(bool(deciding) is (name != "And"), assumed_in(deciding or operands))
        return self._placed(truth, frame, at=node)

    def _chosen(self, argument: Node, frame: Frame) -> Value:
        match list(argument):
            case [condition, then, otherwise]:
                test = self.holds(condition.text, frame)
                value = self.value(then if test.text == "true" else otherwise, frame)
                return self._placed(value, frame, assumed=test.assumed)
        return UNKNOWN

    def _called(self, name: str, argument: Node, frame: Frame) -> Value:
        if name == "Sub":
            text, variables, *_ = *(list(argument) or [argument]), MISSING
            bound = frame.bound | self.value(variables, frame).entries
            return self.substituted(text.text, replace(frame, bound=bound))
        value = self.value(argument, frame)
        arguments = list(value)
        match name, arguments:
            case "Ref" | "GetAtt", [first, *_] if first.is_known:
                return self._named(".".join(each.text for each in arguments), frame)
            case "ToJsonString", _:
                return value
            case "Join", [separator, parts]:
                return self._joined(separator.text, parts, frame)
            case "Split", [separator, joined] if separator.text and joined.is_known:
                return Value(
                    [Value(each) for each in joined.text.split(separator.text)], assumed=joined.assumed
                )
            case "Select", [index, options] if isinstance(options.data, list):
                chosen = {str(at): each for at, each in enumerate(options)}.get(index.text, UNKNOWN)
                return replace(chosen, assumed=assumed_in((chosen, index)))
            case "FindInMap", [mapping, first, second, *more] if all(each.is_known for each in arguments):
                node = self._template["Mappings"][mapping.text][first.text][second.text]
                found = self.value(node, frame) or Value(more)["DefaultValue"] or UNKNOWN
                return replace(found, assumed=assumed_in(arguments))
            case "Equals", [left, right] if all(
                isinstance(one.data, str) and one.is_known for one in arguments
            ):
                return _truth(left.text == right.text, assumed_in(arguments))
        return UNKNOWN

    def _named(self, name: str, frame: Frame) -> Value:
        if name in frame.bound:
            return frame.bound[name]
        if name == "AWS::NoValue":
            return UNSET
        parameter = self._template["Parameters"][name]
        kind, default = parameter["Type"].text, parameter["Default"]
        # The default of a parameter from Systems Manager only names its value.
        if (text := _scalar(default)) is None or kind.startswith("AWS::SSM::"):
            return Value(HOLE, reference=name.partition(".")[0])
        frame = self._deeper(frame, text)
        precondition = say("the parameter {code} keeps its default", code=name)
        data = [Value(each.strip()) for each in text.split(",")] if kind.startswith(_LISTS) else text
        return Value(data, assumed=Assumption(precondition, self._path, default.key_line))

    def _joined(self, separator: str, parts: Iterable[Value], frame: Frame) -> Value:
        parts = list(parts)
        for part in parts:
            self._deeper(frame, part.text + separator)
        return Value(separator.join(part.text for part in parts), assumed=assumed_in(parts))

    def _placed(
        self, value: Value, frame: Frame, at: Node = MISSING, assumed: Assumption | None = None
    ) -> Value:
        """A value from elsewhere stands where it is used, and each of its parts rests on what it does."""
        frame = self._deeper(frame, value.text)
        # A mere choice outweighs a default, since nothing may be defended by it.
        is_choice = assumed and not assumed.is_default
        data, assumed = value.data, assumed if is_choice else value.assumed or assumed
        if isinstance(data, list):
            data = [self._placed(each, frame, at, assumed) for each in data]
        elif isinstance(data, dict):
            data = {key: self._placed(each, frame, at, assumed) for key, each in data.items()}
        place = value if at is MISSING else at
        return Value(data, self._path, place.key_line, place.end_line, assumed, value.reference)

    def _deeper(self, frame: Frame, text: str = "") -> Frame:
        self._steps += 1 + len(text) // limits.YAML_NODE_CHARACTERS
        if self._steps > CLOUDFORMATION_STEPS or frame.depth > CLOUDFORMATION_DEPTH:
            raise UnparsableError(say("its CloudFormation values are too large or nested too deeply"))
        return Frame(frame.choices, frame.bound, frame.depth + 1)


def _function(node: Node) -> tuple[str, Node]:
    """The name and the argument of a call in the short form or the long. Anything else has no name."""
    if node.tag and node.tag.startswith("!"):
        return node.tag.removeprefix("!"), replace(node, tag=None)
    if len(node.entries) == 1:
        [(key, argument)] = node.entries.items()
        if key == "Ref" or key.startswith("Fn::"):
            return key.removeprefix("Fn::"), argument
    return "", node


def _scalar(node: Node) -> str | None:
    if not isinstance(node.value, str):
        return None
    # Templates are YAML 1.1, in which `yes` and `off` are booleans.
    if not node.style and len(node.text) > 1 and node.flag is not None:
        return str(node.flag).lower()
    return HOLE if "{{resolve:" in node.text else node.text


def _truth(holds: bool, assumed: Assumption | None) -> Value:
    return Value(str(holds).lower(), assumed=assumed)
