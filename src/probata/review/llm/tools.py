"""A tool is a record of its arguments, whose docstring tells the model what it does."""

import inspect
import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from probata.review.llm.messages import Json, ToolSpec


class ToolError(Exception):
    """The call was well formed, and cannot be served. The model is told why."""


class Tool(NamedTuple):
    arguments: type[Struct]
    run: Callable[[Any], str]


@cache
def spec_of(arguments: type[Struct]) -> ToolSpec:
    """`ReadFile` is offered as `read_file`."""
    name = re.sub(r"(?<!^)(?=[A-Z])", "_", arguments.__name__).lower()
    (schema,), definitions = msgspec.json.schema_components([arguments], ref_template="{name}")
    whole: Json = _inlined(schema, definitions)
    del whole["description"]
    return ToolSpec(name, " ".join(inspect.cleandoc(arguments.__doc__ or "").split()), whole)


def _inlined(node: Any, definitions: Json) -> Any:
    """Not every server follows a reference."""
    if isinstance(node, list):
        return [_inlined(item, definitions) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        own = {key: value for key, value in node.items() if key != "$ref"}
        node = {key: value for key, value in definitions[node["$ref"]].items() if key != "title"} | own
    return {key: _inlined(value, definitions) for key, value in node.items()}
