"""Asks the flow engine what an expression holds, and makes a claim of the answer."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from probata.checks.privacy.kinds import Kind
from probata.checks.privacy.labels import Labels, still_whole
from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader, claim
from probata.core import ir
from probata.core.claims import Claim, Origin, Trace
from probata.core.marks import Mark
from probata.core.report import Evidence
from probata.core.steps import Step, StepKind
from probata.flow.domain.taint import Flow, Source, label_from, steps
from probata.flow.domain.values import WRITTEN, Value
from probata.flow.interpret.hiding import hidden_by
from probata.flow.solve.observation import Observation

_ORDER = list(Kind)


class Datum(NamedTuple):
    kind: Kind
    name: str
    steps: tuple[Step, ...]
    """From where it is read."""
    is_remote: bool
    is_stored: bool
    """It is a field of some record, and not what the request brought."""
    defence: Mark | None = None


def data_in(labels: Labels, body: Body, *values: ir.Expr) -> list[Datum]:
    return data_of(shown_by(labels.observed(body.function), values)) if values else []


def data_of(flows: Iterable[Flow]) -> list[Datum]:
    """The gravest first, and those that are still readable before those that are hidden."""
    found = (
        Datum(
            Kind(root.kind),
            root.name,
            tuple(dict.fromkeys(steps(flow.trail))),
            root.origin is Origin.REMOTE,
            root.origin is Origin.STORED,
            hidden_by(flow),
        )
        for flow in flows
        if isinstance(root := flow.root, Source) and root.kind
    )
    return sorted(found, key=lambda datum: (datum.defence is not None, _ORDER.index(datum.kind)))


def shown_by(observation: Observation, values: Iterable[ir.Expr]) -> Iterator[Flow]:
    """The labels that printing these would show. Which of its fields an object shows is not known."""
    pending = [observation.value_of(value) for value in values]
    for value in pending:
        yield from value.flows
        if value.fields and (value.form or value.closed):
            pending += value.fields.values()
        elif value.fields and WRITTEN in value.fields:
            pending.append(value.fields[WRITTEN])


def arriving(
    reader: Reader, body: Body, values: tuple[ir.Expr, ...], picks: Callable[[ir.Expr], object]
) -> list[ir.Expr]:
    """Those of a function's expressions that `picks` accepts, and that stand readable in these values."""
    picked = list({id(part): part for part in body.sources(*values) if picks(part)}.values())
    sources = {id(part): Source(Origin.LOCAL, str(at), label="secret") for at, part in enumerate(picked)}
    if not picked:
        return []

    def labeller(frame: Observation, expr: ir.Expr, value: Value, /) -> Value:
        value = still_whole(frame, expr, value)
        if source := sources.get(id(expr)):
            return replace(
                value, flows=(*value.flows, label_from(source, frame.step(body.function.code.line)))
            )
        return value

    flows = shown_by(reader.observed(body.function, labeller), values)
    roots = {flow.root for flow in flows if not hidden_by(flow)}
    return [part for part in picked if sources[id(part)] in roots]


def leak(rule: str, body: Body, datum: Datum, line: int, end_line: int, *via: Step) -> Claim:
    function = body.function
    trace = Trace(
        origin=Origin.REMOTE,
        source=datum.name,
        entry=function.label,
        steps=(*datum.steps, *via, Step(function.module.path, line, StepKind.SINK)),
        prefix="",
        suffix="",
        marks=(datum.defence,) if datum.defence else (),
    )
    return replace(
        claim(rule, function, line, end_line),
        evidence=Evidence.TRACED,
        traces=(trace,),
        detail=datum.kind.detail,
    )
