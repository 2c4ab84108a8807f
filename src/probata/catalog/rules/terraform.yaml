# What Terraform creates on AWS, Google Cloud and Azure, and CloudFormation on AWS.
version: 1
rules:
  - id: terraform-open-port
    title: Database or administrative port open to the internet
    category: iac_misconfig
    cwe: 284
    severity: high
    why: >-
      The rule lets anyone connect. Scanners soon find such a port, and try passwords and exploits on it.
    fix: >-
      Allow only known address ranges or other security groups, and reach machines through a VPN or a
      bastion service.
    references:
      - https://cwe.mitre.org/data/definitions/284.html
    examples:
      terraform:
        file: main.tf
        bad: |
          resource "aws_security_group" "admin" {
            ingress {
              protocol    = "tcp"
              from_port   = 22
              to_port     = 22
              cidr_blocks = ["0.0.0.0/0"]
            }
          }
        good: |
          resource "aws_security_group" "admin" {
            ingress {
              protocol    = "tcp"
              from_port   = 22
              to_port     = 22
              cidr_blocks = ["10.0.0.0/16"]
            }
          }
      cloudformation:
        file: template.yaml
        bad: |
          Resources:
            Admin:
              Type: AWS::EC2::SecurityGroup
              Properties:
                GroupDescription: Administration
                SecurityGroupIngress:
                  - {IpProtocol: tcp, FromPort: 22, ToPort: 22, CidrIp: 0.0.0.0/0}
        good: |
          Resources:
            Admin:
              Type: AWS::EC2::SecurityGroup
              Properties:
                GroupDescription: Administration
                SecurityGroupIngress:
                  - {IpProtocol: tcp, FromPort: 22, ToPort: 22, CidrIp: 10.0.0.0/16}

  - id: terraform-open-database
    title: Database firewall that admits every address
    category: iac_misconfig
    cwe: 284
    severity: high
    why: >-
      The managed database accepts connections from the whole internet, so only a password guards its data.
    fix: >-
      List the addresses that need it, or use a private endpoint.
    references:
      - https://cwe.mitre.org/data/definitions/284.html
    examples:
      terraform:
        file: main.tf
        bad: |
          resource "azurerm_mssql_firewall_rule" "office" {
            server_id        = azurerm_mssql_server.shop.id
            start_ip_address = "0.0.0.0"
            end_ip_address   = "255.255.255.255"
          }
        good: |
          resource "azurerm_mssql_firewall_rule" "office" {
            server_id        = azurerm_mssql_server.shop.id
            start_ip_address = "203.0.113.1"
            end_ip_address   = "203.0.113.14"
          }

  - id: terraform-public-database
    title: Database with a public address
    category: iac_misconfig
    cwe: 668
    severity: medium
    why: >-
      Only a security group stands between the database and the internet.
    fix: >-
      Set publicly_accessible (PubliclyAccessible in CloudFormation) to false, and connect from inside the
      network.
    references:
      - https://cwe.mitre.org/data/definitions/668.html
    examples:
      terraform:
        file: main.tf
        bad: |
          resource "aws_db_instance" "shop" {
            engine              = "postgres"
            publicly_accessible = true
          }
        good: |
          resource "aws_db_instance" "shop" {
            engine              = "postgres"
            publicly_accessible = false
          }

  - id: terraform-public-write-bucket
    title: Bucket that anyone can write to
    category: iac_misconfig
    cwe: 732
    severity: high
    why: >-
      Anyone can add, replace or delete objects, and so change what the bucket serves, at its owner's cost.
    fix: >-
      Grant writing to named identities. For users' uploads, hand out signed URLs.
    references:
      - https://cwe.mitre.org/data/definitions/732.html
    examples:
      terraform:
        file: main.tf
        bad: |
          resource "aws_s3_bucket_acl" "files" {
            bucket = aws_s3_bucket.files.id
            acl    = "public-read-write"
          }
        good: |
          resource "aws_s3_bucket_acl" "files" {
            bucket = aws_s3_bucket.files.id
            acl    = "private"
          }

  - id: terraform-public-read-bucket
    title: Bucket that anyone can read
    category: iac_misconfig
    cwe: 732
    severity: medium
    why: >-
      Anyone who learns the bucket's name can download its objects, including those added later.
    fix: >-
      Keep the bucket private, and serve public files through a CDN or signed URLs.
    references:
      - https://cwe.mitre.org/data/definitions/732.html
    examples:
      terraform:
        file: main.tf
        bad: |
          resource "google_storage_bucket_iam_member" "readers" {
            bucket = "invoices"
            role   = "roles/storage.objectViewer"
            member = "allUsers"
          }
        good: |
          resource "google_storage_bucket_iam_member" "readers" {
            bucket = "invoices"
            role   = "roles/storage.objectViewer"
            member = "group:finance@example.org"
          }

  - id: terraform-admin-policy
    title: Policy that allows everything
    category: iac_misconfig
    cwe: 269
    severity: high
    why: >-
      The policy allows every action, or every change of permissions, on every resource. One leaked key or
      one flaw in its holder gives away the account.
    fix: >-
      List the actions and resources that are needed.
    references:
      - https://cwe.mitre.org/data/definitions/269.html
    examples:
      terraform:
        file: main.tf
        bad: |
          resource "aws_iam_policy" "deploy" {
            policy = jsonencode({
              Statement = [{
                Effect   = "Allow"
                Action   = "*"
                Resource = "*"
              }]
            })
          }
        good: |
          resource "aws_iam_policy" "deploy" {
            policy = jsonencode({
              Statement = [{
                Effect   = "Allow"
                Action   = "ec2:DescribeInstances"
                Resource = "*"
              }]
            })
          }

  - id: terraform-broad-role
    title: Administrator's role over a whole account
    category: iac_misconfig
    cwe: 269
    severity: medium
    why: >-
      The role reaches nearly everything in the account, project or subscription, and so does whoever takes
      over its holder.
    fix: >-
      Grant roles for the services that are used, on the resources that are used.
    references:
      - https://cwe.mitre.org/data/definitions/269.html
    examples:
      terraform:
        file: main.tf
        bad: |
          resource "google_project_iam_member" "build" {
            project = "shop"
            role    = "roles/owner"
            member  = "group:build@example.org"
          }
        good: |
          resource "google_project_iam_member" "build" {
            project = "shop"
            role    = "roles/logging.logWriter"
            member  = "group:build@example.org"
          }

  - id: terraform-public-principal
    title: Resource that any account may use
    category: iac_misconfig
    cwe: 284
    severity: high
    why: >-
      The grant names everyone and has no condition. Anyone with an account at the provider can use the
      role, key, queue or data.
    fix: >-
      Name the accounts or services that need it, or add a condition on the source or the organisation.
    references:
      - https://cwe.mitre.org/data/definitions/284.html
    examples:
      terraform:
        file: main.tf
        bad: |
          resource "aws_iam_role" "deploy" {
            assume_role_policy = jsonencode({
              Statement = [{
                Effect    = "Allow"
                Action    = "sts:AssumeRole"
                Principal = { AWS = "*" }
              }]
            })
          }
        good: |
          resource "aws_iam_role" "deploy" {
            assume_role_policy = jsonencode({
              Statement = [{
                Effect    = "Allow"
                Action    = "sts:AssumeRole"
                Principal = { Service = "ec2.amazonaws.com" }
              }]
            })
          }

  - id: terraform-open-oidc-trust
    title: Role that any GitHub repository can assume
    category: iac_misconfig
    cwe: 284
    severity: high
    why: >-
      The role trusts GitHub's tokens without asking which repository one was issued to. Anyone can get such
      a token from a workflow of their own.
    fix: >-
      Add a condition on token.actions.githubusercontent.com:sub that names the repository and its branch or
      environment.
    references:
      - https://cwe.mitre.org/data/definitions/284.html
    examples:
      terraform:
        file: main.tf
        bad: |
          resource "aws_iam_role" "deploy" {
            assume_role_policy = jsonencode({
              Statement = [{
                Effect    = "Allow"
                Action    = "sts:AssumeRoleWithWebIdentity"
                Principal = { Federated = var.github_provider }
                Condition = {
                  StringLike = { "token.actions.githubusercontent.com:sub" = "repo:*" }
                }
              }]
            })
          }
        good: |
          resource "aws_iam_role" "deploy" {
            assume_role_policy = jsonencode({
              Statement = [{
                Effect    = "Allow"
                Action    = "sts:AssumeRoleWithWebIdentity"
                Principal = { Federated = var.github_provider }
                Condition = {
                  StringLike = { "token.actions.githubusercontent.com:sub" = "repo:example/shop:environment:live" }
                }
              }]
            })
          }

  - id: terraform-public-snapshot
    title: Snapshot shared with every account
    category: iac_misconfig
    cwe: 284
    severity: high
    why: >-
      Anyone with an AWS account can restore the snapshot and read all that was on it.
    fix: >-
      Share it with named accounts only.
    references:
      - https://cwe.mitre.org/data/definitions/284.html
    examples:
      terraform:
        file: main.tf
        bad: |
          resource "aws_db_snapshot" "nightly" {
            db_instance_identifier = "shop"
            shared_accounts        = ["all"]
          }
        good: |
          resource "aws_db_snapshot" "nightly" {
            db_instance_identifier = "shop"
            shared_accounts        = ["111122223333"]
          }

  - id: terraform-unencrypted-storage
    title: Encryption at rest turned off
    category: iac_misconfig
    cwe: 311
    severity: low
    why: >-
      The disks, and the snapshots made from them, can be read without access to a key.
    fix: >-
      Turn encryption on. Existing data usually has to be copied to a new resource.
    references:
      - https://cwe.mitre.org/data/definitions/311.html
    examples:
      terraform:
        file: main.tf
        bad: |
          resource "aws_ebs_volume" "data" {
            size      = 40
            encrypted = false
          }
        good: |
          resource "aws_ebs_volume" "data" {
            size      = 40
            encrypted = true
          }

  - id: terraform-cleartext-transport
    title: Service that accepts unencrypted connections
    category: iac_misconfig
    cwe: 319
    severity: medium
    why: >-
      Credentials and data can travel in the clear, where anyone on the path can read or change them.
    fix: >-
      Require TLS, or redirect to it.
    references:
      - https://cwe.mitre.org/data/definitions/319.html
    examples:
      terraform:
        file: main.tf
        bad: |
          resource "azurerm_storage_account" "files" {
            name                       = "shopfiles"
            https_traffic_only_enabled = false
          }
        good: |
          resource "azurerm_storage_account" "files" {
            name                       = "shopfiles"
            https_traffic_only_enabled = true
          }

  - id: terraform-old-tls
    title: Obsolete TLS versions allowed
    category: iac_misconfig
    cwe: 326
    severity: low
    why: >-
      Versions before TLS 1.2 rest on broken hashes and ciphers.
    fix: >-
      Require TLS 1.2 or later.
    references:
      - https://cwe.mitre.org/data/definitions/326.html
    examples:
      terraform:
        file: main.tf
        bad: |
          resource "google_compute_ssl_policy" "front" {
            name            = "front"
            min_tls_version = "TLS_1_0"
          }
        good: |
          resource "google_compute_ssl_policy" "front" {
            name            = "front"
            min_tls_version = "TLS_1_2"
          }

  - id: terraform-open-metadata
    title: Machine's credentials within reach of its workloads
    category: iac_misconfig
    cwe: 1188
    severity: medium
    why: >-
      The metadata service hands out the machine's credentials without the protection that the provider
      offers, so a forged request or a pod can take them.
    fix: >-
      On AWS set http_tokens (HttpTokens in CloudFormation) to required. On GKE use GKE_METADATA.
    references:
      - https://cwe.mitre.org/data/definitions/1188.html
    examples:
      terraform:
        file: main.tf
        bad: |
          resource "aws_instance" "web" {
            metadata_options {
              http_tokens = "optional"
            }
          }
        good: |
          resource "aws_instance" "web" {
            metadata_options {
              http_tokens = "required"
            }
          }

  - id: terraform-public-cluster-api
    title: Cluster API open to every address
    category: iac_misconfig
    cwe: 668
    severity: medium
    why: >-
      Anyone can reach the Kubernetes API, so one leaked credential is enough to use it.
    fix: >-
      List the address ranges that need it, or use the private endpoint.
    references:
      - https://cwe.mitre.org/data/definitions/668.html
    examples:
      terraform:
        file: main.tf
        bad: |
          resource "aws_eks_cluster" "shop" {
            vpc_config {
              public_access_cidrs = ["0.0.0.0/0"]
            }
          }
        good: |
          resource "aws_eks_cluster" "shop" {
            vpc_config {
              public_access_cidrs = ["203.0.113.0/28"]
            }
          }

  - id: terraform-cluster-without-rbac
    title: Cluster that does not enforce RBAC
    category: iac_misconfig
    cwe: 284
    severity: medium
    why: >-
      The cluster grants access beyond its roles, so any pod's account may act as an administrator.
    fix: >-
      Turn RBAC on and legacy authorisation off.
    references:
      - https://cwe.mitre.org/data/definitions/284.html
    examples:
      terraform:
        file: main.tf
        bad: |
          resource "google_container_cluster" "shop" {
            name               = "shop"
            enable_legacy_abac = true
          }
        good: |
          resource "google_container_cluster" "shop" {
            name               = "shop"
            enable_legacy_abac = false
          }

  - id: terraform-audit-log-off
    title: Audit log turned off
    category: iac_misconfig
    cwe: 778
    severity: low
    why: >-
      An intrusion would leave no record of what was read or changed.
    fix: >-
      Turn logging on, and send it where the account's users cannot erase it.
    references:
      - https://cwe.mitre.org/data/definitions/778.html
    examples:
      terraform:
        file: main.tf
        bad: |
          resource "aws_cloudtrail" "account" {
            name           = "account"
            enable_logging = false
          }
        good: |
          resource "aws_cloudtrail" "account" {
            name           = "account"
            enable_logging = true
          }

  - id: terraform-unpinned-module
    title: Module taken from a moving branch
    category: iac_misconfig
    cwe: 829
    severity: low
    why: >-
      Whatever is next pushed to the module's repository runs with the credentials of whoever applies it.
    fix: >-
      Add ?ref= with a commit or a release tag.
    references:
      - https://cwe.mitre.org/data/definitions/829.html
    examples:
      terraform:
        file: main.tf
        bad: |
          module "network" {
            source = "git::https://example.org/network.git"
          }
        good: |
          module "network" {
            source = "git::https://example.org/network.git?ref=v1.4.0"
          }
