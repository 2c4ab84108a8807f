import json

import pytest

HEAD = """
Parameters:
  Open: {Type: String, Default: 0.0.0.0/0}
  Listed: {Type: CommaDelimitedList, Default: "10.0.0.0/8, 0.0.0.0/0"}
  Stored: {Type: "AWS::SSM::Parameter::Value<String>", Default: 0.0.0.0/0}
  Stage: {Type: String, Default: live}
  Asked: {Type: String}
Mappings:
  Stages: {live: {Cidr: 0.0.0.0/0}, trial: {Cidr: 10.0.0.0/8}}
Conditions:
  Live: !Equals [!Ref Stage, live]
  Trial: !Not [!Condition Live]
  Far: !Equals [!Ref "AWS::Region", eu-north-1]
  Given: !Not [!Equals [!Ref Asked, ""]]
  FarTrial: !And [{Condition: Far}, !Condition Trial]
  FarOrLive: !Or [!Condition Far, !Condition Live]
  Loop: !Not [!Condition Loop]
"""
DEFAULT = "keeps its default"


def ssh(source, more=""):
    return f"""{HEAD}Resources:
  Ssh:
    Type: AWS::EC2::SecurityGroupIngress
    {more}
    Properties:
      IpProtocol: tcp
      FromPort: 22
      ToPort: "22"
      CidrIp: {source}
"""


@pytest.mark.parametrize(
    ("source", "precondition"),
    [
        ("0.0.0.0/0", ""),
        ("10.0.0.0/8", None),
        ("!Ref Open", f"Open {DEFAULT}"),
        ("{Ref: Open}", f"Open {DEFAULT}"),
        ("!Ref Asked", None),
        ("!Ref Stored", None),
        ("!GetAtt Vpc.CidrBlock", None),
        ("!ImportValue shared", None),
        ("!Sub ${Open}", f"Open {DEFAULT}"),
        ("!Sub ['${Net}/0', {Net: 0.0.0.0}]", ""),
        ("!Sub ${Asked}/0", None),
        ("!Join [/, [0.0.0.0, 0]]", ""),
        ("!Select [0, !Ref Listed]", None),
        ("!Select [1, !Ref Listed]", f"Listed {DEFAULT}"),
        ("!Select [1, !Split [';', 'a;0.0.0.0/0']]", ""),
        ("!FindInMap [Stages, !Ref Stage, Cidr]", f"Stage {DEFAULT}"),
        ("!FindInMap [Stages, trial, Cidr]", None),
        ("!FindInMap [Stages, other, Cidr, {DefaultValue: 0.0.0.0/0}]", ""),
        ("!If [Live, 0.0.0.0/0, 10.0.0.0/8]", f"Stage {DEFAULT}"),
        ("!If [FarOrLive, 0.0.0.0/0, 10.0.0.0/8]", f"Stage {DEFAULT}"),
        ("{'Fn::If': [FarTrial, 0.0.0.0/0, !Ref 'AWS::NoValue']}", None),
        ("!If [Far, 0.0.0.0/0, 10.0.0.0/8]", "Far holds"),
        ("!If [Given, !Ref Asked, 0.0.0.0/0]", "Given does not hold"),
        ("!If [Far, !If [Given, !Ref Asked, 0.0.0.0/0], 10.0.0.0/8]", "Far holds"),
        ("!If [Far, !If [Far, 10.0.0.0/8, 0.0.0.0/0], 10.0.0.0/8]", None),
        ("!If [Loop, 0.0.0.0/0, 10.0.0.0/8]", "Loop holds"),
    ],
)
def test_a_value_is_worked_out_and_what_it_rests_on_is_named(audited, source, precondition):
    text = ssh(source)
    report = audited({"stack.yaml": text})
    expected = [] if precondition is None else ["PARTIAL" if precondition else "CONFIRMED"]
    assert ([f.status for f in report.findings], report.skipped) == (expected, ())
    for finding in report.findings:
        assert (finding.rule, finding.function, finding.line) == (
            "terraform-open-port",
            "Ssh",
            text.count("\n"),
        )
        assert precondition in finding.refutation.reason.replace("`", "")


@pytest.mark.parametrize(
    ("condition", "status"), [("Live", "PARTIAL"), ("Far", "PARTIAL"), ("Trial", "REFUTED")]
)
def test_a_resource_exists_as_its_condition_says(audited, condition, status):
    report = audited({"stack.yaml": ssh("0.0.0.0/0", f"Condition: {condition}")})
    [finding] = (*report.findings, *report.refuted)
    assert (finding.status, finding.refutation.line) == (status, 6 if status == "REFUTED" else None)


def test_networks_databases_and_machines(agrees):
    agrees(
        {
            "stack.yml": """
            Resources:
              Group:
                Type: AWS::EC2::SecurityGroup
                Properties:
                  SecurityGroupIngress:
                    - {IpProtocol: tcp, FromPort: 443, ToPort: 443, CidrIp: 0.0.0.0/0}
                    - {IpProtocol: -1, CidrIpv6: "::/0"} # high: terraform-open-port
                  SecurityGroupEgress:
                    - {IpProtocol: -1, CidrIp: 0.0.0.0/0}
              Database:
                Type: AWS::RDS::DBInstance
                Properties:
                  PubliclyAccessible: yes # medium?: terraform-public-database
                  StorageEncrypted: "False" # low: terraform-unencrypted-storage
              Machines:
                Type: AWS::EC2::LaunchTemplate
                Properties:
                  LaunchTemplateData:
                    MetadataOptions: {HttpTokens: optional} # medium: terraform-open-metadata
                    BlockDeviceMappings:
                      - Ebs: {Encrypted: true}
                      - Ebs: {Encrypted: false} # low: terraform-unencrypted-storage
              Front:
                Type: AWS::CloudFront::Distribution
                Properties:
                  DistributionConfig:
                    DefaultCacheBehavior:
                      ViewerProtocolPolicy: allow-all # medium: terraform-cleartext-transport
              Cluster:
                Type: AWS::EKS::Cluster
                Properties:
                  ResourcesVpcConfig:
                    PublicAccessCidrs: [10.0.0.0/8, 0.0.0.0/0] # medium: terraform-public-cluster-api
            """
        }
    )


def test_a_public_access_block_defends_only_its_own_bucket_and_only_if_it_is_sure(agrees):
    agrees(
        {
            "stack.template": """
            Conditions:
              Far: !Equals [!Ref "AWS::Region", eu-north-1]
            Resources:
              Blocked:
                Type: AWS::S3::Bucket
                Properties:
                  BucketName: invoices
                  AccessControl: PublicRead # refuted: terraform-public-read-bucket
                  PublicAccessBlockConfiguration: {IgnorePublicAcls: true, BlockPublicPolicy: true}
              Maybe:
                Type: AWS::S3::Bucket
                Properties:
                  AccessControl: PublicReadWrite # high: terraform-public-write-bucket
                  PublicAccessBlockConfiguration: !If [Far, {IgnorePublicAcls: true}, !Ref "AWS::NoValue"]
              Fn::ForEach::Policies:
                - Name
                - [Maybe]
                - ${Name}Policy:
                    Type: AWS::S3::BucketPolicy
                    Properties:
                      Bucket: !Ref {Ref: Name}
                      PolicyDocument:
                        Statement:
                          Effect: Allow
                          Action: s3:PutObject
                          Principal: "*" # high: terraform-public-write-bucket
              ByReference:
                Type: AWS::S3::BucketPolicy
                Properties:
                  Bucket: !Ref Blocked
                  PolicyDocument:
                    Statement: {Effect: Allow, Principal: "*"} # refuted: terraform-public-read-bucket
              ByName:
                Type: AWS::S3::BucketPolicy
                Properties:
                  Bucket: invoices
                  PolicyDocument:
                    Statement: {Effect: Allow, Principal: "*"} # refuted: terraform-public-read-bucket
            """
        }
    )


def test_policies_are_judged_by_their_conditions_and_their_use(agrees):
    agrees(
        {
            "stack.yaml": """
            Resources:
              Ceiling:
                Type: AWS::IAM::ManagedPolicy
                Properties:
                  PolicyDocument:
                    Statement: [{Effect: Allow, Action: "*", Resource: "*"}] # refuted: terraform-admin-policy
              Deploy:
                Type: AWS::IAM::Role
                Properties:
                  PermissionsBoundary: !Ref Ceiling
                  ManagedPolicyArns:
                    - !Sub arn:${AWS::Partition}:iam::aws:policy/IAMFullAccess # medium: terraform-broad-role
                  AssumeRolePolicyDocument:
                    Statement:
                      - Effect: Allow
                        Action: sts:AssumeRoleWithWebIdentity # high: terraform-open-oidc-trust
                        Condition: {StringLike: {"token.actions.githubusercontent.com:sub": "repo:*"}}
              Person:
                Type: AWS::IAM::User
                Properties:
                  Policies:
                    - PolicyDocument: {Statement: {Effect: Allow, Action: s3:GetObject, Resource: "*"}}
                    - PolicyDocument:
                        Statement: {Effect: Allow, Action: "*", Resource: "*"} # high: terraform-admin-policy
              Queue:
                Type: AWS::SQS::QueuePolicy
                Properties:
                  PolicyDocument:
                    Statement:
                      - Effect: Allow
                        Principal: "*" # refuted: terraform-public-principal
                        Condition: {ArnEquals: {"aws:SourceArn": !Ref Topic}}
                      - Effect: Allow
                        Principal: {AWS: "*"} # medium?: terraform-public-principal
                        Condition: !If [Far, {ArnEquals: {"aws:SourceArn": a}}, !Ref "AWS::NoValue"]
            """
        }
    )


def test_sam_makes_roles_and_shares_its_globals(agrees):
    agrees(
        {
            "template.yaml": """
            Transform: AWS::Serverless-2016-10-31
            Globals:
              Api:
                Domain: {SecurityPolicy: TLS_1_0} # low: terraform-old-tls
            Resources:
              Old:
                Type: AWS::Serverless::Api
                Properties: {Domain: {DomainName: a.example.org}}
              New:
                Type: AWS::Serverless::Api
                Properties: {Domain: {SecurityPolicy: TLS_1_2}}
              Named:
                Type: AWS::Serverless::Function
                Properties:
                  Policies: AdministratorAccess # medium: terraform-broad-role
              Mixed:
                Type: AWS::Serverless::StateMachine
                Properties:
                  Policies:
                    - AWSLambdaExecute
                    - S3ReadPolicy: {BucketName: files}
                    - Statement: [{Effect: Allow, Action: "*", Resource: "*"}] # high: terraform-admin-policy
              WithRole:
                Type: AWS::Serverless::Function
                Properties: {Role: !GetAtt Narrow.Arn, Policies: AdministratorAccess}
            """
        }
    )


@pytest.mark.parametrize("name", ["stack.json", "stack.template"])
def test_json_is_read_with_its_lines(audited, name):
    template = {
        "Description": "😀",
        "Parameters": {"Public": {"Type": "String", "Default": "true"}},
        "Resources": {
            "Shop": {"Type": "AWS::RDS::DBInstance", "Properties": {"PubliclyAccessible": {"Ref": "Public"}}}
        },
    }
    [finding] = audited({name: json.dumps(template, indent="\t")}).findings
    assert (finding.rule, finding.line, finding.end_line) == ("terraform-public-database", 13, 15)


def test_the_look_of_a_template_hides_nothing_from_another_check(audited):
    compose = "# Resources: {Type: AWS::S3::Bucket}\nservices:\n  a: {image: a:1, privileged: true}\n"
    assert "container-privileged" in [f.rule for f in audited({"compose.yaml": compose}).findings]


@pytest.mark.parametrize(
    ("text", "kind", "words"),
    [
        (ssh("[0.0.0.0/0"), "syntax_error", "invalid YAML at line"),
        ("{% if a %}\n" + ssh("a"), "excluded", "until it is rendered"),
        (ssh("!Sub ['${a}${a}${a}', {a: " * 25 + "x" + "}]" * 25), "syntax_error", "too large"),
        (ssh(str([{"Fn::If": [f"C{n}", "a", "b"]} for n in range(9)])), "excluded", "not every combination"),
        ("Body: |\n  Resources: {A: {Type: AWS::S3::Bucket}}", "excluded", "not under"),
    ],
)
def test_what_cannot_be_read_is_named_with_its_cause(audited, text, kind, words):
    [skip] = audited({"stack.yaml": text}, only=["iac_misconfig"]).skipped
    assert (skip.kind, words in skip.reason) == (kind, True)
