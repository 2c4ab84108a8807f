from probata.flow.interpret import statements

HEAD = "import os\nfrom flask import request\n"


def statuses(report):
    assert report.complete
    return [finding.status for finding in report.findings]


def test_a_chain_of_calls_has_no_hop_limit(audited):
    chain = "".join(f"def step{n}(text):\n    return step{n + 1}(text)\n" for n in range(400))
    code = f"{HEAD}{chain}def step400(text):\n    os.system(text)\nstep0(request.args['name'])\n"
    report = audited({"app.py": code})
    assert statuses(report) == ["CONFIRMED"]
    assert [report.findings[0].trace[end].line for end in (0, -1)] == [805, 804]


def test_a_long_cycle_of_calls_is_followed(audited):
    cycle = "".join(f"def step{n}(text):\n    step{(n + 1) % 300}(text)\n" for n in range(299))
    code = (
        f"{HEAD}{cycle}def step299(text):\n    os.system(text)\n    step0(text)\nstep0(request.args['a'])\n"
    )
    assert statuses(audited({"app.py": code})) == ["CONFIRMED"]


def test_a_long_sum_and_many_branches_lose_nothing(audited):
    terms = " +\n".join(["'a'"] * 2000)
    branches = "".join(f"elif kind() == {n}:\n    pass\n" for n in range(1000))
    start = f"{HEAD}text = (request.args['a'] +\n{terms})\n"
    code = f"{start}if kind():\n    pass\n{branches}else:\n    os.system(text)\n"
    assert statuses(audited({"app.py": code})) == ["CONFIRMED"]


def test_more_inputs_than_are_told_apart_are_merged_and_counted(audited):
    fields = "".join(f"{{request.form['field{n}']}} " for n in range(40))
    report = audited({"app.py": f'{HEAD}os.system(f"echo {fields}")\n'})
    assert statuses(report) == ["CONFIRMED"]
    assert report.coverage.widened["flows"] > 0


def test_input_beyond_the_keys_that_are_told_apart_is_kept(audited):
    entries = "".join(f"'key{n}': 'ls',\n" for n in range(60))
    code = f"{HEAD}table = {{{entries}'last': request.args['a']}}\nos.system(table['last'])\n"
    assert statuses(audited({"app.py": code})) == ["CONFIRMED"]


def test_nesting_that_is_too_deep_is_listed_and_the_rest_is_audited(audited):
    deep = "[\n" * 2000 + "]\n" * 2000
    report = audited({"app.py": f"{HEAD}x = {deep}os.system(request.args['a'])\n"})
    assert statuses(report) == ["CONFIRMED"]
    assert [skip.kind for skip in report.skipped] == ["syntax_error"]


def test_a_flow_that_rests_on_many_guesses_warns_and_does_not_block(audited):
    report = audited({"app.py": f"{HEAD}import far\nos.system(far.a(far.b(far.c(request.args['a']))))\n"})
    assert statuses(report) == ["UNVERIFIABLE"]
    assert report.verdict == "warn"


def test_a_crash_in_one_file_keeps_the_other_findings_and_never_passes(audited, monkeypatch):
    run = statements.Interpreter.run

    def failing_in_one_file(self, block):
        assert self.module.path != "odd.py"
        run(self, block)

    monkeypatch.setattr(statements.Interpreter, "run", failing_in_one_file)
    report = audited(
        {"odd.py": "x = 1\n", "app.py": f"{HEAD}os.system(request.args['a'])\n"}, fail_on="never"
    )
    assert [finding.path for finding in report.findings] == ["app.py"]
    assert [(skip.path, skip.kind) for skip in report.skipped] == [("odd.py", "crashed")]
    assert (report.verdict, report.exit_code) == ("block", 3)


def test_a_switch_with_only_a_default_is_read(audited):
    code = "switch (mode) {\n  default:\n    eval(location.hash);\n}\n"
    assert statuses(audited({"page.js": code})) == ["CONFIRMED"]
