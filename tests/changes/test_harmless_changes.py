"""What Probata cannot read or look up blocks a change only where that may hide something."""

import json

import pytest

from probata.core import limits

BUNDLE = "function a(b,c){return b(c)};" * 40
SERVER = 'const app = require("express")();\n'


def pom(version, *dependencies, name="shop", more=""):
    listed = "".join(
        f"<dependency><groupId>a</groupId><artifactId>{artifact}</artifactId><version>{pinned}</version></dependency>"
        for artifact, pinned in dependencies
    )
    own = f"<groupId>a</groupId><artifactId>{name}</artifactId><version>{version}</version>"
    return f"<project>{own}{more}<dependencies>{listed}</dependencies></project>"


def maven(version, kiln):
    parent = "<parent><groupId>a</groupId><artifactId>shop</artifactId></parent>"
    return {
        "pom.xml": pom(version, more=f"<properties><kiln>{kiln}</kiln></properties>"),
        "core/pom.xml": pom(version, name="core", more=parent),
        "web/pom.xml": pom(
            version, ("core", "${project.version}"), ("kiln", "${kiln}"), name="web", more=parent
        ),
    }


def single_pom(version, kiln):
    return {"pom.xml": pom(version, ("kiln", kiln))}


def npm(version, kiln):
    return {
        "core/package.json": json.dumps({"name": "core", "version": version}),
        "web/package.json": json.dumps({"version": version, "dependencies": {"core": version, "kiln": kiln}}),
    }


def python(version, kiln):
    return {
        "core/pyproject.toml": f'[project]\nname = "Core"\nversion = "{version}"',
        "pyproject.toml": f'[project]\ndependencies = ["core=={version}", "kiln=={kiln}"]',
    }


@pytest.mark.parametrize("project", [single_pom, maven, npm, python])
def test_with_no_snapshot_a_release_bump_passes_and_a_new_pin_blocks(repo, project):
    assert repo.change(project("1.0.0", "1.0.0"), project("1.1.0", "1.0.0")).verdict == "pass"
    assert repo.change({}, project("1.1.0", "2.0.0")).exit_code == 3


def test_pins_that_move_to_another_file_are_not_new(repo):
    moved = {"requirements.txt": None, "requirements/base.txt": "kiln==1.0\n"}
    assert repo.change({"requirements.txt": "kiln==1.0\n"}, moved).verdict == "pass"


def test_an_inline_table_of_toml_may_span_lines(repo):
    text = '[project]\nlicense = {\n  text = "MIT",  # short\n}\n[tool]\nprobata = {\n  fail-on = "low",\n}\n'
    report = repo.change({"pyproject.toml": text}, {"pyproject.toml": f"{text}# more\n"})
    assert (report.verdict, report.skipped, len(report.target_settings)) == ("pass", (), 1)


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.ts", "abstract class Q extends P { abstract override readonly x: number }"),
        ("a.ts", "class Q extends P { declare override x: 1; static accessor y = 2; static [k: string]: 1 }"),
        ("a.ts", "for (using a of b) {} for await (await using c of d) {}"),
        ("a.ts", "import source w from './a.wasm'; import.defer('b'); export import type A = require('a');"),
        ("a.js", "class A { accessor x = 1 }\nexport v from 'a';"),
        ("C.java", "class C extends B { C(int a) { if (a < 0) throw new Error(); super(a); } }"),
        ("C.java", "class C extends O.B { C(O o) { f(); o.super(); } C() { var o = g(); this(o); } }"),
        ("C.java", "import module java.base;\nvalue class C {}"),
        ("C.java", "class C { void m(Object o) { switch (o) { case A _,\nB(var _) -> f(); } } }"),
        ("a.py", "lazy import json\nx = [*a for a in b]\ndef f[\n  T = list[int],\n](x): pass"),
        ("a.go", "package a\nvar p = new(a[0])\nfunc (s *S[K]) M[T interface{ f() }](x T) {}"),
        ("a.php", "<?php use A\\{B, C,}; (void) f(); exit(status: 1);"),
        ("a.php", "<?php class A { function __construct(final public private(set) int $a) {} }"),
    ],
)
def test_recent_syntax_passes(repo, name, code):
    report = repo.change({}, {name: code})
    assert (report.verdict, report.skipped) == ("pass", ())


def test_input_is_followed_through_a_late_constructor_call_and_a_modules_packages(repo):
    code = """\
        import module java.base;
        import org.springframework.web.bind.annotation.*;
        class Base { Base(String name) throws Exception { new FileReader(name).read(); } }
        class Page extends Base {
            Page(String name, int size) throws Exception { if (size < 0) throw new Error(); super(name); }
            Page(String name) throws Exception { int size = 1; this(name, size); }
        }
        @RestController class Pages {
            @GetMapping("/page") void page(@RequestParam String name) throws Exception { new Page(name); }
        }
    """
    report = repo.change({}, {"Pages.java": code})
    assert (report.exit_code, repo.new(report)) == (1, [("Pages.java", "path-traversal")])


FUTURE = {
    "a.py": (
        "import os\nfrom flask import request\ndef view():\n"
        "    c = request.args['c']\n    unless c do nothing\n    %s\n",
        "os.system(c)",
    ),
    "a.ts": (
        'import cp from "child_process";\nrequire("express")().get("/", (req, res) => {\n'
        "  const c = req.query.c;\n  guard (c) else { return; }\n  %s\n});\n",
        "cp.exec(c);",
    ),
    "A.java": (
        "class A { void doGet(javax.servlet.http.HttpServletRequest r) throws Exception {\n"
        '  String c = r.getParameter("c");\n  Point q = p with { x = 1; };\n  %s\n} }\n',
        "Runtime.getRuntime().exec(c);",
    ),
    "a.go": (
        'package a\nimport ("net/http"; "os/exec")\nfunc h(w http.ResponseWriter, r *http.Request) {\n'
        '  c := r.FormValue("c")\n  f((a) => { return a })\n  %s\n}\n',
        'exec.Command("sh", "-c", c).Run()',
    ),
    "a.php": (
        '<?php function f() {\n  $c = $_GET["c"];\n  $f = fn($a) => { return 1; };\n  %s\n}\nf();\n',
        "system($c);",
    ),
}


@pytest.mark.parametrize("name", FUTURE)
def test_syntax_that_the_grammar_lacks_warns_and_a_flaw_beside_it_blocks(repo, name):
    code, flaw = FUTURE[name]
    report = repo.change({}, {name: code % ""})
    assert (report.verdict, [(gap.kind, *gap.paths) for gap in report.coverage.gaps]) == (
        "warn",
        [("syntax", name)],
    )
    report = repo.change({}, {name: code % flaw})
    assert (report.exit_code, repo.new(report)) == (1, [(name, "command-injection")])


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.ts", "function f() {\n"),
        ("a.php", "<p>:)</p><?php f(];\n"),
        ("a.go", "package a\n<<<<<<< ours\nvar a = 1\n=======\nvar a = 2\n>>>>>>> theirs\n"),
        ("main.tf", 'resource "a" "b" {\n'),
    ],
)
def test_a_file_that_no_version_of_its_language_accepts_leaves_the_audit_unfinished(repo, name, code):
    assert repo.change({}, {name: code}).exit_code == 3


@pytest.mark.parametrize("name", ["public/app.js", "public/app.5f1c.js"])
def test_a_rebuilt_browser_bundle_warns(repo, name):
    base = {"public/app.js": BUNDLE, "server.js": f'{SERVER}app.use(express.static("public"));\n'}
    report = repo.change(base, {name: f'{BUNDLE}window.a||require("fs");'})
    assert (report.verdict, [(gap.kind, *gap.paths) for gap in report.coverage.gaps]) == (
        "warn",
        [("minified", name)],
    )


@pytest.mark.parametrize(
    ("base", "more"),
    [
        ({"server.js": f'{SERVER}require("./pages");\n', "pages.js": 'require("./dist/app");\n'}, ""),
        ({"package.json": '{"scripts": {"start": "node --trace-warnings dist/app.js"}}'}, ""),
        ({"Dockerfile": 'FROM node:22\nCMD ["node", "./dist/app"]\n'}, ""),
        ({"action.yml": "runs:\n  using: node20\n  main: dist/app.js\n"}, ""),
        ({}, 'require("node:http").createServer(a).listen(80);'),
    ],
)
def test_minified_code_that_a_server_loads_leaves_the_audit_unfinished(repo, base, more):
    assert repo.change({**base, "dist/app.js": BUNDLE}, {"dist/app.js": f"{BUNDLE}a();{more}"}).exit_code == 3


def test_a_bundle_too_large_to_read_warns_only_in_the_place_of_another(repo):
    large = BUNDLE * (limits.FILE_BYTES // len(BUNDLE) + 1)
    rebuilt = {"public/app.1.js": None, "public/app.2.js": large}
    assert repo.change({"public/app.1.js": BUNDLE}, rebuilt).verdict == "warn"
    assert repo.change({}, {"routes/app.js": large}).exit_code == 3


def test_a_notebook_in_another_language_warns(repo):
    notebook = {"metadata": {"kernelspec": {"language": "R"}}, "cells": []}
    report = repo.change({}, {"a.ipynb": json.dumps(notebook)})
    assert (report.verdict, report.complete) == ("warn", True)
