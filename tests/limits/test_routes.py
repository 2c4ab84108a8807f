"""What follows a route through its helpers ends, whatever they do with the request."""

from probata.checks.flows import program
from probata.core.deadline import Deadline

FIELDS = " || ".join(f"it.f{n}" for n in range(120))
SHOP = f"""\
const app = require("express")();
const {{ execSync }} = require("child_process");
const {{ model }} = require("mongoose");
const Order = model("Order", {{ userId: String }});

function anyField(it) {{ return {FIELDS}; }}

app.delete("/orders/:id", async (req, res) => {{
  if (!req.user) return res.sendStatus(401);
  if (anyField(anyField(anyField(anyField(req.body)))) || req.user.away) execSync("echo " + req.query.note);
  await Order.findByIdAndDelete(req.params.id);
}});
"""


def test_helpers_that_multiply_the_parts_of_a_request_end_and_hide_nothing(project):
    project.write({"app.js": SHOP})
    report = project.report("scan")
    assert report["complete"]
    assert {one["rule"] for one in report["findings"]} >= {"command-injection", "missing-ownership-check"}


def test_the_time_limit_holds_after_the_flows_have_been_followed(audited, monkeypatch):
    def too_late(*arguments, check=program.with_named_claims):
        monkeypatch.setattr(Deadline, "has_passed", lambda _: True)
        return check(*arguments)

    monkeypatch.setattr(program, "with_named_claims", too_late)
    report = audited({"app.js": SHOP})
    assert [one.rule for one in report.findings] == ["command-injection"]
    assert {one.kind for one in report.skipped} == {"deadline"}
