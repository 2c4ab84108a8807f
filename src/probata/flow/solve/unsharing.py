"""Gives a summary values and flows of its own.

The interpreter takes one object for one value, which two equal objects need not be. A summary that was read
from a record shares no object with another, so none may, or results would depend on where each came from.
"""

from typing import TypeVar

from msgspec.structs import replace

from probata.flow.domain.summary import Summary
from probata.flow.domain.taint import Flows
from probata.flow.domain.values import NOTHING, UNKNOWN, Value

_Name = TypeVar("_Name")


def unshare(summary: Summary) -> None:
    summary.result = _own(summary.result)
    if summary.hits:
        summary.hits = {at: _own_flows(flows) for at, flows in summary.hits.items()}
    if summary.writes:
        summary.writes = {index: _each_own(fields) for index, fields in summary.writes.items()}
    if summary.fields or summary.rebinds:
        summary.fields, summary.rebinds = _each_own(summary.fields), _each_own(summary.rebinds)
    if summary.scope or summary.decorated:
        summary.scope, summary.decorated = _each_own(summary.scope), _each_own(summary.decorated)
    if summary.exits:
        summary.exits = [replace(one, value=_own(one.value)) for one in summary.exits]
    if summary.registrations:
        summary.registrations = [
            replace(one, handler=_own(one.handler), before=tuple(map(_own, one.before)))
            for one in summary.registrations
        ]


def _own(value: Value) -> Value:
    if value is UNKNOWN or value is NOTHING:
        return value
    if value.fields is None and not (value.flows or value.facts):
        return replace(value)
    return replace(
        value,
        flows=_own_flows(value.flows),
        fields=None if value.fields is None else _each_own(value.fields),
        facts=value.facts and (value.facts[0].copy(), value.facts[1].copy()),
    )


def _each_own(values: dict[_Name, Value]) -> dict[_Name, Value]:
    return {name: _own(value) for name, value in values.items()}


def _own_flows(flows: Flows) -> Flows:
    return tuple(map(replace, flows))
