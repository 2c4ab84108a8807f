"""A merge request's job, against a server that answers as GitLab's API does."""

import json
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

TOKEN = "made-up-token"
REQUEST = "/api/v4/projects/7/merge_requests/3"


class GitLab(BaseHTTPRequestHandler):
    def do_GET(self):
        state, path = self.server, self.path.partition("?")[0]
        self.answer(
            {"/api/v4/user": {"id": 1}, REQUEST: {"sha": state.head}, f"{REQUEST}/notes": state.notes}[path]
        )

    def do_POST(self):
        self.server.notes.append({"id": len(self.server.notes), "author": {"id": 1}})
        self.write(self.server.notes[-1])

    def do_PUT(self):
        self.write(self.server.notes[int(self.path.rpartition("/")[2])])

    def write(self, note):
        note.update(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.server.written.append(note["body"])
        self.answer(note)

    def answer(self, content):
        self.send_response(200 if self.headers["PRIVATE-TOKEN"] == TOKEN else 401)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), GitLab) as own:
        own.notes, own.written = [{"id": 0, "author": {"id": 2}, "body": "<!-- probata:v1:probata -->"}], []
        threading.Thread(target=own.serve_forever, daemon=True).start()
        yield own
        own.shutdown()


@pytest.fixture
def job(repo, server):
    repo.commit({"app.py": ""})
    base = repo.git("rev-parse", "HEAD").decode().strip()

    def run(code, *options, token=TOKEN, is_latest=True):
        repo.commit({"app.py": code})
        head = repo.git("rev-parse", "HEAD").decode().strip()
        server.head = head if is_latest else base
        variables = {
            "CI_API_V4_URL": f"http://127.0.0.1:{server.server_port}/api/v4",
            "CI_MERGE_REQUEST_PROJECT_ID": "7",
            "CI_MERGE_REQUEST_IID": "3",
            "CI_MERGE_REQUEST_DIFF_BASE_SHA": base,
            "CI_COMMIT_SHA": head,
            "GITLAB_TOKEN": token,
        }
        return repo.run("gitlab", *options, env=os.environ | variables)

    return run


def test_one_comment_follows_the_merge_request_and_another_accounts_is_left_alone(job, repo, server):
    assert (job(repo.view()).returncode, job("size = 1\n").returncode) == (1, 0)
    verdicts = [text.partition("**Audit Verdict**: ")[2].split()[0] for text in server.written]
    assert (verdicts, len(server.notes)) == (["block", "pending", "pass"], 2)
    assert server.notes[0]["body"] == "<!-- probata:v1:probata -->"


def test_a_job_for_an_older_commit_writes_nothing(job, repo, server):
    assert (job(repo.view(), is_latest=False).returncode, server.written) == (1, [])


def test_a_refused_token_changes_no_verdict_and_is_not_shown(job):
    done = job("size = 1\n", token="other-made-up")
    assert (done.returncode, "answered 401" in done.stderr, "other-made-up" in done.stderr) == (
        0,
        True,
        False,
    )


def test_the_sast_report_has_what_the_schema_demands(job, repo):
    job(repo.view(), "--comment", "false", "--output", "gl-sast-report.json")
    report = json.loads((repo / "gl-sast-report.json").read_text())
    assert {"analyzer", "scanner", "start_time", "end_time"} < set(report["scan"])
    assert (report["version"], report["scan"]["type"], report["scan"]["status"]) == (
        "15.0.7",
        "sast",
        "success",
    )
    (found,) = report["vulnerabilities"]
    assert (found["severity"], found["location"]["file"]) == ("High", "app.py")
    assert [one["value"] for one in found["identifiers"]] == ["command-injection", "78"]
