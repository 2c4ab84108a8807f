import os
import subprocess
import sys
import textwrap
from contextlib import suppress

import pytest

import probata
from probata.core.sandbox import check_sandbox
from probata.solidity import toolchain

# Read before any fixture has moved the cache.
TOOLCHAIN = toolchain.home()


class Folder:
    def __init__(self, root):
        self.root = root

    def write(self, files):
        for name, content in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(textwrap.dedent(content), encoding="utf-8")

    def audit(self, files=None, **options):
        self.write(files or {})
        return probata.audit(self.root, only=["contract"], **options)

    def run(self, *arguments, **environment):
        command = [sys.executable, "-m", "probata", *map(str, arguments)]
        environment = {**os.environ, "PROBATA_LANG": "en", **environment}
        return subprocess.run(command, cwd=self.root, env=environment, capture_output=True, encoding="utf-8")

    def commit(self, files):
        self.write(files)
        git = ["git", "-c", "user.name=Probata", "-c", "user.email=probata@example.com"]
        for arguments in (["init", "-q"], ["add", "--all"], ["commit", "-qm", "Change"]):
            subprocess.run([*git, *arguments], cwd=self.root, check=True, capture_output=True)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "chain").mkdir()
    return Folder(tmp_path / "chain")


@pytest.fixture
def tools(user_cache, tmp_path_factory, monkeypatch):
    """The installed toolchain, in a cache that all of a run's tests share, so that nothing compiles twice."""
    base = tmp_path_factory.getbasetemp()
    shared = (base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base) / "solidity-cache"
    monkeypatch.setenv("XDG_CACHE_HOME", str(shared))
    toolchain.home().parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        toolchain.home().symlink_to(TOOLCHAIN)
    try:
        check_sandbox()
        toolchain.describe()
    except (probata.UsageError, toolchain.ToolError) as error:
        (pytest.fail if os.environ.get("REQUIRE_TOOLS") else pytest.skip)(str(error))
