import click
from msgspec.structs import replace

from probata.core.report import Coverage, Refutation, Report, Status, Step, Verdict
from probata.reports import render_text


def with_finding(report, **changes):
    return render_text(replace(report, findings=(replace(report.findings[0], **changes),)))


def test_a_report_reads_like_a_compilers_diagnostics(report):
    assert render_text(report).split("\n") == [
        "high  sql-injection  CWE-89  confirmed, traced",
        "  shop/db.py:12 in find_user",
        "  12 │ rows = db.execute(QUERY + name)",
        "",
        '  from  shop/views.py:8   request.args["name"]',
        "  via   shop/text.py:4    tidy() only trims spaces",
        "  why   Input becomes SQL.",
        "  fix   Pass the name as a bound parameter.",
        "",
        "Overruled",
        "  sql-injection  shop/db.py:20 in find_order",
        "    The value is a number.",
        "    shop/views.py:15 │ order = int(order)",
        "",
        "Skipped",
        "  node_modules, vendor: vendored code",
        "",
        "Not analysed",
        "  Go: 1 file",
        "",
        "Settings from the target",
        "  probata.toml: library = true",
        "",
        "block  1 high, 0 medium, 0 low; 1 overruled. 3 files, 1,200 lines; 2 skipped.",
        "",
    ]


def test_a_clean_report_is_one_line():
    report = Report(verdict=Verdict.PASS, complete=True, coverage=Coverage(files=1, lines=9))
    assert render_text(report) == "pass  No findings. 1 file, 9 lines.\n"


def test_an_unfinished_audit_says_so_beside_its_verdict(report):
    assert "block  The audit did not finish." in render_text(replace(report, complete=False))


def test_a_finding_that_is_not_confirmed_says_why(report):
    text = with_finding(report, status=Status.PARTIAL, refutation=Refutation("The input is local."))
    assert "partial, traced" in text
    assert "  but   The input is local.\n" in text


def test_long_code_is_numbered_and_cut_short(report):
    text = with_finding(report, line=8, code="  call(\n" + f"      {'x' * 5000},\n" * 8 + "  )")
    assert "   8 │ call(\n   9 │     xxx" in text
    assert "... 4 more lines" in text
    assert max(map(len, text.split("\n"))) < 300


def test_audited_text_cannot_act_on_the_terminal(report):
    hostile = "a\x1b[2J\r\x07\x9b\u202e\udcffé"
    text = with_finding(
        report, path=hostile + "\n", function=hostile, code=hostile, trace=(Step(hostile, 1, hostile),)
    )
    assert text.replace("\n", "").isprintable()
    assert r"a\x1b[2J\r\x07\x9b\u202e\udcffé\n:12" in text


def test_colour_adds_nothing_but_colour(report):
    coloured = render_text(report, colour=True)
    assert "\x1b[31m" in coloured
    assert click.unstyle(coloured) == render_text(report)
