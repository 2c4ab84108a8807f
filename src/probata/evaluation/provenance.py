"""Says which build of Probata is being measured."""

import json
import subprocess
from importlib.metadata import distribution
from pathlib import Path

from probata.evaluation.alerts import Tool

_PACKAGE = Path(__file__).parent.parent


def this_build() -> Tool:
    installed = distribution("probata")
    # pip notes the commit when it installs from a git URL.
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    commit = origin.get("vcs_info", {}).get("commit_id", "")[:12] or _checked_out_commit()
    return Tool("Probata", installed.version, commit)


def _checked_out_commit() -> str | None:
    """None for an installed copy: a repository around a virtual environment is somebody else's."""
    if _PACKAGE.parent.name != "src" or not (_PACKAGE.parent.parent / ".git").exists():
        return None
    try:
        commit, changes = _git("rev-parse", "HEAD"), _git("status", "--porcelain", ".")
    except (OSError, subprocess.CalledProcessError):
        return None
    return commit[:12] + ("-dirty" if changes else "")


def _git(*arguments: str) -> str:
    command = ["git", "--no-optional-locks", *arguments]
    return subprocess.run(command, cwd=_PACKAGE, capture_output=True, errors="replace", check=True).stdout
