import pytest

import probata
from probata.core import limits

EXPRESS = """\
const { exec, execFile } = require("child_process");
const fs = require("fs");
const path = require("path");
const express = require("express");

const app = express();
const router = express.Router();
app.use(express.json());
router.post("/do/:id", (req, res) => {
  const given = req.body.given;
  FLAW;
  res.sendStatus(204);
});
app.use("/v1", router);
app.listen(8080);
"""

TWINS = {
    "command-injection": ('exec("ls " + given)', 'execFile("ls", ["--", given])'),
    "code-injection": ("eval(given)", "JSON.stringify(given)"),
    "path-traversal": ('fs.readFileSync(path.join("files", given))', 'fs.readFileSync(path.join("files", path.basename(given)))'),
}  # fmt: skip

MERGE = """\
function merge(target, source) {
  for (const key in source) {
    // CHECK
    if (typeof source[key] === "object") {
      target[key] = merge(target[key] || {}, source[key]);
    } else {
      target[key] = source[key];
    }
  }
  return target;
}
module.exports = { merge };
"""


@pytest.mark.parametrize("rule", TWINS)
def test_a_flaw_in_an_express_route_is_proved_and_its_twin_is_not(node_project, rule):
    flaw, mended = TWINS[rule]
    proof = node_project.check_twins({"server.js": EXPRESS.replace("FLAW", flaw)}, rule, flaw, mended)
    assert proof.input.startswith("POST /v1/do/7431 with the JSON")


@pytest.mark.parametrize(
    ("name", "code"),
    [
        (
            "index.js",
            'const cp = require("child_process");\nmodule.exports = function (name, done) { FLAW; };',
        ),
        ("index.js", 'const cp = require("child_process");\nexports.list = (options, name) => FLAW;'),
        (
            "index.mjs",
            'import cp from "node:child_process";\nexport class Disk { async list(name) { FLAW; } }',
        ),
    ],
    ids=["anonymous", "named", "method"],
)
def test_a_flaw_in_an_exported_function_is_proved_and_its_twin_is_not(node_project, name, code):
    flaw, mended = 'cp.exec("ls " + name)', 'cp.execFile("ls", ["--", name])'
    node_project.check_twins(
        {name: code.replace("FLAW", flaw)}, "command-injection", flaw, mended, library=True
    )


def test_prototype_pollution_is_proved_and_its_twin_is_not(node_project):
    check = 'if (key === "__proto__" || key === "constructor") continue;'
    node_project.write({"index.js": MERGE})
    report = probata.audit(node_project.root, prove=True, library=True)
    (proof, *_) = (finding.proof for finding in report.findings if finding.evidence == "executed")
    assert proof.observed == "Object.prototype.probata0mark"
    node_project.write({"index.js": MERGE.replace("// CHECK", check)})
    assert probata.replay(proof.experiment, node_project.root).outcome == "not_shown"


def test_a_missing_package_is_named(node_project):
    server = 'require("depot-client");\n' + EXPRESS.replace("FLAW", "eval(given)")
    assert (
        "`depot-client` is missing"
        in node_project.prove({"server.js": server}, "code-injection").proof.reason
    )


def test_a_request_to_the_markers_host_is_proved_and_its_twin_is_not(node_project):
    flaw = 'require("http").get(given).on("error", () => {})'
    mended = flaw.replace("given", '"http://example.com/" + given')
    proof = node_project.check_twins({"server.js": EXPRESS.replace("FLAW", flaw)}, "ssrf", flaw, mended)
    assert proof.observed == "probata0mark.invalid"


def test_the_variables_that_it_asks_for_are_made_up(node_project):
    start = """\
        const store = new URL(process.env.DATABASE_URL);
        if (!process.env.DEPOT_REGION) {
          console.error("Set DEPOT_REGION.");
          process.exit(1);
        }
    """
    server = start + EXPRESS.replace("FLAW", "eval(given)")
    assert node_project.prove({"server.js": server}, "code-injection").proof.outcome == "proved"


def test_a_package_with_no_native_build_fails_only_where_it_is_used(node_project):
    node_project.write({"node_modules/digest/index.js": 'module.exports = require("./build/digest.node");'})
    server = 'const digest = require("digest");\n' + EXPRESS.replace("FLAW", "eval(given)")
    assert node_project.prove({"server.js": server}, "code-injection").proof.outcome == "proved"
    server = server.replace("eval(given)", "digest.of(given);\n  eval(given)")
    assert "digest is not built" in node_project.prove({"server.js": server}, "code-injection").proof.reason


@pytest.mark.parametrize(
    ("before", "reason"),
    [
        ("if (!fs.existsSync('open')) return res.sendStatus(423)", "got as far as server.js:11, and was answered with `423`"),
        ("req.depot.open()", "failed at server.js:11: `TypeError"),
        ("for (const end = Date.now() + 1e6; Date.now() < end; )", "was still at server.js:11"),
    ],
    ids=["answers", "fails", "hangs"],
)  # fmt: skip
def test_a_request_that_stops_before_the_sink_says_where(node_project, monkeypatch, before, reason):
    monkeypatch.setattr(limits, "PROOF_TRY_SECONDS", 3.0)
    server = EXPRESS.replace("FLAW", f"{before};\n  eval(given)").replace("req.body", "req.query")
    proof = node_project.prove({"server.js": server}, "code-injection").proof
    assert proof.outcome == "inconclusive"
    assert reason in proof.reason


def test_of_the_routes_that_share_a_wrapper_the_one_on_the_inputs_way_is_requested(node_project):
    files = {
        "caught.js": """\
            module.exports = (fn) => (req, res, next) => {
              Promise.resolve(fn(req, res, next)).catch(next);
            };
        """,
        "sums.js": """\
            const caught = require("./caught");
            exports.idle = caught(async (req, res) => res.end());
            exports.add = caught(async (req, res) => res.json(eval(req.query.sum)));
        """,
        "server.js": """\
            const express = require("express");
            const sums = require("./sums");
            const app = express();
            for (let page = 0; page < 20; page++) app.get(`/idle/${page}`, sums.idle);
            app.get("/add", sums.add);
            app.listen(8080);
        """,
    }
    proof = node_project.check_twins(files, "code-injection", "eval(", "Number(")
    assert proof.input.startswith("GET /add?sum=")


@pytest.mark.parametrize(
    ("start", "reason"),
    [
        ('require("net").connect(6379, "cache.invalid", start).on("error", () => {})', "ECONNREFUSED cache.invalid"),
        ("for (;;) start.length", "was still at server.js:5"),
    ],
    ids=["waits", "hangs"],
)  # fmt: skip
def test_an_application_that_never_starts_is_inconclusive_with_its_cause(
    node_project, monkeypatch, start, reason
):
    monkeypatch.setattr(limits, "PROOF_START_SECONDS", 3.0 if "for" in start else 30.0)
    server = f"""\
        const express = require("express");
        function start() {{
          express().get("/", (req, res) => res.json(eval(req.query.sum))).listen(8080);
        }}
        {start};
    """
    proof = node_project.prove({"server.js": server}, "code-injection").proof
    assert proof.outcome == "inconclusive"
    assert reason in proof.reason
