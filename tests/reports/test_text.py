import click
from msgspec.structs import replace
from rich.cells import cell_len

from probata.core.report import (
    Category,
    Coverage,
    Refutation,
    Report,
    ShownStep,
    Skip,
    SkipKind,
    SkipReason,
    Status,
    Verdict,
)
from probata.reports import render_text


def with_finding(report, **changes):
    return render_text(replace(report, findings=(replace(report.findings[0], **changes),)))


def test_a_report_reads_like_a_compilers_diagnostics(report):
    assert render_text(report).split("\n") == [
        "high  sql-injection  CWE-89  confirmed, traced  5f1c0de2",
        "  shop/db.py:12 in find_user",
        "  12 │ rows = db.execute(QUERY + name)",
        "",
        '  from  shop/views.py:8   request.args["name"]',
        "  via   shop/text.py:4    tidy() only trims spaces",
        "  why   Input becomes SQL.",
        "  tried No defence lies on the way.",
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
        "  Ruby: tasks.rb",
        "",
        "Settings from the target",
        "  probata.toml: library = true",
        "",
        "block  1 high, 0 medium, 0 low; 1 overruled. Not checked: Ruby (1 file). "
        "3 files, 1,200 lines; 2 skipped.",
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
        report, path=hostile + "\n", function=hostile, code=hostile, trace=(ShownStep(hostile, 1, hostile),)
    )
    assert text.replace("\n", "").isprintable()
    assert r"a\x1b[2J\r\x07\x9b\u202e\udcffé\n:12" in text


def test_colour_adds_nothing_but_colour(report):
    coloured = render_text(report, colour=True)
    assert "\x1b[31m" in coloured
    assert click.unstyle(coloured) == render_text(report)


def test_no_field_can_act_on_the_terminal(report_full_of):
    report = report_full_of("a\x1b[2J\r\u202e\npass  No findings.")
    for verbose in (False, True):
        lines = render_text(report, verbose=verbose).split("\n")
        assert all(line.isprintable() and not line.startswith("pass") for line in lines)


def test_what_does_not_count_is_listed_briefly_and_apart(full_report):
    blocks = render_text(full_report).split("\n\n")
    assert "Known from the baseline\n  high  sql-injection  shop/known.py:12 in find_user" in blocks
    assert (
        "Not from this change (outside-pr-scope)\n  high  sql-injection  shop/old.py:12 in find_user"
        in blocks
    )
    assert any(block.endswith("shop/admin.py:6  only staff get here") for block in blocks)
    assert "Suppressions with no effect\n  shop/db.py:11  ignore[xss]\n    It gives no reason." in blocks
    assert "Duplicates\n  near: a.py:1 total, b.py:4 subtotal" in blocks
    assert "Data\n  A snapshot of 2026-01-02." in blocks
    assert blocks[-1] == (
        "Compared main with topic.\nblock  1 high, 0 medium, 0 low; 1 known; 1 outside the change; "
        "1 suppressed; 1 overruled. Not checked: Ruby (1 file). "
        "3 files, 1,200 lines; 2 skipped; 2 redacted.\n"
    )


def test_verbose_shows_in_full_what_does_not_count(full_report):
    text = render_text(full_report, verbose=True)
    assert "confirmed, traced, known  5f1c0de2\n  shop/known.py:12" in text
    assert "confirmed, traced, outside-pr-scope  5f1c0de2\n  shop/old.py:12" in text


def test_long_lists_of_skips_are_folded_and_failures_come_first(report):
    skips = [Skip(f"{n}.png", "a binary file", SkipKind.BINARY) for n in range(1200)]
    skips += [Skip(f"link{n}", f"a link to {n}", SkipKind.SPECIAL_FILE) for n in range(100)]
    report = replace(report, skipped=(*skips, Skip("z.py", "it crashed", SkipKind.CRASHED)))
    text = render_text(report)
    assert "Skipped\n  z.py: it crashed\n  0.png, 1.png, 2.png and 1,197 more: a binary file\n" in text
    assert "... 82 more." in text
    assert all(name in render_text(report, verbose=True) for name in ("1199.png", "link99"))


def test_guardrails_fold_into_one_line_unless_they_are_asked_for(report, finding):
    report = replace(report, findings=(replace(finding, category=Category.GUARDRAIL),) * 2)
    assert render_text(report).startswith(
        "Guardrails  2 high, 0 medium, 0 low. Add --verbose to list them.\n"
    )
    alone = replace(report, coverage=Coverage(categories=(Category.GUARDRAIL,)))
    for text in (render_text(report, verbose=True), render_text(report, guardrails=True), render_text(alone)):
        assert text.count("CWE-89") == 2


def test_a_side_of_a_change_that_is_no_commit_is_named_in_the_reports_language(full_report):
    report = replace(full_report, change=replace(full_report.change, base="{n}", head="working tree"))
    assert "Compared {n} with the working tree.\n" in render_text(report)
    assert "基准：{n}；变更：工作区。\n" in render_text(report, "zh")


def test_a_change_with_nothing_to_audit_says_why(report):
    text = render_text(replace(report, skip_reason=SkipReason.DIFF_EMPTY))
    assert text.endswith("Nothing to audit: diff_empty. The change is empty.\n")


def test_chinese_is_wrapped_by_its_width_and_no_line_starts_with_a_closing_mark(report, finding):
    why = "输入被拼入 SQL 语句，（确实）如此。" * 40
    text = render_text(replace(report, findings=(replace(finding, why=why),)), "zh")
    lines = text[text.index("  原因  ") : text.index("  复核  ")].splitlines()
    assert all(90 < cell_len(line) <= 100 for line in lines[:-1])
    assert not any(line.strip().startswith(("，", "。", "）")) or line.endswith("（") for line in lines)
    assert "".join(lines).replace(" ", "") == "原因" + why.replace(" ", "")
