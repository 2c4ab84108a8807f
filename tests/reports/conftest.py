import pytest
from msgspec.structs import replace

from probata.core.report import (
    Category,
    Coverage,
    Evidence,
    Finding,
    Refutation,
    Report,
    Severity,
    Skip,
    SkipKind,
    Status,
    Step,
    Verdict,
)


@pytest.fixture
def finding():
    return Finding(
        fingerprint="5f1c0de2",
        rule="sql-injection",
        category=Category.INJECTION,
        cwe=89,
        owasp="A03:2021",
        severity=Severity.HIGH,
        status=Status.CONFIRMED,
        evidence=Evidence.TRACED,
        path="shop/db.py",
        line=12,
        end_line=12,
        function="find_user",
        code="    rows = db.execute(QUERY + name)",
        why="Input becomes SQL.",
        fix="Pass the name as a bound parameter.",
        trace=(
            Step("shop/views.py", 8, 'request.args["name"]'),
            Step("shop/text.py", 4, "tidy() only trims spaces"),
            Step("shop/db.py", 12, "db.execute()"),
        ),
        refutation=Refutation("No defence lies on the way."),
    )


@pytest.fixture
def report(finding):
    overruled = replace(
        finding,
        fingerprint="77aa01b3",
        status=Status.REFUTED,
        line=20,
        end_line=20,
        function="find_order",
        refutation=Refutation("The value is a number.", "shop/views.py", 15, "    order = int(order)"),
    )
    return Report(
        verdict=Verdict.BLOCK,
        complete=True,
        findings=(finding,),
        refuted=(overruled,),
        skipped=(
            Skip("node_modules", "vendored code", SkipKind.VENDORED),
            Skip("vendor", "vendored code", SkipKind.VENDORED),
        ),
        coverage=Coverage(files=3, lines=1200, categories=(Category.INJECTION,), not_analysed={"Go": 1}),
        target_settings=("probata.toml: library = true",),
    )
