"""Reads JSON into the tree that YAML is read into. A YAML parser would refuse some sound JSON."""

import json
from itertools import accumulate

from probata.core import lazy, limits
from probata.core.errors import UnparsableError
from probata.core.messages import say
from probata.languages.yaml_tree import MISSING, Node

_TOKEN = lazy.pattern(r'"(?:[^"\\]++|\\.)*+"|[][{}\n]|[^][{}\s,:]+')
_NESTING = {"[": 1, "{": 1, "]": -1, "}": -1}


def read_json(text: str, *, gathers: bool = False) -> Node:
    """Of like keys the last wins, unless their values are to be gathered in a list."""
    tokens = _TOKEN.findall(text)
    # First, since the library's parser recurses in C.
    if max(accumulate(_NESTING.get(token, 0) for token in tokens), default=0) > limits.SYNTAX_DEPTH:
        raise UnparsableError(say("its JSON is nested too deeply"))
    try:
        json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        raise UnparsableError(
            say("invalid JSON at line {line}: {code}", line=error.lineno, code=error.msg)
        ) from None
    return _tree(tokens, gathers)


def _tree(tokens: list[str], gathers: bool) -> Node:
    root, line = Node([], 1, 1, 1), 1
    stack, key = [root], MISSING
    for token in tokens:
        holder = stack[-1].value
        if token == "\n":
            line += 1
        elif token in ("]", "}"):
            stack.pop().end_line = line
        elif isinstance(holder, dict) and key is MISSING:
            key = _node(token, line)
        else:
            node = _node(token, line)
            if isinstance(holder, dict):
                node.key_line = key.line
                holder[key.text] = (
                    _gathered(holder[key.text], node) if gathers and key.text in holder else node
                )
                key = MISSING
            elif isinstance(holder, list):
                holder.append(node)
            if token in ("[", "{"):
                stack.append(node)
    return next(iter(root))


def _node(token: str, line: int) -> Node:
    if token.startswith('"'):
        return Node(json.loads(token), line, line, line, '"')
    if token in ("[", "{"):
        return Node([] if token == "[" else {}, line, line, line)
    return Node(None if token == "null" else token, line, line, line)


def _gathered(earlier: Node, node: Node) -> Node:
    if isinstance(earlier.value, list):
        earlier.value.append(node)
        return earlier
    return Node([earlier, node], earlier.line, node.end_line, earlier.key_line)
