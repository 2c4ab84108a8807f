"""Checks cloud resources, whichever format declares them. They are named and shaped as Terraform has them."""

from probata.checks.infrastructure.cloud import buckets, firewalls, grants, policies, switches
from probata.checks.infrastructure.cloud.resources import Inventory


def check(inventory: Inventory) -> None:
    for checks in (firewalls, buckets, policies, grants, switches):
        checks.check(inventory)
