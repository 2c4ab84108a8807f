import pytest
from msgspec.structs import replace

from probata.core.protection import Effect, ListedGuard, ListedRoute, Strength
from probata.core.report import (
    Category,
    Change,
    Cluster,
    Copy,
    Coverage,
    Evidence,
    Finding,
    Gap,
    GapKind,
    Refutation,
    Report,
    RouteChange,
    RouteChangeKind,
    Severity,
    ShownStep,
    Skip,
    SkipKind,
    Status,
    Suppression,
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
            ShownStep("shop/views.py", 8, 'request.args["name"]'),
            ShownStep("shop/text.py", 4, "tidy() only trims spaces"),
            ShownStep("shop/db.py", 12, "db.execute()"),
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
        coverage=Coverage(
            files=3,
            lines=1200,
            categories=(Category.INJECTION,),
            not_analysed={"Ruby": 1},
            gaps=(Gap(GapKind.FORMAT, "Ruby", ("tasks.rb",)),),
        ),
        target_settings=("probata.toml: library = true",),
    )


@pytest.fixture
def full_report(report, finding):
    """A diff with something in every part."""
    comment = Suppression("shop/admin.py", 6, "sql-injection", "only staff get here")
    copies = (Copy("a.py", 1, 9, "total"), Copy("b.py", 4, 12, "subtotal"))
    login = ListedGuard(Strength.LOGIN, "shop/orders.py", 8, "login_required", False)
    owner = ListedGuard(Strength.OWNER, "shop/orders.py", 11, None, True)
    cancel = ListedRoute(
        ("DELETE",), ("/orders/<key>",), "shop/orders.py", 9, "cancel", (login,), (Effect.DELETES,)
    )
    return replace(
        report,
        change=Change("main", "topic", ("shop/db.py",)),
        findings=(
            replace(finding, path="shop/old.py", in_scope=False),
            replace(finding, path="shop/known.py", in_scope=False, baselined=True),
            finding,
        ),
        suppressed=(replace(finding, path="shop/admin.py", line=7, suppression=comment),),
        ignored_suppressions=(Suppression("shop/db.py", 11, "xss", "", "It gives no reason."),),
        duplicates=(Cluster("near", copies),),
        route_changes=(
            RouteChange(RouteChangeKind.CHANGED, cancel, (login, owner)),
            RouteChange(RouteChangeKind.ADDED, ListedRoute((), (), "shop/export.py", 4, "export", (), ())),
        ),
        coverage=replace(report.coverage, redacted_count=2, sources=("A snapshot of 2026-01-02.",)),
    )


@pytest.fixture
def report_full_of(report, finding):
    """Makes a report with the same text in every field that the audited tree can fill."""

    def make(text):
        comment = Suppression(text, 1, text, text, text)
        guards = (ListedGuard(Strength.ROLE, text, 1, text, False),)
        route = ListedRoute((text,), (text, text), text, 1, text, guards, ())
        found = replace(
            finding,
            path=text,
            function=text,
            code=text,
            why=text,
            fix=text,
            references=(text,),
            trace=(ShownStep(text, 1, text),) * 3,
            refutation=Refutation(text, text, 1, text),
        )
        return replace(
            report,
            complete=False,
            change=Change(text, text, (text,)),
            findings=(found, replace(found, in_scope=False), replace(found, in_scope=False, baselined=True)),
            refuted=(found,),
            suppressed=(replace(found, suppression=comment),),
            ignored_suppressions=(comment,),
            duplicates=(Cluster("exact", (Copy(text, 1, 2, text),) * 2),),
            skipped=(Skip(text, text, SkipKind.CRASHED),),
            coverage=replace(report.coverage, sources=(text,)),
            target_settings=(text,),
            route_changes=(
                RouteChange(RouteChangeKind.CHANGED, route, guards),
                RouteChange(RouteChangeKind.ADDED, replace(route, addresses=())),
            ),
        )

    return make
