"""Damaged input gives a result or names a cause, and never crashes. `SEEDS=20` tries harder."""

import json
import os
import runpy
from contextlib import suppress
from pathlib import Path
from random import Random

import msgspec
import pytest

import probata
from probata.api import survey
from probata.catalog import load_catalog
from probata.checks import dependencies, infrastructure, secrets
from probata.checks.subject import Subject
from probata.core.settings import Settings
from probata.core.target import Target
from probata.evaluation.loaders import labels
from probata.fleet.roster import read_roster
from probata.targets import Choices
from probata.targets.decoding import decode
from probata.triage.baselines import read_baseline, write_baseline

HERE = Path(__file__).parent
samples, mutated = (
    runpy.run_path(str(HERE / "samples.py")),
    runpy.run_path(str(HERE / "mutation.py"))["mutated"],
)
SEEDS = int(os.environ.get("SEEDS", 1))
FLAW = 'import os\nfrom flask import request\n\ndef view():\n    os.system("ls " + request.args["a"])\n'


def fuzz(read, sample, count):
    """`read` must find something in the sample, and may refuse a mutant only with a `UsageError`."""
    assert read(sample)
    random, crashes = Random(0), {}
    for _ in range(count * SEEDS):
        text = decode(mutated(sample, random).encode())
        try:
            with suppress(probata.UsageError):
                read(text)
        except Exception as error:
            place = pytest.ExceptionInfo.from_exception(error).traceback[-1]
            crashes.setdefault(f"{type(error).__name__} at {place.path}:{place.lineno + 1}", text)
    assert not crashes, "\n".join(f"{where}: {text!r}" for where, text in crashes.items())


@pytest.fixture(scope="module")
def advisories(tmp_path_factory):
    folder = tmp_path_factory.mktemp("osv")
    ranges = [{"type": "ECOSYSTEM", "events": [{"introduced": "0"}, {"fixed": "1.2.0"}]}]
    affected = [
        {"package": {"ecosystem": ecosystem, "name": name}, "ranges": ranges}
        for ecosystem, name in samples["PACKAGES"].items()
    ]
    record = {"id": "TEST-1", "modified": "2024-03-01T10:00:00Z", "affected": affected}
    (folder / "TEST-1.json").write_text(json.dumps(record))
    return folder


@pytest.mark.parametrize("name", samples["SAMPLES"])
def test_manifests_and_infrastructure(name, advisories):
    def read(text):
        subject = Subject(
            Target(name="shop", files={}, documents={name: text}), (), Settings(osv=str(advisories))
        )
        found = dependencies.find(subject) + infrastructure.find(subject) + secrets.find(subject)
        msgspec.msgpack.encode(found)
        assert all(1 <= claim.line <= claim.end_line <= text.count("\n") + 1 for claim in found.claims)
        return found.claims

    fuzz(read, samples["SAMPLES"][name], 60)


def test_patches():
    def read(text):
        report = probata.audit_change(patch=text, cache=False)
        assert not [skip for skip in report.skipped if skip.kind == "crashed"]
        return report.findings

    fuzz(read, samples["PATCH"], 60)


def test_settings(tmp_path):
    def read(text):
        choices = Choices({})
        choices.read_within({"probata.toml": text}, tmp_path, own_too=True)
        return choices.listed

    fuzz(read, samples["SETTINGS"], 400)


def test_rules():
    fuzz(
        lambda text: load_catalog.__wrapped__((("own.yaml", text),)).rules["sql-injection"],
        samples["RULES"],
        60,
    )


def test_baselines(tmp_path):
    (tmp_path / "app.py").write_text(FLAW)
    fuzz(lambda text: read_baseline(text, "known"), write_baseline(survey(tmp_path, {}, None)[1]), 400)


def test_labels(tmp_path):
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop/app.py").write_text(FLAW)

    def read(text):
        (tmp_path / "labels.jsonl").write_text(text, encoding="utf-8")
        return labels.load(tmp_path / "labels.jsonl", tmp_path)

    fuzz(read, samples["LABELS"], 400)


def test_lists_of_targets(tmp_path):
    def read(text):
        (tmp_path / "targets.txt").write_text(text, encoding="utf-8")
        return [member.name for member in read_roster(tmp_path / "targets.txt")]

    fuzz(read, '"old shop" # ours\n~/a/b\nhttps://github.com/acme/shop/tree/main/a%20b\n', 400)


@pytest.mark.parametrize(
    "folder", ["flow", "javascript", "php", "go", "java", "ruby", "csharp", "rust", "c", "templates"]
)
@pytest.mark.parametrize("seed", range(SEEDS))
def test_source_and_templates(folder, seed, audited):
    root, random = HERE.parent / "fixtures" / folder, Random(seed)
    files = {}
    for path in sorted(
        path for path in root.rglob("*") if path.is_file() and "__pycache__" not in path.parts
    ):
        text = path.read_text(encoding="utf-8")
        for _ in range(1 + len(text) // 1000):
            text = mutated(text, random)
        files[path.relative_to(root).as_posix()] = text.encode()
    report = audited(files)
    assert [skip for skip in report.skipped if skip.leaves_audit_unfinished] == []
    assert report.findings
