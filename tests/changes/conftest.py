import os
import subprocess
import sys
import textwrap

import pytest

import probata

HEAD = "import os\n\nfrom flask import Flask, request\n\napp = Flask(__name__)\n"


class Repository:
    """A real git repository, on the branch `main`."""

    def __init__(self, root):
        self.root = root

    def __truediv__(self, name):
        return self.root / name

    def git(self, *arguments, **options):
        identity = ["-c", "user.name=Probata", "-c", "user.email=probata@example.com"]
        command = ["git", *identity, "-c", "protocol.file.allow=always", *map(str, arguments)]
        return subprocess.run(command, cwd=self.root, check=True, capture_output=True, **options).stdout

    def write(self, files):
        """None deletes a file."""
        for name, content in files.items():
            (self / name).parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                (self / name).unlink()
            else:
                data = content if isinstance(content, bytes) else textwrap.dedent(content).encode()
                (self / name).write_bytes(data)

    def commit(self, files):
        self.write(files)
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message", "Change")

    def diff(self, revisions=None, **options):
        return probata.audit_change(revisions, repository=self.root, **options)

    def change(self, before, after, **options):
        """Commits both, and audits the second commit."""
        self.commit(before)
        self.commit(after)
        return self.diff("HEAD~1..HEAD", **options)

    def patch(self, before, after, *flags):
        self.commit(before)
        self.commit(after)
        return self.git("diff", *flags, "HEAD~1", "HEAD")

    def run(self, *arguments, **options):
        command = [sys.executable, "-m", "probata", *map(str, arguments)]
        return subprocess.run(command, cwd=self.root, capture_output=True, encoding="utf-8", **options)

    @staticmethod
    def view(*body, name="listing", head=HEAD):
        """A Flask module with one route, which by default passes a request's value to a shell."""
        lines = body or ('os.system("ls " + request.args["folder"])',)
        indented = "".join(f"    {line}\n" for line in lines)
        return f'{head}\n\n@app.get("/{name}")\ndef {name}():\n{indented}    return "done"\n'

    @staticmethod
    def new(report):
        return [(finding.path, finding.rule) for finding in report.findings if finding.in_scope]


@pytest.fixture
def repo(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith(("GIT_", "PROBATA_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("PROBATA_LANG", "en")
    (tmp_path / "shop").mkdir()
    repository = Repository(tmp_path / "shop")
    repository.git("init", "--initial-branch", "main")
    return repository
