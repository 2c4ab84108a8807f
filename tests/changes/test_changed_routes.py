"""A diff lists the routes that it adds, and those whose guards demand something else."""

import json

from probata.checks.flows import named
from probata.reports import render_html, render_json, render_markdown, render_text

HEAD = """\
from flask import Flask, abort
from flask_login import current_user, login_required

app = Flask(__name__)
"""
TOKEN = "ghp_" + "c9Tq3Lx7WbZ1mKd5RvY8" + "nHf2PsG6jEa4Xo0u"


def view(address, name, *guards):
    above = "".join(f"@{guard}\n" for guard in guards)
    return f'\n\n@app.get({address!r})\n{above}def {name}():\n    return "done"\n'


def listed(report):
    return [
        (one.kind, *one.route.addresses, demands(one.guards_before), demands(one.route.guards))
        for one in report.route_changes
    ]


def demands(guards):
    return [guard.strength for guard in guards]


def test_an_added_route_and_a_new_guard_are_listed_and_the_change_still_passes(repo):
    kept = view("/", "home") + view("/account", "account", "login_required")
    report = repo.change(
        {"app.py": HEAD + kept + view("/orders", "orders")},
        {"app.py": HEAD + view("/orders", "orders", "login_required") + view("/about", "about") + kept},
    )
    assert listed(report) == [("added", "/about", [], []), ("changed", "/orders", [], ["login"])]
    assert (report.verdict, report.routes) == ("pass", ())


def test_a_guard_that_is_gone_keeps_its_place_in_the_base(repo):
    report = repo.change(
        {"web/app.py": HEAD + view("/orders", "orders", "login_required")},
        {"web/app.py": None, "web/shop.py": HEAD + view("/orders", "my_orders")},
    )
    (change,) = report.route_changes
    assert (change.route.path, change.route.guards) == ("web/shop.py", ())
    assert [(one.name, one.path, one.line) for one in change.guards_before] == [
        ("login_required", "web/app.py", 8)
    ]


def test_a_handler_that_is_moved_and_renamed_with_its_guard_is_not_listed(repo):
    report = repo.change(
        {"app.py": HEAD + view("/orders", "orders", "login_required")},
        {"app.py": None, "shop.py": HEAD + "\n" * 9 + view("/orders", "my_orders", "login_required")},
    )
    assert (report.complete, report.route_changes) == (True, ())


def test_a_secret_in_an_address_is_in_no_format(repo):
    repo.commit({"app.py": HEAD})
    repo.commit({"app.py": HEAD + view(f"/hook/{TOKEN}", "hook")})
    report = repo.diff("HEAD~1..HEAD", only=["auth_bypass"])
    for render in (render_text, render_markdown, render_html, render_json):
        assert "/hook/" in render(report) and TOKEN[4:] not in render(report)


def test_a_failure_on_the_base_is_named_and_makes_no_old_route_new(repo, monkeypatch):
    claims = named.access_claims
    monkeypatch.setattr(
        named, "access_claims", lambda *given: claims(*given) if given[0].routes[1:] else 1 / 0
    )
    old = HEAD + view("/", "home")
    report = repo.change({"app.py": old}, {"app.py": old + view("/about", "about")})
    assert (report.verdict, report.route_changes) == ("pass", ())
    assert [skip.reason for skip in report.skipped] == [
        "the routes were not compared, since the analysis of one side did not finish"
    ]


def test_a_bare_patch_lists_none(repo):
    old = HEAD + view("/", "home")
    report = repo.diff(patch=repo.patch({}, {"app.py": old}))
    assert (report.coverage.files, report.route_changes) == (1, ())


def test_a_scan_has_the_table_of_probata_routes_in_its_json_and_not_in_its_text(repo):
    guarded = view(f"/hook/{TOKEN}", "hook", "login_required")
    repo.commit(
        {"web/app.py": HEAD + view("/orders", "orders") + guarded, "other.py": HEAD + view("/", "home")}
    )
    for target, paths in (("web", {"app.py"}), ("other.py", {"other.py"})):
        report = json.loads(repo.run("scan", target, "--format", "json").stdout)
        assert report["routes"] == json.loads(repo.run("routes", target, "--format", "json").stdout)["routes"]
        assert ({route["path"] for route in report["routes"]}, report["route_changes"]) == (paths, [])
        assert TOKEN not in str(report)
    assert "/orders" not in repo.run("scan", "--verbose").stdout
