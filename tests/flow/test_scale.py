"""However many there are of something, remote input is still followed to its sink."""

import pytest

HEAD = "import os, far\nfrom flask import Flask, request\napp = Flask(__name__)\n"
SIZES = [2, 9, 21, 50, 130]


def view(*statements):
    return "@app.post('/')\ndef view():\n" + "".join(f"    {statement}\n" for statement in statements)


def filler(statements, indent=8):
    return "".join(f"{' ' * indent}far.note({n})\n" for n in range(statements))


def commands(report):
    assert report.complete
    return [(one.severity, one.status) for one in report.findings if one.rule == "command-injection"]


BLOCKS = [("high", "CONFIRMED")]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("maker", ["mapping", "object", "assignments"])
def test_the_last_field_of_a_form_blocks(audited, maker, size):
    read = [(f"f{n}", f"request.form['f{n}']") for n in range(size)]
    code, last = {
        "mapping": (
            "def form():\n    return {" + ", ".join(f"'{a}': {b}" for a, b in read) + "}\n",
            "['{}']",
        ),
        "object": (
            "class form:\n    def __init__(self):\n" + "".join(f"        self.{a} = {b}\n" for a, b in read),
            ".{}",
        ),
        "assignments": (
            "def form():\n    it = {}\n"
            + "".join(f"    it['{a}'] = {b}\n" for a, b in read)
            + "    return it\n",
            "['{}']",
        ),
    }[maker]
    run = f"def run(given):\n    os.system('ping ' + given{last.format(read[-1][0])})\n"
    assert commands(audited({"app.py": HEAD + code + run + view("run(form())")})) == BLOCKS


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("dispatch", ["table", "list", "decorator", "override", "computed name"])
def test_the_last_target_of_a_call_blocks(audited, dispatch, size):
    bodies = ["len(text)"] * (size - 1) + ["os.system('ping ' + text)"]
    functions = "".join(f"@listed\ndef do{n}(text):\n    {body}\n" for n, body in enumerate(bodies))
    plain, names = functions.replace("@listed\n", ""), [f"do{n}" for n in range(size)]
    heirs = "".join(
        f"class Job{n}(Job):\n    def run(self, text):\n        {it}\n" for n, it in enumerate(bodies)
    )
    code, call = {
        "table": (
            plain + "TABLE = {" + ", ".join(f"'{it}': {it}" for it in names) + "}\n",
            "TABLE[kind](text)",
        ),
        "list": (f"{plain}ALL = [{', '.join(names)}]\n", "[one(text) for one in ALL]"),
        "decorator": (
            f"TABLE = {{}}\ndef listed(it):\n    TABLE[it.__name__] = it\n    return it\n{functions}",
            "TABLE[kind](text)",
        ),
        "override": (
            f"class Job:\n    def run(self, text):\n        pass\n{heirs}"
            "def job(kind) -> Job:\n    return far.of(kind)\n",
            "job(far.kind()).run(text)",
        ),
        "computed name": (plain, "globals()['do' + kind](text)"),
    }[dispatch]
    handler = view("kind, text = request.form['kind'], request.form['text']", call)
    assert commands(audited({"app.py": HEAD + code + handler})) == BLOCKS


@pytest.mark.parametrize("size", [2, 50])
def test_the_last_implementation_of_an_interface_blocks(audited, size):
    bodies = ["_ = text"] * (size - 1) + ['exec.Command("sh", "-c", "ping "+text).Run()']
    go = (
        'package main\nimport ("net/http"; "os/exec")\ntype Job interface { Run(text string) }\nvar job Job\n'
    )
    go += "".join(
        f"type J{n} struct{{}}\nfunc (J{n}) Run(text string) {{ {it} }}\n" for n, it in enumerate(bodies)
    )
    go += 'func serve(w http.ResponseWriter, r *http.Request) { job.Run(r.FormValue("text")) }\n'
    bodies = [""] * (size - 1) + ['Runtime.getRuntime().exec("sh -c " + text);']
    java = "import javax.servlet.http.*;\ninterface Job { void run(String text) throws Exception; }\n"
    java += "".join(
        f"class J{n} implements Job {{ public void run(String text) throws Exception {{ {it} }} }}\n"
        for n, it in enumerate(bodies)
    )
    java += """public class App extends HttpServlet { private Job job;
        protected void doGet(HttpServletRequest q, HttpServletResponse r) throws Exception {
            job.run(q.getParameter("text")); } }\n"""
    assert commands(audited({"app.go": go, "App.java": java})) == BLOCKS * 2


@pytest.mark.parametrize("size", SIZES)
def test_the_last_class_with_a_method_of_the_name_is_tried(audited, size):
    bodies = ["len(text)"] * (size - 1) + ["os.system('ping ' + text)"]
    code = "".join(
        f"class Job{n}:\n    def carry_out(self, text):\n        {it}\n" for n, it in enumerate(bodies)
    )
    code += f"Job{size - 1}().carry_out('localhost')\n"
    report = audited({"app.py": HEAD + code + view("far.job().carry_out(request.form['text'])")})
    assert commands(report) == [("medium", "PARTIAL")]
    assert "request.form" in report.findings[0].trace[0].note


@pytest.mark.parametrize("size", [3, 4, 12, 60])
@pytest.mark.parametrize("step", ["far.parse(text)", "far.parse(text).member", "parsed(text)"])
def test_input_that_is_spliced_after_any_number_of_unknown_calls_warns(audited, step, size):
    helpers = (
        "def parsed(text):\n    return far.parse(text)\ndef ping(host):\n    os.system('ping ' + host)\n"
    )
    report = audited(
        {"app.py": HEAD + helpers + view("text = request.data", *[f"text = {step}"] * size, "ping(text)")}
    )
    assert (commands(report), report.verdict) == ([("high", "UNVERIFIABLE")], "warn")


def test_what_comes_whole_out_of_many_unknown_calls_is_a_lead(audited):
    report = audited({"app.py": HEAD + view("os.system(far.a(far.b(far.c(far.d(request.data)))))")})
    assert (commands(report), report.verdict) == ([("low", "UNVERIFIABLE")], "pass")


@pytest.mark.parametrize("size", [2, 5, 30])
def test_input_is_followed_through_any_number_of_turns_of_a_loop(audited, size):
    start = [f"v{n} = 'a'" for n in range(size)] + [f"v{size} = request.form['a']"]
    shifts = [f"    v{n} = v{n + 1}" for n in range(size)]
    code = view(*start, "while far.more():", *shifts, "os.system('ping ' + v0)")
    assert commands(audited({"app.py": HEAD + code})) == BLOCKS


@pytest.mark.parametrize("size", [1, 4, 12])
def test_input_is_followed_to_any_depth_of_fields(audited, size):
    nested = "{'a': 'b', 'in': " * size + "request.form['a']" + "}" * size
    code = f"def load():\n    return {nested}\n" + view("os.system('ping ' + load()" + "['in']" * size + ")")
    assert commands(audited({"app.py": HEAD + code})) == BLOCKS


def hub(fields, statements):
    kept = "".join(f"        self.f{n} = f{n}\n" for n in range(fields))
    names = [f"f{n}" for n in range(fields)]
    code = f"class Hub:\n    def __init__(self, {', '.join(names)}):\n{kept}"
    code += f"    def run(self):\n{filler(statements)}"
    made = ", ".join(f"request.form['{name}']" for name in names)
    return f"{HEAD}{code}        os.system('ping ' + self.{names[-1]})\n" + view(f"Hub({made}).run()")


@pytest.mark.parametrize(("fields", "statements"), [(2, 2000), (30, 1000)])
def test_an_object_is_followed_into_a_long_method(audited, fields, statements):
    assert commands(audited({"app.py": hub(fields, statements)})) == BLOCKS


def test_a_crowded_object_enters_a_framework_as_a_lead_and_the_report_says_where(audited):
    report = audited({"app.py": hub(30, 2000)})
    assert [trace for one in report.findings for trace in one.trace if "request.form" in trace.note]
    assert [(one.function, one.bounds) for one in report.coverage.widenings] == [("view", ("call trees",))]


def test_a_recursion_that_makes_up_constants_ends(audited):
    code = "def walk(name, text):\n    getattr(far, name)\n"
    code += "    walk(name + 'a', text)\n    walk(name + 'b', text)\n"
    code += "    os.system('ping ' + text)\n" + view("walk('a', request.form['a'])")
    assert commands(audited({"app.py": HEAD + code})) == BLOCKS


def test_a_php_function_that_is_defined_twice_is_taken_for_either(audited):
    files = {
        "admin/noop.php": "<?php\nfunction tidy() {}\n",
        "lib/text.php": "<?php\nfunction tidy($value) { return trim($value); }\n",
        "admin/ping.php": "<?php\nsystem('ping ' . tidy($_GET['host']));\n",
    }
    assert commands(audited(files)) == BLOCKS
    assert (
        commands(audited({"admin/ping.php": "<?php\nrequire 'noop.php';\nsystem(tidy($_GET['a']));\n"})) == []
    )


def test_a_write_to_a_namesake_in_unrelated_code_leaves_a_constant_alone(audited):
    code = f"{HEAD}HOSTS = ['a', 'b']\n" + view(
        "host = request.form['a']", "if host in HOSTS:", "    os.system('ping ' + host)"
    )
    before = audited({"app.py": code})
    after = audited({"other.py": "HOSTS = []\ndef add(host):\n    HOSTS.append(host)\n"})
    assert before.refuted
    assert (after.findings, after.refuted) == (before.findings, before.refuted)
