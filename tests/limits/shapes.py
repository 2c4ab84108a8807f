"""Files of every kind that is read, in shapes that break parsers and analyses.

Each shape is a function from a share of its full size to files by name.
"""

# ruff: noqa: E501

from typing import NamedTuple

BRACKETS, TERMS, BRANCHES, FUNCTIONS = 50_000, 100_000, 5_000, 3_000


class Language(NamedTuple):
    """`FUNCTIONS` and `BODY` stand in a handler's file, after `v` has been given a request's value."""

    file: str
    frame: str
    sink: str = "run(v);"
    v: str = "v"
    plus: str = "+"
    function: str = "function {0}(v) {{ {1} }}"
    first: str = "if (kind() == 0) { note(); }"
    other: str = " else if (kind() == {0}) {{\nnote();\n}}"
    last: str = " else {{ {0} }}"
    dot: str = "."
    end: str = ""


_SCRIPT = Language(
    "odd.js",
    'const cp = require("child_process");\nconst app = require("express")();\nFUNCTIONS\n'
    'app.get("/", (req, res) => {\nlet v = req.query.a;\nBODY\n});\n',
    "cp.exec(v);",
)
LANGUAGES = {
    "python": Language(
        "odd.py",
        'import os\nfrom flask import request\nFUNCTIONS\nv = request.args["a"]\nBODY\n',
        "os.system(v)",
        function="def {0}(v): {1}",
        first="if kind() == 0: note()",
        other="\nelif kind() == {0}: note()",
        last="\nelse: {0}",
    ),
    "javascript": _SCRIPT,
    "typescript": _SCRIPT._replace(file="odd.ts"),
    "tsx": _SCRIPT._replace(file="odd.tsx"),
    "php": Language(
        "odd.php",
        '<?php\nFUNCTIONS\n$v = $_GET["a"];\nBODY\n',
        "system($v);",
        "$v",
        ".",
        "function {0}($v) {{ {1} }}",
        dot="->",
    ),
    "ruby": Language(
        "odd.rb",
        "FUNCTIONS\nclass OddController < ApplicationController\ndef show\nv = params[:a]\nBODY\nend\nend\n",
        "system(v)",
        function="def {0}(v) {1} end",
        first="if kind() == 0 then note()",
        other="\nelsif kind() == {0} then note()",
        last="\nelse {0} end",
        end=" end",
    ),
    "go": Language(
        "odd.go",
        'package main\nimport ("net/http"; "os/exec")\nFUNCTIONS\n'
        'func handle(w http.ResponseWriter, r *http.Request) {\nv := r.FormValue("a")\nBODY\n}\n',
        'exec.Command("sh", "-c", v).Run()',
        function="func {0}(v string) {{ {1} }}",
    ),
    "csharp": Language(
        "Odd.cs",
        "public class OddController : Controller {\nFUNCTIONS\npublic void Handle(string v) {\nBODY\n}\n}\n",
        "System.Diagnostics.Process.Start(v);",
        function="void {0}(string v) {{ {1} }}",
    ),
    "rust": Language(
        "main.rs",
        'FUNCTIONS\n#[rocket::get("/<v>")]\nfn handle(mut v: String) {\nBODY\n}\n',
        'std::process::Command::new("sh").arg("-c").arg(v).status();',
        function="fn {0}(v: String) {{ {1} }}",
    ),
    "java": Language(
        "Odd.java",
        "import javax.servlet.http.*;\npublic class Odd extends HttpServlet {\nFUNCTIONS\n"
        "protected void doGet(HttpServletRequest q, HttpServletResponse r) throws Exception {\n"
        'String v = q.getParameter("a");\nBODY\n}\n}\n',
        "Runtime.getRuntime().exec(v);",
        function="void {0}(String v) throws Exception {{ {1} }}",
    ),
}


def code_shapes(language, share):
    """In each, the request's value reaches the sink."""
    deep, terms, branches, functions = (int(size * share) for size in (BRACKETS, TERMS, BRANCHES, FUNCTIONS))
    v, sink = language.v, language.sink

    def file(body, functions=""):
        return {language.file: language.frame.replace("FUNCTIONS", functions).replace("BODY", body)}

    def through(value):
        return file(f"{v} = ({value});\n{sink}")

    steps = [language.function.format(f"step{n}", f"step{n + 1}({v});") for n in range(functions)]
    steps.append(language.function.format(f"step{functions}", f"step0({v}); {sink}"))
    chain = "".join(map(language.other.format, range(1, branches)))
    if language.file.endswith(".py"):
        blocks = "".join(f"{' ' * n}if kind():\n" for n in range(deep // 20)) + " " * (deep // 20) + sink
    else:
        blocks = "if (kind()) {\n" * deep + sink + "\n}" * deep
    return {
        "brackets": through("(\n" * deep + v + ")" * deep),
        "calls": through("wrap(\n" * deep + v + ")" * deep),
        "blocks": file(blocks),
        "unclosed brackets": file(f"{sink}\n{v} = " + "(\n[\n{\n" * (deep // 3)),
        "unopened brackets": file(f"{sink}\n" + ")\n]\n}\n" * (deep // 3)),
        "sum": through(v + f' {language.plus}\n"a"' * terms),
        "sum of input": through(v + f" {language.plus}\n{v}" * terms),
        "conditions": through(
            "kind() ||\n".replace("||", "or" if v == "v" and ".py" in language.file else "||") * terms + v
        ),
        "methods": through(v + f"{language.dot}\nnext()" * terms),
        "branches": file(language.first + chain + language.last.format(sink)),
        "branches in a row": file(f"{language.first}{language.end}\n" * branches + sink),
        "cycle": file(f"step0({v});", "\n".join(steps)),
    }


def document_shapes(share):
    deep, terms, branches, functions = (int(size * share) for size in (BRACKETS, TERMS, BRANCHES, FUNCTIONS))
    lists, rounds = "[" * deep + "]" * deep, "(" * deep + "a" + ")" * deep
    total = " + ".join(["a"] * terms)

    def each(pattern, count=branches):
        return "".join(
            pattern.replace("#N", str(n)).replace("#M", str((n + 1) % count)) for n in range(count)
        )

    def workflow(steps):
        return f"on: issues\njobs:\n  one:\n    runs-on: linux\n    steps:\n{steps}"

    def terraform(value, more=""):
        return f'resource "aws_s3_bucket" "a" {{\n  acl = {value}\n}}\n{more}'

    def pom(inner):
        needs = (
            "<dependency><groupId>a</groupId><artifactId>b</artifactId><version>${p0}</version></dependency>"
        )
        return f"<project>{inner}<dependencies>{needs}</dependencies></project>"

    pod = "apiVersion: v1\nkind: Pod\nspec: "
    laughs = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
    single = {
        "odd.ipynb": {"brackets": lists, "cells": '{"cells": [' + each('{"cell_type": "code", "source": "a = #N"},') [:-1] + "]}"},
        "odd.html": {
            "brackets": f"{{{{ {rounds}|safe }}}}",
            "sum": f"{{{{ ({total})|safe }}}}",
            "filters": "{{ a" + "|safe" * terms + " }}",
            "blocks": "{% if a %}" * deep + "{{ a|safe }}" + "{% endif %}" * deep,
            "branches": "{% if a %}" + each("{% elif a == #N %}{{ a|safe }}\n") + "{% endif %}",
            "cycle": each("{% macro m#N(a) %}{{ m#M(a)|safe }}{% endmacro %}\n", functions) + "{{ m0(a) }}",
            "unclosed": "safe " + "{{ {% {# " * deep,
            "tags": "<a b=" * deep + "{{ a|safe }}",
        },
        "odd.ejs": {
            "brackets": f"<%- {rounds} %>",
            "sum": f"<%- {total} %>",
            "blocks": "<% if (a) { %>" * deep + "<%- a %>" + "<% } %>" * deep,
            "branches": "<% if (a) { %>" + each("<% } else if (a == #N) { %><%- a %>\n") + "<% } %>",
            "unclosed": "<%- " * deep,
        },
        "odd.hbs": {
            "brackets": "{{{ " + rounds + " }}}",
            "blocks": "{{#if a}}" * deep + "{{{a}}}" + "{{/if}}" * deep,
            "branches": "{{#if a}}" + each("{{else if a#N}}{{{a}}}\n") + "{{/if}}",
            "unclosed": "{{{ {{!-- " * deep,
        },
        "odd.pug": {
            "brackets": f"p!= {rounds}",
            "sum": f"p!= {total}",
            "blocks": "".join(f"{' ' * n}each a in a\n" for n in range(deep // 20)) + "p!= a",
            "branches": "if a\n" + each("else if a == #N\n  p!= a\n"),
            "unclosed": "p " + "!{ a( " * deep,
        },
        "odd.html.erb": {
            "brackets": f"<%== {rounds} %>",
            "blocks": "<% if a %>\n" * deep + "<% end %>\n" * deep,
            "branches": "<% if a %>\n" + each("<% elsif a == #N %><%== a %>\n") + "<% end %>",
            "unclosed": "<%= <a b='<% <%# " * deep,
        },
        "odd.haml": {
            "brackets": f"%p!= {rounds}",
            "blocks": "".join(f"{' ' * n}- a.each do |a|\n" for n in range(deep // 20)),
            "branches": "- if a\n" + each("- elsif a == #N\n  %p!= a\n"),
            "unclosed": "%p{ #{ a( \n" * deep,
        },
        "odd.blade.php": {
            "brackets": f"{{!! {rounds} !!}}",
            "blocks": "@if($a)\n" * deep + "@endif\n" * deep,
            "branches": "@if($a)\n" + each("@elseif($a == #N) {!! $a !!}\n") + "@endif",
            "unclosed": "{{ {!! @if( {{-- " * deep,
        },
        "Dockerfile": {
            "brackets": f"FROM a:1\nCMD {lists}\nRUN {rounds}",
            "substitutions": "FROM a:1\nRUN " + "$(" * deep + "\nENV A=" + "${A:-" * deep + "}" * deep,
            "sum": "FROM a:1\nRUN " + "curl a && \\\n" * terms + "true",
            "pipes": "FROM a:1\nRUN " + "curl a | " * terms + "true",
            "stages": each("FROM s#M AS s#N\nUSER root\n"),
            "chain": "FROM a:1 AS s0\n" + each("FROM s#N AS s#M\nENV A#N=$A#M$A#M\n", branches + 1),
            "unclosed": "FROM a:1\n" + "RUN <<A \"\n" * deep,
        },
        "main.tf": {
            "brackets": terraform(lists),
            "sum": terraform(total),
            "branches": terraform(each('var.a == #N ? "private" : ') + '"public-read"'),
            "blocks": "a {\n" * deep + "}\n" * deep,
            "cycle": terraform("local.a0", "locals {\n" + each("a#N = local.a#M\n", functions) + "}"),
            "blanks": "locals" + " " * terms + "{}" + "\n" * terms + terraform('"public-read"'),
            "unclosed": terraform('"${[' * deep),
        },
        ".github/workflows/odd.yml": {
            "brackets": workflow(f"      - {lists}"),
            "expression": workflow(f"      - run: echo ${{{{ {rounds} }}}}\n        if: {rounds}"),
            "sum": workflow("      - run: echo ${{ " + "a || " * terms + "github.event.issue.title }}"),
            "steps": workflow(each("      - run: echo ${{ steps.s#M.outputs.a }}\n        id: s#N\n")),
            "cycle": "env:\n" + each("  A#N: ${{ env.A#M }}\n", functions) + workflow("      - run: ${{ env.A0 }}"),
            "unclosed": workflow("      - run: echo " + "${{ '" * deep),
            "aliases": laughs + workflow("      - run: *a60"),
        },
        "compose.yaml": {
            "brackets": f"services: {lists}",
            "cycle": "services:\n" + each("  s#N: {extends: {service: s#M}, image: 'a:1'}\n", functions),
            "substitutions": "services:\n  a:\n    image: " + "${A:-" * deep,
            "aliases": f"{laughs}services: *a60",
        },
        "pod.yaml": {"brackets": pod + lists, "documents": each(f"{pod}{{}}\n---\n")},
        "templates/pod.yaml": {
            "brackets": pod + "{{ " + rounds + " }}",
            "blocks": f"{pod}\n" + "{{ if .Values.a }}\n" * deep + "{{ end }}\n" * deep,
            "unclosed": pod + "{{ " * deep,
        },
        "requirements.txt": {
            "brackets": f"a==1; {rounds}",
            "sum": "a" + ",".join([">=1"] * terms),
            "markers": "a==1; " + " or ".join(["os_name=='a'"] * terms),
            "spaces": "a" + " " * terms + "b",
            "lines": each("a#N==1\n", terms),
        },
        "pyproject.toml": {
            "brackets": f"# probata\na = {lists}",
            "keys": "# probata\n" + ".".join(["a"] * terms) + " = 1",
            "cycle": "[dependency-groups]\n" + each('g#N = [{include-group = "g#M"}, "a==1"]\n', functions),
        },
        "poetry.lock": {
            "brackets": f"a = {lists}",
            "cycle": each('[[package]]\nname = "a#N"\nversion = "1"\n[package.dependencies]\na#M = "*"\n', functions),
        },
        "uv.lock": {
            "brackets": "a = " + "{a = " * deep,
            "cycle": each('[[package]]\nname = "a#N"\nversion = "1"\ndependencies = [{name = "a#M"}]\n', functions),
        },
        "Cargo.lock": {"brackets": f"a = {lists}", "keys": "[" + ".".join(["a"] * terms) + "]"},
        "package-lock.json": {"brackets": '{"dependencies": {"a": ' * deep + "{}" + "}}" * deep},
        "package.json": {"brackets": lists, "number": '{"a": ' + "9" * terms + "}"},
        "tsconfig.json": {"brackets": lists, "unclosed": '/* " ' * deep},
        "composer.lock": {"brackets": lists},
        "composer.json": {"brackets": lists},
        "Pipfile.lock": {"brackets": lists},
        "pnpm-lock.yaml": {"brackets": f"packages: {lists}", "aliases": f"{laughs}packages: *a60"},
        "yarn.lock": {
            "brackets": f"__metadata: {lists}",
            "sum": ", ".join(["a@1"] * terms) + ':\n  version "1.0.0"',
            "cycle": each('a#N@1:\n  version "1.0.0"\n  dependencies:\n    a#M "1"\n\n', functions),
        },
        "go.mod": {"brackets": "require (\n" * deep, "cycle": each("replace a#N => a#M v1.0.0\nrequire a#N v1.0.0\n")},
        "pom.xml": {
            "brackets": pom("<a>" * deep + "</a>" * deep),
            "cycle": pom("<properties>" + each("<p#N>${p#M}${p#M}</p#N>", functions) + "</properties>"),
            "unclosed": pom("<properties><p0>" + "${" * deep + "</p0></properties>"),
        },
        "application.properties": {"cycle": each("a#N=${a#M}\n", functions), "sum": "a=\\\n" * terms},
        ".env": {"brackets": f"PASSWORD={lists}", "sum": "password=" * terms, "quotes": 'token="' * terms},
        ".gitignore": {"brackets": lists, "stars": "*a" * 40 + "b\n" + "**/" * 40 + "b", "lines": each("a#N*\n")},
    }  # fmt: skip
    beside = {
        ".html": {"view.py": 'import flask\nflask.render_template("odd.html", a=flask.request.args["a"])\n'},
        ".gitignore": {"a/" * 40 + "a" * 200: ""},
        "tsconfig.json": {"main.ts": 'import { a } from "@/a";\na();\n'},
        "application.properties": {"Main.java": "class Main {}\n"},
        "templates/pod.yaml": {"Chart.yaml": "name: odd\n", "values.yaml": "a: true\n"},
    }
    for suffix in (".ejs", ".hbs", ".pug"):
        render = f'res.render("odd{suffix}", {{ a: req.query.a }})'
        beside[suffix] = {"view.js": f'require("express")().get("/", (req, res) => {render});\n'}
    for path in ("odd.ejs", "odd.hbs"):
        single[path] = {name: f"<p>{text}" for name, text in single[path].items()}
    return {
        f"{path}: {name}": {path: f"{text}\n"}
        | next((beside[end] for end in beside if path.endswith(end)), {})
        for path, texts in single.items()
        for name, text in texts.items()
    }


ADVISORY = """{"id": "A-1", "modified": "2024-03-01T10:00:00Z", "affected": [{"package": {"ecosystem": "PyPI", "name": "a1"},
"ranges": [{"type": "ECOSYSTEM", "events": [{"introduced": "0"}]}]}]}"""
