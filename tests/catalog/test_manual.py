"""Keeps `docs/catalog.md` in step with what a file of the catalog may say."""

import re
from pathlib import Path
from typing import get_args

import pytest

from probata.catalog import models
from probata.catalog.rule import Example, Rule
from probata.core.claims import Grammar
from probata.core.marks import MarkKind
from probata.languages.registry import LANGUAGES

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "catalog.md").read_text(encoding="utf-8")
RECORDS = [
    kind
    for kind in vars(models).values()
    if hasattr(kind, "__struct_fields__") and kind.__module__ == models.__name__
]
SECTIONS = {
    models.LibraryFile: "The catalog",
    models.Row: "Calls",
    models.CallModel: "Calls",
    models.Effect: "Calls",
    models.Guard: "Calls",
    models.Callback: "Calls",
    models.Handing: "Calls",
    models.RouteModel: "Calls",
    models.SchemaStep: "Schemas",
    models.SchemaCheck: "Schemas",
    models.Validation: "Tables of rules",
    models.Actions: "Entries",
    models.Render: "Templates",
    models.AttributeModel: "Attributes, types and parameters",
    models.TypeModel: "Attributes, types and parameters",
    models.ParameterModel: "Attributes, types and parameters",
    models.EntryModel: "Entries",
    **dict.fromkeys(
        (models.AccessRow, models.GuardModel, models.IdentityModel, models.EffectModel),
        "Guards, identity and effects",
    ),
    models.Program: "Programs",
    Rule: "Rules",
    Example: "Rules",
}


def named_under(heading):
    """What a section has between backticks, alone or as a key."""
    section = re.search(rf"^#+ {heading}\n(.*?)(?=^#+ |\Z)", MANUAL, re.MULTILINE | re.DOTALL)[1]
    spans = re.findall(r"`([^`\n]+)`", section)
    return {*spans, *re.findall(r"(\w+): ", " ".join(spans))}


def choices(record, field):
    annotation = record.__annotations__[field]
    return [choice for option in get_args(annotation) for choice in get_args(option) or [option]]


@pytest.mark.parametrize("record", [Rule, Example, *RECORDS], ids=lambda record: record.__name__)
def test_the_manual_names_every_field(record):
    assert set(record.__struct_fields__) - named_under(SECTIONS[record]) == set()


@pytest.mark.parametrize(
    ("heading", "values"),
    [
        ("Operations", get_args(models.Operation)),
        ("Sources", get_args(models.SourceKind)),
        ("Marks", [kind.value for kind in MarkKind]),
        ("Shapes", choices(models.CallModel, "shape")),
        ("Schemas", get_args(models.SchemaStep.__annotations__["does"])),
        ("Calls", choices(models.Guard, "holds")),
        ("Attributes, types and parameters", choices(models.AttributeModel, "view")),
        ("Rules", get_args(Grammar)),
        ("The catalog", [f"{language}/" for language in LANGUAGES]),
    ],
)
def test_the_manual_names_every_operation_and_other_choice(heading, values):
    words = {value for value in values if isinstance(value, str)}
    assert words
    assert words - named_under(heading) == set()
