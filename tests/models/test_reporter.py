"""The summary, the merging of findings, and the duplicates that a model confirms."""

import json
import os
from importlib.resources import files

import jsonschema
import pytest
from msgspec.structs import replace

import probata
from probata.reports import render_json, render_markdown, render_sarif, render_text

TWO_SINKS = """\
    import os
    from flask import Flask, request
    app = Flask(__name__)

    @app.get("/a")
    def both():
        name = request.args["a"]
        os.system("ls " + name)
        eval(name)
    """


def says(model, summary, *groups):
    model.reporter = lambda _: model.call("submit_summary", summary=summary, same_cause=groups)


def test_it_merges_findings_and_changes_no_fact(project, model):
    project.write({"a.py": TWO_SINKS, "b.py": TWO_SINKS.replace("eval(name)", "pass")})
    apart = project.scan(cache=False)
    says(model, "One input reaches [1] and [2].", [2, 1, 3, 99], [1, 2])
    report = project.scan(cache=False)

    first, second, elsewhere = report.findings
    assert [one.same_cause_as for one in (first, second, elsewhere)] == [None, first.fingerprint, None]
    assert tuple(replace(one, same_cause_as=None) for one in report.findings) == apart.findings
    assert report.summary == "One input reaches `a.py:8` and `a.py:9`."
    assert "also  high  code-injection  a.py:9 in both" in render_text(report)
    assert "eval(name)" in render_text(report, verbose=True)
    markdown = render_markdown(report)
    assert "**High-Severity Count**: 3" in markdown
    assert "Same root cause: `a.py:9`" in markdown
    for page in (markdown, render_text(report), render_sarif(report)):
        assert "One input reaches" in page
    assert "摘要" in render_text(project.scanned(cache=False), "zh")
    jsonschema.validate(
        json.loads(render_json(report)),
        json.loads((files("probata.reports") / "report.schema.json").read_text()),
    )


def test_it_sees_the_refuted_too(project, model):
    model.rules("REFUTED", project.SCRUB)
    project.shop().scan()
    assert "command-injection, CWE-78, REFUTED, at shop.py:14" in model.of("reporter")[0].opening


@pytest.mark.parametrize(
    "fact", ["[7]", "billing.py", "a.py:77", "CWE-79", "CVE-2031-1", "https://example.com/fix", "4000 users"]
)
def test_a_summary_that_adds_a_fact_is_left_out(project, model, fact):
    says(model, f"See {fact} as well.")
    report = project.write({"a.py": TWO_SINKS}).scan()
    assert (report.summary, report.exit_code, len(report.findings)) == (None, 1, 2)
    assert [skip.kind for skip in report.skipped] == ["discarded"]
    assert "These are in no ruling" in model.of("reporter")[1].results[0]


def test_a_summary_may_name_what_the_rulings_do(project, model):
    says(model, "2 flaws, e.g. os.system at a.py:8 (CWE-78). 请修复a.py。")
    assert project.write({"a.py": TWO_SINKS}).scan().summary.startswith("2 flaws")


def test_a_long_summary_keeps_the_comment_within_its_size(project, model):
    says(model, "危险" * 5000)
    report = project.write({f"{name}.py": TWO_SINKS for name in "abcdef"}).scan()
    page = render_markdown(report)
    assert len(page.encode()) <= 6000
    assert "1. **[severity=high]**" in page


TOTAL = """\
    def order_total(order, coupons):
        total = 0
        for item in order.items:
            total += item.price * item.quantity
        for coupon in coupons:
            if coupon.is_valid and coupon.minimum <= total:
                total -= coupon.discount
        tax = total * order.tax_rate
        return round(total + tax + order.shipping, 2)
    """
EDITED = TOTAL.replace("total * order.tax_rate", "rates.lookup(order.country, 'books').apply(total)").replace(
    "coupon.is_valid and", "not expired(coupon) and"
)
REWRITTEN = """\
    def total_of_order(order, coupons):
        prices = [item.quantity * item.price for item in order.items]
        total = sum(prices)
        valid_coupons = (coupon for coupon in coupons if coupon.is_valid)
        while coupon := next(valid_coupons, None):
            total = total - (coupon.discount if total >= coupon.minimum else 0)
        return round(order.shipping + total * (1 + order.tax_rate), ndigits=2)
    """


@pytest.mark.parametrize("are_copies", [True, False])
def test_the_model_decides_a_borderline_pair(project, model, are_copies):
    project.write({"a.py": TOTAL, "b.py": EDITED})
    assert probata.audit(project.root).duplicates == ()
    model.twins = lambda _: model.call(
        "submit_comparison", reason="Both total an order.", duplicates=are_copies
    )
    report = project.scan()
    assert len(model.of("twins")) == 1
    clusters = [([copy.path for copy in one.functions], one.reason) for one in report.duplicates]
    assert clusters == [(["a.py", "b.py"], "Both total an order.")] * are_copies
    assert ("confirmed by a model" in render_text(report)) is are_copies


def test_plain_copies_are_not_put_to_it(project, model):
    assert len(project.write({"a.py": TOTAL, "b.py": TOTAL}).scan().duplicates) == 1
    assert model.of("twins") == []


@pytest.fixture(scope="module")
def embedding_model():
    """The folder of a real one."""
    from huggingface_hub import hf_hub_download

    try:
        paths = [
            hf_hub_download("Xenova/all-MiniLM-L6-v2", name) for name in ("onnx/model.onnx", "tokenizer.json")
        ]
    except OSError as error:
        (pytest.fail if os.environ.get("REQUIRE_TOOLS") else pytest.skip)(f"No embedding model: {error}")
    return os.path.dirname(paths[1])


def test_embeddings_find_a_rewrite_and_a_policy_that_words_miss(project, model, embedding_model):
    remittance = (
        "def wire_money(payer, payee, dollars):\n    payer.funds -= dollars\n    payee.funds += dollars\n"
    )
    project.write({"a.py": TOTAL, "b.py": REWRITTEN, "c.py": remittance})
    model.twins = lambda _: model.call("submit_comparison", reason="Both total an order.", duplicates=True)

    def audit(**options):
        model.heard.clear()
        report = project.scan(cache=False, **options)
        opening = next(heard.opening for heard in model.of("finder") if "wire_money" in heard.opening)
        return len(report.duplicates), "policy-client-sets-terms" in opening

    assert audit() == (0, False)
    assert audit(embeddings=embedding_model) == (1, True)
