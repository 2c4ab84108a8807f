import pytest
from msgspec.structs import replace

from probata.api import scanned
from probata.core.report import Severity, Status
from probata.reports.annotations import annotation, render_annotations


@pytest.fixture
def report(audited, flaw):
    return audited({"view.py": flaw})


def test_an_annotation_is_one_line_with_nothing_left_to_unescape():
    line = annotation("error", "100%0A\n::notice::a", "##[group]b", file="a,line=9::b%\n")
    assert line == (
        "::error title=Probata,file=a%2Cline=9%3A%3Ab%25%0A::100%250A\\n::notice::a%0A##\\x5bgroup]b\n"
    )


def test_only_a_confirmed_high_finding_in_scope_is_an_error(report):
    [high] = report.findings
    changes = [
        {"severity": Severity.LOW},
        {"severity": Severity.MEDIUM},
        {"status": Status.UNVERIFIABLE},
        {"in_scope": False},
        {"baselined": True},
        {},
    ]
    text = render_annotations(replace(report, findings=tuple(replace(high, **each) for each in changes)))
    assert [line.split()[0] for line in text.splitlines()] == [
        "::error",
        "::warning",
        "::warning",
        "::notice",
    ]


@pytest.mark.parametrize(("count", "last"), [(10, "file=view.py"), (25, "::16 more, in the JSON report")])
def test_what_github_would_drop_is_counted(report, count, last):
    lines = render_annotations(replace(report, findings=report.findings * count)).splitlines()
    assert len(lines) == 10
    assert last in lines[-1]


def test_a_long_message_keeps_its_fix(report):
    finding = replace(report.findings[0], why="word " * 2000)
    line = render_annotations(replace(report, findings=(finding,), repository_prefix="shop"))
    assert len(line) < 4096
    assert finding.fix in line
    assert "file=shop/view.py," in line


def test_the_prose_can_be_chinese(flaw, tmp_path):
    (tmp_path / "view.py").write_text(flaw)
    assert "命令" in render_annotations(scanned(tmp_path), "zh")


def test_audited_text_issues_no_command(job, github, flaw):
    code = flaw.replace("ls ", "##[warning]one ")
    job.on_pull_request({"::notice::two.py": code, "three\n::notice::four.py": code})
    step = github("audit")
    assert [command.split()[0] for command in step.commands] == ["::error", "::error"]
    assert "warning]one" in step.log
    assert "##[" not in step.log
