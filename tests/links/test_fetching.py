import json
import os
import re
import signal
import subprocess
import sys
import time

import pytest
from msgspec.structs import replace

import probata
from probata import UsageError
from probata.core.settings import Settings
from probata.targets.links import limits
from probata.targets.links.address import read_link
from probata.targets.links.fetching import fetched
from probata.targets.links.limits import Allowance
from probata.translation import in_words


def places(report):
    return [(finding.path, finding.line) for finding in report.findings if finding.in_scope]


def refusal(audit, *arguments, **options):
    with pytest.raises(UsageError) as caught:
        audit(*arguments, **options)
    assert not re.search(r"[a-z]+ [a-z]+ [a-z]+", in_words(caught.value.message, "zh"))
    return str(caught.value)


def test_a_link_gives_the_findings_of_the_folder_itself(hub, way, flaw, audit_link):
    commit = hub.commit({"shop/app.py": flaw, "étude/a b.py": flaw, "empty.py": "", "README.md": "Hi\n"})
    report, local = audit_link(), probata.audit(hub.root, untrusted=True)
    assert len(report.findings) == 2
    assert (report.findings, report.coverage.lines) == (local.findings, local.coverage.lines)
    assert report.coverage.sources[0].startswith(f"acme/shop at {commit[:12]}")
    assert way in report.coverage.sources[0]


def test_only_what_is_analysed_is_downloaded_and_the_rest_is_listed(hub, flaw, audit_link):
    (hub.root / "out.py").symlink_to("../outside.py")
    hub.commit({"app.py": flaw, "logo.png": b"\0", "node_modules/a/b.js": "1", "big.py": "#" * 4_000_001})
    report = audit_link()
    assert [path.split("/")[6:8] for path in hub.requests] == [
        ["commits", "HEAD"], ["git", "trees"], ["git", "blobs"]
    ]  # fmt: skip
    assert {skip.path: skip.kind for skip in report.skipped} == {
        "big.py": "oversized", "logo.png": "binary", "node_modules": "vendored", "out.py": "special_file"
    }  # fmt: skip


def test_files_come_from_the_raw_host_where_there_is_one(hub, flaw):
    commit = hub.commit({"a#b?.py": flaw})
    link = read_link(hub.link)
    with fetched(replace(link, site=replace(link.site, raw=f"{hub.url}/raw")), Settings()) as copy:
        assert (copy.path / "a#b?.py").read_text() == flaw
    assert hub.requests[-1] == f"/raw/acme/shop/{commit}/a#b?.py"


def test_a_ref_may_hold_slashes_and_be_followed_by_a_folder_or_a_file(hub, way, flaw, audit_link):
    first = hub.commit({"other.py": flaw})
    hub.git("switch", "--create", "fix/deep/er")
    hub.commit({"src/web/app.py": flaw, "src/web/more.py": flaw})
    hub.git("tag", "--annotate", "--message=.", "v/1")
    hub.git("switch", "main")
    report = audit_link("/tree/fix/deep/er/src")
    assert (places(report), report.repository_prefix) == ([("web/app.py", 5), ("web/more.py", 5)], "src")
    assert places(audit_link("/blob/v/1/src/web/app.py")) == [("app.py", 5)]
    assert places(audit_link(f"/tree/{first}")) == [("other.py", 5)]


def test_a_link_is_untrusted_and_not_cached(hub, flaw, audit_link, user_cache):
    hub.commit({"app.py": flaw, ".gitignore": "app.py\n", "probata.toml": 'exclude = ["app.py"]\n'})
    assert places(audit_link()) == [("app.py", 5)]
    assert [path for path in user_cache.rglob("*") if path.is_file()] == []


def test_a_pull_request_is_held_to_what_it_brings(hub, way, flaw, audit_link):
    hub.commit({"old.py": flaw, "run.py": "import os\n\ndef run(name):\n    os.system(name)\n"})
    new = 'from flask import request\nfrom run import run\n\ndef view():\n    run(request.args["a"])\n'
    hub.pull_request(7, {'new "\nreset x.txt': "a\n", "new.py": new})
    report = audit_link("/pull/7")
    assert places(report) == [("run.py", 4)]
    assert report.change.paths == ('new "\nreset x.txt', "new.py")
    assert hub.git("cat-file", "-t", report.change.head) == "commit"
    assert way in report.coverage.sources[0]


def test_a_secret_that_a_pull_request_adds_and_removes_blocks(hub, way, audit_link):
    old, new = (f'DB_PASSWORD = "{value}"\n' for value in ("q7Vd-x2LmPz94Kw", "Hn38-bRw5TqYe61"))
    hub.commit({"old.py": old})
    head = hub.pull_request(
        7, {"new.py": new, "old.py": f"x = 1\n{old}"}, {"new.py": "", "old.py": ""}, {"c.py": "x = 1\n"}
    )
    report = audit_link("/pull/7")
    first = hub.git("rev-parse", f"{head}~2")[:12]
    assert [(one.path, one.commit, first in one.why) for one in report.findings] == [("new.py", first, True)]
    assert (report.verdict, way in report.coverage.sources[0]) == ("block", True)


@pytest.mark.parametrize(("most", "verdict", "gaps"), [(3, "pass", []), (2, "warn", ["history"])])
def test_a_pull_request_with_too_many_commits_to_search_warns(
    hub, way, audit_link, monkeypatch, most, verdict, gaps
):
    monkeypatch.setattr(limits, "COMMITS", most)
    hub.commit({"app.py": "x = 0\n"})
    hub.pull_request(7, *({"app.py": f"x = {number}\n"} for number in (1, 2, 3)))
    report = audit_link("/pull/7")
    assert (report.verdict, [gap.kind for gap in report.coverage.gaps]) == (verdict, gaps)


def test_a_pull_request_cannot_hide_code_in_an_oversized_file(hub, flaw, audit_link):
    hub.commit({"app.py": "x = 1\n"})
    hub.pull_request(7, {"app.py": flaw + "#" * 4_000_000})
    report = audit_link("/pull/7")
    assert (report.complete, report.verdict) == (False, "block")


def test_a_closed_pull_request_is_cloned_only_if_the_api_gave_its_base(hub, flaw, audit_link):
    hub.commit({"app.py": "x = 1\n"})
    hub.pull_request(7, {"app.py": flaw})
    hub.git("update-ref", "-d", "refs/pull/7/merge")
    hub.truncated = True
    assert places(audit_link("/pull/7")) == [("app.py", 5)]
    hub.limit_rate()
    assert "closed or has conflicts" in refusal(audit_link, "/pull/7")


@pytest.mark.parametrize(
    ("trouble", "reason"),
    [
        (lambda hub, _: hub.limit_rate("/blobs/"), "rate limit"),
        (lambda hub, _: hub.faults.update({"/api/": (429, {}, {})}), "rate limit"),
        (lambda hub, _: hub.faults.update({"/api/": (403, {"message": "secondary rate limit"}, {})}), "rate"),
        (lambda hub, _: setattr(hub, "truncated", True), "cut the list"),
        (lambda hub, _: hub.faults.update({"/blobs/": (200, b"x = 1\n", {})}), "did not give all"),
        (lambda hub, _: hub.faults.update({"/blobs/": (502, b"", {})}), "kept failing"),
        (lambda hub, _: hub.hiccups.update({"/trees/": [None] * 3}), "kept failing"),
        (lambda _, patch: patch.setattr(limits, "DOWNLOADS", 0), "too large to download"),
    ],
)
def test_a_clone_takes_over_and_says_why(hub, flaw, audit_link, monkeypatch, trouble, reason):
    hub.commit({"app.py": flaw})
    trouble(hub, monkeypatch)
    report = audit_link()
    assert places(report) == [("app.py", 5)]
    assert reason in report.coverage.sources[0].partition("shallow clone")[2]


@pytest.mark.parametrize("statuses", [[502], [503, 500], [None]])
def test_a_request_that_fails_for_a_moment_is_tried_again(hub, way, flaw, audit_link, statuses):
    hub.commit({"app.py": flaw})
    part = ".git/" if "clone" in way else "/blobs/"
    hub.hiccups[part] = list(statuses)
    report = audit_link()
    assert (places(report), hub.hiccups[part]) == ([("app.py", 5)], [])
    assert way in report.coverage.sources[0]


def test_a_private_repository_needs_the_token(hub, way, flaw, audit_link, monkeypatch):
    hub.commit({"app.py": flaw})
    hub.token = "made-up-" + "k7" * 10
    assert "does not exist, or is private" in refusal(audit_link)
    monkeypatch.setenv("GITHUB_TOKEN", "stale")
    assert "GITHUB_TOKEN" in refusal(audit_link)
    monkeypatch.setenv("GITHUB_TOKEN", f"{hub.token}\n")
    assert places(audit_link()) == [("app.py", 5)]


def test_what_is_not_there_is_named(hub, way, audit_link):
    assert "is empty" in refusal(audit_link)
    hub.commit({"app.py": "x = 1\n", "logo.png": b"\0"})
    assert "acme/shops does not exist" in refusal(audit_link, "s")
    assert "no branch, tag or commit topic" in refusal(audit_link, "/tree/topic/src")
    assert "no folder src" in refusal(audit_link, "/tree/main/src")
    assert "logo.png cannot be audited" in refusal(audit_link, "/blob/main/logo.png")
    assert "no pull request 9" in refusal(audit_link, "/pull/9")


def test_a_repository_beyond_the_allowance_is_refused(hub, way, audit_link):
    hub.commit({"a.py": "#" * 20_000, "b.py": ""})
    assert "the limit is 1 files" in refusal(audit_link, allowance=Allowance(1, 10**6))
    assert "the limit is 0.01 MB" in refusal(audit_link, allowance=Allowance(9, 10_000))


def test_a_clone_is_bounded_whatever_it_holds(hub, audit_link):
    hub.commit({"noise.png": os.urandom(50_000)})
    hub.limit_rate()
    assert "too large" in refusal(audit_link, allowance=Allowance(9, 10_000))
    tree = hub.git("rev-parse", "HEAD^{tree}")
    for _ in range(9):
        tree = hub.git("mktree", given="".join(f"040000 tree {tree}\t{n}\n" for n in range(10)))
    hub.git("update-ref", "HEAD", hub.git("commit-tree", tree, "-m."))
    assert "the limit is 100 files" in refusal(audit_link, allowance=Allowance(100, 10**6))


def test_no_path_from_the_api_leaves_the_folder(hub, audit_link, tmp_path):
    hub.commit({"app.py": "x = 1\n"})
    names = ["../../../../out.py", f"{tmp_path}/out.py", "a/../../b.py", ".GIT/config", "a\0.py", "x" * 300]
    entry = {"mode": "100644", "type": "blob", "sha": hub.git("rev-parse", "HEAD:app.py"), "size": 6}
    hub.planted = [entry | {"path": name} for name in names]
    report = audit_link()
    assert sorted(skip.path for skip in report.skipped) == sorted(names)
    assert (report.complete, report.verdict) == (False, "block")
    assert list(tmp_path.rglob("out.py")) == []


def test_a_redirect_is_followed_only_on_the_same_server(hub, flaw, audit_link):
    hub.commit({"app.py": flaw})
    hub.git("branch", "new")
    hub.faults["/commits/old"] = 301, {}, {"Location": f"{hub.api}/repos/acme/shop/commits/new"}
    assert places(audit_link("/tree/old")) == [("app.py", 5)]
    hub.faults["/commits/old"] = 301, {}, {"Location": f"http://localhost:{hub.server_port}/elsewhere"}
    assert "not that of GitHub's API" in refusal(audit_link, "/tree/old")
    assert "/elsewhere" not in hub.requests


@pytest.mark.parametrize(
    ("fault", "said"), [((200, b"<html>", {}), "not that of GitHub's API"), ((502, b"", {}), "status 502")]
)
def test_a_broken_server_gets_a_clear_message(hub, audit_link, fault, said):
    hub.faults["/"] = fault
    assert said in refusal(audit_link)


def test_the_command_audits_a_link(hub, flaw):
    hub.commit({"app.py": flaw, "demo/app.py": flaw})
    command = [sys.executable, "-m", "probata", "scan", hub.link, "--format=json", "--exclude=demo"]
    done = subprocess.run(command, capture_output=True, check=False)
    assert (done.returncode, [one["path"] for one in json.loads(done.stdout)["findings"]]) == (1, ["app.py"])


def test_a_command_that_is_stopped_removes_its_copy(hub, scratch):
    hub.open.clear()
    with subprocess.Popen([sys.executable, "-m", "probata", "scan", hub.link]) as process:
        while not hub.requests and process.poll() is None:
            time.sleep(0.02)
        assert list(scratch.iterdir())
        process.send_signal(signal.SIGTERM)
    assert process.returncode == 130


def test_code_that_is_not_downloaded_is_named_beside_the_verdict(hub, audit_link):
    hub.commit({"app.py": "size = 1\n", "lib/tool.jar": "PK", "logo.png": "PNG"})
    assert [(gap.kind, gap.paths) for gap in audit_link().coverage.gaps] == [("binary", ("lib/tool.jar",))]
