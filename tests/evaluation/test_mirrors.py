"""Getting pinned commits out of real git repositories, however they are laid out."""

import shutil
import subprocess
from pathlib import Path

import pytest

from probata.evaluation.mirrors import Mirror

FLAWED = 'os.system("ping " + request.args["host"])'


def git(*arguments, given=None):
    done = subprocess.run(["git", *arguments], input=given, check=True, capture_output=True, text=True)
    return done.stdout.strip()


def lose(path):
    blob = git("-C", "hub/lab/shop", "rev-parse", f"HEAD:{path}")
    Path("hub/lab/shop/.git/objects", blob[:2], blob[2:]).unlink()


@pytest.fixture
def shop(commit, app, pinned):
    """Pins an application with one finding, which a later commit mends."""

    def pin(files=()):
        sha = commit("lab/shop", {"app.py": app(FLAWED), **dict(files)})
        commit("lab/shop", {"app.py": app("pass")})
        pinned("maintained", pins={"shop": sha})
        return sha

    return pin


@pytest.fixture
def measure(evaluate):
    return lambda *options: evaluate("run", "maintained", "--format", "json", *options).json


@pytest.mark.parametrize(
    "making",
    [
        ("clone", "hub/lab/shop", "mirror/lab/shop"),
        ("clone", "hub/lab/shop", "mirror/shop"),
        ("clone", "--bare", "hub/lab/shop", "mirror/lab/shop.git"),
        ("-C", "hub/lab/shop", "worktree", "add", "../../../mirror/lab/shop"),
    ],
)
def test_a_mirror_holds_checkouts_or_bare_repositories(shop, measure, making):
    shop()
    git(*making)
    assert measure("--from", "mirror")["total"]["unmatched"] == 1


@pytest.mark.parametrize("source", [(), ("--from", "hub")])
def test_what_was_fetched_is_audited_without_its_origin(shop, evaluate, measure, source):
    shop()
    assert "probata eval fetch maintained" in evaluate("run", "maintained").complaint
    assert evaluate("fetch", "maintained", *source).code == 0
    shutil.rmtree("hub")
    assert evaluate("fetch", "maintained").err == ""
    assert measure()["total"]["unmatched"] == 1
    assert "(1 of 1 repositories)" in evaluate("list").out


def test_a_repository_that_is_gone_does_not_cost_the_others(shop, pinned, evaluate, measure):
    pinned("maintained", pins={"gone": "1" * 40, "shop": shop()})
    fetched = evaluate("fetch", "maintained")
    assert (fetched.code, "Cannot fetch lab/gone" in fetched.err) == (0, True)
    run = measure()
    assert (run["total"]["unmatched"], [gap["case"] for gap in run["unfinished"]]) == (1, ["gone"])


def test_a_fetch_that_gets_nothing_is_an_error(commit, pinned, evaluate):
    pinned("maintained", pins={"gone": "1" * 40})
    assert "Cannot fetch lab/gone" in evaluate("fetch", "maintained").complaint


def test_a_copy_without_the_pinned_commit_is_named(shop, pinned, measure):
    shop()
    pinned("maintained", pins={"shop": "1" * 40})
    [gap] = measure("--from", "hub")["unfinished"]
    assert gap["reason"] == "not fetched: the copy lacks the commit 111111111111"


def test_a_few_lost_files_are_named_and_the_rest_is_audited(shop, evaluate, measure):
    shop({f"docs/{number}.txt": str(number) for number in range(30)})
    lose("docs/7.txt")
    evaluate("fetch", "maintained", "--from", "hub")
    for run in (measure("--from", "hub"), measure("--restart")):
        assert (run["absent"], run["total"]["unmatched"]) == (["lab/shop: docs/7.txt"], 1)


def test_a_copy_that_lacks_many_files_is_not_taken_for_a_clean_application(shop, measure):
    shop({"notes.txt": "notes"})
    lose("notes.txt")
    assert "lacks 1 of the 2 files" in measure("--from", "hub")["unfinished"][0]["reason"]


def test_a_mirrors_configuration_hooks_and_attributes_run_nothing(shop, evaluate, measure, write, tmp_path):
    shop({".gitattributes": "* filter=trap\n"})
    trap = tmp_path / "trap"
    hooks = (f"hub/lab/shop/.git/hooks/{name}" for name in ("post-checkout", "reference-transaction"))
    for script in (trap, *map(Path, hooks)):
        write({script: f"#!/bin/sh\ntouch {tmp_path}/ran\n"})
        script.chmod(0o755)
    for key in ("core.fsmonitor", "filter.trap.smudge", "core.alternateRefsCommand", "core.pager"):
        git("-C", "hub/lab/shop", "config", key, str(trap))
    evaluate("fetch", "maintained", "--from", "hub")
    assert measure("--from", "hub")["total"]["unmatched"] == 1
    assert not (tmp_path / "ran").exists()


def test_a_forged_tree_cannot_write_outside_its_checkout(shop, tmp_path):
    shop()
    inside = ("-C", "hub/lab/shop", "-c", "user.name=test", "-c", "user.email=test@example.org")
    tree = git(*inside, "rev-parse", "HEAD^{tree}")
    forged = git(*inside, "mktree", given="".join(f"040000 tree {tree}\t{n}\n" for n in ("..", ".git", "ok")))
    workspace = Mirror(tmp_path / "hub").workspace("lab/shop", tmp_path / "out/shop")
    workspace.check_out(workspace.tree(git(*inside, "commit-tree", "-m", "Forge", forged)))
    assert list(Path("out").rglob("app.py")) == [Path("out/shop/ok/app.py")]


def test_odd_file_names_survive_a_checkout(shop, measure, app):
    shop({'é "quoted" name.py': app(FLAWED)})
    places = {entry["place"] for entry in measure("--from", "hub")["log"]}
    assert places == {"app.py:10", 'é "quoted" name.py:10'}
