"""Several processes may solve one program, and what is found is the same as with one."""

import runpy
from pathlib import Path
from random import Random

import pytest

from probata.checks.flows.program import find_flows
from probata.checks.flows.solving import Team, help_to_solve
from probata.checks.subject import Subject
from probata.core import limits
from probata.core.board import Correspondent, new_board
from probata.core.deadline import Deadline
from probata.core.processes import Worker
from probata.core.settings import Settings
from probata.core.target import Target
from probata.languages.index import Indexer
from probata.pipeline.finding import Share

tangles = runpy.run_path(str(Path(__file__).parents[1] / "properties" / "tangles.py"))
NEVER = Deadline(None)
VIEW = """\
import os, flask
from names import cleaned

def view():
    os.system(cleaned(flask.request.args["a"]))
"""
JOBS = """\
import flask

class Job:
    def run(self, text):
        pass

def start(job: Job):
    job.run(flask.request.args["text"])
"""
HEIR = """\
import os
from jobs import Job

class Shell(Job):
    def run(self, text):
        os.system(text)
"""


def tangle(seed):
    random = Random(seed)
    return tangles["laid_out"](tangles["tangle"](random).definitions, random)


def subject_of(files):
    target = Target(name="shop", files=files, documents={})
    return Subject.of(target, Indexer(1, NEVER, lambda _: None).index(target), Settings(cache=False))


def found_in(files, *team):
    return find_flows(subject_of(files), "python", NEVER, lambda: None, *team)


@pytest.fixture
def helped(redone):
    """A team whose helper has been through these files."""
    with new_board() as board:

        def team_of(files, size=2):
            team = Team(board.about("python"), size)
            Correspondent(team.board)  # Nothing is written while nobody listens.
            help_to_solve(subject_of(files), "python", NEVER, team)
            redone.clear()
            return team

        yield team_of


@pytest.mark.parametrize("size", [2, 8])
@pytest.mark.parametrize("seed", range(6))
def test_what_a_helper_has_solved_is_not_done_again_and_gives_the_same(seed, size, helped, redone):
    alone = found_in(tangle(seed))
    assert found_in(tangle(seed), helped(tangle(seed), size)) == alone
    assert redone == []


@pytest.mark.parametrize("seed", range(6))
def test_a_scout_finds_what_the_plain_engine_does(seed):
    with new_board() as board:
        team = Team(board, 2)
        assert found_in(tangle(seed), team, team.scout) == found_in(tangle(seed))


@pytest.mark.parametrize(
    ("base", "change"),
    [
        (
            {"app.py": VIEW, "names.py": "def cleaned(name):\n    return 'fixed'\n"},
            {"names.py": "def cleaned(name):\n    return name\n"},
        ),
        ({"jobs.py": JOBS}, {"shell.py": HEIR}),
    ],
    ids=["a callee", "a new override"],
)
def test_the_other_side_of_a_change_helps_only_with_what_is_the_same(base, change, helped, redone):
    base = base | {"apart.py": "def total(prices):\n    return sum(prices)\n"}
    alone = found_in(base | change)
    assert (len(found_in(base).claims), len(alone.claims)) == (0, 1)
    assert found_in(base | change, helped(base)) == alone
    assert "apart.py:total" not in redone


def test_a_helper_that_has_traded_all_that_it_may_stops_and_changes_nothing(helped, redone, monkeypatch):
    alone = found_in(tangle(0))
    monkeypatch.setattr(limits, "EXCHANGE_SECONDS", 0)
    monkeypatch.setattr(limits, "EXCHANGE_BYTES", 1)
    assert found_in(tangle(0), helped(tangle(0))) == alone
    assert redone


def test_a_helper_that_comes_too_late_does_nothing(redone):
    with new_board() as board:
        found_in(tangle(0), Team(board, 2))
        redone.clear()
        help_to_solve(subject_of(tangle(1)), "python", NEVER, Team(board, 2))
    assert redone == []


def test_a_large_program_gets_each_process_once_and_none_when_it_is_known(audited, monkeypatch):
    padding = "# a line that makes the file worth a helper\n" * (limits.CHARACTERS_PER_SOLVER // 10)
    shares, call = [], Worker.call
    monkeypatch.setattr(Worker, "call", lambda self, one: shares.append(one) or call(self, one))

    def helpers():
        return [one for one in shares if isinstance(one, Share) and one.others]

    together = audited(tangle(0) | {"padding.py": padding}, jobs=4)
    assert len(helpers()) == 3
    assert together.findings and together == audited({}, jobs=1, cache=False)
    shares.clear()
    audited({"more.py": "print()\n"}, jobs=4)
    assert helpers() == []
