import pytest

from probata.core import limits

HEAD = "import os, ssl, sys\nfrom flask import request, make_response\n"


def weights(report):
    return [(found.rule, found.severity, found.status) for found in report.findings]


@pytest.mark.parametrize(
    ("folder", "severity"), [("'/srv/reports'", "medium"), ("settings.output_folder()", "low")]
)
def test_a_local_path_is_low_unless_the_program_fixes_its_folder(audited, folder, severity):
    code = f"{HEAD}import settings\nos.remove(os.path.join({folder}, sys.argv[1]))\n"
    assert weights(audited({"app.py": code})) == [("path-traversal", severity, "PARTIAL")]


def test_a_header_that_the_framework_checks_is_low(audited):
    code = f"{HEAD}def view():\n    make_response('').headers['X-Name'] = request.args['name']\n"
    assert weights(audited({"app.py": code})) == [("header-injection", "low", "PARTIAL")]


@pytest.mark.parametrize(
    ("test", "severity", "status"),
    [
        ("options.insecure", "low", "PARTIAL"),
        ("not verify_ssl", "low", "PARTIAL"),
        ("secure", "medium", "CONFIRMED"),
    ],
)
def test_verification_that_is_off_only_on_request_is_low(audited, test, severity, status):
    body = f"    if {test}:\n        return ssl._create_unverified_context()\n"
    code = f"{HEAD}def connect(options, verify_ssl, secure):\n{body}"
    assert weights(audited({"app.py": code})) == [("unverified-tls", severity, status)]


@pytest.mark.parametrize(("uses", "findings"), [(3, 3), (4, 1)])
def test_many_uses_of_one_path_are_one_finding(audited, uses, findings):
    views = "".join(f"def view{n}():\n    os.remove(located(request.args['n{n}']))\n" for n in range(uses))
    report = audited({"app.py": f"{HEAD}def located(name):\n    return '/srv/' + name\n{views}"})
    assert weights(report) == [("path-traversal", "high", "CONFIRMED")] * findings


def test_input_in_one_of_very_many_fields_taints_no_other(audited):
    fields = "".join(f"    job.field{n} = 'a'\n" for n in range(limits.FIELDS + 5))
    uses = "    os.system(job.program)\n    os.system(job.name)\n"
    code = f"{HEAD}def view(job):\n{fields}    job.name = request.args['name']\n{uses}"
    assert [found.code.strip() for found in audited({"app.py": code}).findings] == ["os.system(job.name)"]


def test_a_callee_that_was_assumed_is_partial_however_long_the_flow(audited):
    def detour(indent):
        return f"{indent}text = same(text)\n" * limits.TRACE_STEPS

    code = (
        f"{HEAD}import plugins\ndef same(text):\n    return text\n"
        f"class Runner:\n    def carry_out(self, text):\n{detour(' ' * 8)}        os.system(text)\n"
        f"text = request.args['a']\n{detour('')}plugins.current().carry_out(text)\n"
    )
    assert weights(audited({"app.py": code})) == [("command-injection", "medium", "PARTIAL")]


@pytest.mark.parametrize("entries", [1, 30])
def test_a_computed_key_may_be_any_entry_however_many_a_session_names(audited, entries):
    named = "".join(f"$_SESSION['entry{n}'] = 'a';\n" for n in range(entries))
    files = {
        "draft.php": f"<?php\n{named}$_SESSION[draft_key()] = $_POST['text'];\n",
        "run.php": "<?php\nsystem('ls ' . $_SESSION['entry0']);\n",
    }
    assert [found.rule for found in audited(files).findings] == ["command-injection"]


def test_a_table_that_is_taken_for_any_of_its_entries_is_partial(audited):
    entries = "".join(f"'key{n}': 'a', " for n in range(limits.SUMMARY_WEIGHT // 2))
    table = f"{{'mail': {{{entries}'to': request.args['to']}}, 'tools': {{{entries}}}}}"
    code = f"{HEAD}def load():\n    return {table}\nos.system(load()['mail']['key1'])\n"
    assert weights(audited({"app.py": code})) == [("command-injection", "medium", "PARTIAL")]


@pytest.mark.parametrize("files", [4, 20])
def test_shared_input_is_as_grave_however_many_files_it_reaches(audited, files):
    sinks = ["os.system", "os.remove", "pickle.loads", "requests.get"]
    store = f"{HEAD}chosen = None\ndef choose():\n    global chosen\n    chosen = request.args['a']\n"
    users = {
        f"user{n}.py": f"import os, pickle, requests, store\ndef use():\n    {sinks[n % 4]}(store.chosen)\n"
        for n in range(files)
    }
    report = audited({"store.py": store, **users})
    assert [found.severity for found in report.findings] == ["high"] * files


def test_an_input_that_reaches_sinks_in_many_files_is_a_flaw_in_each(audited):
    files = {"base.py": f"{HEAD}def folder():\n    return request.args['folder']\n"}
    for number in range(20):
        files[f"view_{number}.py"] = "import base, os\ndef view():\n    os.system('ls ' + base.folder())\n"
    assert weights(audited(files)) == [("command-injection", "high", "CONFIRMED")] * 20


def test_input_is_as_grave_however_many_functions_hand_it_on(audited):
    steps = "".join(
        f"def step{n}(text):\n    return step{n + 1}(text.replace('a', 'b'))\n" for n in range(12)
    )
    code = f"{HEAD}{steps}def step12(text):\n    os.system('ls ' + text)\nstep0(request.args['a'])\n"
    assert weights(audited({"app.py": code})) == [("command-injection", "high", "CONFIRMED")]


def test_a_flow_that_rests_on_two_assumptions_is_low(audited):
    code = f"{HEAD}import vendor\nos.system('ls ' + vendor.sanitize(sys.argv[1]))\n"
    assert weights(audited({"app.py": code})) == [("command-injection", "low", "PARTIAL")]


def test_a_random_wait_is_not_about_security(audited):
    code = "import random, time\ndef login():\n    time.sleep(random.random())\n"
    assert [found.severity for found in audited({"app.py": code}).findings] == ["low"]


@pytest.mark.parametrize(("called", "expected"), [("run", ["command-injection"]), ("step40", [])])
def test_a_call_into_a_large_namespace_is_of_the_one_function_that_it_names(audited, called, expected):
    steps = "".join(f"  step{n}: function (text) {{ return {n}; }},\n" for n in range(limits.FIELDS + 20))
    script = f"""
        const tools = {{\n{steps}  run: function (text) {{ require("child_process").exec(text); }},\n}};
        require("express")().get("/", (req, res) => {{ tools.{called}(req.query.text); res.end(); }});
    """
    assert [one.rule for one in audited({"app.js": script}).findings if one.severity == "high"] == expected


def test_a_call_that_may_mean_any_of_a_large_table_still_brings_its_input(audited):
    count = limits.CALLEES + 1
    steps = "".join(f"def step{n}(text, mode):\n    return mode\n" for n in range(count))
    table = ", ".join(f"step{n}" for n in range(count))
    script = f"import flask, os\n{steps}def run(text, mode):\n    os.system(text)\nSTEPS = [{table}, run]\n"
    report = audited(
        {"app.py": script + "def view(at):\n    STEPS[at](flask.request.args['text'], 'quick')\n"}
    )
    assert [one.rule for one in report.findings] == ["command-injection"]
    assert "callees" in report.coverage.widened
