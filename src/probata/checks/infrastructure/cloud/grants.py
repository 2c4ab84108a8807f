"""Checks ready-made roles and whom they are given to, and the modules that Terraform trusts."""

import re

from probata.checks.infrastructure.cloud.buckets import EVERYONE
from probata.checks.infrastructure.cloud.resources import Inventory, Resource
from probata.checks.infrastructure.cloud.values import Value
from probata.checks.infrastructure.ledger import NO_CAVEAT, provided
from probata.core import lazy
from probata.core.messages import say

_AWS_ATTACHMENTS = (
    *(f"aws_iam_{holder}policy_attachment" for holder in ("", "role_", "user_", "group_")),
    "aws_iam_role",
)
_GOOGLE_GRANT = lazy.pattern(r"google_(?!storage_bucket_)\w+_iam_(?:member|binding)")
_GOOGLE_WIDE = ("google_project_", "google_folder_", "google_organization_")
# Being called by anyone is what a public web service is for.
_GOOGLE_PUBLIC_ROLES = (".invoker", ".httpsResourceAccessor")
_REPOSITORY = ("git::", "git@", "github.com/", "bitbucket.org/")


def check(inventory: Inventory) -> None:
    for attachment in inventory.resources(*_AWS_ATTACHMENTS):
        for policy in attachment["policy_arn"] or attachment["managed_policy_arns"]:
            if policy.text.endswith((":aws:policy/AdministratorAccess", ":aws:policy/IAMFullAccess")):
                _claim_broad(attachment, policy, policy.text.rpartition("/")[2])
    for grant in inventory.resources(*filter(_GOOGLE_GRANT.fullmatch, inventory.kinds)):
        _check_google(grant)
    for assignment in inventory.resources("azurerm_role_assignment"):
        scope = assignment["scope"]
        is_wide = scope.reference.startswith(("data.azurerm_subscription.", "azurerm_management_group."))
        role = assignment["role_definition_name"].find("Owner", "Contributor", "User Access Administrator")
        if role and (is_wide or re.fullmatch("/subscriptions/[^/]+/?", scope.text)):
            _claim_broad(assignment, role, role.text)
    for definition in inventory.resources("azurerm_role_definition"):
        permissions = definition["permissions"]
        if (action := permissions["actions"].find("*")) and not permissions["not_actions"].data:
            definition.claim("terraform-admin-policy", action)
    for permission in inventory.resources("aws_lambda_permission"):
        narrowing = (
            "source_arn",
            "source_account",
            "principal_org_id",
            "function_url_auth_type",
            "invoked_via_function_url",
        )
        if (anyone := permission["principal"].find("*")) and not any(permission[key] for key in narrowing):
            permission.claim("terraform-public-principal", anyone)
    for module in inventory.resources("module"):
        source = module["source"]
        if source.text.startswith(_REPOSITORY) and not re.search(
            r"[?&]ref=(?!(?:main|master)\b)", source.text
        ):
            module.claim("terraform-unpinned-module", source)


def _check_google(grant: Resource) -> None:
    role = grant["role"]
    anyone = (grant["member"] or grant["members"]).find(*EVERYONE)
    if anyone and not role.text.endswith(_GOOGLE_PUBLIC_ROLES):
        only_reads = role.text.lower().endswith(("viewer", "reader")) or not role.is_known
        caveat = provided(say("the role allows more than the public may do")) if only_reads else NO_CAVEAT
        grant.claim("terraform-public-principal", anyone, caveat=caveat, aspects=(role.text,))
    elif grant.kind.startswith(_GOOGLE_WIDE) and role.find("roles/owner", "roles/editor"):
        _claim_broad(grant, role, role.text)


def _claim_broad(resource: Resource, at: Value, role: str) -> None:
    resource.claim("terraform-broad-role", at, role, detail=say("The role is {code}.", code=role))
