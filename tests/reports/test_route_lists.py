"""How each format shows the routes that a change touches."""

import re

import pytest
from msgspec.structs import replace

from probata.core.protection import ListedGuard, Strength
from probata.reports import render_html, render_markdown, render_text


def many(report, n):
    added = report.route_changes[1]
    routes = (replace(added.route, addresses=(f"/page/{number}",)) for number in range(n))
    return replace(report, route_changes=tuple(replace(added, route=route) for route in routes))


def test_the_text_has_the_guards_before_and_after(full_report):
    assert (
        "Changed routes\n"
        "  changed  DELETE /orders/<key>  shop/orders.py:9 in cancel\n"
        "    before  login  login_required shop/orders.py:8\n"
        "            owner (conditional)  shop/orders.py:11\n"
        "    after   login  login_required shop/orders.py:8\n"
        "  added  ANY (address not known)  shop/export.py:4 in export\n"
        "    guard   no guard found"
    ) in render_text(full_report).split("\n\n")


def test_the_text_folds_routes_and_like_guards_until_it_is_verbose(full_report):
    guards = tuple(ListedGuard(Strength.OWNER, "db.py", line, None, False) for line in range(1, 6))
    report = many(full_report, 25)
    first, *rest = report.route_changes
    report = replace(report, route_changes=(replace(first, route=replace(first.route, guards=guards)), *rest))
    brief, whole = (render_text(report, verbose=verbose) for verbose in (False, True))
    assert (brief.count("/page/"), whole.count("/page/")) == (20, 25)
    assert "owner  db.py:1, db.py:2, db.py:3 and 2 more\n" in brief
    assert "db.py:4, db.py:5\n" in whole


def test_the_markdown_counts_and_lists_them_under_no_new_label(full_report):
    text = render_markdown(full_report)
    assert "- Routes added: 1\n- Routes with changed protection: 1\n" in text
    assert text.endswith(
        "\n\nChanged routes:\n\n"
        "- changed `DELETE /orders/<key>` `shop/orders.py:9`: "
        "login `login_required`, owner (conditional) → login `login_required`\n"
        "- added `ANY` (address not known) `export` `shop/export.py:4`: no guard found\n"
    )
    plain = render_markdown(replace(full_report, route_changes=()))
    assert re.findall(r"(?m)^#.*|\*\*.*?\*\*", text) == re.findall(r"(?m)^#.*|\*\*.*?\*\*", plain)


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("findings", [0, 1, 6, 10, 50])
def test_the_markdown_keeps_its_size_and_gives_the_findings_room_first(full_report, finding, findings, lang):
    report = replace(many(full_report, 900), findings=(finding,) * findings)
    text = render_markdown(report, lang)
    assert len(text.encode()) <= 6000
    assert re.search(r"(?m)^- (Routes added|新增的路由): 900$", text)
    assert text.count("[severity=") == findings or text.count("/page/") < 10
    if shown := text.count("/page/"):
        assert re.search(rf"(?m)^- \D*{900 - shown}\D*JSON", text)
    assert shown or findings > 6


def test_the_page_has_the_guards_before_and_after(full_report):
    section = re.search(r'(?s)<section id="changed-routes">.*?</section>', render_html(full_report))[0]
    assert " ".join(re.sub("<[^>]*>", " ", section).split()) == (
        "Changed routes 2 changed DELETE /orders/&lt;key&gt; shop/orders.py:9 cancel "
        "Before login login_required shop/orders.py:8 owner (conditional) shop/orders.py:11 "
        "After login login_required shop/orders.py:8 Effects deletes "
        "added ANY (address not known) shop/export.py:4 export Guards no guard found"
    )


@pytest.mark.parametrize("render", [render_text, render_markdown, render_html])
def test_every_strength_has_its_chinese(full_report, render):
    changed = full_report.route_changes[0]
    before = tuple(ListedGuard(strength, "a.py", 1, None, True) for strength in Strength)
    text = render(replace(full_report, route_changes=(replace(changed, guards_before=before),)), "zh")
    assert all(word in text for word in ("变动的路由", "登录（有条件）", "角色", "管理员", "所有者"))
    assert not re.search("conditional|administrator", text)
