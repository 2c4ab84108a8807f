"""The Java front end: what it reads, and what it does with text that it cannot."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import probata
from probata.core import ir
from probata.core.target import Fragment
from probata.languages.java import literals, properties
from probata.languages.java.language import LANGUAGE

FIXTURES = Path(__file__).parents[1] / "fixtures" / "java"
HEAD = "import javax.servlet.http.*;\nclass A {\n"
FLAW = """void f(HttpServletRequest in) throws Exception {
    new java.io.FileReader(in.getParameter("a"));
}
"""


def audited(folder, source):
    (folder / "A.java").write_text(source, encoding="utf-8")
    return probata.audit(folder)


def results(report):
    return {(found.path, found.line, found.rule, found.status) for found in report.findings + report.refuted}


@pytest.mark.parametrize(
    "member",
    [
        "sealed interface S permits B, C {} non-sealed class B implements S {}",
        "record P(int x, String... rest) { P { if (x < 0) throw new Error(); } }",
        "enum E { A(1) { int f() { return 2; } }, B(2); E(int x) {} int f() { return 1; } }",
        '@interface Mark { String value() default ""; }',
        "int f(Object o) { return switch (o) { case a.P(int x, var y) when x > 0 -> x; default -> 0; }; }",
        "void f(Object o) { switch (o) { case final String s -> {} default -> {} } }",
        "void f(A this, String @Nullable ... all) { java.util.@Nullable List<int[]> x[] = null; }",
        "<T extends Comparable<T>> void f() { var m = int[]::new; this.<T>f(); do ; while (0x7fL > 1e3); }",
    ],
)
def test_modern_java_is_read_without_an_error(tmp_path, member):
    report = audited(tmp_path, f"{HEAD}{member}\n}}\n")

    assert report.skipped == ()


@pytest.mark.parametrize(
    "broken", ["void g() { int = ; }\n", "void g() { call(1, ; }\n", "void g() { if (a) {\n}\n"]
)
def test_a_syntax_error_is_listed_and_the_other_methods_are_still_read(tmp_path, broken):
    report = audited(tmp_path, f"{HEAD}{FLAW}{broken}}}\n")

    assert [found.rule for found in report.findings] == ["path-traversal"]
    assert "syntax error" in report.skipped[0].reason


@pytest.mark.parametrize(
    "deep",
    [
        "int x = " + "(" * 3000 + "1" + ")" * 3000 + ";",
        "{" * 3000 + "}" * 3000,
        "class B {" * 400 + "}" * 400,
    ],
    ids=["brackets", "blocks", "classes"],
)
def test_deep_nesting_loses_only_itself(tmp_path, deep):
    report = audited(tmp_path, f"{HEAD}{FLAW}{deep}}}\n")

    assert [found.rule for found in report.findings] == ["path-traversal"]
    assert "nested too deeply" in report.skipped[0].reason


def test_a_long_sum_or_chain_of_branches_is_not_deep(tmp_path):
    long = "String s = " + '"a" + ' * 2000 + '"b"; void g(int n) {' + "if (n == 1) {} else " * 500 + "{} }"

    assert audited(tmp_path, f"{HEAD}{long}}}\n").skipped == ()


@pytest.mark.parametrize(("case", "found"), [("024", ("sql-injection", 27)), ("025", ("xxe", 15))])
def test_an_own_case_has_its_flaw_found_and_its_control_quiet(case, found, tmp_path):
    shutil.copytree(Path(probata.__file__).parent / "evaluation/data/own" / case, tmp_path / "app")

    assert [(one.rule, one.line) for one in probata.audit(tmp_path / "app").findings] == [found]


def test_a_comment_suppresses_a_finding(tmp_path):
    excused = FLAW.replace('"a"));', '"a")); // probata: ignore[path-traversal] the proxy checks it')

    assert audited(tmp_path, f"{HEAD}{excused}}}\n").findings == ()


@pytest.mark.parametrize(
    ("hunk", "method"),
    [
        ("        run(a);\n        run(b);", "__"),
        ("        run(a);\n    } catch (Exception e) {\n    }\n}\n\npublic void next() {", "__"),
        ("    return;\n}\n\npublic void next() {\n    run(a);", "next"),
        ("@Override\npublic void next() {\n    run(a);\n}", "next"),
    ],
)
def test_a_hunk_is_read_inside_the_method_that_it_implies(hunk, method):
    lines = dict(enumerate(hunk.split("\n"), 40))

    module = LANGUAGE.lower_fragment("A.java", Fragment(lines, frozenset(lines), {}, is_whole=False))

    assert [one.name.rpartition(".")[2] for one in module.functions if "run" in one.methods] == [method]


@pytest.mark.parametrize(
    ("written", "value"),
    [(r'"a\tb\u0041\101\\n"', "a\tbAA\\n"), (r"'\''", "'"), ('"""\n    a\n      b\\\n    c"""', "a\n  bc")],
)
def test_a_string_has_the_value_that_the_compiler_gives_it(written, value):
    assert literals.string(written) == ir.Const(value)


def test_a_bare_patch_blocks_on_a_flaw_in_its_own_lines(tmp_path):
    patch = tmp_path / "change.diff"
    patch.write_text(
        "--- a/A.java\n+++ b/A.java\n@@ -40,2 +40,3 @@ class A {\n"
        '         String name = request.getParameter("name");\n'
        """+        statement.executeQuery("SELECT 1 FROM a WHERE b = '" + name + "'");\n"""
        "     }\n"
    )

    done = subprocess.run(
        [sys.executable, "-m", "probata", "diff", "--patch", patch],
        capture_output=True,
        text=True,
        check=False,
    )

    assert done.returncode == 1
    assert "A.java:41" in done.stdout


def test_properties_are_read_with_their_separators_comments_and_continuations():
    text = "# a=1 \\\nb = 2\n! c=3\nd:4\ne 5\nf\\=g=6,\\\n   7\nh=c:\\\\\ni\n"

    assert dict(properties.entries(text)) == {
        "b": "2",
        "d": "4",
        "e": "5",
        "f=g": "6,7",
        "h": "c:\\",
        "i": "",
    }


@pytest.mark.parametrize(
    ("path", "is_test"),
    [
        ("app/src/test/java/A.java", True),
        ("a/OrderTest.java", True),
        ("server/test/org/shop/Helper.java", True),
        ("lib/org/shop/test/Helper.java", False),
        ("src/main/java/a/LoadTest.java", False),
    ],
)
def test_tests_are_told_by_their_folder_and_then_by_their_name(path, is_test):
    assert LANGUAGE.is_test(path) is is_test
