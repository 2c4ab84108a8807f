import re
import textwrap

import pytest

_EXPECTED = re.compile(r"# (high|medium|low|refuted)(\??): ([a-z-]+)")


@pytest.fixture
def agrees(audited):
    """Audits files that state their results, as in `# high: rule`. A `?` after the severity means PARTIAL."""

    def check(files):
        expected = {
            (path, number, f"{severity}{partial}", rule)
            for path, text in files.items()
            for number, line in enumerate(textwrap.dedent(text).split("\n"), 1)
            for severity, partial, rule in _EXPECTED.findall(line)
        }
        report = audited(files, only=["iac_misconfig"])
        found = [
            (f.path, f.line, f.severity + "?" * (f.status == "PARTIAL"), f.rule) for f in report.findings
        ]
        found += [(f.path, f.line, "refuted", f.rule) for f in report.refuted]
        assert sorted(found) == sorted(expected)
        assert report.skipped == ()
        return report

    return check
