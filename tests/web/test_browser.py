import json
import re
import runpy
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

TOTAL = """\
def {name}(items, coupon):
    total = 0
    for item in items:
        price = item.price * item.quantity
        if item.on_sale:
            price = price * (1 - item.discount)
        total += price
    if coupon and coupon.is_valid():
        total -= coupon.amount
    return max(round(total * 1.2, 2), 0)
"""
DIGEST = "def digest{}(password):\n    return hashlib.md5(password)\n"
APP = "from flask import Flask\nfrom flask_login import login_required\napp = Flask(__name__)\n"
VIEW = '@app.get("{}")\n{}def {}():\n    return "done"\n'
SHOP = {
    "shop/views.py": """\
import hashlib, os
from flask import request
from shop.db import find

def search():
    return find(request.args["name"])

def wait():
    seconds = int(request.args["seconds"])
    os.system(f"sleep {seconds}")

def digest(password):
    return hashlib.md5(password).hexdigest()
""",
    "shop/db.py": """\
import sqlite3

def find(name):
    sqlite3.connect("shop.db").execute("SELECT * FROM people WHERE name = " + name)
""",
    "shop/cart.py": TOTAL.format(name="cart_total"),
    "shop/bill.py": TOTAL.format(name="bill_total"),
    "node_modules/a.js": "1\n",
}


def submit(page, kind, text):
    page.check(f"[name=kind][value={kind}]")
    page.fill(f"[name={kind}]", text)
    page.click("[type=submit]")


def audit(page, kind, text):
    submit(page, kind, text)
    page.wait_for_url("**/runs/*")


def test_a_link_leads_to_its_findings_and_all_else(serve, open_page, hub):
    hub.commit(SHOP)
    page = open_page(serve())
    hub.open.clear()
    submit(page, "link", hub.link)
    expect(page.locator("[aria-current=step]")).to_have_text("Fetch")
    hub.open.set()
    expect(page.locator(".verdict strong")).to_have_text("block")
    expect(page.locator(".subject")).to_contain_text("downloaded through GitHub's API")
    expect(page.locator(".timeline .done b")).to_have_text(["Fetch", "Index", "Find", "Refute", "Report"])
    expect(page.locator(".chart b")).to_have_text(["1", "1", "0"])

    findings = page.locator("#findings .finding")
    expect(findings.first.locator(".marked")).to_contain_text("SELECT * FROM people")
    expect(findings.first.locator(".marked .string").first).to_have_text('"shop.db"')
    expect(findings.first.locator(".trace li").first).to_contain_text('find(request.args["name"])')
    expect(findings.first.locator(".fix")).to_contain_text("bound parameter")

    page.select_option("[name=severity]", "medium")
    expect(findings.locator("summary b")).to_have_text(["Weak hash function"])
    page.get_by_text("Clear filters").click()
    expect(findings).to_have_count(2)
    page.locator("#tree").get_by_role("button", name="find").click()
    expect(findings.locator("summary b")).to_have_text(["SQL injection"])

    page.get_by_role("tab", name="Overruled").click()
    expect(page.locator("#overruled .cited")).to_contain_text('seconds = int(request.args["seconds"])')
    page.get_by_role("tab", name="Duplicates").click()
    left, right = (copy.bounding_box() for copy in page.locator(".copies pre").all())
    assert left["y"] == right["y"] and left["x"] + left["width"] <= right["x"]
    expect(page.locator(".copies .marked")).to_contain_text(["bill_total", "cart_total"])
    page.get_by_role("tab", name="Skipped").click()
    expect(page.locator("#skipped").get_by_text("node_modules")).to_be_visible()

    for title in ("HTML", "Markdown", "SARIF", "TXT", "JSON"):
        with page.expect_download() as download:
            page.get_by_role("link", name=title, exact=True).click()
        assert "shop/db.py" in download.value.path().read_text("utf-8")
    assert json.loads(download.value.path().read_bytes())["verdict"] == "block"


def test_two_visitors_see_neither_each_others_key_nor_results(serve, open_page, hub, flaw, key):
    hub.commit({"app.py": flaw})
    url = serve(public=True)
    one, other = open_page(url), open_page(url)
    expect(one.locator("[name=folder], [name=prove]")).to_have_count(0)
    one.click("#review summary")
    one.get_by_label("Your API key").fill(key)
    one.keyboard.press("Enter")
    expect(one.locator("#key-held")).to_be_visible()
    audit(one, "link", hub.link)
    result = one.url

    for address in (result, f"{result}/rows", f"{result}/report.json"):
        assert one.request.get(address).status == 200
        assert other.goto(address).status == 404
        expect(other.get_by_role("alert")).to_contain_text("is not yours")
    other.click("#review summary")
    expect(other.locator("#key-entry")).to_be_visible()

    one.goto(url)
    expect(one.locator("#key-held")).to_be_visible()
    kept = one.evaluate("JSON.stringify([localStorage, sessionStorage])") + str(one.context.cookies())
    assert key not in one.content() + kept
    one.get_by_role("button", name="Clear").click()
    expect(one.locator("#key-entry")).to_be_visible()
    one.reload()
    assert one.locator("#key-held").get_attribute("hidden") is not None


def test_a_pasted_key_brings_a_models_review(serve, open_page, hub, flaw, key, monkeypatch):
    hub.commit({"app.py": flaw})
    page = open_page(serve())
    with closing(runpy.run_path(str(Path(__file__).parents[1] / "models/conftest.py"))["Model"]()) as model:
        monkeypatch.setenv("PROBATA_BASE_URL", model.url)
        model.verifier = lambda _: model.call("submit_ruling", status="CONFIRMED", reason="<h6>It is open.")
        page.click("#review summary")
        page.select_option("[name=provider]", "openai")
        page.fill("[name=model]", "scripted")
        page.get_by_label("Your API key").fill(key)
        audit(page, "link", hub.link)
    expect(page.locator("#summary")).to_contain_text("Mend app.py:5 first.")
    expect(page.locator(".finding")).to_contain_text("It is open.")
    expect(page.locator("h6, #tab-skipped")).to_have_count(0)
    assert {heard.headers["authorization"] for heard in model.heard} == {f"Bearer {key}"}


def test_cancelling_stops_the_run(serve, open_page, hub, scratch, processes, until):
    page = open_page(url := serve())
    hub.open.clear()
    for is_reloaded in (False, True):
        hub.requests.clear()
        submit(page, "link", hub.link)
        page.wait_for_url("**/live/*")
        if is_reloaded:
            page.reload()
        expect(page.get_by_role("button", name="Cancel")).to_be_visible()
        until(lambda: hub.requests)
        assert processes() and any(scratch.iterdir())
        page.keyboard.press("Escape")
        expect(page.locator("#cancelled")).to_have_text(
            "The audit was cancelled, and has no result.", use_inner_text=True
        )
        until(lambda: not processes() and not any(scratch.iterdir()))
        expect(page).to_have_url(f"{url}/")
        expect(page.locator("#earlier a")).to_have_count(0)
    page.check("[name=kind][value=folder]")
    expect(page.get_by_text("stays in the cache")).to_be_visible()


def test_a_run_outlasts_reloading_back_and_the_logo_and_is_listed(serve, open_page, hub, flaw):
    hub.commit({"app.py": flaw})
    page = open_page(serve())
    hub.open.clear()
    submit(page, "link", "acme/shop")
    page.wait_for_url("**/live/*")
    page.reload()
    expect(page.locator("[aria-current=step]")).to_have_text("Fetch")
    for leave in (page.go_back, page.locator(".brand").click):
        leave()
        expect(page.locator("#earlier li")).to_have_text("acme/shop running")
        page.click("#earlier a")
        expect(page.locator("#auditing")).to_have_text("acme/shop")
    hub.open.set()
    expect(page.locator(".verdict strong")).to_have_text("block")
    page.get_by_text("New audit").click()
    expect(page.locator("#earlier li")).to_have_text("acme/shop block")
    expect(page.get_by_text("Your last 5 results")).to_be_visible()


def test_a_run_that_fails_unwatched_says_why_later(serve, open_page, hub, processes, until):
    page = open_page(serve())
    hub.open.clear()
    submit(page, "link", "acme/shops")
    page.wait_for_url("**/live/*")
    until(lambda: hub.requests)
    page.click(".brand")
    hub.open.set()
    until(lambda: page.reload() and page.locator("#earlier .badge").text_content() == "failed")
    page.click("#earlier a")
    expect(page.get_by_role("alert")).to_contain_text("acme/shops does not exist")


def test_the_form_and_the_filters_outlast_reloading_and_the_language(serve, open_page, hub):
    hub.commit(SHOP)
    page = open_page(serve())
    page.check("[name=library]")
    page.check("[name=prove]")
    page.check("[name=kind][value=patch]")
    page.fill("[name=patch]", "half typed")
    page.get_by_role("button", name="中文").click()
    page.get_by_role("button", name="English").click()
    expect(page.locator("[name=patch]")).to_have_value("half typed")
    expect(page.locator("[name=patch]")).to_be_visible()
    page.check("[name=kind][value=folder]")
    expect(page.locator("[name=prove]")).to_be_checked()
    page.uncheck("[name=prove]")
    audit(page, "folder", f'"{hub.root}"')

    page.get_by_role("searchbox").fill("select")
    page.locator("#tree").get_by_role("button", name="find").click()
    expect(page.locator("#matching")).to_have_text("Matching: 1")
    page.reload()
    expect(page.locator("#narrowed")).to_contain_text("Matching: 1 find")
    page.get_by_role("button", name="中文").click()
    expect(page.locator("#findings summary b")).to_have_text(["SQL 注入"])
    expect(page.get_by_role("searchbox")).to_have_value("select")
    page.click(".bar .button")
    expect(page.locator("[name=library]")).to_be_checked()
    expect(page.locator("[name=prove]")).not_to_be_checked()


def test_a_filter_that_is_chosen_before_the_script_arrives_counts(serve, open_page, hub):
    hub.commit(SHOP)
    page = open_page(serve())
    audit(page, "folder", str(hub.root))
    expect(page.locator("#tree button").first).to_be_visible()
    held = []
    page.route("**/result.js*", lambda route: held.append(route))
    with page.expect_request("**/result.js*"):
        page.reload(wait_until="commit")
    page.select_option("[name=severity]", "medium")
    held[0].continue_()
    expect(page.locator("#findings .finding summary b")).to_have_text(["Weak hash function"])


def test_the_dashboard_and_the_report_find_the_same(serve, open_page, hub, tmp_path):
    hub.commit(SHOP)
    page = open_page(serve())
    audit(page, "folder", hub.root.as_uri())
    (tmp_path / "report.html").write_bytes(page.request.get(f"{page.url}/report.html").body())
    report = open_page((tmp_path / "report.html").as_uri())
    for words, titles in {
        "SELECT * FROM": ["SQL injection"],
        "def digest(": ["Weak hash function"],
        'request.args["name"]': ["SQL injection"],
        "refutation": [],
    }.items():
        for one in (page, report):
            one.get_by_role("searchbox").fill(words)
            expect(one.locator("#findings .finding:visible summary b")).to_have_text(titles)


def test_a_failed_filter_or_download_says_so_and_lists_nothing_wrong(serve, open_page, hub):
    hub.commit(SHOP)
    page = open_page(serve())
    audit(page, "link", hub.link)
    page.context.clear_cookies()
    page.get_by_role("link", name="JSON", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("has expired")
    page.select_option("[name=severity]", "medium")
    expect(page.locator("#findings .finding")).to_have_count(0)
    expect(page.get_by_role("alert")).to_contain_text("has expired")


def test_long_duplicates_show_a_late_difference_or_say_that_they_are_cut(serve, open_page, tmp_path):
    for name, length in (("long", 60), ("longer", 450)):
        steps = "".join(f"    {name}.add(items[{n}] * {name}.rate{n})\n" for n in range(length))
        for ending in ("left", "right"):
            (tmp_path / "code").mkdir(exist_ok=True)
            (tmp_path / f"code/{name}_{ending}.py").write_text(
                f"def total({name}, items):\n{steps}    return {name}.{ending}\n"
            )
    page = open_page(serve())
    audit(page, "folder", str(tmp_path / "code"))
    page.get_by_role("tab", name="Duplicates").click()
    expect(page.locator(".copies .marked", has_text="return long.")).to_have_count(2)
    expect(page.locator(".cut")).to_have_text(["Lines 401 to 452 are not shown, and may differ too."] * 2)


def test_what_is_wrong_with_a_key_is_said_beside_it(serve, open_page, hub, flaw, key):
    hub.commit({"app.py": flaw})
    hub.faults["/model"] = 401, {"error": {"message": "Wrong key"}}, {}
    page = open_page(serve())
    page.click("#review summary")
    page.select_option("[name=provider]", "openai")
    page.fill("[name=model]", "scripted")
    for typed, said in (("short", "does not look like a key"), (key, "refused the key")):
        page.get_by_label("Your API key").fill(typed)
        submit(page, "link", hub.link)
        expect(page.locator("#review").get_by_role("alert")).to_contain_text(said)
        expect(page.get_by_role("alert")).not_to_contain_text("OPENAI_API_KEY")


def test_a_pasted_diff_that_lost_its_blank_line_is_read_and_told_of_in_plain_words(serve, open_page):
    page = open_page(serve())
    audit(page, "patch", "--- a/README.md\n+++ b/README.md\n@@ -1,3 +1,3 @@\n-Old\n+New\n Text\n")
    expect(page.locator(".verdict p")).to_contain_text(
        ["The change touches only documents.", "Only the lines in the patch were read."]
    )
    expect(page.locator(".verdict")).not_to_contain_text("no_code_changes")


def test_bad_input_gets_a_message_in_the_visitors_language(serve, open_page, hub):
    page = open_page(serve(public=True), locale="zh-CN")
    for kind, text, said in (
        ("link", "", "没有可审计的内容"),
        ("link", f"{hub.url}/<b>", "这不是指向仓库"),
        ("link", f"{hub.link}s", "仓库 acme/shops 不存在"),
        ("patch", "hello", "该补丁不是统一差异格式"),
        ("patch", "--- a/a.py\n+++ b/a.py\n@@ -1,9 +1,8 @@\n-1\n", "其内容行与头部不符"),
    ):
        submit(page, kind, text)
        expect(page.get_by_role("alert")).to_contain_text(said)
        expect(page.locator(f"[name={kind}]")).to_have_value(text)


def test_a_wrong_setting_is_told_in_the_visitors_language(serve, open_page, tmp_path):
    (tmp_path / "code").mkdir()
    (tmp_path / "code/probata.toml").write_text('fail-on = "hihg"\n')
    page = open_page(serve(), locale="zh-CN")
    submit(page, "folder", str(tmp_path / "code"))
    expect(page.get_by_role("alert")).to_contain_text("'hihg' 不是级别。是否想写 high？")


def test_markup_in_code_and_names_stays_text(serve, open_page, tmp_path, flaw):
    markup = "<img src=x onerror=alert(1)>"
    file = tmp_path / "<h6>" / f"{markup}<" / "script><h6>\u202e.py"
    file.parent.mkdir(parents=True)
    file.write_text(flaw.replace("ls ", f"</code></pre>{markup}"))
    page = open_page(serve())
    audit(page, "folder", str(tmp_path / "<h6>"))
    page.locator("#tree").get_by_text("script><h6>\\u202e.py").click()
    expect(page.locator("#matching")).to_have_text("Matching: 1")
    for part in (".finding summary", ".finding .marked", "#tree"):
        expect(page.locator(part)).to_contain_text(markup)
    expect(page.locator("main img, h6")).to_have_count(0)


def test_a_diff_by_keyboard_on_a_phone_in_both_languages_and_themes(serve, open_page, flaw):
    page = open_page(serve(), viewport={"width": 360, "height": 740}, color_scheme="dark")
    patch = "--- /dev/null\n+++ b/app.py\n@@ -0,0 +1,5 @@\n" + re.sub("(?m)^(?=.|\n)", "+", flaw)
    for name in ["Tab"] * 4 + ["ArrowRight", "ArrowRight", "Tab"]:
        page.keyboard.press(name)
    page.keyboard.insert_text(patch)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.keyboard.press("Control+Enter")
    page.wait_for_url("**/runs/*")
    page.keyboard.press("/")
    page.keyboard.type("nothing")
    expect(page.get_by_text("No finding matches.")).to_be_visible()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("End")
    expect(page.get_by_text("Lines scanned")).to_be_visible()
    page.keyboard.press("Home")
    page.get_by_text("Clear filters").click()

    def lightness():
        return int(re.search(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))[0])

    assert lightness() < 50
    page.get_by_label("Light or dark").click()
    page.get_by_role("button", name="中文").click()
    expect(page.locator(".finding summary b")).to_have_text("命令注入")
    assert lightness() > 200
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_five_thousand_findings_come_a_page_at_a_time(serve, open_page, tmp_path):
    (tmp_path / "many").mkdir()
    for file in range(50):
        calls = "".join(f"def f{file}x{n}():\n    eval(request.args['k{file}x{n}'])\n" for n in range(100))
        (tmp_path / f"many/m{file}.py").write_text(f"from flask import request\n{calls}")
    page = open_page(serve())
    audit(page, "folder", str(tmp_path / "many"))
    expect(page.locator("#tab-findings .count")).to_have_text("5000")
    assert page.evaluate("document.querySelectorAll('*').length") < 5000
    page.get_by_text("Show more (4,950 left)").click()
    expect(page.locator(".finding")).to_have_count(100)
    assert len(set(page.locator(".finding .where").all_text_contents())) == 100
    page.get_by_role("searchbox").fill("K49x99 eval m49.py:201")
    expect(page.locator(".finding .where")).to_have_text(["m49.py:201 f49x99"])


def test_the_html_report_filters_on_its_own(serve, open_page, visit, hub, tmp_path):
    hub.commit(SHOP | {"many.py": "import hashlib\n" + "".join(DIGEST.format(n) for n in range(300))})
    visitor = visit(serve())
    saved = visitor.get(visitor.audit("link", hub.link)[-1]["address"] + "/report.html")
    (tmp_path / "report.html").write_bytes(saved.content)
    page = open_page((tmp_path / "report.html").as_uri())
    expect(page.locator(".finding:visible")).to_have_count(300)
    page.get_by_text("Show more").click()
    expect(page.locator(".finding:visible")).to_have_count(302)
    expect(page.locator(".finding > summary").nth(300)).to_be_focused()
    expect(page.locator("h1")).to_contain_text(hub.link)
    page.select_option("[name=path]", "shop/views.py")
    expect(page.locator(".finding:visible .where")).to_contain_text(["shop/views.py:13"])
    page.goto("about:blank")
    page.go_back()
    expect(page.locator("[name=path]")).to_have_value("shop/views.py")
    expect(page.locator(".finding:visible")).to_have_count(1)
    page.select_option("[name=path]", "")
    page.get_by_role("link", name="Duplicates").click()
    expect(page.locator("#duplicates")).to_be_in_viewport()
    page.select_option("[name=severity]", "high")
    expect(page.locator(".finding:visible summary b")).to_have_text(["SQL injection"])
    expect(page.locator(".copies pre")).to_have_count(2)


def test_a_scan_has_its_route_table_a_page_at_a_time(serve, open_page, hub):
    markup = "/<img src=x onerror=alert(1)>"
    pages = "".join(VIEW.format(f"/{n}", "", f"page{n}") for n in range(59))
    hub.commit({"app.py": APP + VIEW.format(markup, "@login_required\n", "account") + pages})
    page = open_page(serve(), viewport={"width": 360, "height": 740})
    audit(page, "link", hub.link)
    page.get_by_role("tab", name="Routes 60").click()
    routes = page.locator("#routes .route")
    expect(routes.first.locator("b")).to_have_text(f"GET {markup}")
    expect(routes.first.locator("dd")).to_have_text("login login_required app.py:5")
    expect(routes.nth(1).locator("dd")).to_have_text("no guard found")
    page.get_by_text("Show more (10 left)").click()
    expect(routes).to_have_count(60)
    expect(routes.nth(50)).to_be_focused()
    expect(routes.last.locator(".function")).to_have_text("page58")
    expect(page.locator("main img, #tab-changed-routes")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_pull_request_has_its_changed_routes_in_both_languages(serve, open_page, hub):
    home = APP + VIEW.format("/", "", "home")
    hub.commit({"app.py": home + VIEW.format("/orders", "@login_required\n", "orders")})
    hub.pull_request(
        7, {"app.py": home + VIEW.format("/<h6>", "", "new") + VIEW.format("/orders", "", "orders")}
    )
    page = open_page(serve())
    audit(page, "link", f"{hub.link}/pull/7")
    page.get_by_role("tab", name="Changed routes 2").click()
    routes = page.locator("#changed-routes .route")
    expect(routes.locator("b")).to_have_text(["GET /orders", "GET /<h6>"])
    expect(routes.locator(".badge")).to_have_text(["changed", "added"])
    expect(routes.first.locator("dt, dd")).to_have_text(
        ["Before", "login login_required app.py:8", "After", "no guard found"]
    )
    expect(page.locator("h6, #tab-routes")).to_have_count(0)
    page.get_by_role("button", name="中文").click()
    expect(routes.locator(".badge")).to_have_text(["有变", "新增"])


@pytest.mark.parametrize(("start", "ticks"), [("", 1), ("import not_installed\n", 0)])
def test_prove_is_ticked_only_if_something_ran(serve, open_page, tmp_path, start, ticks):
    view = '@app.get("/")\ndef index():\n    os.system(request.args["line"])\n'
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop/app.py").write_text(
        f"{start}import os\nfrom flask import Flask, request\napp = Flask(__name__)\n{view}"
    )
    page = open_page(serve())
    page.check("[name=prove]")
    audit(page, "folder", str(tmp_path / "shop"))
    expect(page.locator(".verdict strong")).to_have_text("block")
    expect(page.locator(".timeline .done[data-step=prove]")).to_have_count(ticks)
