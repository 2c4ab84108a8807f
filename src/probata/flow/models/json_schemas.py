"""Reads a JSON Schema that is written out in the code."""

from probata.core.marks import MarkKind
from probata.core.messages import say
from probata.flow.domain.schema import SURELY_A_SCHEMA, Schema
from probata.flow.domain.taint import Key
from probata.flow.domain.values import UNKNOWN, Value, texts_of
from probata.flow.interpret.frame import Frame
from probata.flow.models import schemas

_NARROW_TYPES = frozenset(("integer", "number", "boolean", "null"))
_NARROW_FORMATS = frozenset(("uuid", "date", "time", "date-time"))
_UNREAD = ("$ref", "allOf", "anyOf", "oneOf", "if")


def of_parts(frame: Frame, described: dict[str, Value], line: int) -> Value:
    """The schema of a request, from that of each of its members."""
    parts: dict[Key, Schema] = {
        part: _read(frame, value, line) for part, value in described.items() if value.fields or value.types
    }
    return Value((), (Schema().with_fields(parts),), SURELY_A_SCHEMA) if parts else UNKNOWN


def _read(frame: Frame, value: Value, line: int) -> Schema:
    fields = value.fields
    if value.types:
        return schemas.read(frame, value, line)
    if fields is None or not value.closed or any(key in fields for key in _UNREAD):
        return schemas.unread(frame, line)
    kinds, formats = (set(texts_of(fields.get(key, UNKNOWN))) for key in ("type", "format"))
    if (
        "enum" in fields
        or "const" in fields
        or (kinds and kinds <= _NARROW_TYPES)
        or (formats and formats <= _NARROW_FORMATS)
    ):
        return Schema((frame.mark(MarkKind.SAFE, line, say("its schema admits no free text")),))
    if "items" in fields:
        return _read(frame, fields["items"], line)
    if "properties" in fields:
        listed = (fields["properties"].fields or {}).items()
        return Schema().with_fields({key: _read(frame, inner, line) for key, inner in listed})
    plain = frame.mark(MarkKind.STRINGIFIED, line, say("its schema admits only plain strings"))
    matched = schemas.matching(frame, fields["pattern"], line) if "pattern" in fields else ()
    return Schema((plain, *matched)) if kinds == {"string"} else Schema()
