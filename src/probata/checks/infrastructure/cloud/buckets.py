"""Finds storage that anyone may read or write, and what blocks that."""

from probata.checks.infrastructure.cloud.resources import Inventory, Resource
from probata.checks.infrastructure.cloud.values import Value
from probata.checks.infrastructure.ledger import NO_CAVEAT, Caveat, defended, provided
from probata.core.messages import say

EVERYONE = ("allUsers", "allAuthenticatedUsers")
_BLOCKS = ("aws_s3_bucket_public_access_block", "aws_s3_account_public_access_block")
_BLOCKED = say("public access to the bucket is blocked")
_AWS_ACLS = ("public-read", "public-read-write", "authenticated-read")
"""CloudFormation spells them without the hyphens."""
_AWS_GROUPS = ("/global/AllUsers", "/global/AuthenticatedUsers")


def check(inventory: Inventory) -> None:
    for resource in inventory.resources("aws_s3_bucket", "aws_s3_bucket_acl"):
        caveat = aws_block(inventory, resource, ("block_public_acls", "ignore_public_acls"))
        if acl := resource["acl"].find(*_AWS_ACLS, *(name.replace("-", "") for name in _AWS_ACLS)):
            claim_public(resource, acl, caveat, writes=acl.text.lower().endswith("write"))
        for grant in (*resource["grant"], *resource["access_control_policy"]["grant"]):
            if (uri := grant["uri"] or grant["grantee"]["uri"]).text.endswith(_AWS_GROUPS):
                allowed = grant["permission"] or grant["permissions"]
                claim_public(
                    resource, uri, caveat, writes=bool(allowed.find("WRITE", "WRITE_ACP", "FULL_CONTROL"))
                )
    _check_google(inventory)
    for container in inventory.resources("azurerm_storage_container"):
        if access := container["container_access_type"].find("blob", "container"):
            account = container["storage_account_id"] or container["storage_account_name"]
            caveat = _setting(
                inventory, "azurerm_storage_account", account, "allow_nested_items_to_be_public", "false"
            )
            claim_public(container, access, caveat, writes=False)


def claim_public(resource: Resource, at: Value, caveat: Caveat, *, writes: bool) -> None:
    if writes:
        resource.claim("terraform-public-write-bucket", at, caveat=caveat)
    else:
        caveat |= provided(say("the bucket holds something that is not meant to be public"))
        resource.claim("terraform-public-read-bucket", at, caveat=caveat)


def aws_block(inventory: Inventory, resource: Resource, switches: tuple[str, ...]) -> Caveat:
    """The public access block on the resource's bucket, or on the account, that has one of these on."""
    names = {resource.scope.name, _name(resource["bucket"])} - {""}
    for block in inventory.resources(*_BLOCKS):
        applies = block.kind == _BLOCKS[1] or _name(block["bucket"]) in names
        if applies and not block.scope.caveat.defence:
            for switch in (block[key].find("true") for key in switches):
                if switch and switch.may_defend:
                    return defended(switch.path, switch.key_line, _BLOCKED)
    return NO_CAVEAT


def _check_google(inventory: Inventory) -> None:
    kinds = ("iam_member", "iam_binding", "access_control")
    for grant in inventory.resources(*(f"google_storage_bucket_{kind}" for kind in kinds)):
        if member := (grant["member"] or grant["members"] or grant["entity"]).find(*EVERYONE):
            role = grant["role"].text.lower()
            caveat = _setting(
                inventory, "google_storage_bucket", grant["bucket"], "public_access_prevention", "enforced"
            )
            claim_public(
                grant, member, caveat, writes=role.endswith(("admin", "creator", "user", "writer", "owner"))
            )


def _setting(inventory: Inventory, kind: str, named: Value, key: str, blocking: str) -> Caveat:
    for owner in inventory.resources(kind):
        if _name(named) in {owner.scope.name, _name(owner["name"])} - {""} and (
            switch := owner[key].find(blocking)
        ):
            return defended(switch.path, switch.key_line, _BLOCKED)
    return NO_CAVEAT


def _name(value: Value) -> str:
    return value.reference or (value.text if value.is_known else "")
