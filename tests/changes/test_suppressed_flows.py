import pytest

import probata

IGNORE = "# probata: ignore[command-injection] It comes from the operator."
HEAD = "from flask import Flask, request\nfrom shell import run\napp = Flask(__name__)\n"


def helper(comment=""):
    return f"import os\ndef run(command):\n    os.system(command)  {comment}\n"


def route(name, at_source="", at_call=""):
    return (
        f'@app.get("/{name}")\ndef {name}():\n    folder = request.args["{name}"]  {at_source}\n'
        f'    run("ls " + folder)  {at_call}\n'
    )


def sources(findings):
    return [finding.trace[0].line for finding in findings]


def test_a_suppression_at_a_helper_does_not_cover_a_caller_that_a_change_adds(repo):
    before = {"shell.py": helper(IGNORE), "app.py": HEAD + route("old")}
    report = repo.change(before, {"app.py": HEAD + route("old") + route("new")})
    assert (report.verdict, sources(report.findings)) == ("block", [10])
    assert "only the flows that the base had" in report.ignored_suppressions[0].problem


def test_it_does_not_cover_another_command_that_the_same_route_makes_of_the_same_input(repo):
    before = {"shell.py": helper(IGNORE), "app.py": HEAD + route("old")}
    assert (
        repo.change(before, {"app.py": f'{HEAD}{route("old")}    run("rm " + folder)\n'}).verdict == "block"
    )


def test_it_still_covers_the_flows_that_the_base_had(repo):
    before = {"shell.py": helper(IGNORE), "app.py": HEAD + route("old")}
    report = repo.change(before, {"app.py": f"{HEAD}LIMIT = 3\n{route('old')}"})
    assert (report.verdict, report.findings, len(report.suppressed)) == ("pass", (), 1)


@pytest.mark.parametrize("place", ["at_source", "at_call"])
def test_a_suppression_on_the_way_covers_only_the_flows_through_it(repo, place):
    repo.commit({"shell.py": helper(), "app.py": HEAD + route("one", **{place: IGNORE})})
    assert probata.audit(repo.root).verdict == "pass"

    repo.commit({"app.py": HEAD + route("one", **{place: IGNORE}) + route("other")})
    report = probata.audit(repo.root)
    assert (report.verdict, sources(report.suppressed), sources(report.findings)) == ("block", [6], [10])
    assert report.suppressed[0].fingerprint != report.findings[0].fingerprint


@pytest.mark.parametrize(("is_allowed", "verdict"), [("true", "pass"), ("false", "block")])
def test_a_new_caller_can_be_suppressed_where_the_settings_allow_it(repo, is_allowed, verdict):
    before = {
        "probata.toml": f"allow-new-suppressions = {is_allowed}\n",
        "shell.py": helper(IGNORE),
        "app.py": HEAD + route("old"),
    }
    assert (
        repo.change(before, {"app.py": HEAD + route("old") + route("new", at_call=IGNORE)}).verdict == verdict
    )
