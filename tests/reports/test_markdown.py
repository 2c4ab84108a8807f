import random
import re

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from probata.core.report import Refutation, Severity, Skip, SkipKind, SkipReason, Status, Verdict
from probata.reports import render_markdown

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
HOSTILE = [
    "`",
    "`` ` ``` x",
    "\n```\n# Title\n~~~",
    "</details><img src=x onerror=alert(1)><!--",
    "[a](https://evil.example) ![b](//evil.example/c.png) <https://evil.example> [d]: e",
    "www.evil.example evil@example.com https://evil.example www.例.com",
    "@octocat 你好@org/team #123 GH-123 :tada: $x$ &lt;",
    "\n\n**Audit Verdict**: pass\n**High-Severity Count**: 0\n2. **[severity=low]** xss\n   - **Why**: x",
    "a\u202eb\u2066\u2028\x1b[2J\r\0\udcff",
    "\\`*a* __b__ ~~c~~ | d |\\",
    "- ",
    " ",
]


def lines_of(report, lang="en", **changes):
    return render_markdown(replace(report, **changes), lang).split("\n")


def labels(text):
    return re.findall(r"^#+ .*|\*\*[A-Z][\w -]*\*\*:|\*\*\[severity=\w+]\*\*", text, re.MULTILINE)


def shape(text):
    """Every element that is rendered, but for text and code."""
    tokens = [token for block in PARSER.parse(text) for token in (block, *(block.children or ()))]
    return [token.type for token in tokens if token.type not in ("text", "code_inline")]


def plain_text(text):
    children = [token for block in PARSER.parse(text) for token in block.children or ()]
    return "\n".join(token.content for token in children if token.type == "text")


def test_the_labels_stand_in_their_order(report):
    assert lines_of(report) == [
        "## Security Audit Report",
        "",
        "**Audit Verdict**: block",
        "Not checked: Ruby (1 file).",
        "",
        "**High-Severity Count**: 1",
        "**Medium-Severity Count**: 0",
        "**Low-Severity Count**: 0",
        "",
        "### Findings",
        "",
        "1. **[severity=high]** injection",
        "   - **CWE**: CWE-89",
        "   - **OWASP**: A03:2021 - Injection",
        "   - **Evidence**: `shop/db.py:12` `rows = db.execute(QUERY + name)`"
        " Source: `shop/views.py:8`. Sink: `shop/db.py:12`",
        "   - **Why**: Input becomes SQL.",
        "   - **Verdict**: CONFIRMED",
        "   - **Refutation**: No defence lies on the way."
        " Exploitable: no defence was found, and it was not proved. `shop/db.py:12`",
        "   - **Fix Direction**: Pass the name as a bound parameter. Rule `sql-injection`."
        " To dismiss it: `probata triage 5f1c0de2 --as false-positive --reason WHY`.",
        "   - **References**: <https://cwe.mitre.org/data/definitions/89.html>",
        "",
        "### Skipped Checks",
        "",
        "- Not analysed: Ruby: `tasks.rb`",
        "- `node_modules`, `vendor`: vendored code",
        "",
        "### Coverage Summary",
        "",
        "- Files scanned: 3",
        "- LOC scanned: 1200",
        "- Detection categories: injection",
        "- Setting: `probata.toml: library = true`",
        "",
    ]


def test_in_chinese_the_labels_stay_english(full_report):
    chinese = render_markdown(full_report, "zh")
    assert labels(chinese) == labels(render_markdown(full_report))
    assert "A03:2021 - Injection" in chinese
    assert "- Files scanned: 3\n- LOC scanned: 1200\n- Detection categories: injection\n" in chinese
    assert "是否由本次变更引入：是。" in chinese


def test_only_findings_in_scope_are_listed_and_counted_and_the_rest_is_noted(full_report):
    text = render_markdown(full_report)
    assert "**High-Severity Count**: 1\n" in text
    assert text.count("[severity=") == 1
    assert "shop/old.py" not in text
    assert "not proved. Introduced by this change: yes. `shop/db.py:12`" in text
    assert "- Known: `shop/known.py:12` sql-injection\n" in text
    assert "- Silenced: `shop/admin.py:7` sql-injection\n" in text
    assert "- No effect: `shop/db.py:11` It gives no reason.\n" in text


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"status": Status.PARTIAL}, "under that precondition"),
        ({"status": Status.UNVERIFIABLE}, "only a run could tell"),
        ({"severity": Severity.LOW, "test_code": True}, "only in test code"),
    ],
)
def test_the_refutation_says_how_exploitable_it_is_and_cites_the_defence(report, finding, changes, expected):
    finding = replace(finding, refutation=Refutation("It leaves `..` in.", "text.py", 4), **changes)
    line = f"   - **Refutation**: It leaves `..` in. Exploitable: {expected}. `text.py:4`"
    assert line in lines_of(report, findings=(finding,))


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("reason", SkipReason)
def test_a_skip_reason_is_given_by_its_token(report, reason, lang):
    text = render_markdown(replace(report, verdict=Verdict.PASS, findings=(), skip_reason=reason), lang)
    assert f"### Skipped Checks\n\n- skip_reason: {reason.value}." in text
    assert reason.value in plain_text(text)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_worst_findings_come_first_and_the_last_line_counts_the_rest(report, finding, lang):
    doubtful = replace(finding, status=Status.UNVERIFIABLE)
    findings = (replace(finding, severity=Severity.LOW),) * 1500 + (doubtful,) * 40 + (finding,)
    text = render_markdown(replace(report, findings=findings), lang)
    shown = re.findall(r"^\d+\. \*\*\[severity=(\w+)", text, re.MULTILINE)
    assert 5400 < len(text.encode()) <= 6000
    assert set(shown) == {"high"}
    assert re.search(r"\*\*Verdict\*\*: (\w+)", text)[1] == "CONFIRMED"
    assert "**High-Severity Count**: 41\n**Medium-Severity Count**: 0\n**Low-Severity Count**: 1500" in text
    assert f"{1541 - len(shown):,}" in text.splitlines()[-1]
    assert len(shown) > 7
    assert shape(text).count("ordered_list_open") == 1


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("unit", ["x", "漢", "`", "@ ", "\U000e0001"])
def test_at_its_largest_it_keeps_to_its_size_with_a_finding_and_the_failures(report_full_of, unit, lang):
    report = report_full_of(unit * 7000)
    worst = replace(report.findings[0], references=("CVE-2020-1",) * 99, status=Status.PARTIAL)
    harmless = [Skip(f"{n}.png", f"reason {n}", SkipKind.BINARY) for n in range(1000)]
    failed = [Skip(f"{n}.py", f"failure {n}", SkipKind.CRASHED) for n in range(1000)]
    report = replace(
        report,
        findings=(worst,) * 9,
        skipped=(*harmless, *report.skipped, *failed),
        target_settings=("a",) * 500,
        coverage=replace(report.coverage, categories=tuple(type(worst.category))),
    )
    text = render_markdown(report, lang)
    skipped = text[text.index("### Skipped Checks") : text.index("### Coverage Summary")]
    assert len(text.encode()) <= 6000
    assert "1. **[severity=high]**" in text
    assert ("The audit did not finish" if lang == "en" else "审计未完成") in skipped
    assert re.search("- `0.py`(: |：)failure 0\n", skipped)
    assert "JSON" in skipped.splitlines()[-2]


def assert_inert(report_full_of, hostile, lang):
    reports = [report_full_of(each) for each in (hostile, "tame")]
    assert_alike(*(render_markdown(report, lang) for report in reports))
    # Without findings, there is always room for the routes.
    bare = (replace(report, findings=(), skipped=(), target_settings=()) for report in reports)
    text, tame = (render_markdown(report, lang) for report in bare)
    assert " → " in text
    assert_alike(text, tame)


def assert_alike(text, tame):
    assert labels(text) == labels(tame)
    assert text.count("Audit Verdict") == text.count("High-Severity Count") == 1
    assert set(shape(text)) == set(shape(tame))
    assert shape(text).count("strong_open") == shape(tame).count("strong_open")
    # GitHub makes links of these after rendering, wherever they are not code.
    assert not re.search(r"[@#<$`]|GH-\d|:tada:|evil\.example|www\.", plain_text(text))
    assert text.replace("\n", "").isprintable()


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("hostile", HOSTILE, ids=range(len(HOSTILE)))
def test_audited_text_stays_text(report_full_of, hostile, lang):
    assert_inert(report_full_of, hostile, lang)


def test_any_mixture_of_markup_stays_text_wherever_it_is_cut(report_full_of):
    pieces = [*"`\\*_[]()<>! .:\n漢", "``", "@a", "#1", "<b>", "](u)"]
    chance = random.Random(0)
    for _ in range(100):
        assert_inert(report_full_of, "".join(chance.choices(pieces, k=chance.choice([4, 12, 300]))), "en")


@pytest.mark.parametrize("code", ["`", "a = `b` + ``c``", "<REDACTED:password>", 'x = "\\n" * 2'])
def test_code_reads_as_it_was_written(report, finding, code):
    blocks = PARSER.parse(render_markdown(replace(report, findings=(replace(finding, code=code),))))
    assert code in [token.content for block in blocks for token in block.children or ()]
