import json
from importlib.resources import files
from pathlib import Path

import jsonschema
import msgspec
import pytest
from msgspec.structs import replace

from probata.core.report import Report
from probata.reports import render_json
from probata.reports.schema import render_schema

SCHEMA = json.loads(files("probata.reports").joinpath("report.schema.json").read_text())


def test_the_shipped_schema_matches_the_records():
    assert json.loads(render_schema()) == SCHEMA, "Run: make schema"


def test_a_report_is_valid_and_reads_back_as_the_same_records(report):
    text = render_json(report)
    jsonschema.validate(json.loads(text), SCHEMA)
    assert msgspec.json.decode(text, type=Report) == report


@pytest.mark.parametrize("change", [{"verdict": "fine"}, {"schema_version": 2}, {"findings": [{}]}])
def test_the_schema_rejects_what_is_not_a_report(report, change):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(json.loads(render_json(report)) | change, SCHEMA)


def test_audited_text_is_kept_exactly_yet_written_as_plain_ascii(report, finding):
    code = "é\x1b\u202e"
    text = render_json(replace(report, findings=(replace(finding, code=code),)))
    assert text.isascii()
    assert json.loads(text)["findings"][0]["code"] == code


def test_a_diffs_routes_are_valid_and_read_back(full_report):
    report = replace(full_report, routes=(full_report.route_changes[0].route,))
    jsonschema.validate(json.loads(render_json(report)), SCHEMA)
    assert msgspec.json.decode(render_json(report), type=Report) == report


def test_a_report_of_the_first_release_opens_with_all_that_it_held():
    def holds(new, old):
        if isinstance(old, dict):
            return all(holds(new[name], value) for name, value in old.items())
        return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old

    earlier = Path(__file__).with_name("earlier-report.json").read_bytes()
    report = msgspec.json.decode(earlier, type=Report[str])
    assert (len(report.findings), report.routes, report.route_changes) == (2, (), ())
    assert holds(json.loads(render_json(report)), json.loads(earlier))
