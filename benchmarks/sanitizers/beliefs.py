"""What Probata believes of each probe, and which defences of its catalog the probes leave out."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

from sanitizers.evidence import can_settle
from sanitizers.probes import Language, Probe

import probata
from probata.catalog import load_catalog
from probata.core.marks import HTML_SYNTAX, Mark, MarkKind, characters_outside
from probata.languages.templates.filters import FILTERS, Escaping
from probata.pipeline import stages
from probata.triage.rulings import rule_on

Marking = tuple[MarkKind, tuple[str, ...]]

_NO_DEFENCE = (
    MarkKind.CONDITIONAL,
    MarkKind.WEAK,
    MarkKind.NORMALISED,
    MarkKind.DECODED,
    MarkKind.INSERTS,
    MarkKind.STRUCTURED,
)
"""These overrule nothing by themselves."""
_DECLARED = ("type:", "entry:", "filter:")


def defences_of(language: str) -> Iterator[tuple[str, Marking]]:
    """Every name for which the catalog claims a defence, with that claim."""
    return ((name, marking) for name, marking in _claims(language) if marking[0] not in _NO_DEFENCE)


def _claims(language: str) -> Iterator[tuple[str, Marking]]:
    libraries = load_catalog().libraries(language)
    for name, calls in libraries.calls.items():
        yield from ((name, one.marking) for row in calls for one in (row.effect, row.guard) if one)
    for name, attributes in libraries.attributes.items():
        yield from ((name, row.effect.marking) for row in attributes if row.effect)
    for name, types in libraries.types.items():
        yield from ((f"type:{name}", (MarkKind.SAFE, ())) for row in types if row.narrow)
        yield from ((f"type:{name}", _admitting(row.admits)) for row in types if row.admits)
    for name, entry in libraries.entries.items():
        if entry.narrow or entry.converters:
            yield f"entry:{name}", (MarkKind.SAFE, ())
    for name, does in FILTERS.items() if language == "python" else ():
        yield from ((f"filter:{name}", marking) for marking in does.marks)
        if does.escaping in (Escaping.APPLIED, Escaping.FORCED):
            yield f"filter:{name}", (MarkKind.ENTITIES, HTML_SYNTAX)


def _admitting(characters: str) -> Marking:
    return MarkKind.EXCLUDES, characters_outside(characters)


def beliefs(name: str, language: Language, probes: list[Probe]) -> list[list[Mark]]:
    """The marks with which each probe's input reaches a sink. Types and filters are taken as declared."""
    found: list[list[Mark]] = [[] for _ in probes]
    before = (language.imports + language.audited.start).count("\n")
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.object(stages, "rule_on", wraps=rule_on) as ruling,
    ):
        Path(folder, language.file).write_text(language.source(language.audited, probes), encoding="utf-8")
        probata.audit(folder, jobs=1, cache=False)
    for claim in (call.args[0] for call in ruling.call_args_list):
        if claim.rule == "command-injection":
            number = (claim.line - before - 1) // language.audited.each.count("\n")
            found[number] = list(claim.traces[0].marks)
    declared = [claim for claim in defences_of(name) if claim[0].startswith(_DECLARED)]
    for number, probe in enumerate(probes):
        if probe.name.startswith(_DECLARED):
            found[number] = [Mark(kind, "", 0, "", of) for one, (kind, of) in declared if one == probe.name]
    return found


def left_out(name: str, language: Language, probes: list[Probe], believed: list[list[Mark]]) -> list[str]:
    """The names with a claim that no probe of theirs tests, and that the file does not list."""
    probed = {
        (probe.name, (mark.kind, mark.detail))
        for probe, marks in zip(probes, believed, strict=True)
        for mark in marks
        if can_settle(mark)
    }
    return sorted({claim[0] for claim in defences_of(name) if claim not in probed} - language.listed())
