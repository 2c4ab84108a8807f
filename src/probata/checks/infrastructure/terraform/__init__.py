"""Audits Terraform: each folder that is applied, with the local modules that it calls."""

import posixpath

from probata.checks.infrastructure.ledger import Ledger
from probata.checks.infrastructure.terraform.calls import Project
from probata.core.target import Target


def audit(paths: list[str], target: Target, ledger: Ledger) -> None:
    Project(target, ledger).audit({posixpath.dirname(path) for path in paths})
