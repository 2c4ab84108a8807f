"""Audits Terraform, a folder at a time, since that is what shares variables."""

import posixpath

from probata.checks.infrastructure.ledger import Ledger
from probata.checks.infrastructure.terraform import buckets, firewalls, grants, policies, switches
from probata.checks.infrastructure.terraform.folder import Folder
from probata.core.target import Target


def audit(paths: list[str], target: Target, ledger: Ledger) -> None:
    folders: dict[str, dict[str, str]] = {posixpath.dirname(path): {} for path in paths}
    for path, text in target.documents.items():
        if path.lower().endswith((".tf", ".tofu", ".tfvars")) and posixpath.dirname(path) in folders:
            folders[posixpath.dirname(path)][path] = text
    for files in folders.values():
        folder = Folder(files, ledger)
        for checks in (firewalls, buckets, policies, grants, switches):
            checks.check(folder)
