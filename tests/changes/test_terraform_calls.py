"""A change to a module's call is judged by what it makes of the module."""

import json

import pytest

MODULE = {
    "modules/jump/main.tf": """
    variable "sources" { default = ["10.0.0.0/8"] }
    resource "aws_security_group_rule" "ssh" {
      protocol    = "tcp"
      from_port   = 22
      to_port     = 22
      cidr_blocks = var.sources
    }
    """
}
OPENED = [("modules/jump/main.tf", "terraform-open-port")]


def call(name, cidr):
    return f'module "{name}" {{\n  source = "../modules/jump"\n  sources = ["{cidr}"]\n}}\n'


@pytest.mark.parametrize(
    ("before", "after", "new"),
    [
        (call("a", "10.1.0.0/16"), call("a", "0.0.0.0/0"), OPENED),
        (call("a", "0.0.0.0/0"), call("a", "0.0.0.0/0") + call("b", "0.0.0.0/0"), OPENED),
        (call("a", "0.0.0.0/0"), call("b", "10.1.0.0/16") + call("a", "0.0.0.0/0"), []),
    ],
)
def test_a_call_that_opens_an_unchanged_module_is_new(repo, before, after, new):
    assert repo.new(repo.change(MODULE | {"live/main.tf": before}, {"live/main.tf": after})) == new


def test_a_changed_module_is_judged_by_its_unchanged_callers(repo):
    caller = {"module": {"a": {"source": "../modules/jump", "sources": ["0.0.0.0/0"]}}}
    closed = {path: text.replace("22", "443") for path, text in MODULE.items()}
    assert repo.new(repo.change(closed | {"live/main.tf.json": json.dumps(caller)}, MODULE)) == OPENED
