"""Runs the scripts of the example for GitLab CI. Probata is already installed here."""

import os
import shutil
import subprocess
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest
import yaml

JOBS = yaml.safe_load((Path(__file__).parents[2] / "integrations/gitlab-ci.yml").read_bytes())
PROJECT = {"CI_MERGE_REQUEST_PROJECT_ID": "7", "CI_MERGE_REQUEST_IID": "3", "CI_DEFAULT_BRANCH": "main"}


@pytest.fixture
def served(tmp_path_factory):
    """The folder that stands for GitLab's API."""
    return tmp_path_factory.mktemp("api")


@pytest.fixture
def run(job, served, tmp_path_factory):
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        own = {
            "CI_API_V4_URL": f"http://127.0.0.1:{server.server_port}",
            "TMPDIR": str(tmp_path_factory.mktemp("runner")),
        }

        def run_job(name, variables, then=()):
            shared = JOBS[JOBS[name]["extends"]]
            script = "\n".join([*shared["before_script"][1:], *then, *JOBS[name]["script"]])
            env = os.environ | shared["variables"] | PROJECT | own | variables
            done = subprocess.run(
                ["bash", "-eo", "pipefail", "-c", script], env=env, capture_output=True, text=True
            )
            return done.returncode, done.stdout + done.stderr

        yield run_job
        server.shutdown()


@pytest.mark.parametrize("merged_results", [False, True])
def test_a_merge_request_is_blocked_for_its_own_flaw(run, checkout, flaw, merged_results):
    target = checkout.commit({"old.py": flaw})
    variables = {
        "CI_MERGE_REQUEST_DIFF_BASE_SHA": checkout.first if merged_results else target,
        "CI_MERGE_REQUEST_TARGET_BRANCH_SHA": target if merged_results else "",
        "CI_COMMIT_SHA": checkout.commit({"requirements.txt": "leaky==1.0\n"}),
    }
    code, log = run("probata", variables)
    assert code == 1
    assert all(said in log for said in ("starts cold", "TEST-1", "1 high"))
    assert all((checkout.root / name).is_file() for name in JOBS["probata"]["artifacts"]["paths"])


def test_a_merge_request_starts_from_the_default_branchs_analysis(run, served, checkout, flaw):
    base = checkout.commit({"old.py": flaw})
    assert run("probata-cache", {})[0] == 0
    (kept,) = JOBS["probata-cache"]["artifacts"]["paths"]
    download = served / "projects/7/jobs/artifacts/main/download"
    Path(shutil.make_archive(download, "zip", checkout.root, kept)).rename(download)
    shutil.rmtree(checkout.root / kept)

    variables = {"CI_MERGE_REQUEST_DIFF_BASE_SHA": base, "CI_COMMIT_SHA": checkout.commit({"new.py": flaw})}
    before_each_command = 'probata() { ls "$XDG_CACHE_HOME/probata"; command probata "$@"; }'
    code, log = run("probata", variables, [before_each_command])
    assert (code, "starts cold" in log, "analysis-1.sqlite" in log, "1 high" in log) == (1, False, True, True)
