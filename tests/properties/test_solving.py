"""What is found depends on the program alone: order, padding and monotony. `SEEDS=20` tries harder."""

import os
import runpy
from pathlib import Path
from random import Random

import pytest

import probata

tangles = runpy.run_path(str(Path(__file__).parent / "tangles.py"))
SEEDS = range(12 * int(os.environ.get("SEEDS", 1)))
WEIGHTS = [
    (severity, status)
    for severity in ("low", "medium", "high")
    for status in ("UNVERIFIABLE", "PARTIAL", "CONFIRMED")
]


@pytest.fixture
def found(tmp_path_factory):
    """By the comment on its sink, how grave each finding is."""

    def audit(files, start=""):
        folder = tmp_path_factory.mktemp("tangle")
        for name, text in files.items():
            (folder / name).write_text(text)
        report = probata.audit(folder, only=["injection"], cache=False, jobs=1)
        assert report.skipped == ()
        traced = (one for one in report.findings if one.trace and start in one.trace[0].note)
        return {one.code.partition("# ")[2]: (one.severity, one.status) for one in traced}

    return audit


@pytest.mark.parametrize("seed", SEEDS)
def test_the_order_of_files_and_definitions_changes_nothing(seed, found):
    random = Random(seed)
    definitions = tangles["tangle"](random).definitions
    first, *others = (found(tangles["laid_out"](definitions, random)) for _ in range(3))
    assert others == [first, first]


@pytest.mark.parametrize("seed", SEEDS)
def test_unrelated_code_changes_nothing(seed, found):
    random = Random(seed)
    files = tangles["laid_out"](tangles["tangle"](random).definitions, random)
    other = tangles["laid_out"](tangles["tangle"](random, "z").definitions, random, random.choice("az"))
    rest = {"rest.py": "".join(f"def rest{n}(a): return a\n" for n in range(4100 if seed < 2 else 0))}
    assert found(files | other | rest) == found(files) | found(other)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("more", ["flaw", "field", "caller", "override"])
def test_one_more_of_anything_hides_and_lowers_nothing(more, seed, found):
    random = Random(seed)
    definitions, names = tangles["tangle"](random)
    # A finding that rests on there being no caller rightly goes when there is one.
    before = found(tangles["laid_out"](definitions, Random(seed)), "request.form")
    for number in range(3):
        if more == "flaw":
            name = random.choice(names["f"])
            flaw = f"(a, b):\n    os.system(a + request.form['more{number}'])  # more{name}{number}\n"
            definitions[name] = definitions[name].replace("(a, b):\n", flaw, 1)
        elif more == "field":
            name = random.choice(names["c"])
            field = f"a, b):\n        self.more{number} = a + request.form['more{number}']\n"
            definitions[name] = definitions[name].replace("a, b):\n", field, 1)
        else:
            definitions |= tangles[more](random, names, f"more{number}")
    after = found(tangles["laid_out"](definitions, Random(seed)))
    lowered = {
        sink
        for sink in before
        if sink not in after or WEIGHTS.index(after[sink]) < WEIGHTS.index(before[sink])
    }
    assert not lowered


def test_the_programs_have_findings_of_every_status(found):
    made = (tangles["laid_out"](tangles["tangle"](Random(seed)).definitions, Random(0)) for seed in range(12))
    statuses = {status for files in made for _, status in found(files).values()}
    assert statuses == {"CONFIRMED", "PARTIAL", "UNVERIFIABLE"}
