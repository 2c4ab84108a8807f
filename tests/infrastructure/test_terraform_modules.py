import pytest

import probata
from probata.checks.infrastructure.terraform import calls

WORLD, OFFICE = '["0.0.0.0/0"]', '["10.0.0.0/8"]'


def jump(default=WORLD, more=""):
    return f"""resource "aws_security_group_rule" "ssh" {{
      protocol    = "tcp"
      from_port   = 22
      to_port     = 22
      cidr_blocks = var.sources
    }}
    variable "sources" {{
      default = {default}
      {more}
    }}
    """


def call(arguments="", source="./jump", name="a"):
    return f'module "{name}" {{\n  source = "{source}"\n  {arguments}\n}}\n'


def results(report):
    assert {(one.path, one.line) for one in report.findings} <= {("jump/main.tf", 5)}
    return [f"{one.severity} {one.status}" for one in report.findings]


@pytest.mark.parametrize(
    ("module", "caller", "expected"),
    [
        (jump(WORLD), call(f"sources = {OFFICE}"), []),
        (jump(OFFICE), call(f"sources = {WORLD}"), ["high CONFIRMED"]),
        (jump(WORLD), call(), ["high CONFIRMED"]),
        (jump(WORLD), call("sources = [aws_vpc.a.cidr_block]"), []),
        (jump(WORLD), call("sources = null"), []),
        (jump(WORLD, "nullable = false"), call("sources = null"), ["high CONFIRMED"]),
        (jump(OFFICE), call("sources = var.a") + f'variable "a" {{ default = {WORLD} }}', ["medium PARTIAL"]),
        (jump(OFFICE), call() + call(f"sources = {WORLD}", name="b"), ["high CONFIRMED"]),
        (
            jump(OFFICE),
            call(f"for_each = {{ a = {OFFICE}, b = {WORLD} }}\n sources = each.value"),
            ["high CONFIRMED"],
        ),
        (jump(WORLD), call("count = 0"), []),
        (jump(WORLD), call("count = var.unknown"), ["medium PARTIAL"]),
        (jump(WORLD), call(f"sources = {OFFICE}", "acme/jump/aws"), ["medium PARTIAL"]),
    ],
)
def test_a_module_is_judged_by_what_its_callers_pass(audited, module, caller, expected):
    report = audited({"jump/main.tf": module, "main.tf": caller})
    assert (results(report), report.skipped) == (expected, ())


def test_an_argument_is_followed_through_modules_and_the_calls_are_shown(audited, tmp_path):
    files = {
        "live/main.tf": call(f"admins = {WORLD}", "../network/"),
        "network/main.tf": "\n" + call("sources = var.admins", "../jump"),
        "jump/main.tf": jump(OFFICE),
    }
    [finding] = audited(files).findings
    steps = [(step.path, step.line) for step in finding.trace]
    assert steps == [("live/main.tf", 1), ("network/main.tf", 2), ("jump/main.tf", 5)]


def test_a_call_leaves_the_fingerprint_as_it_was(audited, tmp_path):
    [alone] = audited({"jump/main.tf": jump()}).findings
    (tmp_path / "main.tf").write_text(call())
    assert [one.fingerprint for one in probata.audit(tmp_path).findings] == [alone.fingerprint]


@pytest.mark.parametrize(
    "others",
    [
        {"jump/examples/small/main.tf": call(f"sources = {OFFICE}", "../..")},
        {"tests/main.tf": call(f"sources = {OFFICE}", "../jump")},
        {"main.tf": call(f"sources = {OFFICE}"), "jump/state.tf": 'terraform {\n backend "s3" {}\n}'},
        {"main.tf": call("count = 0"), "jump/aws.tf.json": '{"provider": {"aws": {}}}'},
        {"jump/loop.tf": call(f"sources = {OFFICE}", "../other"), "other/main.tf": call(source="../jump")},
    ],
)
def test_a_module_that_may_be_applied_by_itself_is_judged_by_its_defaults_too(audited, others):
    assert len(results(audited({"jump/main.tf": jump(), **others}))) == 1


def test_what_only_a_test_passes_is_low(audited):
    files = {"jump/main.tf": jump(OFFICE), "tests/main.tf": call(f"sources = {WORLD}", "../jump")}
    assert results(audited(files)) == ["low CONFIRMED"]


def test_rules_are_told_apart_by_their_index(agrees):
    agrees(
        {
            "main.tf": call('names = ["web", "ssh"]\n sources = ["10.0.0.0/8", "0.0.0.0/0"]'),
            "jump/main.tf": """
            variable "ports" { default = { web = 443, ssh = 22 } }
            resource "aws_security_group_rule" "each" {
              count       = length(compact(concat(var.names, [""])))
              protocol    = "tcp"
              from_port   = var.ports[element(var.names, count.index)]
              to_port     = var.ports[var.names[count.index]]
              cidr_blocks = split(",", join(",", var.sources)) # high: terraform-open-port
            }
            """,
        }
    )


def test_a_reference_keeps_the_meaning_that_it_has_in_the_caller(agrees):
    agrees(
        {
            "main.tf": call("policy = data.aws_iam_policy_document.a.json\n bucket = aws_s3_bucket.a.id")
            + """
            data "aws_iam_policy_document" "a" {
              statement {
                actions   = ["*"] # high: terraform-admin-policy
                resources = ["*"]
              }
            }
            """,
            "jump/main.tf": """
            resource "aws_iam_policy" "a" { policy = var.policy }
            resource "aws_s3_bucket" "a" { acl = "public-read-write" } # high: terraform-public-write-bucket
            resource "aws_s3_bucket_public_access_block" "a" {
              bucket            = var.bucket
              block_public_acls = true
            }
            """,
        }
    )


def test_a_module_that_is_not_there_is_named(audited):
    [skip] = audited({"main.tf": call(source="../outside")}).skipped
    assert (skip.path, skip.reason) == ("main.tf", "it calls a local module whose files were not read")


def test_calls_that_double_are_cut_short_and_the_rest_is_judged_by_its_defaults(audited, monkeypatch):
    monkeypatch.setattr(calls, "TERRAFORM_CALLS", 50)
    files = {f"m{n}/main.tf": "".join(call("", f"../m{n + 1}", name) for name in "ab") for n in range(15)}
    report = audited(files | {"m15/main.tf": jump()})
    assert [one.path for one in report.findings] == ["m15/main.tf"]
    assert {skip.reason for skip in report.skipped} == {"its calls of local modules are too many to follow"}
