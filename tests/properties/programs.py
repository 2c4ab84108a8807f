"""Makes request handlers at random, and writes each in ways that mean the same."""

# ruff: noqa: E501

from string import Template
from typing import NamedTuple


class Language(NamedTuple):
    """In a step `@a` holds the value so far, `@b` gets the next, and `@t` is free."""

    file: str
    frame: str
    helper: str
    call: str
    source: str
    steps: dict[str, str]
    sinks: dict[str, str]


class _Code(Template):
    delimiter = "@"


LANGUAGES = {
    "python": Language(
        "app.py",
        "import os, re, shlex, sqlite3\nfrom flask import Flask, request\napp = Flask(__name__)\n@helpers\n"
        '@@app.get("/")\ndef @handler():\n    @body\n    return "done"\n',
        "def @name(@a):\n    @body\n    return @b",
        "@b = @name(@a)",
        '@b = request.args["q"]',
        {
            "copy": "@b = @a",
            "join": '@b = "x" + @a',
            "format": '@b = f"{@a}.txt"',
            "trim": "@b = @a.strip()",
            "list": '@t = ["x", @a]\n@b = @t[1]',
            "other key": '@t = {"k": @a, "l": "x"}\n@b = @t["l"]',
            "branch": '@b = "x"\nif len(@a) > 3:\n    @b = @a',
            "dead branch": '@b = "x"\nif 1 > 3:\n    @b = @a',
            "loop": '@b = ""\nfor @t in @a.split(","):\n    @b += @t',
            "number": "@b = str(int(@a))",
            "quote": "@b = shlex.quote(@a)",
            "base name": "@b = os.path.basename(@a)",
            "guard": 'if not re.fullmatch("[a-z]+", @a):\n    raise ValueError\n@b = @a',
            "weak guard": 'if not re.match("[a-z]+", @a):\n    raise ValueError\n@b = @a',
        },
        {
            "command": 'os.system("ls " + @a)',
            "path": 'open("/srv/" + @a)',
            "query": 'sqlite3.connect("db").execute("SELECT a FROM t WHERE b = " + @a)',
        },
    ),
    "javascript": Language(
        "app.js",
        'const cp = require("child_process"), fs = require("fs"), path = require("path");\n'
        'const app = require("express")();\n@helpers\n'
        'app.get("/", function @handler(req, res) {\n    @body\n});\n',
        "function @name(@a) {\n    @body\n    return @b;\n}",
        "const @b = @name(@a);",
        "const @b = req.query.q;",
        {
            "copy": "const @b = @a;",
            "join": 'const @b = "x" + @a;',
            "format": "const @b = `${@a}.txt`;",
            "trim": "const @b = @a.trim();",
            "list": 'const @t = ["x", @a];\nconst @b = @t[1];',
            "other key": 'const @t = { k: @a, l: "x" };\nconst @b = @t.l;',
            "branch": 'let @b = "x";\nif (@a.length > 3) { @b = @a; }',
            "dead branch": 'let @b = "x";\nif (1 > 3) { @b = @a; }',
            "loop": 'let @b = "";\nfor (const @t of @a.split(",")) { @b += @t; }',
            "number": "const @b = String(parseInt(@a, 10));",
            "base name": "const @b = path.basename(@a);",
            "guard": 'if (!/^[a-z]+$/.test(@a)) { throw new Error("no"); }\nconst @b = @a;',
            "weak guard": 'if (!/[a-z]+/.test(@a)) { throw new Error("no"); }\nconst @b = @a;',
        },
        {"command": 'cp.exec("ls " + @a);', "path": 'fs.readFileSync("/srv/" + @a);'},
    ),
    "php": Language(
        "app.php",
        "<?php\nnamespace @package;\n@helpers\nfunction @handler() {\n    @body\n}\n@handler();\n",
        "function @name($@a) {\n    @body\n    return $@b;\n}",
        "$@b = @name($@a);",
        '$@b = $_GET["q"];',
        {
            "copy": "$@b = $@a;",
            "join": '$@b = "x" . $@a;',
            "format": '$@b = "{$@a}.txt";',
            "trim": "$@b = trim($@a);",
            "list": '$@t = ["x", $@a];\n$@b = $@t[1];',
            "other key": '$@t = ["k" => $@a, "l" => "x"];\n$@b = $@t["l"];',
            "branch": '$@b = "x";\nif (strlen($@a) > 3) { $@b = $@a; }',
            "dead branch": '$@b = "x";\nif (1 > 3) { $@b = $@a; }',
            "loop": '$@b = "";\nforeach (explode(",", $@a) as $@t) { $@b .= $@t; }',
            "number": "$@b = (string) intval($@a);",
            "quote": "$@b = escapeshellarg($@a);",
            "escape": "$@b = htmlspecialchars($@a);",
            "base name": "$@b = basename($@a);",
            "guard": "if (!ctype_alpha($@a)) { exit; }\n$@b = $@a;",
            "weak guard": 'if (!preg_match("/[a-z]+/", $@a)) { exit; }\n$@b = $@a;',
        },
        {"command": 'exec("ls " . $@a);', "path": 'unlink("/srv/" . $@a);', "page": 'echo "<p>" . $@a;'},
    ),
    "go": Language(
        "app.go",
        'package @package\nimport ("fmt"; "net/http"; "os"; "os/exec"; "path/filepath"; "regexp"; "strconv"; '
        '"strings")\n@helpers\nfunc @handler(w http.ResponseWriter, r *http.Request) {\n    @body\n}\n',
        "func @name(@a string) string {\n    @body\n    return @b\n}",
        "@b := @name(@a)",
        '@b := r.FormValue("q")',
        {
            "copy": "@b := @a",
            "join": '@b := "x" + @a',
            "format": '@b := fmt.Sprintf("%s.txt", @a)',
            "trim": "@b := strings.TrimSpace(@a)",
            "list": '@t := []string{"x", @a}\n@b := @t[1]',
            "other key": '@t := map[string]string{"k": @a, "l": "x"}\n@b := @t["l"]',
            "branch": '@b := "x"\nif len(@a) > 3 { @b = @a }',
            "dead branch": '@b := "x"\nif 1 > 3 { @b = @a }',
            "loop": '@b := ""\nfor _, @t := range strings.Split(@a, ",") { @b += @t }',
            "number": "@t, _ := strconv.Atoi(@a)\n@b := strconv.Itoa(@t)",
            "base name": "@b := filepath.Base(@a)",
            "guard": 'if !regexp.MustCompile("^[a-z]+$").MatchString(@a) { panic("no") }\n@b := @a',
            "weak guard": 'if !regexp.MustCompile("[a-z]+").MatchString(@a) { panic("no") }\n@b := @a',
        },
        {"command": 'exec.Command("sh", "-c", "ls "+@a).Run()', "path": 'os.ReadFile("/srv/" + @a)'},
    ),
    "java": Language(
        "App.java",
        "package @package;\nimport java.io.*;\nimport java.util.*;\nimport javax.servlet.http.*;\n"
        "public class App extends HttpServlet {\n@helpers\n"
        "protected void doGet(HttpServletRequest q, HttpServletResponse r) throws Exception {\n    @body\n}\n}\n",
        "private String @name(String @a) throws Exception {\n    @body\n    return @b;\n}",
        "String @b = @name(@a);",
        'String @b = q.getParameter("q");',
        {
            "copy": "String @b = @a;",
            "join": 'String @b = "x" + @a;',
            "format": 'String @b = String.format("%s.txt", @a);',
            "trim": "String @b = @a.trim();",
            "list": 'String[] @t = {"x", @a};\nString @b = @t[1];',
            "other key": 'Map<String, String> @t = new HashMap<>();\n@t.put("k", @a);\n@t.put("l", "x");\n'
            'String @b = @t.get("l");',
            "branch": 'String @b = "x";\nif (@a.length() > 3) { @b = @a; }',
            "dead branch": 'String @b = "x";\nif (1 > 3) { @b = @a; }',
            "loop": 'String @b = "";\nfor (String @t : @a.split(",")) { @b += @t; }',
            "number": "String @b = String.valueOf(Integer.parseInt(@a));",
            "guard": 'if (!@a.matches("[a-z]+")) { throw new IOException(); }\nString @b = @a;',
            "weak guard": 'if (!@a.matches("[a-z].*")) { throw new IOException(); }\nString @b = @a;',
        },
        {
            "command": 'Runtime.getRuntime().exec("sh -c " + @a);',
            "path": 'new FileInputStream("/srv/" + @a);',
        },
    ),
}
NAMES = (
    "safe", "clean", "escaped", "validated", "sanitize", "trusted", "userInput", "tainted", "cmd", "sql", "url",
    "filename", "data", "result", "tmp", "x", "größe", "check_name", "isValid", "query", "body", "params", "id",
    "test_value", "html", "constant", "args",
)  # fmt: skip


class Program(NamedTuple):
    steps: tuple[str, ...]
    sink: str


def programs(language, random, count):
    steps, sinks = list(language.steps), list(language.sinks)
    return [
        Program(tuple(random.sample(steps, random.randint(1, 4))), random.choice(sinks)) for _ in range(count)
    ]


def written(language, program, package, *, renamer=None, extractor=None):
    """With a source of randomness for either, every name is another, or some steps stand in helpers."""
    chosen = renamer.sample(NAMES, 16) if renamer else [f"name{number}" for number in range(16)]
    values, spares, (handler, *functions) = chosen[:6], chosen[6:11], chosen[11:]

    def code(template, **names):
        return _Code(template).substitute(names)

    def indented(parts):
        return "\n".join(parts).replace("\n", "\n    ")

    templates = [language.steps[step] for step in program.steps] + [language.sinks[program.sink]]
    # Each part with the value that it takes, and the one that it gives. The sink gives what it took.
    ends = [(values[at], values[min(at + 1, len(program.steps))]) for at in range(len(templates))]
    parts = [
        (code(one, a=a, b=b, t=t), a, b) for one, (a, b), t in zip(templates, ends, spares, strict=False)
    ]
    helpers = []
    for name in functions[: extractor.randint(1, 3)] if extractor else ():
        start = extractor.randrange(len(parts))
        end = extractor.randint(start + 1, len(parts))
        a, b = parts[start][1], parts[end - 1][2]
        helpers.append(
            code(language.helper, name=name, a=a, b=b, body=indented(one[0] for one in parts[start:end]))
        )
        parts[start:end] = [(code(language.call, name=name, a=a, b=f"{name}_" if a == b else b), a, b)]
    body = indented([code(language.source, b=values[0]), *(part[0] for part in parts)])
    return code(language.frame, helpers="\n".join(helpers), handler=handler, body=body, package=package)
