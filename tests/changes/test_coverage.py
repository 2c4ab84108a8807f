"""A verdict says what it does not cover, and code that was not analysed earns no clean pass."""

import json

import pytest

import probata
from probata.api import compared
from probata.reports import render_html, render_json, render_markdown, render_sarif, render_text
from probata.reports.annotations import render_annotations

PING = '<?php system("ping " . $_GET["host"]);\n'
APP = "def add(a, b):\n    return a + b\n" * 10
BUCKET = "Resources: {Files: {Type: AWS::S3::Bucket}}\n"
ELYSIA = (
    'import { Elysia } from "elysia";\nimport { run } from "./run";\nnew Elysia().get("/", (c) => run(c));\n'
)
GO_ROUTE = """\
package main
import ("net/http"; "example.com/web")
func main() { web.New().Get("/a", func(%s) { println(http.StatusOK) }) }
"""
REPOSITORY = """\
const pool = new (require("pg").Pool)();
exports.byName = (name) => pool.query("SELECT * FROM vendors WHERE name = '" + name + "'");
"""
SERVER = """\
const repo = require("./%s");
require("express")().get("/vendors", async (req, res) => { res.json(await repo.byName(req.query.name)); });
"""


def gaps(report):
    return [(gap.kind, gap.name, *gap.paths) for gap in report.coverage.gaps]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("lib.inc", PING),
        ("shop.module", PING),
        ("notes.txt", PING),
        ("ping", f"\ufeff\r\n{PING}"),
        ("page.ctp", f"<h1>Ping</h1>\n{PING}"),
        ("ping.cgi", f"#!/usr/bin/php\n{PING}"),
    ],
)
def test_a_file_that_is_php_by_its_text_is_analysed_whatever_its_name(repo, name, text):
    report = repo.change({}, {name: text})
    assert (report.verdict, repo.new(report)) == ("block", [(name, "command-injection")])


def test_a_new_caller_is_followed_into_an_unchanged_file_that_is_php_by_its_text(repo, audited):
    helper = {"lib.inc": '<?php function ping($host) { system("ping " . $host); }\n'}
    report = repo.change(helper, {"index.php": '<?php require "lib.inc"; ping($_GET["host"]);\n'})
    assert repo.new(report) == [("lib.inc", "command-injection")]
    assert audited({}).verdict == "block"


@pytest.mark.parametrize(
    ("path", "text", "name"),
    [
        ("a.kt", "Runtime.getRuntime().exec(line)", "Kotlin"),
        ("a.aspx", '<% Process.Start(Request["c"]); %>', "ASP.NET"),
        ("a.groovy", "params.c.execute()", "Groovy"),
        ("a.ex", "System.shell(params.c)", "Elixir"),
        ("a.astro", '---\nexec(Astro.url.searchParams.get("c"));\n---', "Astro"),
        ("a.html.twig", "{{ name|raw }}", "Twig"),
        ("a.unheard", "run(input)", ".unheard"),
        ("deploy", "#!/usr/bin/env bash\neval $1", "Shell"),
        ("tests/deploy.kts", "exec(args[0])", "Kotlin"),
        ("Users.xml", '<mapper namespace="U"><select id="a">${name}</select></mapper>', "MyBatis mappers"),
        ("web.xml", "<web-app/>", "XML"),
        ("files.yaml", "Type: AWS::S3::Bucket\n", "fragments of CloudFormation"),
        ("serverless.yml", f"resources:\n  {BUCKET}", "Serverless Framework"),
        ("prod.tfvars.json", '{"cidr": "0.0.0.0/0"}', "Terraform variable files"),
        ("prod.tfvars", 'cidr = "0.0.0.0/0"', "Terraform variable files"),
        (".gitlab-ci.yml", "services:\n  - docker:dind", "GitLab CI"),
        ("Podfile.lock", "PODS:\n  - Lamp (1.0)", "lock files"),
        ("Package.resolved", "{}", "lock files"),
        ("page.html", '<p th:utext="${name}"></p>', "Thymeleaf"),
        ("page.html", "<p>{{.}}</p>", "Go templates"),
        ("page.ejs", "<p><% eval(name) %></p>", "code in templates"),
        ("page.ejs", "<p><%- name %></p>", ".ejs"),
        ("find.sql", "CREATE PROCEDURE find @q text AS EXEC(@q)", "SQL routines and grants"),
    ],
)
def test_a_change_to_code_that_nothing_reads_warns_and_names_it(repo, path, text, name):
    report = repo.change({"app.py": APP}, {path: text})
    assert (report.verdict, report.exit_code, gaps(report)) == ("warn", 0, [("format", name, path)])
    assert report.coverage.not_analysed == {name: 1}


def test_an_ordinary_change_passes_beside_code_that_nothing_reads(repo):
    change = {
        "app.py": APP + "TAX = 2\n",
        "templates/cart.html": "<p>{{ total }}</p>",
        "migrations/2.sql": "ALTER TABLE cart ADD total integer;",
        "config/app.yaml": "currency: EUR",
        "locale/de.po": 'msgid "Cart"',
        "static/cart.scss": "p { margin: 0 }",
        "static/cart.svg": "<svg/>",
        "sitemap.xml": '<?xml version="1.0"?>\n<urlset/>',
        "tests/cart.golden": "total: 3",
        "README.md": "Start with `<?php echo 1;`",
        **dict.fromkeys((".gitignore", ".env.example", ".editorconfig", "LICENSE-MIT", "go.sum"), "# none"),
        "old.sh": None,
    }
    report = repo.change({"app.py": APP, "deploy.sh": "ls", "old.sh": "ls"}, change)
    assert (report.verdict, gaps(report)) == ("pass", [])


def test_a_compiled_program_or_a_submodule_in_a_change_warns(repo):
    repo.commit({"app.py": APP})
    repo.write({"lib/tool.jar": b"PK\0\0\0\0\0\0\0\0", "logo.png": b"PNG\0\0\0\0\0\0\0\0"})
    repo.git("add", "--all")
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},engine")
    report = repo.diff(staged=True)
    assert (report.verdict, gaps(report)) == (
        "warn",
        [("binary", "", "lib/tool.jar"), ("submodule", "", "engine")],
    )


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({"only": ["secret_leak"]}, []),
        ({"only": ["iac_misconfig"]}, ["Serverless Framework"]),
        ({"exclude": ["*.yml"]}, ["Kotlin"]),
    ],
)
def test_what_was_not_asked_for_is_no_gap(repo, options, names):
    report = repo.change({}, {"a.kt": "println(1)", "serverless.yml": BUCKET}, **options)
    assert [gap.name for gap in report.coverage.gaps] == names


@pytest.mark.parametrize(
    "files",
    [
        {"stack.yaml": BUCKET},
        {"stack.template": '{"Resources": {"Files": {"Type": "AWS::S3::Bucket"}}}'},
        {"main.tf.json": "{}", "terraform.tfvars.json": "{}"},
        {"main.tf": 'module "a" {\n  source = "./a"\n}', "a/main.tf": ""},
    ],
)
def test_infrastructure_that_is_read_is_no_gap(repo, files):
    report = repo.change({}, files)
    assert (report.verdict, gaps(report)) == ("pass", [])


def test_a_framework_with_no_model_covers_what_its_users_import(repo):
    base = {"server.js": ELYSIA, "run.js": "export const run = 1;\n", "tool.js": "let a = 1;\n"}
    report = repo.change(base, {"run.js": "export const run = (c) => c.text('');\n"})
    assert (report.verdict, gaps(report)) == ("warn", [("framework", "Elysia", "run.js")])
    assert repo.change({}, {"tool.js": "let a = 2;\n"}).verdict == "pass"


@pytest.mark.parametrize(
    ("path", "text", "name"),
    [
        ("app.py", "from robyn import Robyn\n", "Robyn"),
        ("app.py", 'import unheard\napp = unheard.App()\n@app.get("/a")\ndef a(r): ...\n', ""),
        ("app.js", 'require("unheard")().get("/a", (c) => c.text());\n', ""),
        ("main.go", 'package main\nimport "github.com/kataras/iris/v12"\nvar app = iris.New()\n', "Iris"),
        ("app.js", 'require("unheard")().get("/a", c => c.text());\n', ""),
        ("main.go", GO_ROUTE % "c *web.Context", ""),
        ("App.java", 'class App {\n  @Get("/a")\n  void a(String b) {}\n}\n', ""),
        ("index.php", '<?php Unheard::route("/a", function () {});\n', ""),
        ("index.php", '<?php Flight::route("/a", "show");\n', "Flight"),
        ("index.php", '<?php $f3->route("GET /a", "show");\n', "Fat-Free"),
        ("index.php", '<?php $server = new Swoole\\Http\\Server("::", 80);\n', "Swoole"),
        ("index.php", "<?php\nuse Workerman\\Worker;\n$worker = new Worker();\n", "Workerman"),
        ("App.java", "import io.javalin.Javalin;\nclass App {}\n", "Javalin"),
        ("index.php", "<?php\nuse Phalcon\\Mvc\\Micro;\n$app = new Micro();\n", "Phalcon"),
    ],
)
def test_a_scan_of_an_application_whose_framework_has_no_model_warns(audited, path, text, name):
    report = audited({path: text})
    assert (report.verdict, gaps(report)) == ("warn", [("framework", name, path)])


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("main.go", GO_ROUTE % "w http.ResponseWriter, r *http.Request"),
        ("app.js", '$.get("/a", data => show(data));\n'),
        ("Client.java", 'interface Client {\n  @Get("/a/{id}")\n  String a(String id);\n}\n'),
    ],
)
def test_a_standard_handler_or_a_client_is_no_unknown_framework(audited, path, text):
    report = audited({path: text})
    assert (report.verdict, gaps(report)) == ("pass", [])


def test_a_scan_passes_with_a_little_unchecked_code_and_warns_with_mostly_that(audited):
    report = audited({"app.py": APP, "deploy.sh": "ls\n"})
    assert (report.verdict, gaps(report)) == ("pass", [("format", "Shell", "deploy.sh")])
    assert audited({"app.kt": "println(1)\n" * 100}).verdict == "warn"


@pytest.mark.parametrize("files", [{}, {"README.md": "Soon."}, {"shop/__init__.py": "\n"}])
def test_a_scan_that_finds_no_code_warns(audited, files):
    report = audited(files)
    assert render_text(report).startswith("warn  No findings. No code was found to analyse.")


def test_every_format_says_beside_its_verdict_what_was_not_checked(repo):
    report = repo.change({}, {"a.kt": "println(1)", "b.kt": "println(2)", "Podfile.lock": "PODS:"})
    sentence = "Not checked: Kotlin (2 files), lock files (1 file)."
    assert render_text(report).splitlines()[-1].startswith(f"warn  No findings. {sentence}")
    assert "**Audit Verdict**: warn\nNot checked: Kotlin " in render_markdown(report)
    assert sentence in render_html(report).partition('class="card verdict warn"')[2].partition("</div>")[0]
    assert json.loads(render_sarif(report))["runs"][0]["properties"]["notChecked"] == sentence
    assert json.loads(render_json(report))["coverage"]["gaps"][0]["paths"] == ["a.kt", "b.kt"]
    assert render_annotations(report) == f"::warning title=Probata::{sentence}\n"
    assert "未检查：Kotlin（2 个文件）, 锁文件（1 个文件）。" in render_text(
        compared("HEAD~1..HEAD", repository=repo.root), "zh"
    )


@pytest.mark.parametrize("folder", ["services/vendor", "vendor", "third_party/billing", "lib/_vendor"])
def test_a_teams_own_folder_is_read_whatever_it_is_called(repo, audited, folder):
    report = repo.change({f"{folder}/repo.js": REPOSITORY}, {"app.js": SERVER % f"{folder}/repo"})
    assert (report.verdict, repo.new(report)) == ("block", [(f"{folder}/repo.js", "sql-injection")])
    assert audited({}).verdict == "block"


@pytest.mark.parametrize(
    ("marks", "skipped"),
    [
        (["vendor/autoload.php", "vendor/composer/installed.json"], "vendor"),
        (["vendor/modules.txt"], "vendor"),
        (["vendor/tool-1.0.dist-info/RECORD"], "vendor"),
        (["vendor/tool/LICENSE.md"], "vendor/tool"),
    ],
)
def test_a_copy_of_a_package_is_known_by_what_came_with_it(audited, marks, skipped):
    report = audited({"app.py": APP, "vendor/tool/ping.php": PING, **dict.fromkeys(marks, "")})
    assert (report.verdict, [(skip.path, skip.kind) for skip in report.skipped]) == (
        "pass",
        [(skipped, "vendored")],
    )


def test_a_change_cannot_make_a_folder_pass_for_vendored(repo):
    report = repo.change(
        {"vendor/repo.js": REPOSITORY}, {"app.js": SERVER % "vendor/repo", "vendor/modules.txt": ""}
    )
    assert report.verdict == "block"


def test_a_named_shell_script_is_not_taken_for_python(tmp_path):
    (tmp_path / "deploy").write_text("#!/bin/sh\nls\n")
    report = probata.audit(tmp_path / "deploy")
    assert (report.verdict, gaps(report)) == ("warn", [("format", "Shell", "deploy")])


@pytest.mark.parametrize(
    ("name", "text", "lock"),
    [
        ("package.json", '{"dependencies": {"kiln": "^1.0.0"}}', "yarn.lock"),
        ("pyproject.toml", '[project]\ndependencies = ["kiln>=1"]', "uv.lock"),
        ("requirements.txt", "kiln\n", "poetry.lock"),
    ],
)
def test_ranges_with_no_lock_file_are_named_as_not_looked_up(audited, name, text, lock):
    assert gaps(audited({"app.py": APP, name: text})) == [("not_looked_up", "", name)]
    assert gaps(audited({lock: ""})) == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pod.yaml", "apiVersion: v1\nkind: Pod\n" + "# more\n" * 9 + "privileged: %s\n"),
        ("package-lock.json", '{"packages": {\n' + "\n" * 9 + '"node_modules/a": {"dev": %s}}}\n'),
    ],
)
def test_a_hunk_that_shows_too_little_of_a_manifest_warns(repo, name, text):
    report = probata.audit_change(patch=repo.patch({name: text % "false"}, {name: text % "true"}))
    assert (report.verdict, gaps(report)) == ("warn", [("syntax", "", name)])


VIEW = 'require("express")().get("/", (req, res) => res.render("%s", { name: req.query.name }));\n'


@pytest.mark.parametrize(
    ("name", "escaped", "raw"),
    [
        ("row.ejs", "<th><%= name %></th>", "<th><%- name %></th>"),
        ("row.ejs", "Hello, <%= name %>", "Hello, <%- name %>"),
        ("row.hbs", "Hello, {{name}}", "Hello, {{{name}}}"),
        ("row.part.njk", "<label>{{ name }}</label>", "<label>{{ name|safe }}</label>"),
    ],
)
def test_a_view_is_a_page_whichever_tags_it_has(repo, audited, name, escaped, raw):
    path = f"views/{name}"
    assert audited({"app.js": VIEW % name, path: escaped}).verdict == "pass"
    report = repo.change({"app.js": VIEW % name, path: escaped}, {path: raw})
    assert (report.verdict, repo.new(report)) == ("block", [(path, "xss")])


def test_a_view_that_is_named_as_plain_text_is_no_page(audited):
    report = audited({"app.js": VIEW % "mail.txt.ejs", "views/mail.txt.ejs": "Hello, <%- name %>"})
    assert report.verdict == "pass"


@pytest.mark.parametrize(
    ("path", "script"),
    [
        ("a.ejs", "const id = <%= 1 %>; eval(location.hash.slice(1));"),
        ("a.handlebars", "const id = {{{id}}}; eval(location.hash.slice(1));"),
        ("a.html", 'window.addEventListener("message", (event) => eval(event.data));'),
    ],
)
def test_the_scripts_of_any_page_are_followed_from_its_address_or_a_message(audited, path, script):
    report = audited({"app.js": "let a = 1;", path: f"<script>{script}</script>"})
    assert (path, "code-injection") in [(finding.path, finding.rule) for finding in report.findings]
