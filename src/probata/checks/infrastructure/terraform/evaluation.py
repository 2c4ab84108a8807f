"""Works out the values of Terraform's expressions and blocks from constants, variables and locals."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace
from tree_sitter import Node

from probata.checks.infrastructure.cloud.values import HOLE, UNKNOWN, UNSET, Assumption, Value, assumed_in
from probata.checks.infrastructure.terraform import json_syntax, syntax
from probata.checks.infrastructure.terraform.expressions import Expression, attributes_of, lines_of, written
from probata.checks.infrastructure.terraform.functions import called, operated
from probata.core import lazy, limits
from probata.core.errors import UnparsableError
from probata.core.messages import say
from probata.languages.yaml_tree import Node as Json

_WRAPPERS = frozenset(("expression", "literal_value", "collection_value", "template_expr", "operation"))
_OPERATORS = frozenset(("!", "-", "+", "*", "/", "%", "&&", "||", "==", "!=", "<", "<=", ">", ">="))
_ESCAPE = lazy.pattern(r'\\(["\\n])')


class Definition(Struct, frozen=True):
    """The expression behind `var.x` or `local.x`."""

    path: str
    node: Expression | Value
    """A module's argument is already worked out."""
    assumed: Assumption | None = None
    is_literal: bool = False
    """In JSON, its strings are not templates."""

    @property
    def line(self) -> int:
        return self.node.key_line if isinstance(self.node, Value) else lines_of(self.node)[0]


class Frame(Struct, frozen=True):
    path: str
    bound: dict[str, Value] = {}
    """`each`, `count`, and the iterators of dynamic blocks."""
    depth: int = 0
    is_literal: bool = False

    def binding(self, name: str, value: Value) -> "Frame":
        return replace(self, bound=self.bound | {name: value})


class Evaluator:
    def __init__(self, definitions: dict[str, Definition]) -> None:
        self._definitions = definitions
        self._known: dict[str, Value] = {}
        self.steps = 0

    def value(self, node: Expression, frame: Frame) -> Value:
        frame = self._deeper(frame)
        if isinstance(node, Json):
            return self._json(node, frame)
        if node.type in _WRAPPERS:
            return self._chain(syntax.parts(node), frame)
        return self._placed(self._term(node, frame), node, frame)

    def block(self, node: Expression, frame: Frame) -> Value:
        frame = self._deeper(frame)
        if isinstance(node, Json):
            return self._json(node, frame)
        entries = {name: self.value(each, frame) for name, each in syntax.attributes(node).items()}
        nested: dict[str, list[Value]] = {}
        for child in syntax.members(node, "block"):
            name, *labels = syntax.labels(child)
            if name == "dynamic" and labels:
                nested.setdefault(labels[0], []).extend(self._dynamic(child, labels[0], frame))
            else:
                nested.setdefault(name, []).append(self.block(child, frame))
        entries |= {name: replace(blocks[0], data=blocks) for name, blocks in nested.items() if blocks}
        return Value(entries, frame.path, *lines_of(node))

    def turns(self, collection: Value) -> Iterator[Value]:
        """The `key` and `value` of each turn of a `for_each`. An unknown one gives one unknown turn."""
        if not collection.is_known:
            yield replace(UNKNOWN, is_optional=True)
        elif isinstance(collection.data, dict):
            for key, value in collection.entries.items():
                yield Value({"key": Value(key), "value": value}, assumed=value.assumed)
        else:
            for value in collection:
                yield Value({"key": value, "value": value}, assumed=value.assumed)

    def _dynamic(self, node: Expression, name: str, frame: Frame) -> Iterator[Value]:
        settings = attributes_of(node)
        iterator = written(settings["iterator"]) if "iterator" in settings else name
        contents: list[Expression] = (
            [body for _, body in json_syntax.labelled(node["content"], 0)]
            if isinstance(node, Json)
            else list(syntax.members(node, "block"))
        )
        for turn in self.turns(self.value(settings["for_each"], frame) if "for_each" in settings else UNSET):
            for content in contents:
                block = self.block(content, frame.binding(iterator, turn))
                yield replace(block, assumed=turn.assumed, is_optional=turn.is_optional)

    def _json(self, node: Json, frame: Frame) -> Value:
        """An object may be a map or a block, which are the same to the checks."""
        if isinstance(node.value, str):
            return self._copied(self._string(node.text, frame), frame, node.key_line, node.end_line, None)
        if isinstance(node.value, list):
            # Blocks under a key that is repeated were gathered, each time in a list of their own or not.
            elements = (each for one in node for each in (one if any(map(_is_object, one)) else [one]))
            return Value([self.value(each, frame) for each in elements], frame.path, *lines_of(node))
        members = json_syntax.members(node)
        entries = {
            self._string(key, frame).text: self.value(members[key], frame)
            for key in members
            if key != "dynamic"
        }
        for (name,), body in json_syntax.labelled(node["dynamic"], 1):
            if blocks := [*entries.get(name, UNSET), *self._dynamic(body, name, frame)]:
                entries[name] = replace(blocks[0], data=blocks)
        return Value(entries if node else None, frame.path, *lines_of(node))

    def _string(self, text: str, frame: Frame) -> Value:
        if frame.is_literal or not ("${" in text or "%{" in text):
            return Value(text)
        template = json_syntax.template(text)
        return UNKNOWN if template is None else self.value(template, frame)

    def _deeper(self, frame: Frame) -> Frame:
        self._spend(1, frame.depth)
        return Frame(frame.path, frame.bound, frame.depth + 1, frame.is_literal)

    def _spend(self, steps: int, depth: int) -> None:
        self.steps += steps
        if self.steps > limits.TERRAFORM_STEPS or depth > limits.TERRAFORM_DEPTH:
            raise UnparsableError(say("its Terraform values are too large or nested too deeply"))

    def _chain(self, nodes: list[Node], frame: Frame) -> Value:
        """A term, and the members and indexes that follow it. The grammar gives them as siblings."""
        nodes = [node for node in nodes if node.is_named]
        if not nodes:
            return UNKNOWN
        head, steps = nodes[0], [self._key(step, frame) for step in nodes[1:]]
        if head.type != "variable_expr":
            value = self.value(head, frame)
            if not steps:
                return value
        elif (name := syntax.text(head)) in frame.bound:
            value = frame.bound[name]
        else:
            length = 2 if name == "data" else 1
            value, steps = self._named(".".join((name, *steps[:length])), frame), steps[length:]
        for step in steps:
            value = _member(value, step)
        return self._copied(value, frame, head.start_point[0] + 1, nodes[-1].end_point[0] + 1, None)

    def _key(self, step: Node, frame: Frame) -> str:
        if step.type == "get_attr":
            return syntax.text(step).lstrip(". \n")
        keys = [key for index in syntax.inner(step, "new_index") for key in syntax.inner(index, "expression")]
        return self.value(keys[0], frame).text if keys else HOLE

    def _named(self, name: str, frame: Frame) -> Value:
        if name not in self._known:
            # Set first, so that a definition that leads back to itself is merely unknown.
            self._known[name] = Value(HOLE, reference=name)
            if found := self._definitions.get(name):
                own = Frame(found.path, {}, frame.depth, found.is_literal)
                value = found.node if isinstance(found.node, Value) else self.value(found.node, own)
                self._known[name] = self._copied(value, frame, 0, 0, found.assumed)
        return self._known[name]

    def _copied(
        self, value: Value, frame: Frame, line: int, end_line: int, assumed: Assumption | None
    ) -> Value:
        """A value from elsewhere stands where it is used. Paying for the copy bounds every later walk."""
        self._spend(1 + len(value.text) // limits.YAML_NODE_CHARACTERS, frame.depth)
        data, assumed = value.data, value.assumed or assumed
        if isinstance(data, list | dict):
            frame = self._deeper(frame)
            if isinstance(data, list):
                data = [self._copied(each, frame, line, end_line, assumed) for each in data]
            else:
                data = {key: self._copied(each, frame, line, end_line, assumed) for key, each in data.items()}
        return Value(data, frame.path, line, end_line, assumed, value.reference)

    def _placed(self, value: Value, node: Node, frame: Frame) -> Value:
        line, end_line = lines_of(node)
        if value.path:
            return value
        if node.type in ("function_call", "conditional") and any(not each.path for each in value):
            return self._copied(value, frame, line, end_line, None)
        return replace(value, path=frame.path, key_line=line, end_line=end_line)

    def _term(self, node: Node, frame: Frame) -> Value:
        match node.type:
            case "numeric_lit" | "bool_lit":
                return Value(syntax.text(node))
            case "null_lit":
                return UNSET
            case "string_lit" | "quoted_template" | "heredoc_template":
                return self._template(node, frame)
            case "tuple":
                return Value([self.value(each, frame) for each in syntax.inner(node, "expression")])
            case "object":
                return Value(dict(self._entries(node, frame)))
            case "unary_operation" | "binary_operation":
                parts = syntax.parts(node)
                at = next((at for at, part in enumerate(parts) if part.type in _OPERATORS), 0)
                operands = [self._chain(side, frame) for side in (parts[:at], parts[at + 1 :]) if side]
                return operated(parts[at].type, operands)
            case "conditional":
                return self._chosen(syntax.inner(node, "expression"), frame)
            case "function_call":
                lists = syntax.inner(node, "function_arguments")
                arguments = [
                    self.value(each, frame) for held in lists for each in syntax.inner(held, "expression")
                ]
                return called(syntax.text(node.children[0]), arguments)
        return UNKNOWN

    def _entries(self, node: Node, frame: Frame) -> Iterator[tuple[str, Value]]:
        for element in syntax.inner(node, "object_elem"):
            parts = syntax.parts(element)
            is_bare = [part.type for part in syntax.parts(parts[0])] == ["variable_expr"]
            yield (
                syntax.text(parts[0]) if is_bare else self.value(parts[0], frame).text,
                self.value(parts[-1], frame),
            )

    def _chosen(self, parts: list[Node], frame: Frame) -> Value:
        test = self.value(parts[0], frame)
        if test.text not in ("true", "false"):
            return UNKNOWN
        value = self.value(parts[1 if test.text == "true" else -1], frame)
        return (
            self._copied(value, frame, value.key_line, value.end_line, test.assumed)
            if test.assumed
            else value
        )

    def _template(self, node: Node, frame: Frame) -> Value:
        pieces: list[Value] = []
        for part in node.named_children:
            if part.type == "template_literal":
                text = syntax.text(part)
                if node.type != "heredoc_template":
                    text = _ESCAPE.sub(lambda escape: "\n" if escape[1] == "n" else escape[1], text)
                pieces.append(Value(text))
            elif part.type in ("template_interpolation", "template_directive"):
                pieces.append(self._chain(syntax.inner(part, "expression"), frame))
        if len(pieces) == 1:
            return pieces[0]
        return Value("".join(piece.text for piece in pieces), assumed=assumed_in(pieces))


def _member(value: Value, key: str) -> Value:
    if not value.is_known:
        return value
    if HOLE in key:
        return UNKNOWN
    if isinstance(value.data, list):
        return {str(at): each for at, each in enumerate(value.data)}.get(key, UNSET)
    return value[key]


def _is_object(node: Json) -> bool:
    return isinstance(node.value, dict)
