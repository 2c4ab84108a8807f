"""Renaming, reformatting, comments and extracting a helper change no verdict. `SEEDS=20` tries harder."""

import os
import runpy
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

import pytest

HERE = Path(__file__).parent
layouts, programs = (runpy.run_path(str(HERE / name)) for name in ("layouts.py", "programs.py"))
SEEDS = range(int(os.environ.get("SEEDS", 1)))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", programs["LANGUAGES"])
def test_a_handler_gets_one_verdict_however_it_is_written(name, seed, audited):
    language, random = programs["LANGUAGES"][name], Random(seed)
    suffix, made = Path(language.file).suffix, programs["programs"](language, random, 20)
    ways = {"plain": {}, "renamed": {"renamer": random}, "extracted": {"extractor": random}}
    ways["all"] = ways["renamed"] | ways["extracted"]
    files = {}
    for number, program in enumerate(made):
        for way, changes in ways.items():
            text = programs["written"](language, program, f"{way}{number}", **changes).encode()
            for change in ("reformatted", "commented") if way == "all" else ():
                text = layouts[change](text, suffix, random)
            files[f"{way}{number}/{language.file}"] = text

    report = audited(files, skip=["guardrail"])
    assert report.skipped == ()
    found = defaultdict(list)
    for finding in report.findings:
        found[finding.path].append((finding.rule, finding.status, finding.severity))
    for number, program in enumerate(made):
        plain = sorted(found[f"plain{number}/{language.file}"])
        for path in (f"{way}{number}/{language.file}" for way in ways):
            assert sorted(found[path]) == plain, f"{program}\n{files[path].decode()}"
    assert {bool(found[f"plain{number}/{language.file}"]) for number in range(len(made))} == {True, False}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("folder", ["flow", "libraries", "settings", "go", "java", "csharp"])
def test_layout_and_comments_change_no_finding_in_the_fixtures(folder, seed, audited):
    root, random = HERE.parent / "fixtures" / folder, Random(seed)
    paths = sorted(path for path in root.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    files = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}

    def results(report):
        assert report.skipped == ()
        everything = report.findings + report.refuted
        return Counter((one.path, one.function, one.rule, one.status, one.severity) for one in everything)

    before = results(audited(files))
    for path in files:
        if (suffix := Path(path).suffix) in layouts["GRAMMARS"] and ".blade." not in path:
            files[path] = layouts["commented"](
                layouts["reformatted"](files[path], suffix, random), suffix, random
            )
    after = results(audited(files))
    assert before
    assert (before - after, after - before) == (Counter(), Counter())
