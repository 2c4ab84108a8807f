import json

import pytest

SSH = {"protocol": "tcp", "from_port": 22, "to_port": 22, "cidr_blocks": ["0.0.0.0/0"]}
ALLOW_ALL = {"Statement": [{"Effect": "Allow", "Action": "*", "Resource": "*"}]}


def group(**body):
    return {"resource": {"aws_security_group": {"a": body}}}


def sourced(cidr_blocks):
    return group(ingress=SSH | {"cidr_blocks": cidr_blocks})


@pytest.mark.parametrize(
    ("document", "statuses"),
    [
        (group(ingress=SSH), ["CONFIRMED"]),
        (group(ingress=[SSH | {"to_port": None, "from_port": 443}, SSH], **{"//": "😀"}), ["CONFIRMED"]),
        ([{"resource": [{"aws_security_group": [{"a": [{"ingress": [SSH]}]}]}]}], ["CONFIRMED"]),
        (group(ingress=SSH | {"from_port": 22.0, "to_port": 22.0}), ["CONFIRMED"]),
        (group(egress=SSH), []),
        (group(ingress=SSH, count=0), []),
        (group(ingress=SSH, count="${var.on ? 1 : 0}"), ["PARTIAL"]),
        (sourced("${var.a}") | {"variable": {"a": {"default": ["::/0"]}}}, ["PARTIAL"]),
        (sourced(["${local.a}/0"]) | {"locals": {"a": "0.0.0.0"}}, ["CONFIRMED"]),
        (sourced('${concat(var.a, ["0.0.0.0/0"])}'), ["CONFIRMED"]),
        (sourced(["$${local.a}"]) | {"locals": {"a": "0.0.0.0/0"}}, []),
        (sourced("${var.a}") | {"variable": {"a": {"default": ["${local.a}"]}}, "locals": {"a": "::/0"}}, []),
        (
            group(
                dynamic={
                    "ingress": {
                        "for_each": [443, 5432],
                        "iterator": "port",
                        "content": SSH | {"from_port": "${port.value}", "to_port": "${port.value}"},
                    }
                }
            ),
            ["CONFIRMED"],
        ),
    ],
)
@pytest.mark.parametrize("indent", [None, "\t"])
def test_json_means_what_the_native_syntax_does(audited, document, statuses, indent):
    report = audited({"main.tf.json": json.dumps(document, indent=indent)})
    assert [(f.rule, f.function, f.status) for f in report.findings] == [
        ("terraform-open-port", "aws_security_group.a", status) for status in statuses
    ]
    assert report.skipped == ()


@pytest.mark.parametrize(
    "policy",
    [
        json.dumps(ALLOW_ALL),
        json.dumps(ALLOW_ALL | {"Id": "${var.name}"}, indent=2),
        "${jsonencode(local.policy)}",
        "${data.aws_iam_policy_document.a.json}",
    ],
)
def test_a_policy_is_read_in_every_form(audited, policy):
    document = {
        "locals": {"policy": ALLOW_ALL},
        "data": {"aws_iam_policy_document": {"a": {"statement": {"actions": ["*"], "resources": ["*"]}}}},
        "resource": {"aws_iam_policy": {"a": {"policy": policy}}},
    }
    assert [f.rule for f in audited({"main.tf.json": json.dumps(document)}).findings] == [
        "terraform-admin-policy"
    ]


def test_a_key_that_is_repeated_declares_another_block(audited):
    text = f"""{{
      "resource": {{"aws_security_group": {{"a": {{
        "ingress": [],
        "ingress": [{json.dumps(SSH)}],
        "ingress": {{}}
      }}}}}},
      "resource": {{"aws_ebs_volume": {{"b": {{"encrypted": false}}}}}}
    }}"""
    assert [(f.line, f.function) for f in audited({"main.tf.json": text}).findings] == [
        (4, "aws_security_group.a"),
        (7, "aws_ebs_volume.b"),
    ]


def test_both_syntaxes_share_a_folder(audited):
    files = {
        "main.tf.json": json.dumps(sourced("${local.a}")),
        "locals.tf": 'variable "a" { default = [] }\nlocals { a = var.a }',
        "a.auto.tfvars.json": '{"a": ["0.0.0.0/0"]}',
    }
    assert [(f.path, f.status) for f in audited(files).findings] == [("main.tf.json", "CONFIRMED")]


@pytest.mark.parametrize(
    ("text", "words"),
    [('{\n"locals": {}\n"resource": {}}', "invalid JSON at line 3"), ("[" * 5000, "too deeply")],
)
def test_a_broken_file_is_named_with_its_cause(audited, text, words):
    [skip] = audited({"main.tf.json": text}).skipped
    assert (skip.kind, words in skip.reason) == ("syntax_error", True)
