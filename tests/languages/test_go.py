"""The Go front end: what it reads, how it finds packages, and what it does with text that it cannot read."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import probata
from probata.core.target import Fragment
from probata.languages.go import literals
from probata.languages.go.language import LANGUAGE
from probata.languages.go.names import package_name

HEAD = 'package a\n\nimport (\n\t"net/http"\n\t"os"\n)\n\n'
FLAW = 'func f(r *http.Request) {\n\tos.Open(r.FormValue("a"))\n}\n'


def audited(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return probata.audit(folder)


@pytest.mark.parametrize(
    "declaration",
    [
        "type Set[T comparable] map[T]struct{}\nfunc (s Set[T]) Has(v T) bool { _, ok := s[v]; return ok }",
        "type Number interface{ ~int | ~float64 }\nfunc Sum[N Number](all ...N) (n N) { return Max[N](n) }",
        'func g() { use(new("text"), new(1), new(len(x)), new([]int), new(map[int]int)) }',
        "func (s *Set) Map[U any](each func() U) {}",
        "const ( A = iota; B )\nvar (\n\tc = `d\ne`)",
        "func g() { for i := range 3 { defer func() { recover() }() }; for range seq {}; select {} }",
        "func g() {\nagain:\n\tswitch x := y.(type) { case nil, int: goto again; default: _ = x }\n}",
        "var table = [...][]struct{ a int }{2: {{1}, {a: 0x_1p-2}}}",
        "func linked(int, string) bool",
    ],
)
def test_modern_go_is_read_without_an_error(tmp_path, declaration):
    assert audited(tmp_path, {"a.go": HEAD + declaration}).skipped == ()


@pytest.mark.parametrize(
    "broken", ["func g() { x := }\n", "func g() { call(1, }\n", "func g() { if a {\n}\n"]
)
def test_a_syntax_error_is_listed_and_the_other_functions_are_still_read(tmp_path, broken):
    report = audited(tmp_path, {"a.go": HEAD + FLAW + broken})

    assert [found.rule for found in report.findings] == ["path-traversal"]
    assert "syntax error" in report.skipped[0].reason


@pytest.mark.parametrize(
    "deep",
    [
        "var x = " + "(" * 3000 + "1" + ")" * 3000,
        "func g() " + "{" * 3000 + "}" * 3000,
        "var x = T" + "{" * 3000 + "}" * 3000,
        "type T " + "struct { a " * 400 + "int" + "}" * 400,
        "var x = " + "func() { " * 400 + "}" * 400,
    ],
    ids=["brackets", "blocks", "literals", "structs", "closures"],
)
def test_deep_nesting_loses_only_itself(tmp_path, deep):
    report = audited(tmp_path, {"a.go": HEAD + FLAW + deep})

    assert [found.rule for found in report.findings] == ["path-traversal"]
    assert "nested too deeply" in report.skipped[0].reason


def test_a_long_sum_or_chain_of_branches_is_not_deep(tmp_path):
    long = "var s = " + '"a" + ' * 2000 + '"b"\nfunc g(n int) {' + "if n == 1 {} else " * 500 + "{} }"

    assert audited(tmp_path, {"a.go": HEAD + long}).skipped == ()


@pytest.mark.parametrize(
    ("manifest", "imported", "is_linked"),
    [
        ("module example.org/app\n", "example.org/app/disk", True),
        ('// Ours.\r\nmodule "app"\r\n', "app/disk", True),
        ("module example.org/app\n", "example.org/other/disk", False),
        (None, "example.org/app/disk", True),
    ],
)
def test_an_import_leads_into_the_project_by_the_path_of_its_module(tmp_path, manifest, imported, is_linked):
    files = {
        "main.go": f'package main\nimport "net/http"\nimport "{imported}"\n'
        'func f(r *http.Request) { disk.Read(r.FormValue("a")) }\n',
        "disk/disk.go": 'package disk\nimport "os"\nfunc Read(name string) { os.Open(name) }\n',
    }

    report = audited(tmp_path, files | ({"go.mod": manifest} if manifest else {}))

    assert [found.path for found in report.findings] == ["disk/disk.go"] * is_linked


@pytest.mark.parametrize(
    ("case", "found"),
    [("027", ("sql-injection", 17)), ("029", ("ssrf", 11)), ("035", ("hardcoded-credential", 15))],
)
def test_an_own_case_has_its_flaw_found_and_its_control_quiet(case, found, tmp_path):
    shutil.copytree(Path(probata.__file__).parent / "evaluation/data/own" / case, tmp_path / "app")

    assert [(one.rule, one.line) for one in probata.audit(tmp_path / "app").findings] == [found]


def test_a_comment_suppresses_a_finding(tmp_path):
    excused = FLAW.replace('"a"))', '"a")) // probata: ignore[path-traversal] the proxy checks it')

    assert audited(tmp_path, {"a.go": HEAD + excused}).findings == ()


@pytest.mark.parametrize(
    ("hunk", "function"),
    [
        ("\ts.run(a)\n\ts.run(b)", "first"),
        ("\t\ts.run(a)\n\t} else {\n\t}\n}\n\nfunc next() {", "first"),
        ("\t\tb: 1,\n\t}\n\ts.run(a)", "first"),
        ("\t\treturn\n\tcase 2:\n\t\ts.run(a)\n\t}", "first"),
        ("\ts.run(a)\n}\n\nfunc next() {\n\treturn", "first"),
        ("\treturn\n}\n\nfunc next() {\n\ts.run(a)", "next"),
        ("// Next runs.\nfunc (s *S) next() {\n\ts.run(a)\n}", "S.next"),
    ],
)
def test_a_hunk_is_read_inside_the_function_that_it_implies(hunk, function):
    lines = dict(enumerate(hunk.split("\n"), 40))
    fragment = Fragment(lines, frozenset(lines), {40: "func first(a int) {"}, is_whole=False)

    module = LANGUAGE.lower_fragment("a.go", fragment)

    assert [one.name for one in module.functions if "run" in one.methods] == [function]


@pytest.mark.parametrize(
    "heading",
    [
        "func (s *Server) List(w http.ResponseWriter, r *http.Request) {",
        "func List(w http.ResponseWriter, r *http.Re",
        "",
    ],
)
def test_a_bare_patch_blocks_on_a_flaw_in_its_own_lines(tmp_path, heading):
    patch = tmp_path / "change.diff"
    patch.write_text(
        f"--- a/a.go\n+++ b/a.go\n@@ -40,2 +40,3 @@ {heading}\n"
        ' \tname := r.URL.Query().Get("name")\n'
        """+\ts.db.Query(fmt.Sprintf("SELECT 1 FROM a WHERE b = '%s'", name))\n"""
        " }\n"
    )

    command = [sys.executable, "-m", "probata", "diff", "--patch", patch]
    done = subprocess.run(command, capture_output=True, text=True, check=False)

    assert done.returncode == 1
    assert "a.go:41" in done.stdout


@pytest.mark.parametrize(
    ("written", "value"),
    [(r'"a\tb\u0041\101\x41\\n"', "a\tbAAA\\n"), (r"'\''", "'"), ("`a\\n\r\nb`", "a\\n\nb")],
)
def test_a_string_has_the_value_that_the_compiler_gives_it(written, value):
    assert literals.string(written) == value


@pytest.mark.parametrize(
    ("written", "value"), [("0755", 493), ("0o17", 15), ("1_024", 1024), ("1e3", 1000), ("2i", None)]
)
def test_a_number_is_read_in_its_base(written, value):
    assert literals.number(written) == value


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("github.com/labstack/echo/v4", "echo"),
        ("gopkg.in/yaml.v3", "yaml"),
        ("github.com/dgrijalva/jwt-go", "jwt"),
        ("k8s.io/api/core/v1", "v1"),
    ],
)
def test_a_package_is_named_as_convention_has_it(path, name):
    assert package_name(path) == name
