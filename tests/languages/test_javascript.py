import textwrap
from pathlib import Path

import pytest

import probata
from probata.core.report import SkipKind
from probata.core.traversal import walk
from probata.languages.javascript.files import is_test, lower
from probata.languages.javascript.linker import JavaScriptLinker
from probata.languages.javascript.specifiers import dotted

OWN = Path(probata.__file__).parent / "evaluation/data/own"
HANDLER = "function h(req, res) {\n  eval(req.query.a);\n}\n"


def places(report):
    return [(finding.path, finding.line, finding.rule) for finding in report.findings]


@pytest.mark.parametrize(
    ("case", "flaw"),
    [
        ("015", ("routes.js", 17, "sql-injection")),
        ("017", ("store.js", 15, "sql-injection")),
        ("019", ("server.js", 7, "xss")),
        ("021", ("routes.ts", 10, "sql-injection")),
    ],
)
def test_a_case_of_the_own_corpus_has_its_flaw_reported_and_its_twin_not(case, flaw, audited):
    report = audited({file.name: file.read_bytes() for file in (OWN / case).iterdir()})
    assert places(report) == [flaw]


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.ts", "export type * as a from './a';"),
        ("a.ts", "export { a } from './a.json' with { type: 'json' };"),
        ("a.ts", "interface Box<in out T> {\n  a: 1\n  in: 2\n}"),
        ("a.ts", "const a = load<typeof import('./a')>();"),
        ("a.tsx", "const Box = styled.div<{\n  on?: () => void;\n  size: Array<number>;\n}>`color: red`;"),
        ("a.jsx", '<a class="a" href="/?a=1&b=2">R&D & more</a>;'),
        ("a.js", "// @flow\nfunction f(a: string): number { return 1; }"),
        ("a.mjs", "#!/usr/bin/env node\nclass A { static #a = 1; static { A.#a ??= 2; } }"),
    ],
)
def test_valid_code_that_a_grammar_refuses_is_no_error_and_keeps_its_lines(path, source, audited):
    report = audited({path: f"{source}\n{HANDLER}"})
    assert report.skipped == ()
    assert places(report) == [(path, source.count("\n") + 3, "code-injection")]


def test_a_syntax_error_is_listed_and_the_rest_is_read(audited):
    report = audited({"a.js": f"const a = 1;\nconst = ;\n{HANDLER}"})
    assert [skip.reason for skip in report.skipped] == ["syntax error at line 2; the rest was analysed"]
    assert places(report) == [("a.js", 4, "code-injection")]


@pytest.mark.parametrize(
    "source",
    [
        "a = " + "[" * 3000 + "]" * 3000,
        "a = " + "{a:" * 3000 + "1" + "}" * 3000,
        "a = " + "() =>\n" * 3000 + "1",
        "if (a)\n" * 3000 + "b()",
        "const " + "[" * 3000 + "a" + "]" * 3000 + " = b",
        "a" + ".b()\n" * 3000,
        "(function () {\n" * 500 + "})()\n" * 500,
    ],
    ids=range(7),
)
def test_deep_nesting_costs_only_what_is_deep(source, audited):
    report = audited({"a.js": f"{HANDLER}{source};\n" + "// padding\n" * 3000})
    assert [skip.reason.partition(" at ")[0] for skip in report.skipped] == ["code nested too deeply"]
    assert places(report) == [("a.js", 2, "code-injection")]


def test_minified_code_is_known_among_tables_and_quotes_but_not_inside_a_string(audited):
    functions = "function a(b){return eval(b.query.d)}"
    table = f"var t=[{'1000,' * 9000}];"
    report = audited(
        {
            "tables.js": table + functions * 120,
            "quotes.js": table + functions * 20 + f'var q=/"/;{functions * 100}var r=/"/;',
            "worker.js": f"const worker = '{functions * 120}';\n{HANDLER}",
        }
    )
    assert [skip.path for skip in report.skipped if skip.kind is SkipKind.MINIFIED] == [
        "quotes.js",
        "tables.js",
    ]
    assert {finding.path for finding in report.findings} == {"worker.js"}


def test_a_minified_file_is_known_by_its_content_and_listed(audited):
    report = audited(
        {
            "src/bundle.js": "/*! licence */\n" + "function a(b,c){return eval(b.query.d)||c}" * 40,
            "dist/app.min.js": HANDLER,
            "src/logo.js": f"const logo = '{'iVBOR(w0=' * 500}';\n{HANDLER}",
            "src/table.js": f"const table = [{'1,' * 900}];\n{HANDLER}",
        }
    )
    assert [(skip.path, skip.kind) for skip in report.skipped] == [("src/bundle.js", SkipKind.MINIFIED)]
    assert {finding.path for finding in report.findings} == {"dist/app.min.js", "src/logo.js", "src/table.js"}


@pytest.mark.parametrize(
    ("source", "public"),
    [
        ("export function a() {}\nfunction b() {}", {"a"}),
        ("function a() {}\nconst b = () => {};\nexport { b as c };", {"b"}),
        ("export default class A { a() {} _b() {} #c() {} private d() {} }", {"A.a"}),
        ("function a() {}\nfunction b() {}\nmodule.exports = { a, c() {} };", {"a", "c"}),
        ("var api = (module.exports = {});\napi.a = function () {};\nfunction b() {}", {"a"}),
        ("function A() {}\nA.prototype.a = function () {};\nmodule.exports = A;", {"A.constructor", "A.a"}),
        ("class A { a() {} }\nexports.make = function () { return new A(); };", {"make", "A.a"}),
        ("function a() {}", set()),
        ("exports.make = () => ({ a() {}, _b() {} });", {"make", "make.a"}),
        ("exports.make = () => { function a() {} function b() {} return { a }; };", {"make", "make.a"}),
        ("exports.make = () => { const api = {}; api.a = () => {}; return api; };", {"make", "make.a"}),
        ("function A() { this.a = () => {}; }\nmodule.exports = A;", {"A.constructor", "A.constructor.a"}),
    ],
)
def test_a_function_is_public_if_it_is_exported(source, public):
    assert {one.name for one in lower("a.ts", source).functions[1:] if one.public} == public


def test_in_a_library_only_what_is_exported_is_open_to_attackers(audited):
    source = """
        const { exec } = require('child_process');
        exports.list = (folder) => exec('ls ' + folder);
        exports.version = () => run('--version');
        function run(option) { exec('ls ' + option); }
    """
    report = audited({"index.js": source}, library=True)
    assert [(finding.line, finding.status) for finding in report.findings] == [(3, "CONFIRMED")]


def test_in_a_library_what_a_factory_returns_is_open_to_attackers(audited):
    source = """
        const { exec } = require('child_process');
        module.exports = () => {
          const run = (option) => exec('ls ' + option);
          return { list: (folder) => exec('ls ' + folder), version: () => run('--version') };
        };
    """
    assert places(audited({"index.js": source}, library=True)) == [("index.js", 5, "command-injection")]


def test_a_check_on_every_element_holds_for_each_piece_that_was_pushed(audited):
    source = """
        const isClean = (keys) => !keys.some((key) => ['__proto__', 'constructor'].includes(key));
        exports.put = (node, path) => {
          const keys = [], parts = path.split('.');
          for (let i = 0; i < parts.length; i++) keys.push(parts[i]);
          if (!isClean(keys)) return;
          for (const key of keys) { node[key] = {}; node = node[key]; }
        };
    """
    report = audited({"index.js": source}, library=True)
    assert (places(report), [one.rule for one in report.refuted]) == ([], ["prototype-pollution"])


def test_in_a_library_the_pieces_of_a_parameter_can_be_both_keys(audited):
    source = "exports.put = (root, path) => { const keys = path.split('.'); root[keys[0]][keys[1]] = 1; };"
    assert places(audited({"index.js": source}, library=True)) == [("index.js", 1, "prototype-pollution")]


@pytest.mark.parametrize(
    ("specifier", "path"),
    [
        ("./util", "apps/web/src/util.ts"),
        ("./util.js", "apps/web/src/util.ts"),
        ("..", "apps/web/index.js"),
        ("~/util", "apps/web/src/util.ts"),
        ("#util", "apps/web/src/util.ts"),
        ("@shop/core", "packages/core/src/main.ts"),
        ("@shop/core/main", "packages/core/src/main.ts"),
        ("util", None),
        ("../../../../outside", None),
    ],
)
def test_an_import_is_found_as_node_and_typescript_find_it(specifier, path):
    files = ("apps/web/src/util.ts", "apps/web/index.js", "packages/core/src/main.ts")
    documents = {
        "base.json": '{"extends": "./base", "compilerOptions": {"paths": {"~/*": ["apps/web/src/*"]}}}',
        "apps/web/tsconfig.json": '{"extends": "../../base"}',
        "apps/web/package.json": '{"imports": {"#*": "./src/*.js"}}',
        "apps/tsconfig.json": '{"compilerOptions": [not json',
        "packages/core/package.json": '{"name": "@shop/core", "main": "dist/main.js"}',
    }
    linker = JavaScriptLinker([lower(file, "") for file in files], documents)
    link = linker.link("apps/web/src/page.ts", dotted(specifier))
    assert (link and link.namespace) == path


def test_no_node_stands_in_two_places():
    source = "function f(a = g(), { b, c }) { switch (a) { case 1: a = a.next; case 2: a = a.next; } }"
    nodes = list(walk(lower("a.js", source).functions[1].body))
    assert len({id(node) for node in nodes}) == len(nodes)


def test_tests_are_known_by_their_folder_or_their_suffix():
    paths = ("a.test.ts", "a/__tests__/b.js", "test/a.js", "a.spec.tsx", "latest.js", "contest/a.js")
    assert [is_test(path) for path in paths] == [True, True, True, True, False, False]


def test_a_comment_silences_the_whole_of_its_statement_and_no_other(audited):
    source = """
        function h(req, res) {
          const pattern = /[/*'`(]/;
          // probata: ignore[code-injection] only staff reach this
          eval(
            `${req.query.a} // not a comment`
          )
          eval(req.query.b)
        }
    """
    assert places(audited({"a.js": source})) == [("a.js", 8, "code-injection")]


@pytest.mark.parametrize(
    "hunk",
    [
        """
           const id = req.params.id;
        +  db.query(`SELECT * FROM inns WHERE id = ${id}`);
           res.end();
         });
        """,
        """
             const id = req.params.id;
        +    db.query('SELECT * FROM inns WHERE id = ' + id, (error, rows) => {
               if (error) {
        """,
        """
           } catch (error) {
        +    db.query('SELECT * FROM inns WHERE id = ' + req.params.id);
           }
        """,
        """
           async show(req, res) {
        +    await this.db.query('SELECT * FROM inns WHERE id = ' + req.params.id);
           }
        """,
    ],
    ids=["callback's end", "open call", "catch", "method"],
)
def test_a_bare_patch_is_read_inside_what_it_leaves_out(hunk):
    lines = textwrap.dedent(hunk).strip("\n").split("\n")
    head = f"--- a/inns.js\n+++ b/inns.js\n@@ -20,{len(lines) - 1} +20,{len(lines)} @@\n"
    report = probata.audit_change(patch=head + "\n".join(lines) + "\n")
    assert [(one.line, one.rule, one.status) for one in report.findings] == [
        (21, "sql-injection", "CONFIRMED")
    ]
