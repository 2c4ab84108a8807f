"""The value of a setting, where it is a constant or the fallback of a variable of the environment."""

import re
from typing import NamedTuple

from probata.checks.configuration.files import File
from probata.core import ir, lazy

_READS_RAW = lazy.pattern(r"(^|\.)(getenv|environ\.get|environ\.setdefault)$")
_READS_AND_CONVERTS = lazy.pattern(r"(?i)(^|[._])env(?!elope)|^(decouple\.)?config$")
_TRUTHS = dict.fromkeys(("true", "1", "yes", "on"), True) | dict.fromkeys(("false", "0", "no", "off"), False)
_HOPS = 8


class Known(NamedTuple):
    value: ir.Scalar | tuple[ir.Scalar, ...]
    is_fallback: bool = False
    """It holds only while the environment says nothing."""

    def lists(self, *wanted: str) -> bool:
        return any(one in wanted for one in (self.value if isinstance(self.value, tuple) else (self.value,)))


class Values:
    def __init__(self, file: File, function: ir.Function) -> None:
        self._file, self._function = file, function

    def of(self, expr: ir.Expr | None, hops: int = _HOPS) -> Known | None:
        if isinstance(expr, ir.Const):
            return Known(expr.value)
        if not hops:
            return None
        if isinstance(expr, ir.Name):
            return self.of(self._file.value_of(expr.name, self._function), hops - 1)
        if isinstance(expr, ir.Container) and expr.form is not ir.Form.MAP:
            listed = [known for item in expr.items if (known := self.of(item.value, min(2, hops - 1)))]
            scalars = tuple(known.value for known in listed if not isinstance(known.value, tuple))
            return Known(scalars, any(known.is_fallback for known in listed))
        if isinstance(expr, ir.Op):
            return self._operation(expr, hops - 1)
        return self._call(expr, hops - 1) if isinstance(expr, ir.Call) else None

    def _operation(self, op: ir.Op, hops: int) -> Known | None:
        if len(op.operands) > _HOPS or (first := self.of(op.operands[0], hops)) is None:
            return None
        if op.operator == "not":
            return first._replace(value=not first.value)
        if op.operator == "or" and first.value:
            return first
        if (last := self.of(op.operands[-1], hops)) is None:
            return None
        outcomes = {"or": last.value, "==": first.value == last.value}
        if isinstance(last.value, tuple):
            outcomes["in"] = first.value in last.value
        is_fallback = first.is_fallback or last.is_fallback
        return Known(outcomes[op.operator], is_fallback) if op.operator in outcomes else None

    def _call(self, call: ir.Call, hops: int) -> Known | None:
        name = self._file.dotted(call.callee)
        last = name.rpartition(".")[2]
        if isinstance(call.callee, ir.Field) and last in ("lower", "strip", "split"):
            known = self.of(call.callee.base, hops)
            if known is None or not isinstance(text := known.value, str):
                return None
            return known._replace(value=tuple(re.split("[, ]+", text)) if last == "split" else text.lower())
        if not call.arguments:
            return None
        if last in ("bool", "int", "strtobool") and len(call.arguments) == 1 and "env" not in name:
            known = self.of(call.arguments[0].value, hops)
            return known and known._replace(
                value=bool(known.value if last == "bool" else _converted(known.value))
            )
        is_raw = _READS_RAW.search(name) is not None
        if not (is_raw or _READS_AND_CONVERTS.search(name)):
            return None
        defaults = [one.value for one in call.arguments[1:] if one.keyword in (None, "default")]
        if not defaults:
            return Known(None, is_fallback=True) if is_raw else None
        known = self.of(defaults[0], hops)
        return known and Known(known.value if is_raw else _converted(known.value), is_fallback=True)


def _converted(value: ir.Scalar | tuple[ir.Scalar, ...]) -> ir.Scalar | tuple[ir.Scalar, ...]:
    return _TRUTHS.get(value.lower(), value) if isinstance(value, str) else value
