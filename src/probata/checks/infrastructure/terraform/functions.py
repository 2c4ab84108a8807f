"""Terraform's operators and functions, as far as they shape the values that the checks read."""

import re

from probata.checks.infrastructure.cloud.values import UNKNOWN, UNSET, Value, assumed_in

_SEPARATOR = 8
"""Characters in the longest that is joined with. Nested joins would square a longer one."""


def operated(operator: str, operands: list[Value]) -> Value:
    texts = [operand.text for operand in operands]
    if operator in ("&&", "||"):
        deciding = str(operator == "||").lower()
        if deciding in texts:
            return operands[texts.index(deciding)]
    if not all(operand.is_known for operand in operands):
        return UNKNOWN
    result: object
    match operator, texts:
        case "&&" | "||", _:
            result = texts[0]
        case "!", [only]:
            result = only == "false"
        case "-", [only]:
            result = f"-{only}"
        case "==" | "!=", _ if all(isinstance(operand.data, str | None) for operand in operands):
            result = (operands[0].data == operands[1].data) is (operator == "==")
        case ">", [left, "0"] if left.isdigit():
            result = left != "0"
        case _:
            return UNKNOWN
    return _from(str(result).lower(), operands)


def called(name: str, arguments: list[Value]) -> Value:
    match name, arguments:
        case (
            "jsonencode" | "toset" | "tolist" | "tomap" | "tostring" | "tonumber" | "distinct" | "sort",
            [only],
        ):
            return only
        case "compact", [only] if isinstance(only.data, list):
            return Value([element for element in only if element.text], assumed=only.assumed)
        case "compact", [only]:
            return only
        case "element", [Value(data=[_, *_]) as options, index] if (at := _index(index)) is not None:
            return list(options)[at % len(list(options))]
        case "join", [separator, parts] if isinstance(parts.data, list) and len(separator.text) <= _SEPARATOR:
            return _from(separator.text.join(part.text for part in parts), [*arguments, *parts])
        case "concat" | "setunion", _:
            return Value([element for argument in arguments for element in argument])
        case "flatten", [only]:
            return Value([element for inner in only for element in inner])
        case "merge", _ if all(argument.is_known for argument in arguments):
            return Value({key: value for argument in arguments for key, value in argument.entries.items()})
        case "lookup", [holder, key, *fallback] if holder.is_known and key.is_known:
            return holder[key.text] or next(iter(fallback), UNSET)
        case "try" | "coalesce", _:
            return next(filter(None, arguments), UNSET)
        case "length", [only] if isinstance(only.data, list | dict):
            return _from(str(len(only.data)), arguments)
        case "split", [separator, joined] if separator.text and joined.is_known:
            return Value([_from(piece, arguments) for piece in joined.text.split(separator.text)])
    return UNKNOWN


def _from(text: str, operands: list[Value]) -> Value:
    return Value(text, assumed=assumed_in(operands))


def _index(value: Value) -> int | None:
    return int(value.text) if re.fullmatch("[0-9]{1,9}", value.text) else None
