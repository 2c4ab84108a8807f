import json
import os
import shutil
import textwrap
from pathlib import Path

import pytest

import probata
from probata.core.sandbox import check_sandbox

PACKAGES = Path(__file__).parent / "packages" / "node_modules"
NEVER_RUN = shutil.ignore_patterns("*.map", "*.ts", "*.md", "*.c", "esm", "esm5", "@types", "*-experimental*")


def link_or_copy(source, copy):
    try:
        os.link(source, copy)
    except OSError:
        shutil.copyfile(source, copy)


def lacking(reason):
    (pytest.fail if os.environ.get("REQUIRE_TOOLS") else pytest.skip)(reason)


class Project:
    def __init__(self, root):
        self.root = root

    def write(self, files):
        for name, content in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(textwrap.dedent(content), encoding="utf-8")

    def install(self, *names):
        """These packages of Node's and all that they need, without the files that never run."""
        for name in names:
            source, copy = PACKAGES / name, self.root / "node_modules" / name
            if source.is_dir() and not copy.exists():
                shutil.copytree(source, copy, ignore=NEVER_RUN, copy_function=link_or_copy)
                for manifest in (source / "package.json", *source.glob("node_modules/**/package.json")):
                    self.install(*json.loads(manifest.read_text()).get("dependencies", ()))

    def prove(self, files, rule, **options):
        """The finding of this rule, after an attempt to prove it."""
        self.write(files)
        report = probata.audit(self.root, prove=True, **options)
        (finding,) = (finding for finding in report.findings if finding.rule == rule)
        return finding

    def check_twins(self, files, rule, flaw, mended, **options):
        """The flaw is proved, its proof holds when it is run again, and fails once the flaw is mended."""
        finding = self.prove(files, rule, **options)
        proof = finding.proof
        assert (finding.evidence, proof.outcome) == ("executed", "proved"), proof
        assert probata.replay(proof.experiment, self.root) == proof
        assert any(flaw in content for content in files.values())
        self.write({name: content.replace(flaw, mended) for name, content in files.items()})
        again = probata.replay(proof.experiment, self.root)
        assert again.outcome == "not_shown", again
        return proof


@pytest.fixture
def project(tmp_path):
    try:
        check_sandbox()
    except probata.UsageError as error:
        lacking(str(error))
    (tmp_path / "shop").mkdir()
    return Project(tmp_path / "shop")


@pytest.fixture
def node_project(project):
    names = json.loads((PACKAGES.parent / "package.json").read_text())["dependencies"]
    if not (shutil.which("node") and all((PACKAGES / name).is_dir() for name in names)):
        lacking("It needs Node.js, and `npm install --prefix tests/prove/packages --ignore-scripts`.")
    project.install("express")
    return project
