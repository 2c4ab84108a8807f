import pytest


def ssh(source, extra=""):
    return f"""resource "aws_security_group_rule" "ssh" {{
      type        = "ingress"
      protocol    = "tcp"
      from_port   = 22
      to_port     = 22
      cidr_blocks = {source}
      {extra}
    }}
    """


OPEN = 'variable "from" {\n  default = ["0.0.0.0/0"]\n}\n'
OFF = 'variable "on" {\n  default = false\n}\n'


@pytest.mark.parametrize(
    ("source", "siblings", "statuses"),
    [
        ("var.from", {"variables.tf": OPEN}, ["PARTIAL"]),
        ("var.from", {"variables.tf": OPEN, "terraform.tfvars": 'from = ["10.0.0.0/8"]'}, []),
        (
            "var.from",
            {"variables.tf": 'variable "from" {}', "a.auto.tfvars": 'from = ["::/0"]'},
            ["CONFIRMED"],
        ),
        ("var.from", {"other/variables.tf": OPEN}, []),
        (
            "[local.a.b[1]]",
            {"locals.tf": 'locals {\n a = { b = ["x", "${local.c}/0"] }\n c = "::"\n}'},
            ["CONFIRMED"],
        ),
        ('concat(var.unknown, ["0.0.0.0/0"])', {}, ["CONFIRMED"]),
        ('var.on ? ["0.0.0.0/0"] : []', {"variables.tf": OFF}, []),
        ('!var.on ? ["0.0.0.0/0"] : []', {"variables.tf": OFF}, ["PARTIAL"]),
        ("local.a", {"locals.tf": "locals {\n a = local.b\n b = local.a\n}"}, []),
    ],
)
def test_values_are_resolved_within_a_folder(audited, source, siblings, statuses):
    report = audited({"main.tf": ssh(source), **siblings})
    assert [(f.path, f.line, f.status) for f in report.findings] == [
        ("main.tf", 6, each) for each in statuses
    ]
    assert report.skipped == ()


def test_a_default_that_creates_nothing_is_cited(audited):
    report = audited({"main.tf": ssh('["0.0.0.0/0"]', "count = var.on ? 1 : 0"), "variables.tf": OFF})
    assert report.findings == ()
    assert (report.refuted[0].refutation.path, report.refuted[0].refutation.line) == ("variables.tf", 2)


def test_firewalls_of_three_clouds(agrees):
    report = agrees(
        {
            "main.tf": """
            resource "aws_security_group" "a" {
              dynamic "ingress" {
                for_each = [80, 5432]
                iterator = port
                content {
                  protocol    = "tcp"
                  from_port   = port.value
                  to_port     = port.value
                  cidr_blocks = ["0.0.0.0/0"] # high: terraform-open-port
                }
              }
              egress {
                protocol    = "-1"
                cidr_blocks = ["0.0.0.0/0"]
              }
            }
            resource "aws_vpc_security_group_ingress_rule" "b" {
              for_each    = { office = "10.0.0.0/8", all = "0.0.0.0/0" }
              ip_protocol = -1
              cidr_ipv4   = each.value # high: terraform-open-port
            }
            resource "google_compute_firewall" "c" {
              source_ranges = ["0.0.0.0/0"] # high: terraform-open-port
              allow { protocol = "icmp" }
              allow {
                protocol = "tcp"
                ports    = ["443", "3380-3390"]
              }
            }
            resource "azurerm_network_security_rule" "d" {
              direction              = "Inbound"
              access                 = "Deny"
              protocol               = "*"
              destination_port_range = "*"
              source_address_prefix  = "Internet"
            }
            resource "google_sql_database_instance" "e" {
              settings {
                ip_configuration {
                  authorized_networks { value = "0.0.0.0/0" } # high: terraform-open-database
                }
              }
            }
            """
        }
    )
    assert [finding.why.partition(". ")[0] for finding in report.findings][:3] == [
        "Open to every address: 5432 (PostgreSQL)",
        "Every port is open to every address",
        "Open to every address: 3389 (RDP)",
    ]


def test_a_public_access_block_defends_only_its_own_bucket(agrees):
    agrees(
        {
            "main.tf": """
            resource "aws_s3_bucket" "a" { acl = "public-read" } # refuted: terraform-public-read-bucket
            resource "aws_s3_bucket" "b" { acl = "public-read-write" } # high: terraform-public-write-bucket
            resource "aws_s3_bucket_public_access_block" "a" {
              bucket            = "${aws_s3_bucket.a.id}"
              block_public_acls = true
            }
            resource "google_storage_bucket" "c" { public_access_prevention = "enforced" }
            resource "google_storage_bucket_iam_binding" "c" {
              bucket  = google_storage_bucket.c.name
              members = ["allUsers"] # refuted: terraform-public-read-bucket
            }
            resource "google_cloud_run_service_iam_member" "site" {
              role   = "roles/run.invoker"
              member = "allUsers"
            }
            """
        }
    )


def test_a_policy_is_judged_by_where_it_is_used(agrees):
    agrees(
        {
            "documents.tf": """
            data "aws_iam_policy_document" "all" {
              statement {
                actions   = ["*"] # high: terraform-admin-policy
                resources = ["*"]
              }
            }
            data "aws_iam_policy_document" "ceiling" {
              statement {
                actions   = ["*"]
                resources = ["*"]
              }
            }
            """,
            "main.tf": """
            resource "aws_iam_role_policy" "a" { policy = data.aws_iam_policy_document.all.json }
            resource "aws_organizations_policy" "b" { content = data.aws_iam_policy_document.ceiling.json }
            resource "aws_s3_bucket_policy" "c" {
              policy = local.uploads # high: terraform-public-write-bucket
            }
            locals {
              uploads = <<-JSON
                {"Statement": {"Effect": "Allow", "Principal": "*", "Action": "s3:PutObject",
                 "Resource": "${aws_s3_bucket.c.arn}/*"}}
              JSON
            }
            resource "aws_sqs_queue_policy" "d" {
              policy = jsonencode({ Statement = [{
                Effect    = "Allow"
                Principal = { AWS = "*" } # refuted: terraform-public-principal
                Condition = { ArnEquals = { "aws:SourceArn" = aws_sns_topic.d.arn } }
              }] })
            }
            """,
        }
    )


@pytest.mark.parametrize("doubled", ["[local.v{0}, local.v{0}]", '"${{local.v{0}}}${{local.v{0}}}"'])
def test_locals_that_double_one_another_are_refused(audited, doubled):
    chain = "".join(f"v{n + 1} = {doubled.format(n)}\n" for n in range(60))
    report = audited({"main.tf": f'locals {{\nv0 = "x"\n{chain}}}\n{ssh("local.v60")}'})
    assert [(skip.kind, "too large" in skip.reason) for skip in report.skipped] == [("syntax_error", True)]
