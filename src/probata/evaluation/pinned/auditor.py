"""Audits the code of one pinned case as a user would: a checkout with `scan`, and a change with `diff`."""

import hashlib
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

import probata
from probata.core.events import Listener
from probata.core.report import Category, Report
from probata.evaluation.results import remembered
from probata.evaluation.workspace import Tree, Workspace
from probata.targets import Choices

_A_DAY = 24 * 60 * 60


class Auditor(Struct, frozen=True, kw_only=True):
    case: str
    workspace: Workspace
    options: Mapping[str, Any]
    """Keywords of `probata.audit`."""
    restart: bool = False
    listener: Listener | None = None

    def scan(self, tree: Tree) -> Report[str]:
        self.workspace.check_out(tree)

        def audit() -> Report[str]:
            return probata.audit(self.workspace.folder, on_progress=self.listener, **self.options)

        content = hashlib.sha256(repr(tree).encode()).hexdigest()
        return remembered(self.case, content, self.options, audit, restart=self.restart)

    def diff(self, direction: str, base: Tree, head: Tree) -> Report[str]:
        revisions = "..".join(self.workspace.commit(base, head))

        def audit() -> Report[str]:
            folder = self.workspace.folder
            return probata.audit_change(
                revisions, repository=folder, on_progress=self.listener, **self.options
            )

        return remembered(f"{self.case} {direction}", revisions, self.options, audit, restart=self.restart)


def repeatable(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options, with the machine's speed and its installed advisories kept out of the figures."""
    settings = Choices(options).settings
    chosen = {**options, "timeout": settings.timeout or _A_DAY}
    if not (settings.osv or settings.only):
        chosen["skip"] = (*settings.skip, Category.CVE_DEPENDENCY)
    return chosen
