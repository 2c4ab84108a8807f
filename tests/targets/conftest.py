import os
import subprocess

import pytest

from probata.core.settings import Settings
from probata.targets import read_target


class Tree:
    """A folder on disk to fill, put under git and read."""

    def __init__(self, root):
        self.root = root

    def __truediv__(self, name):
        return self.root / name

    def write(self, *names):
        """Each argument is the name of a file to fill with code, or a mapping of names to contents."""
        for entry in names:
            for name, content in (entry if isinstance(entry, dict) else {entry: "x = 1\n"}).items():
                (self / name).parent.mkdir(parents=True, exist_ok=True)
                (self / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def git(self, *arguments):
        identity = ["-c", "user.name=Probata", "-c", "user.email=probata@example.com"]
        command = ["git", *identity, *arguments]
        return subprocess.run(command, cwd=self.root, check=True, capture_output=True, text=True).stdout

    def read(self, *names, **settings):
        paths = [self / name for name in names or ["."]]
        return read_target(paths, Settings(**settings), {".py", ".pyw", ".ipynb"})


@pytest.fixture
def tree(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith(("GIT_", "PROBATA_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    (tmp_path / "shop").mkdir()
    return Tree(tmp_path / "shop")


@pytest.fixture
def repository(tree):
    tree.git("init")
    return tree
