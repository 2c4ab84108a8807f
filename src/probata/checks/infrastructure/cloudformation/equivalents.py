"""Gives a CloudFormation resource the type and the shape that it has in Terraform."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from probata.checks.infrastructure.cloud.values import HOLE, UNSET, Value
from probata.languages.yaml_tree import Node, read_yaml

_FROM = "from"
_ITSELF = "$itself"


def is_known(kind: str) -> bool:
    return kind in _table()


def of(kind: str, name: str, properties: Value) -> Iterator[tuple[str, Value]]:
    """Each Terraform resource that it stands for, with its type."""
    properties = replace(properties, data=properties.entries | {_ITSELF: Value(HOLE, reference=name)})
    for equivalent, shapes in _table()[kind].entries.items():
        for shape in list(shapes) or [shapes]:
            yield from ((equivalent, body) for body in _shaped(properties, shape))


def _shaped(holder: Value, shape: Node) -> Value:
    if shape.text:
        return _at(holder, shape.text)
    fields = {key: inner for key, inner in shape.entries.items() if key != _FROM}
    blocks = [
        replace(block, data={key: found for key, inner in fields.items() if (found := _shaped(block, inner))})
        for block in _at(holder, shape[_FROM].text)
    ]
    return Value(blocks) if blocks else UNSET


def _at(holder: Value, path: str) -> Value:
    """What a dotted path leads to, through every element of a list on the way."""
    found = [holder]
    for step in filter(None, path.split(".")):
        found = [each[step] for value in found for each in value if each[step]]
    return Value([each for value in found for each in value]) if len(found) > 1 else next(iter(found), UNSET)


@cache
def _table() -> Node:
    return read_yaml(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))[0]
