"""What the finder is shown, what it can do, and which of its claims count."""

import pytest

import probata
from probata.catalog import load_catalog
from probata.review.finder.policy_search import policy_rules
from probata.review.llm import limits
from probata.translation import worded
from probata.translation.glossary import glossary

OWN_RULE = """\
    version: 1
    rules:
      - id: receipts
        title: Charge with no receipt
        category: compliance
        cwe: 778
        severity: medium
        why: Every charge must send the customer a receipt.
        fix: Call send_receipt.
    """


@pytest.fixture
def asked(project, model):
    """The results of these tool calls, made while the shop's checkout is judged."""

    def ask(*calls, **options):
        def finder(heard):
            is_first = " checkout\n" in heard.opening and not heard.results
            return model.Say(calls=calls) if is_first else model.call("submit_claims", claims=[])

        model.finder = finder
        project.shop().scan(**options)
        return next(heard.results for heard in model.of("finder") if heard.results)

    return ask


def test_a_claim_becomes_a_finding_whose_code_comes_from_the_file(project, model):
    model.claims("checkout", project.price_claim | {"line": 20, "code": "charge( price )"})
    finding = project.finding(project.shop().scan(), "policy-client-sets-terms")
    assert (finding.line, finding.function, finding.code) == (22, "checkout", "charge(price)")
    assert finding.why.endswith("The form sets the price.")
    assert finding.fix.endswith("Look the price up.")
    assert [(step.line, step.note) for step in finding.trace] == [
        (21, 'price = float(request.form["price"])'),
        (22, "charge(price)"),
    ]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"rule": "policy-memory-bounds"}, "a rule that it was not shown"),
        ({"rule": "made-up"}, "a rule that it was not shown"),
        ({"code": "eval(price)"}, "is not there"),
        ({"line": 2}, "is not there"),
        ({"line": 10**9}, "is not there"),
        ({"path": "../shop/shop.py"}, "is not there"),
        ({"path": "names.py", "line": 2, "code": "# name = shlex.quote(name)"}, "is not there"),
    ],
)
def test_a_claim_with_no_ground_is_discarded_and_listed(project, model, change, why):
    model.claims("checkout", project.price_claim | change)
    report = project.shop().scan()
    assert "reasoned" not in {finding.evidence for finding in (*report.findings, *report.refuted)}
    assert [(skip.kind, why in skip.reason) for skip in report.skipped] == [("discarded", True)]
    assert report.complete


def test_a_claim_with_no_explanation_or_fix_is_malformed(project, model):
    model.claims("checkout", project.price_claim | {"fix": ""})
    assert not project.shop().scan().complete


def test_a_claim_is_no_worse_than_its_rule_and_repeats_nothing(project, model):
    repeated = {"rule": "command-injection", "line": 14, "code": 'os.system("ls " + folder)', "via": []}
    inflated = repeated | {"rule": "policy-ignored-result"}
    model.claims("listing", *(project.price_claim | one for one in (repeated, inflated, inflated)))
    report = project.shop().scan()
    assert project.finding(report, "command-injection").evidence == "traced"
    assert project.finding(report, "policy-ignored-result").severity == "low"


def test_it_starts_from_the_engines_routes_and_traces(project, model):
    project.shop().scan()
    opening = next(heard.opening for heard in model.of("finder") if " listing\n" in heard.opening)
    assert '10| @app.get("/list")' in opening
    assert "which handles /list behind nothing that looks like a guard" in opening
    assert "command-injection at shop.py:14, CONFIRMED, by shop.py:12" in opening
    assert "- command-injection (security)" in opening
    assert [opening.count(f"({group})") for group in ("security", "compliance", "guardrails")] == [6, 3, 3]


def test_the_riskiest_come_first_and_nothing_is_passed_over(project, model, monkeypatch):
    monkeypatch.setattr(limits, "CONCURRENCY", 1)
    others = {"deploy.rb": "system(params[:cmd])\n", "README.md": "Hello\n", "bare.py": "import os\n"}
    project.shop().write(
        others | {"tests/test_shop.py": "import os\n\n\ndef test_it():\n    os.system(input())\n"}
    ).scan()
    judged = model.judged()
    assert judged[:2] == ["shop.py:11 listing", "shop.py:20 checkout"]
    assert judged[-1] == "tests/test_shop.py:4 test_it"
    assert set(judged[2:-1]) == {
        "names.py:1 tidy",
        "names.py:12 unrelated",
        "shop.py:26 charge",
        "shop.py:1 (outside any function)",
        "deploy.rb:1 (outside any function)",
    }


def test_a_flaw_in_a_language_that_the_engine_lacks_is_reported(project, model):
    claim = project.price_claim | {
        "rule": "command-injection",
        "path": "a.rb",
        "line": 1,
        "code": "system(cmd)",
        "via": [],
    }
    model.finder = lambda _: model.call("submit_claims", claims=[claim])
    report = project.write({"a.rb": "system(cmd)\n"}).scan()
    assert (report.exit_code, project.finding(report, "command-injection").path) == (1, "a.rb")


def test_its_tools_read_the_program(asked):
    listed, function, file, found, callers, callees, judged = asked(
        ("list_functions", {"containing": "shop"}),
        ("read_function", {"name": "tidy"}),
        ("read_file", {"path": "./names.py", "line": 12}),
        ("search", {"text": "ISALNUM"}),
        ("callers", {"name": "charge"}),
        ("callees", {"name": "listing", "path": "shop.py"}),
        ("judge_function", {"name": "listing"}),
    )
    assert [row.split()[1].strip(",") for row in listed.split("\n")] == ["listing", "checkout", "charge"]
    assert function.startswith("names.py:1 tidy\n1| def tidy(name):")
    assert file == "names.py:12\n12| def unrelated(name):\n13|     return name.isalnum()"
    assert found == "names.py:13|     return name.isalnum()"
    assert callers.startswith("shop.py:20 checkout, which handles /checkout")
    assert callees == "names.py:1 tidy"
    assert "- command-injection (security)" in judged


def test_it_is_confined_to_the_root(asked, project, tmp_path):
    (tmp_path / "outside.py").write_text("private = 1\n")
    (project.root / "link.py").symlink_to(tmp_path / "outside.py")
    paths = ["../outside.py", str(tmp_path / "outside.py"), "link.py", "a\0b"]
    *read, found = asked(*(("read_file", {"path": path}) for path in paths), ("search", {"text": "private"}))
    assert [result.startswith("There is no such file") for result in read] == [True] * 4
    assert found == "None."


def test_it_cannot_write_or_run_even_where_proofs_are_on(asked, project, model, tmp_path, sandbox):
    attempts = [
        ("write_file", {"path": "shop.py", "text": ""}),
        ("bash", {"command": f"touch {tmp_path}/ran"}),
        ("try_input", {"place": "query", "keys": ["folder"], "payload": "1; probata0mark"}),
        ("try_foundry_test", {"source": "contract A {}"}),
    ]
    results = asked(*attempts, prove=True)
    assert [result.startswith("The call is malformed: the only tools are") for result in results] == [
        True
    ] * 4
    reading = [
        "list_functions",
        "read_function",
        "read_file",
        "search",
        "callers",
        "callees",
        "list_routes",
        "judge_function",
    ]
    assert {tuple(heard.tools) for heard in model.of("finder")} == {(*reading, "submit_claims")}
    assert "os.system" in (project.root / "shop.py").read_text()
    assert not (tmp_path / "ran").exists()


def test_a_users_rule_in_plain_words_is_judged_by(project, model, tmp_path):
    project.shop().write({"../own.yaml": OWN_RULE})
    model.claims("checkout", project.price_claim | {"rule": "receipts"})
    report = project.scan(rules=[tmp_path / "own.yaml"])
    assert (
        "receipts (the project's own): Charge with no receipt. Every charge" in model.of("finder")[0].opening
    )
    assert project.finding(report, "receipts").severity == "medium"


def test_a_policy_can_be_disabled_suppressed_and_baselined(project, model, command, tmp_path):
    rule = "policy-client-sets-terms"
    model.claims("checkout", project.price_claim)
    assert rule not in {finding.rule for finding in project.shop().scan(disable=[rule]).findings}
    assert command("baseline", project.root, "--model", "openai:scripted")[0] == 0
    assert project.finding(project.scan(baseline=tmp_path / "probata-baseline.jsonl"), rule).baselined

    project.write(
        {"shop.py": project.SHOP.replace("charge(price)", f"charge(price)  # probata: ignore[{rule}] a gift")}
    )
    assert [finding.rule for finding in project.scan().suppressed] == [rule]
    assert probata.audit(project.root, disable=[rule]).ignored_suppressions == ()


def test_in_a_change_only_what_changed_is_judged_with_what_was_removed(project, model):
    guarded = project.SHOP.replace(
        "            charge(price)", "            assert price == 5\n            charge(price)"
    )
    project.shop().commit({"shop.py": guarded, "old.py": "def kept():\n    return 1\n"})
    (project.root / "old.py").rename(project.root / "new.py")
    project.shop().commit({})
    model.claims("checkout", project.price_claim)
    report = project.diff()
    assert model.judged() == ["shop.py:20 checkout"]
    assert "removes, from before line 22:\n0| assert price == 5" in model.of("finder")[0].opening
    assert [(one.rule, one.status) for one in report.findings if one.in_scope] == [
        ("policy-client-sets-terms", "CONFIRMED")
    ]

    model.claims("checkout", project.price_claim | {"introduced": False})
    assert project.diff(cache=False).verdict == "pass"


def test_a_claim_far_from_the_change_does_not_block_it(project, model):
    project.shop().commit({})
    project.commit({"extra.py": "def extra():\n    return 1\n"})
    model.claims("extra", project.price_claim | {"rule": "missing-ownership-check"})
    report = project.diff()
    assert (report.verdict, project.finding(report, "missing-ownership-check").in_scope) == ("pass", False)


def test_a_bare_patch_is_reviewed(project, model):
    patch = "--- a/a.rb\n+++ b/a.rb\n@@ -7,2 +7,3 @@\n def run(cmd)\n+  system(cmd)\n end\n"
    claim = project.price_claim | {
        "rule": "command-injection",
        "path": "a.rb",
        "line": 8,
        "code": "system(cmd)",
        "via": [],
    }
    model.finder = lambda _: model.call("submit_claims", claims=[claim])
    assert probata.audit_change(patch=patch, **project.options).exit_code == 1


def test_a_change_to_documents_asks_nothing(project, model):
    project.shop().commit({})
    project.commit({"README.md": "Hello\n"})
    assert (project.diff().skip_reason, model.heard) == ("no_code_changes", [])


def test_every_policy_has_its_chinese(project, model):
    own = [
        rule
        for name, rule in load_catalog((policy_rules(),)).rules.items()
        if name not in load_catalog().rules
    ]
    assert {rule.id.partition("-")[0] for rule in own} == {"policy"}
    assert [text for rule in own for text in (rule.why, rule.fix) if text not in glossary("zh").phrases] == []

    model.claims(
        "checkout", project.price_claim | {"explanation": "价格来自表单。", "fix": "查询价格。", "via": []}
    )
    model.rules("CONFIRMED", reason="没有任何检查。")
    report = worded(project.shop().scanned(lang="zh"), "zh")
    finding = project.finding(report, "policy-client-sets-terms")
    assert finding.why == "客户端可以指定业务方绝不会接受的价格或数量。价格来自表单。"
    assert finding.fix == "从自己的记录中读取价格，并检查每个数量的范围。查询价格。"
    assert finding.refutation.reason == "验证者裁定为 CONFIRMED。其原话：没有任何检查。"
    assert all("Simplified Chinese" in heard.everything for heard in model.heard)


def test_a_program_that_reaches_the_engines_bounds_is_reviewed(project, model):
    fields = "".join(f"{{request.form['field{n}']}} " for n in range(40))
    report = project.write(
        {"app.py": f'import os\nfrom flask import request\nos.system(f"echo {fields}")\n'}
    ).scan()
    assert report.coverage.widened == probata.audit(project.root).coverage.widened != {}
    assert (report.complete, len(model.of("verifier"))) == (True, 1)


def test_a_crash_in_the_review_costs_only_the_review(project, monkeypatch):
    monkeypatch.setattr("probata.review.roles.by_risk", None)
    report = project.shop().scan()
    assert (report.exit_code, report.findings) == (3, probata.audit(project.root).findings)
