"""After an edit only the summaries that depend on it are redone, and the report is that of a cold run."""

import pickle
import random
import shutil
from pathlib import Path

import pytest

from probata.core import cache, limits
from probata.flow.domain.summary import Summary
from probata.flow.domain.taint import Flow
from probata.flow.domain.values import NOTHING, UNKNOWN, Value, constant
from probata.flow.solve import summarise
from probata.flow.solve.memo.encoding import Encoding, Writer

FIXTURES = Path(__file__).parents[1] / "fixtures"
PROGRAMS = sorted(folder for folder in FIXTURES.glob("*/[!_.]*/") if len([*folder.rglob("*.*")]) > 1)
VIEW = """
    import os
    from flask import Flask, request
    from names import Names

    app = Flask(__name__)

    @app.get("/")
    def listing():
        os.system("ls " + Names().cleaned(request.args["folder"]))
"""
NAMES = "from bases import Base\n\nclass Names(Base):\n    pass\n"
BASE = "import shlex\n\nclass Base:\n    def cleaned(self, name):\n        return {}\n"
APART = "def total(prices):\n    return sum(prices)\n"
SHOP = {"app.py": VIEW, "names.py": NAMES, "bases.py": BASE.format("name"), "apart.py": APART}


@pytest.fixture(autouse=True)
def any_program_is_kept(monkeypatch):
    monkeypatch.setattr(limits, "FUNCTIONS_WORTH_KEEPING", 0)


def rules(report):
    return [finding.rule for finding in report.findings]


def edited(lines, every_line, chance):
    at = chance.randrange(len(lines) + 1)
    indent = "".join(lines[at : at + 1]).removesuffix("".join(lines[at : at + 1]).lstrip())
    new = chance.choice(([], ["\n"], [indent + chance.choice(every_line).lstrip()]))
    return [*lines[:at], *new, *lines[at + chance.randrange(2) :]]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("program", PROGRAMS, ids=lambda folder: f"{folder.parent.name}/{folder.name}")
def test_after_random_edits_a_warm_run_equals_a_cold_one(program, seed, audited, tmp_path):
    shutil.copytree(program, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))
    texts = {file: file.read_text().splitlines(keepends=True) for file in sorted(tmp_path.rglob("*.*"))}
    chance, every_line = random.Random(seed), [line for lines in texts.values() for line in lines]
    assert audited({}).complete
    for _ in range(6):
        file = chance.choice(list(texts))
        if chance.random() < 0.15:
            file.unlink(missing_ok=True)
        else:
            file.write_text("".join(edited(texts[file], every_line, chance)))
        assert audited({}) == audited({}, cache=False)


@pytest.mark.parametrize("folder", sorted(FIXTURES.glob("[!_.]*/")), ids=lambda folder: folder.name)
def test_whatever_is_recorded_can_be_read_back(folder, audited, redone, tmp_path):
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))
    cold = audited({})
    assert redone
    redone.clear()
    # A new document is a miss for the flows of every language.
    assert audited({"notes.txt": "Nothing.\n"}).findings == cold.findings
    assert [label for label in redone if ".html:" not in label] == []


def test_an_edit_redoes_its_own_file_and_no_other_that_is_apart_from_it(audited, redone):
    audited(SHOP)
    redone.clear()
    assert rules(audited({"apart.py": APART + "\n"})) == ["command-injection"]
    assert {label.partition(":")[0] for label in redone} == {"apart.py"}


def test_an_edit_that_changes_no_summary_goes_no_further_than_the_files_that_name_it(audited, redone):
    caller = "import {0}\n\ndef total(prices):\n    return {0}.total(prices)\n"
    audited(SHOP | {"near.py": caller.format("apart"), "far.py": caller.format("near")})
    redone.clear()
    audited({"apart.py": "# Sums.\n" + APART})
    assert {label.partition(":")[0] for label in redone} == {"apart.py", "near.py"}


def test_an_edit_to_an_ancestor_reaches_those_who_use_its_heirs(audited, redone):
    assert rules(audited(SHOP)) == ["command-injection"]
    redone.clear()
    assert rules(audited({"bases.py": BASE.format("shlex.quote(name)")})) == []
    assert "app.py:listing" in redone
    assert "apart.py:total" not in redone


def test_a_new_file_may_override_a_method(audited):
    job = """
        import os
        from flask import Flask, request

        app = Flask(__name__)

        class Job:
            def run(self, text):
                pass

        @app.get("/")
        def start(job: Job):
            job.run(request.args["text"])
    """
    heir = "from jobs import Job\nimport os\n\nclass {}(Job):\n    def run(self, text):\n        {}\n"
    assert rules(audited({"jobs.py": job, "idle.py": heir.format("Idle", "pass")})) == []
    report = audited({"shell.py": heir.format("Shell", "os.system(text)")})
    assert rules(report) == ["command-injection"]
    assert report == audited({}, cache=False)


def test_a_new_file_may_change_what_an_import_means(audited):
    view = VIEW.replace("Names().cleaned", "cleaned").replace("import Names", "import cleaned")
    assert rules(audited({"app.py": view})) == ["command-injection"]
    assert rules(audited({"names.py": "from shlex import quote as cleaned\n"})) == []


def test_a_changed_function_may_read_a_new_variable_of_a_module_that_is_under_way(audited):
    main = "import sys, tools\nFIXED = 'a'\nGIVEN = sys.argv[1]\ntools.start()\n"
    start = "import work\n\ndef start():\n    work.go()\n"
    work = "import os, main\n\ndef go():\n    os.system('ls ' + main.{})\n"
    assert rules(audited({"main.py": main, "tools.py": start, "work.py": work.format("FIXED")})) == []
    report = audited({"work.py": work.format("GIVEN")})
    assert rules(report) == ["command-injection"]
    assert report == audited({}, cache=False)


def test_a_users_own_rules_get_their_own_summaries(audited, tmp_path_factory):
    own = tmp_path_factory.mktemp("rules") / "own.yaml"
    own.write_text("version: 1\ncalls:\n  - {names: vault.run, sink: {command-injection: 0}}\n")
    view = VIEW.replace("os.system", "vault.run").replace("import os", "import vault")
    assert rules(audited(SHOP | {"app.py": view})) == []
    assert rules(audited({}, rules=[own])) == ["command-injection"]


def test_without_the_users_secret_the_summaries_cannot_be_read(audited, redone, user_cache):
    audited(SHOP)
    (secret,) = Path(f"{user_cache}-state").glob("probata/*")
    assert secret.stat().st_mode & 0o077 == 0
    secret.unlink()
    redone.clear()
    audited({"apart.py": APART + "\n"})
    assert "app.py:listing" in redone


def test_a_secret_that_cannot_be_made_changes_nothing(audited, user_cache):
    Path(f"{user_cache}-state").write_text("")
    assert audited(SHOP) == audited({}, cache=False)
    assert cache.private_key_of("summaries") is None


def test_a_view_with_many_variables_for_its_template_is_kept(audited, redone):
    given = ", ".join(f"text{n}=text" for n in range(80))
    view = f"import flask\ndef show(text):\n    flask.render_template('a.html', {given})\n"
    assert audited({"app.py": view + "show(flask.request.args['a'])\n"}).complete
    redone.clear()
    audited({"apart.py": APART})
    assert "app.py:show" not in redone


def test_a_summary_that_crashed_is_not_kept(audited, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(summarise, "summarise", lambda frame: 1 / 0)
        assert not audited(SHOP).complete
    assert rules(audited({})) == ["command-injection"]


def test_a_forged_entry_calls_nothing(audited, monkeypatch, tmp_path_factory):
    marker = tmp_path_factory.mktemp("marker") / "made"

    class Forged:
        def __reduce__(self):
            return Path.touch, (marker,)

    monkeypatch.setattr(Writer, "encoded", lambda *_: pickle.dumps(Forged()))
    audited(SHOP)
    assert rules(audited({"apart.py": APART + "\n"})) == ["command-injection"]
    assert not marker.exists()


def test_a_trail_too_long_to_write_costs_only_its_modules_entry(audited):
    start = "import os, flask\n\ndef same(text):\n    return text\n\ntext = flask.request.args['a']\n"
    script = start + "text = same(text)\n" * 2 * limits.KEPT_DEPTH + "os.system(text)\n"
    assert rules(audited({"app.py": script})) == ["command-injection"]
    assert audited({"apart.py": APART}) == audited({}, cache=False)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (constant(1), constant(True)),
        (UNKNOWN, NOTHING),
        (Value(), UNKNOWN),
        (Value(fields={"a": UNKNOWN, "b": UNKNOWN}), Value(fields={"b": UNKNOWN, "a": UNKNOWN})),
        (Value((Flow(0),)), Value((Flow(0, guesses=1),))),
    ],
)
def test_values_that_a_frame_could_tell_apart_have_different_digests(one, other):
    encoding = Encoding({})
    assert encoding.digest(Summary(one)) != encoding.digest(Summary(other))


def test_a_reader_that_has_missed_one_part_reads_no_more():
    encoding, shared = Encoding({}), Value(text="shared")
    writer, reader = encoding.writer(), encoding.reader()
    first, again = (reader.decoded(writer.encoded([shared, UNKNOWN])) for _ in range(2))
    assert (first[0].text, again[0] is first[0], again[1] is UNKNOWN) == ("shared", True, True)
    assert [reader.decoded(writer.encoded(one)) for one in (Path("foreign"), shared)] == [None, None]


def test_a_trail_that_doubles_again_and_again_is_read_once():
    def digest():
        trail = None
        for _ in range(200):
            trail = (trail, trail)
        return Encoding({}).digest(Summary(Value((Flow(0, trail=trail),))))

    assert digest() == digest()


def test_a_bound_in_a_field_counts_for_each_of_its_readers(audited):
    ways = range(2 * limits.FLOWS)
    writers = "".join(
        f"    def set{n}(self):\n        self.text = flask.request.args['k{n}']\n" for n in ways
    )
    readers = "".join(f"    def {name}(self):\n        print(self.text)\n" for name in ("one", "other"))
    report = audited({"app.py": f"import flask\nclass Job:\n{writers}{readers}"})
    assert {"Job.one", "Job.other"} <= {one.function for one in report.coverage.widenings}
