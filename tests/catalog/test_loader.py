import shutil
from importlib.resources import files
from pathlib import Path

import pytest
import yaml

import probata.catalog
from probata.catalog import CatalogError, check_catalog
from probata.catalog.compiled import compile_catalog, read_folder
from probata.catalog.files import read
from probata.catalog.index import expand
from probata.catalog.models import LibraryFile

RULE = {
    "id": "loud-noise",
    "title": "Loud noise",
    "category": "injection",
    "cwe": 74,
    "severity": "low",
    "why": "It wakes the neighbours.",
    "fix": "Whisper.",
    "examples": {"python": {"bad": "horn.sound(word)", "good": "pass"}},
}
LIBRARY = """\
version: 1

calls:
  - {names: horn.polish, passes: []}
"""


def write(folder, *, rules=(RULE,), library=LIBRARY):
    (folder / "rules").mkdir()
    (folder / "rules" / "noise.yaml").write_text(yaml.safe_dump({"version": 1, "rules": list(rules)}))
    (folder / "python").mkdir()
    (folder / "python" / "horn.yaml").write_text(library)
    return folder


def refusal(folder):
    with pytest.raises(CatalogError) as error:
        check_catalog(folder)
    return str(error.value)


def test_a_row_is_found_under_each_of_its_names(tmp_path):
    row = '  - {names: "horn.{sound,blast{,_twice}}", sink: {loud-noise: 0|word}}\n'

    calls = check_catalog(write(tmp_path, library=LIBRARY + row)).libraries("python").calls

    assert set(calls) == {"horn.polish", "horn.sound", "horn.blast", "horn.blast_twice"}
    assert calls["horn.sound"][0].sink == {"loud-noise": "0|word"}


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("{names: horn.sound, snik: {loud-noise: 0}}", "snik"),
        ("{sink: {loud-noise: 0}}", "names"),
        ("{names: horn.sound, sink: {quiet-noise: 0}}", "there is no rule quiet-noise"),
        ("{names: horn.sound, flag: quiet-noise}", "there is no rule quiet-noise"),
        ("{names: horn.mute, effect: {mark: safe, detail: [quiet-noise]}}", "there is no rule quiet-noise"),
        ("{names: horn.sound, sink: {loud-noise: first word}}", "regex"),
        ("{names: horn.sound, source: rumour}", "rumour"),
        ("{names: horn.sound, op: amplify}", "amplify"),
        ("{names: horn.sound, text: (}", "the pattern '(' is wrong"),
        ("{names: horn.sound, when: {0: [~(]}}", "the pattern '(' is wrong"),
        ("{names: horn.route, route: {entry: concert}}", "there is no entry concert"),
        ("{names: horn.sound]", "mend the YAML"),
    ],
)
def test_a_wrong_row_is_refused_with_its_file_and_line(row, problem, tmp_path):
    message = refusal(write(tmp_path, library=f"{LIBRARY}  - {row}\n"))

    assert message.startswith(f"{tmp_path / 'python' / 'horn.yaml'}:5: ")
    assert problem in message


def test_a_wrong_value_is_refused_at_its_own_line(tmp_path):
    row = "  - names: horn.sound\n    passes: []\n    source: rumour\n"

    assert "horn.yaml:7: " in refusal(write(tmp_path, library=LIBRARY + row))


@pytest.mark.parametrize("field", ["title", "why", "fix", "examples"])
def test_a_rule_that_lacks_part_of_its_documentation_does_not_load(field, tmp_path):
    rule = {key: value for key, value in RULE.items() if key != field}

    message = refusal(write(tmp_path, rules=[rule]))

    assert "noise.yaml:2: " in message
    assert f"`{field}`" in message


@pytest.mark.parametrize("blank", [{"why": ""}, {"examples": {}}, {"examples": {"python": {"bad": "x"}}}])
def test_a_rule_whose_documentation_is_blank_does_not_load(blank, tmp_path):
    assert "noise.yaml:" in refusal(write(tmp_path, rules=[RULE | blank]))


def test_a_rule_cannot_be_defined_twice(tmp_path):
    assert "loud-noise is defined twice" in refusal(write(tmp_path, rules=[RULE, dict(RULE)]))


def test_no_shipped_alias_has_two_meanings():
    meanings = {}
    for file in (files("probata.catalog") / "python").glob("*.yaml"):
        for others, name in yaml.safe_load(file.read_bytes()).get("aliases", {}).items():
            for other in expand(others):
                meanings.setdefault(other, set()).add(name)

    assert meanings
    assert {other: names for other, names in meanings.items() if len(names) > 1} == {}


def test_the_built_in_catalog_is_sound():
    assert "sql-injection" in check_catalog().rules


def test_the_compiled_form_reads_as_the_yaml_does_until_that_changes(tmp_path):
    folder = shutil.copytree(Path(probata.catalog.__file__).parent / "go", tmp_path / "go")
    compile_catalog(tmp_path)
    compiled = read_folder(folder, LibraryFile)
    assert compiled == {file: read(file, LibraryFile) for file in compiled}

    (folder / "gin.yaml").write_text("version: 1\n")
    assert LibraryFile(version=1) in read_folder(folder, LibraryFile).values()
