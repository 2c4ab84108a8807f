"""The generator of mutants, and how they are scored."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from probata.evaluation.mutants.generator import FLAWED, HARMLESS, generate
from probata.evaluation.mutants.syntax import Source

RUN = ("run", "mutants", "--from", "hub", "--format", "json")


def mutated(kind, files, seed="seed"):
    """The changed files of each mutant of one kind."""
    mutants = generate({path: text.encode() for path, text in files.items()}, seed, 3)
    return [
        {path: data and data.decode() for path, data in mutant.files.items()}
        for mutant in mutants
        if mutant.kind == kind
    ]


def in_function(suffix, body):
    return {
        "py": "def show(user, name):\n    {}\n    done()\n",
        "js": "function show(user, name) {{\n  {}\n  done();\n}}\n",
        "go": "package shop\n\nfunc show(user User, name string) {{\n\t{}\n\tdone()\n}}\n",
        "java": "class Shop {{\n  void show(User user, String name) {{\n    {}\n    done();\n  }}\n}}\n",
        "php": "<?php\nfunction show($user, $name) {{\n  {}\n  done();\n}}\n",
    }[suffix].format(body)


# fmt: off
FLAWS = [
    ("remove-check", "py", "if not user.admin: abort(403)", ""),
    ("remove-check", "js", "if (!user.admin) return res.sendStatus(403);", ""),
    ("remove-check", "go", "if !user.Admin { w.WriteHeader(http.StatusForbidden); return }", ""),
    ("remove-check", "java", "if (!user.admin) { throw new AccessDeniedException(); }", ""),
    ("remove-check", "php", "$this->authorize('edit', $user);", ""),
    ("unwrap-middleware", "py", "path('/a', login_required(view))", "path('/a', view)"),
    ("unwrap-middleware", "js", "app.get('/a', requireLogin, view);", "app.get('/a', view);"),
    ("unwrap-middleware", "js", "router.use(authenticate);", ""),
    ("unwrap-middleware", "go", 'mux.Handle("/a", withAuth(view))', 'mux.Handle("/a", view)'),
    ("unwrap-middleware", "php", "Route::get('/a', $f)->middleware('auth');", "Route::get('/a', $f);"),
    ("splice-parameter", "py",
     'db.execute("SELECT a FROM b WHERE c = %s AND d = %s", (user.id, name))',
     '''db.execute("SELECT a FROM b WHERE c = %s AND d = '" + str(name) + "'", [user.id])'''),
    ("splice-parameter", "js", 'db.get("c = ?", [name]);', '''db.get("c = '" + name + "'", []);'''),
    ("splice-parameter", "go",
     "query := `SELECT a FROM b WHERE c=$1 AND d=$2`; db.Query(query, name, user.ID)",
     "query := `SELECT a FROM b WHERE c='` + name + `' AND d=$1`; db.Query(query, user.ID)"),
    ("splice-parameter", "java",
     'db.query("SELECT a FROM b WHERE c = ?", mapper, name);',
     '''db.query("SELECT a FROM b WHERE c = '" + name + "'", mapper);'''),
    ("splice-parameter", "php", "$q->whereRaw('c = ?', [$name]);",
     r"$q->whereRaw('c = \'' . $name . '\'', []);"),
    ("drop-escape", "py", "send(html.escape(name or user) * 2)", "send((name or user) * 2)"),
    ("drop-escape", "js", "send(escapeHtml(name));", "send(name);"),
    ("drop-escape", "go", "send(html.EscapeString(name))", "send(name)"),
    ("drop-escape", "java", "send(HtmlUtils.htmlEscape(name));", "send(name);"),
    ("drop-escape", "php", "echo htmlspecialchars($name, ENT_QUOTES);", "echo $name;"),
]
# fmt: on


@pytest.mark.parametrize(("kind", "suffix", "before", "after"), FLAWS)
def test_a_flawed_mutant_takes_one_defence_away(kind, suffix, before, after):
    path = f"shop.{suffix}"
    expected = "".join(
        line
        for line in in_function(suffix, after).splitlines(keepends=True)
        if line.strip(" \t") != "\n" or line == "\n"
    )
    assert mutated(kind, {path: in_function(suffix, before)}) == [{path: expected}]


@pytest.mark.parametrize(
    ("path", "guard", "rest"),
    [
        ("shop.py", "@login_required\n", "{}def show(): pass\n"),
        ("Shop.java", '  @PreAuthorize("hasRole(1)")\n', "class Shop {{\n{}  void show() {{}}\n}}\n"),
        ("shop.ts", "  @UseGuards(Jwt)\n", "class Shop {{\n{}  show() {{}}\n}}\n"),
    ],
)
def test_a_guarding_decorator_is_removed(path, guard, rest):
    assert mutated("unwrap-middleware", {path: rest.format(guard)}) == [{path: rest.format("")}]


def test_a_mappers_bound_text_is_spliced_and_its_ids_are_not():
    mapper = "<mapper><select>a = #{userId} and b = %s</select></mapper>"
    assert mutated("splice-parameter", {"m.xml": mapper % "#{name}"}) == [{"m.xml": mapper % "'${name}'"}]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("shop.py", "if not name: abort(404)"),
        ("shop.py", "send(re.escape(name), escape('<'))"),
        ("shop.go", "if err != nil { w.WriteHeader(401); return }"),
        ("shop.js", "if (a) { b(); } else if (!user) { throw new Forbidden(); }"),
        ("tests/shop.py", "if not user.admin: abort(403)"),
    ],
)
def test_what_is_no_defence_of_the_application_is_left_alone(path, body):
    files = {path: in_function(path.partition(".")[2], body)}
    assert [kind for kind in FLAWED if mutated(kind, files)] == []


PROGRAMS = {
    "py": {
        "main.py": """\
from prices import Till, scaled

total = 7

def label(count):
    total = scaled(count, by=3)
    by = 2
    text = f"{total} items"
    return text, scaled(total, by=by), "text"

def outer():
    return total

print(label(2), outer(), Till().add(4))
""",
        "prices.py": """\
def factor():
    return 5

def scaled(count, by=factor()):
    result = count * by
    return result

class Till:
    def add(self, amount):
        result = self.result = self.tax(amount) + amount
        return result + self.result

    def tax(self, amount):
        return amount // 2
""",
    },
    "js": {
        "main.js": """\
const { scaled } = require("./prices");
const total = 7;

function label(count) {
  const size = scaled(count, 3);
  const text = `${size} items`;
  if (count) { const total = 1; count += total; }
  return [text, { size }, total, count];
}

function outer() {
  return label(2);
}

console.log(outer());
""",
        "prices.js": "function scaled(n, by = 5) {\n  return n * by;\n}\nmodule.exports = { scaled };\n",
    },
}


@pytest.mark.parametrize("kind", HARMLESS)
@pytest.mark.parametrize(("suffix", "program"), [("py", sys.executable), ("js", "node")])
def test_a_harmless_mutant_does_what_the_program_did(kind, suffix, program, write):
    if not (shutil.which(program) or os.environ.get("REQUIRE_TOOLS")):
        pytest.skip(f"needs {program}")

    def output(folder, files):
        write({path: text for path, text in files.items() if text is not None}, under=folder)
        return subprocess.run([program, f"main.{suffix}"], cwd=folder, capture_output=True, check=True).stdout

    files = PROGRAMS[suffix]
    outputs = [output(f"m{n}", files | changed) for n, changed in enumerate(mutated(kind, files))]
    assert outputs == [output("original", files)] * 3


@pytest.mark.parametrize("kind", ["rename-variables", "reorder-functions", "extract-helper", "add-functions"])
@pytest.mark.parametrize(
    ("path", "text"),
    [
        (
            "a.go",
            "package a\n\nfunc one(n int) int {\n\tm := n\n\treturn m\n}\n\nfunc (s *S) b() {}\n",
        ),
        ("A.java", "package a;\nclass A {\n  int one(int n) { int m = n; return m; }\n  void two() { }\n}\n"),
        (
            "a.php",
            "<?php\nclass A {\n  function a($n) { $m = $n; return $m; }\n  function b(): void {}\n}\n",
        ),
    ],
)
def test_harmless_mutants_of_the_other_languages_parse(kind, path, text):
    first, *_ = mutated(kind, {path: text})
    assert text not in first.values()
    assert [path for path, text in first.items() if Source(path, text.encode()).root.has_error] == []


def test_a_comment_moves_with_its_function():
    one, two = "// One.\nfunc one() {}\n", "// Two,\n// at length.\nfunc two() {}\n"
    first, *_ = mutated("reorder-functions", {"a.go": f"package a\n\n{one}\n{two}"})
    assert first == {"a.go": f"package a\n\n{two}\n{one}"}


def test_thousands_of_functions_are_added():
    first, *_ = mutated("add-functions", {"shop.py": "pass\n"})
    assert sum(text.count("def ") for text in first.values()) == 3000


def test_a_seed_always_gives_the_same_mutants_and_more_rounds_only_add_to_them():
    files = {f"v{n}.py": in_function("py", "if not user: abort(403)").encode() for n in range(9)}
    few, many = generate(files, "one", 1), generate(dict(reversed(files.items())), "one", 3)
    assert few == [mutant for mutant in many if mutant.number == 1]
    assert generate(files, "two", 3) != many


@pytest.fixture
def shop(commit, app, pinned):
    source = app('os.system("ping " + request.args["host"])', 'return "<p>" + html.escape(request.args["q"])')
    return commit("lab/shop", {"app.py": "import html\n" + source})


def test_flawed_and_harmless_mutants_are_scored_apart(shop, pinned, evaluate):
    pinned("maintained", pins={"shop": shop})
    run = evaluate(
        *RUN, "--rounds", 1, "--case", "*-drop-*", "--case", "*-extract-*", "--report-dir", "r"
    ).json
    assert [(entry["case"], entry["outcome"]) for entry in run["log"]] == [
        ("shop-drop-escape-1", "tp"),
        ("shop-extract-helper-1", "tn"),
    ]
    assert run["breakdowns"]["flawed, by kind"]["drop-escape"]["caught"] == 1
    assert run["breakdowns"]["harmless, by language"]["python"]["pass"] == 1
    assert Path("r/shop-extract-helper-1.undone.json").exists()


def test_an_auditor_that_says_nothing_scores_nothing(shop, pinned, evaluate):
    pinned("maintained", pins={"shop": shop})
    run = evaluate(*RUN, "--case", "*-drop-*", "--case", "*-extract-*", "--only", "iac_misconfig").json
    assert (run["total"]["tn"], run["score"]["value"]) == (2, 0)


def test_runs_of_two_seeds_are_not_compared(shop, pinned, evaluate):
    pinned("maintained", pins={"shop": shop})
    for seed in (0, 1):
        evaluate(*RUN, "--case", "*-extract-helper-1", "--seed", seed, "--output", f"{seed}.json")
    assert "fingerprints differ" in evaluate("compare", "0.json", "1.json").complaint


def test_an_application_that_cannot_be_had_is_named(shop, pinned, evaluate):
    pinned("maintained", pins={"shop": shop, "gone": "1" * 40})
    run = evaluate(*RUN, "--case", "gone", "--case", "shop-drop-*").json
    assert run["unfinished"] == [{"case": "gone", "reason": "not fetched: there is no copy of lab/gone"}]
    assert run["score"]["detail"] == "1 of 1, less 1 of 1"


def test_only_mutants_take_a_seed(evaluate):
    assert "Drop --seed" in evaluate("run", "own", "--seed", 3).complaint
