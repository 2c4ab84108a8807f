"""Runs the scripts of action.yml. Probata is already installed here, and other actions are only noted."""

import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_bytes())
STEPS = ACTION["runs"]["steps"]
EXPRESSION = re.compile(r"\$\{\{ (.*?) \}\}")


def holds(condition, context, failed):
    terms = EXPRESSION.sub(r"\1", condition).split(" && ") if condition else []
    tests = [term.split() for term in terms if term != "!cancelled()"]
    if failed and len(tests) == len(terms):
        return False
    return all((context.get(name, "") == value.strip("'")) == (sign == "==") for name, sign, value in tests)


def bash(script, variables):
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script]
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, encoding="utf-8")
    return done.returncode, done.stdout + done.stderr


@pytest.fixture
def action(job, hub):
    def run(inputs, cache_hit=""):
        job.patch.delenv("GITHUB_TOKEN", raising=False)
        given = {name: each["default"] for name, each in ACTION["inputs"].items()} | {"token": hub.token}
        context = {f"inputs.{name}": value for name, value in (given | inputs).items()}
        context |= {
            "steps.install.outputs.python": sys.executable,
            "steps.restore.outputs.cache-hit": cache_hit,
        }

        def filled(table):
            return {
                name: EXPRESSION.sub(lambda found: context.get(found[1], ""), str(value))
                for name, value in table.items()
            }

        code, used = 0, {}
        for step in STEPS:
            if step["id"] == "install" or not holds(step.get("if"), context, failed=code):
                continue
            if "uses" in step:
                used[step["id"]] = filled(step["with"])
                continue
            done = job.step(lambda step=step: bash(step["run"], filled(step["env"])))
            context |= {f"steps.{step['id']}.outputs.{name}": value for name, value in done.outputs.items()}
            context[f"steps.{step['id']}.outcome"] = "failure" if done.code else "success"
            code = code if step.get("continue-on-error") else done.code
        outputs = filled({name: each["value"] for name, each in ACTION["outputs"].items()})
        return SimpleNamespace(code=code, used=used, outputs=outputs)

    return run


def test_a_blocked_change_is_commented_on_cached_for_and_uploaded(job, checkout, hub, action, tmp_path):
    trace = tmp_path / "imported"
    module = f"open({str(trace)!r}, 'w').close()\n"
    modules = dict.fromkeys(["probata.py", "click.py", "sitecustomize.py"], module)
    job.on_pull_request({"requirements.txt": "leaky==1.0\n"} | modules)
    job.set(PYTHONPATH=checkout.root)
    name = f'"; touch {trace}; "'
    run = action({"ecosystems": "pypi", "name": name})
    assert (run.code, run.outputs["exit-code"], run.outputs["verdict"]) == (1, "1", "block")
    assert "TEST-1" in hub.bodies[0]
    assert "TEST-1" in Path(run.outputs["reports"], "report.html").read_text("utf-8")
    assert "TEST-1" in Path(run.used["upload"]["sarif_file"]).read_text("utf-8")
    assert run.used["upload"]["category"] == name
    restore, save = run.used["restore"], run.used["save"]
    assert os.listdir(save["path"]) == ["PyPI.sqlite"]
    assert (save["path"], save["key"]) == (restore["path"], restore["key"])
    assert re.fullmatch(re.escape(restore["restore-keys"]) + r"\d{4}-\d\d-\d\d", save["key"])
    assert not trace.exists()


def test_only_a_push_saves_the_analysis_and_a_pull_request_finds_it(job, checkout, action):
    before = checkout.commit({"old.py": "x = 1\n"})
    checkout.commit({"app.py": "x = 2\n"})
    job.on_push(before)
    kept = action({"ecosystems": "none"}).used["keep"]
    assert Path(kept["path"].splitlines()[0]).is_file()

    job.on_pull_request({"app.py": "x = 3\n"})
    used = action({"ecosystems": "none"}).used
    assert "keep" not in used
    assert kept["key"].startswith(used["recall"]["restore-keys"])
    assert kept["path"] == used["recall"]["path"]


def test_a_failed_download_is_not_cached_and_new_dependencies_block(job, action):
    job.on_pull_request({"requirements.txt": "leaky==1.0\n"})
    run = action({"ecosystems": "npm", "fail-on": "never"})
    assert (run.code, list(run.used)) == (3, ["python", "restore", "recall"])


@pytest.mark.parametrize(
    ("ecosystems", "cache_hit", "used"),
    [("all", "true", ["python", "restore", "recall"]), ("none", "", ["python", "recall"])],
)
def test_nothing_is_fetched_that_is_cached_or_unwanted(job, hub, action, ecosystems, cache_hit, used):
    job.on_pull_request({"app.py": "x = 2\n"})
    run = action({"ecosystems": ecosystems, "comment": "false", "sarif": "false"}, cache_hit)
    assert (run.code, run.outputs["verdict"], list(run.used), hub.requests) == (0, "pass", used, [])


# It starts only if it is told where its library is, and leaves the real work to the Python of these tests.
MOVED_PYTHON = """#!/bin/bash
[[ :$LD_LIBRARY_PATH: == *":{library}:"* ]] || exit 127
case $3 in
  venv) mkdir -p "$4/bin" && cp "$0" "$4/bin/python" ;;
  pip) ;;
  *) exec "{real}" "$@" ;;
esac
"""


@pytest.mark.parametrize("own", ["", "/opt/job/lib"])
def test_a_python_that_is_not_where_it_was_built_starts_in_every_step(job, tmp_path, own):
    python, library = tmp_path / "tool cache/x64/bin/python", tmp_path / "tool cache/x64/lib"
    python.parent.mkdir(parents=True)
    python.write_text(MOVED_PYTHON.format(library=library, real=sys.executable))
    python.chmod(0o755)
    [install] = (step["run"] for step in STEPS if step["id"] == "install")
    assert bash(install, {"PYTHON": str(python), "LD_LIBRARY_PATH": own}) == (0, "")
    installed = (job.folder / "output").read_text().strip().removeprefix("python=")
    later = """"$PYTHON" -c 'import os; print(os.environ["LD_LIBRARY_PATH"])'"""
    assert bash(later, {"PYTHON": installed}) == (0, f"{library}:{own}".rstrip(":") + "\n")


def test_no_script_holds_an_expression_or_lets_python_import_from_the_checkout():
    for step in (step for step in STEPS if "run" in step):
        assert "${{" not in step["run"]
        assert step["env"]["PYTHONPATH"] == ""
        assert all(" -I " in line for line in step["run"].splitlines() if " -m " in line)


def test_the_manual_lists_every_input_and_output():
    manual = (ROOT / "docs/ci.md").read_text("utf-8")
    assert [name for name in (*ACTION["inputs"], *ACTION["outputs"]) if f"| `{name}` |" not in manual] == []
