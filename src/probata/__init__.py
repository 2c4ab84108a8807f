"""Probata finds possible flaws in code, tries to refute each one, and gives a verdict.

The names in `__all__` are the whole public API. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from probata.core.errors import UsageError

if TYPE_CHECKING:
    from probata.api import audit, audit_change, replay
    from probata.core import proof, report
    from probata.core.events import Progress

    Finding = report.Finding[str]
    Proof = proof.Proof[str]
    Report = report.Report[str]

__all__ = ["Finding", "Progress", "Proof", "Report", "UsageError", "audit", "audit_change", "replay"]

_HOMES = {
    "audit": "api",
    "audit_change": "api",
    "replay": "api",
    "Proof": "core.proof",
    "Progress": "core.events",
    "Finding": "core.report",
    "Report": "core.report",
}


def __getattr__(name: str) -> object:
    """Imports on first use, so that `--help` and worker processes do not load the engine."""
    if name not in _HOMES:
        raise AttributeError(f"module 'probata' has no attribute {name!r}")
    return getattr(import_module(f"probata.{_HOMES[name]}"), name)
