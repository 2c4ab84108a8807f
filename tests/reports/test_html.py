import base64
import hashlib
import re
from collections import defaultdict
from html.parser import HTMLParser

import pytest
from msgspec.structs import replace

from probata.core.messages import say
from probata.core.report import Coverage, Report, Severity, Skip, SkipKind, SkipReason, Verdict
from probata.reports import render_html


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.elements = []
        self.text = defaultdict(str)
        """By the section, script or style that it stands in."""
        self._part = "header"
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))
        if tag in ("section", "script", "style", "header"):
            self._part = dict(attributes).get("id", tag)

    def handle_endtag(self, tag):
        if tag in ("section", "script", "style"):
            self._part = "between"

    def handle_data(self, data):
        self.text[self._part] += data

    def all(self, tag):
        return [attributes for name, attributes in self.elements if name == tag]

    def shape(self):
        return [(tag, sorted(attributes)) for tag, attributes in self.elements if tag != "code"]


def test_every_part_of_a_report_has_its_section(full_report):
    text = Page(render_html(full_report)).text
    expected = {
        "header": ["block", "3 files, 1,200 lines", "Compared main with topic."],
        "findings": ["SQL injection", "db.execute(QUERY + name)", "shop/text.py:4", "No defence", "bound"],
        "known": ["shop/known.py:12"],
        "outside": ["shop/old.py:12"],
        "overruled": ["The value is a number.", "shop/views.py:15", "order = int(order)"],
        "suppressed": ["shop/admin.py:6", "only staff get here"],
        "ignored": ["shop/db.py:11", "It gives no reason."],
        "duplicates": ["near", "b.py:4 subtotal"],
        "skipped": ["vendored code", "node_modules"],
        "coverage": ["Ruby: tasks.rb", "A snapshot of 2026-01-02.", "library = true"],
    }
    assert [
        (part, each) for part, texts in expected.items() for each in texts if each not in text[part]
    ] == []
    assert "shop/old.py" not in text["findings"]


def test_the_chart_is_to_scale(report, finding):
    findings = (finding, *[replace(finding, severity=Severity.LOW)] * 4)
    bars = Page(render_html(replace(report, findings=findings))).all("rect")
    assert [bar["width"] for bar in bars] == ["25.0%", "0.0%", "100.0%"]


def test_an_empty_report_has_no_empty_sections():
    report = Report(
        verdict=Verdict.PASS, complete=True, coverage=Coverage(), skip_reason=SkipReason.TEST_ONLY
    )
    page = Page(render_html(report))
    assert [section["id"] for section in page.all("section")] == ["findings", "coverage"]
    assert "only assertions in tests" in page.text["header"]
    assert [link["href"] for link in page.all("a")] == ["#findings", "#coverage"]


def test_it_loads_nothing_and_its_policy_admits_only_its_own_style_and_script(full_report):
    page = Page(render_html(full_report))
    (policy,) = [meta["content"] for meta in page.all("meta") if "http-equiv" in meta]
    assert policy.startswith("default-src 'none';")
    for part in ("style", "script"):
        digest = base64.b64encode(hashlib.sha256(page.text[part].encode()).digest()).decode()
        assert f"{part}-src 'sha256-{digest}';" in policy
    assert not {"src", "style"} & {name for _, attributes in page.elements for name in attributes}
    assert {attributes.get("href", "#")[0] for _, attributes in page.elements} == {"#"}
    assert not re.search(r"url\(|@import", page.text["style"])


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(
    "hostile",
    ["</pre></details><script>alert(1)</script><!--", "\" onclick='x' `<img src=x>`", "javascript:alert(1)"],
)
def test_audited_text_stays_text(report_full_of, hostile, lang):
    page, tame = (Page(render_html(report_full_of(text), lang)) for text in (hostile, "tame"))
    assert page.shape() == tame.shape()
    assert hostile in page.text["findings"]
    assert hostile in page.text["changed-routes"]


def test_invisible_characters_are_spelled_out(report_full_of):
    source = render_html(report_full_of("a\u202e\x1b\udcff"))
    assert source.replace("\n", "").isprintable()
    assert r"a\u202e\x1b\udcff" in source


def test_a_reference_cannot_leave_its_link(report, finding):
    address = 'https://example.com/"onclick="x'
    page = Page(render_html(replace(report, findings=(replace(finding, references=(address,)),))))
    assert page.all("a")[-1] == {"href": address}


def test_a_chinese_page_says_so(report):
    skipped = (Skip("vendor", say("vendored code"), SkipKind.VENDORED),)
    page = Page(render_html(replace(report, skipped=skipped), "zh"))
    assert page.all("html") == [{"lang": "zh-Hans"}]
    assert "SQL 注入" in page.text["findings"]
    assert "随项目附带的第三方代码" in page.text["skipped"]
