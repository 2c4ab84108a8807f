"""Reads untrusted YAML into a tree that knows its lines. Nothing is constructed: every scalar stays text."""

from collections.abc import Iterator
from typing import Any

import yaml
from msgspec import Struct

from probata.core import lazy, limits
from probata.core.errors import UnparsableError
from probata.core.messages import say

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NULLS = frozenset(("", "~", "null", "Null", "NULL"))
_FLAGS = dict.fromkeys(("true", "yes", "on", "y"), True) | dict.fromkeys(("false", "no", "off", "n"), False)
# The parser would count these as line breaks, which editors and the rest of the audit do not.
_OTHER_BREAKS = lazy.pattern("[\x85\u2028\u2029]")


class Node(Struct, gc=False):
    """A value. What it does not have is `MISSING` or empty, so that look-ups can be chained."""

    value: "str | list[Node] | dict[str, Node] | None"
    line: int
    """Where the value starts. For an alias, that is at its anchor."""
    end_line: int
    key_line: int
    """Where its key stands. With no key, the same as `line`."""
    style: str = ""
    """A scalar's quote, or the `|` or `>` of a block."""
    tag: str | None = None

    def __getitem__(self, key: str) -> "Node":
        return self.value.get(key, MISSING) if isinstance(self.value, dict) else MISSING

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def __iter__(self) -> Iterator["Node"]:
        """The elements of a sequence."""
        return iter(self.value if isinstance(self.value, list) else ())

    def __bool__(self) -> bool:
        """Whether it is there and is not null. An empty collection is there."""
        return self.value is not None

    @property
    def entries(self) -> dict[str, "Node"]:
        return self.value if isinstance(self.value, dict) else {}

    @property
    def text(self) -> str:
        """A scalar as written, so that `1.10` and `on` stay what they are. Empty for anything else."""
        return self.value if isinstance(self.value, str) else ""

    @property
    def flag(self) -> bool | None:
        return _FLAGS.get(self.text.lower())


MISSING = Node(None, 0, 0, 0)


class _Open(Struct, gc=False):
    """A collection whose end has not come yet."""

    node: Node
    anchor: str | None
    size_before: int
    height: int = 0
    key: Node | None = None


def read_yaml(text: str, first_line: int = 1) -> list[Node]:
    """The documents that are not empty, with aliases and merge keys followed. Of like keys, the last wins.

    A walk over the whole result is safe: its depth and its size, with every alias expanded, are bounded.
    """
    try:
        loader = _Loader(_OTHER_BREAKS.sub(" ", text).encode(errors="replace").decode())
        return list(_documents(iter(loader.get_event, None), first_line))
    except yaml.MarkedYAMLError as error:
        line = first_line + (error.problem_mark.line if error.problem_mark else 0)
        raise UnparsableError(
            say("invalid YAML at line {line}: {code}", line=line, code=error.problem)
        ) from None
    except (yaml.YAMLError, ValueError):
        raise UnparsableError(say("invalid YAML: it holds a character that YAML does not allow")) from None


def _documents(events: Iterator[Any], first_line: int) -> Iterator[Node]:
    # PyYAML's own composer recurses in C, where deep nesting is a crash. Its events come one at a time.
    stack: list[_Open] = []
    anchors: dict[str, tuple[Node, int, int]] = {}
    size = aliased = 0
    for event in events:
        kind, line, height = type(event), event.start_mark.line + first_line, 0
        if kind is yaml.ScalarEvent:
            style, value, end = event.style or "", event.value, event.end_mark
            end_line = max(line, end.line + first_line - (not end.column))
            node = Node(
                value if style or value not in _NULLS else None, line, end_line, line, style, event.tag
            )
            weight = 1 + len(value) // limits.YAML_NODE_CHARACTERS
            size += weight
            if event.anchor:
                anchors[event.anchor] = node, weight, 0
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            _check_depth(len(stack) + 1, line)
            node = Node({} if kind is yaml.MappingStartEvent else [], line, line, line, "", event.tag)
            stack.append(_Open(node, event.anchor, size))
            anchors.pop(event.anchor, None)
            size += 1
            continue
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            closed = stack.pop()
            node, height = closed.node, closed.height + 1
            if closed.anchor:
                anchors[closed.anchor] = node, size - closed.size_before, height
        elif kind is yaml.AliasEvent:
            if event.anchor not in anchors:
                raise UnparsableError(
                    say("the YAML alias at line {line} has no anchor that ends before it", line=line)
                )
            known, weight, height = anchors[event.anchor]
            size, aliased = size + weight, aliased + weight
            if aliased > limits.YAML_ALIASED_NODES:
                raise UnparsableError(say("YAML aliases expand to too many values at line {line}", line=line))
            _check_depth(len(stack) + height, line)
            node = Node(known.value, known.line, known.end_line, line, known.style, known.tag)
        else:
            anchors.clear()
            continue

        if stack:
            _add(stack[-1], node, height)
        elif node:
            yield node


def _check_depth(depth: int, line: int) -> None:
    if depth > limits.SYNTAX_DEPTH:
        raise UnparsableError(say("YAML is nested too deeply at line {line}", line=line))


def _add(parent: _Open, node: Node, height: int) -> None:
    holder, key = parent.node, parent.key
    if height > parent.height:
        parent.height = height
    if node.end_line > holder.end_line:
        holder.end_line = node.end_line
    if isinstance(holder.value, list):
        holder.value.append(node)
    elif key is None:
        parent.key = node
    elif isinstance(holder.value, dict):
        parent.key = None
        if key.value == "<<" and not key.style:
            for merged in (node, *node):
                for name, value in merged.entries.items():
                    holder.value.setdefault(name, value)
        elif isinstance(key.value, str):
            node.key_line = key.key_line
            holder.value[key.value] = node
