"""Terraform's operators and functions, as far as they shape the values that the checks read."""

import json

from msgspec.structs import replace

from probata.checks.infrastructure.terraform.values import HOLE, UNSET, Value

UNKNOWN = Value(HOLE)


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
            "jsonencode"
            | "toset"
            | "tolist"
            | "tomap"
            | "tostring"
            | "tonumber"
            | "distinct"
            | "compact"
            | "sort",
            [only],
        ):
            return only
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


def decoded(value: Value) -> Value:
    """A policy that is written as JSON text. Anything else is left as it is."""

    def convert(data: object) -> Value:
        if isinstance(data, dict):
            return replace(value, data={key: convert(each) for key, each in data.items()})
        if isinstance(data, list):
            return replace(value, data=[convert(each) for each in data])
        return replace(value, data=data if isinstance(data, str) else json.dumps(data))

    try:
        return convert(json.loads(value.text, strict=False))
    except (ValueError, RecursionError):
        return value


def _from(text: str, operands: list[Value]) -> Value:
    return Value(text, default=next((operand.default for operand in operands if operand.default), None))
