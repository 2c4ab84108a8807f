"""Checks AWS policies where they are used, be they JSON, a map or `aws_iam_policy_document`."""

from collections.abc import Iterator

from msgspec import Struct

from probata.checks.infrastructure.cloud import buckets
from probata.checks.infrastructure.cloud.resources import Inventory, Resource
from probata.checks.infrastructure.cloud.values import Value, decoded
from probata.checks.infrastructure.ledger import NO_CAVEAT, Caveat, defended, provided
from probata.core.messages import say

_IDENTITIES = ("aws_iam_policy", "aws_iam_role_policy", "aws_iam_user_policy", "aws_iam_group_policy")
_BUCKETS = ("aws_s3_bucket", "aws_s3_bucket_policy")
_SHARED = (
    *("aws_iam_role", "aws_sqs_queue", "aws_sqs_queue_policy", "aws_sns_topic", "aws_sns_topic_policy"),
    *("aws_kms_key", "aws_kms_key_policy", "aws_ecr_repository_policy", "aws_secretsmanager_secret_policy"),
    *("aws_opensearch_domain", "aws_opensearch_domain_policy", "aws_elasticsearch_domain"),
    *("aws_elasticsearch_domain_policy", "aws_backup_vault_policy", "aws_cloudwatch_event_bus_policy"),
)
_GITHUB = "token.actions.githubusercontent.com"
_ANYONE_MEETS = ("aws:securetransport", "s3:tlsversion", "s3:x-amz-acl", "s3:x-amz-server-side-encryption")


class Statement(Struct, frozen=True):
    node: Value
    allows: bool
    actions: Value
    resources: Value
    principals: list[Value]
    conditions: list[tuple[str, Value]]
    """Each key, in lower case, with the values that it is compared with."""

    def narrowed(self) -> Caveat:
        if any(key not in _ANYONE_MEETS for key, _ in self.conditions):
            at = self.node["Condition"] or self.node["condition"]
            return defended(at.path, at.key_line, say("a condition narrows the statement"))
        return self.node.caveat


def check(inventory: Inventory) -> None:
    for policy in inventory.resources(*_IDENTITIES):
        _check_admin(inventory, policy, policy["policy"])
    for role in inventory.resources("aws_iam_role"):
        for inline in role["inline_policy"]:
            _check_admin(inventory, role, inline["policy"])
    for resource in inventory.resources(*_BUCKETS, *_SHARED):
        document = resource["policy"] or resource["assume_role_policy"] or resource["access_policies"]
        statements = list(_statements(inventory, document, set()))
        for statement in statements:
            if statement.allows:
                _check_public(inventory, resource, statement, _denials(statements))
                _check_github(resource, statement)


def _check_admin(inventory: Inventory, policy: Resource, document: Value) -> None:
    statements = list(_statements(inventory, document, set()))
    for statement in statements:
        if (
            statement.allows
            and statement.resources.find("*")
            and (action := statement.actions.find("*", "*:*", "iam:*"))
        ):
            caveat = statement.narrowed() | _denials(statements)
            for holder in inventory.resources("aws_iam_role", "aws_iam_user"):
                if (boundary := holder["permissions_boundary"]).reference == policy.scope.name:
                    caveat |= defended(
                        boundary.path, boundary.key_line, say("the policy is a boundary, and grants nothing")
                    )
            policy.claim("terraform-admin-policy", action, action.text, caveat=caveat)


def _check_public(inventory: Inventory, resource: Resource, statement: Statement, denials: Caveat) -> None:
    anyone = next((principal for principal in statement.principals if principal.text == "*"), None)
    if anyone is None:
        return
    caveat = statement.narrowed() | denials
    actions = tuple(action.text.lower() for action in statement.actions)
    if resource.kind in _BUCKETS:
        caveat |= buckets.aws_block(inventory, resource, ("block_public_policy", "restrict_public_buckets"))
        writes = any(action.startswith(("*", "s3:*", "s3:put", "s3:delete")) for action in actions)
        buckets.claim_public(resource, anyone, caveat, writes=writes)
        return
    if "_domain" in resource.kind:
        caveat |= provided(say("neither a private network nor its own log-in protects the domain"))
    resource.claim("terraform-public-principal", anyone, caveat=caveat, aspects=actions)


def _check_github(role: Resource, statement: Statement) -> None:
    """GitHub signs tokens for every repository, so only a condition on the subject tells whose one is."""
    keys = [key for key, _ in statement.conditions]
    if not any(_GITHUB in text for text in (*keys, *(principal.text for principal in statement.principals))):
        return
    for key, values in statement.conditions:
        if not key.endswith(":aud") and not values.find("*", "repo:*", "repo:*/*", "repo:*:*", "repo:*/*:*"):
            return
    role.claim("terraform-open-oidc-trust", statement.actions or statement.node, caveat=statement.node.caveat)


def _denials(statements: list[Statement]) -> Caveat:
    denies = any(
        not each.allows and {key for key, _ in each.conditions} != {_ANYONE_MEETS[0]} for each in statements
    )
    return provided(say("the policy's Deny statements leave this open")) if denies else NO_CAVEAT


def _statements(
    inventory: Inventory, document: Value, seen: set[tuple[Inventory, str]]
) -> Iterator[Statement]:
    inventory, name = inventory.home_of(document.reference)
    if name.startswith("data.aws_iam_policy_document.") and (inventory, name) not in seen:
        seen.add((inventory, name))
        for source in inventory.resources("data.aws_iam_policy_document"):
            if source.scope.name == name:
                yield from map(_from_block, source["statement"])
                for merged in (*source["source_policy_documents"], *source["override_policy_documents"]):
                    yield from _statements(inventory, merged, seen)
    else:
        yield from map(_from_json, decoded(document)["Statement"])


def _from_block(node: Value) -> Statement:
    return Statement(
        node,
        node["effect"].text in ("", "Allow"),
        node["actions"],
        node["resources"],
        [each for principal in node["principals"] for each in principal["identifiers"]],
        [(condition["variable"].text.lower(), condition["values"]) for condition in node["condition"]],
    )


def _from_json(node: Value) -> Statement:
    principal, condition = node["Principal"], node["Condition"]
    tests = [item for test in condition.entries.values() for item in test.entries.items() or [("", test)]]
    return Statement(
        node,
        node["Effect"].text == "Allow",
        node["Action"],
        node["Resource"],
        [each for listed in principal.entries.values() or [principal] for each in listed],
        [(key.lower(), values) for key, values in (tests if condition.is_known else [("", condition)])],
    )
