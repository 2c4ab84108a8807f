import os
import runpy
import tempfile
from pathlib import Path

import pytest

from probata.api import compared, scanned
from probata.core.settings import Settings
from probata.targets.links import limits
from probata.targets.links.address import read_link
from probata.targets.links.fetching import fetched
from probata.translation import worded

running = runpy.run_path(str(Path(__file__).with_name("hub.py")))["running"]


@pytest.fixture
def flaw():
    return 'import os\nfrom flask import request\n\ndef view():\n    os.system("ls " + request.args["a"])\n'


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The temporary folder, which every test must leave empty."""
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    yield folder
    assert list(folder.iterdir()) == []


@pytest.fixture
def hub(tmp_path, monkeypatch, scratch):
    for name in list(os.environ):
        if name.startswith(("GITHUB_", "PROBATA_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setattr(limits, "RETRY_SECONDS", (0, 0))
    (tmp_path / "hub").mkdir()
    with running(tmp_path / "hub") as hub:
        monkeypatch.setenv("PROBATA_GITHUB_API", hub.api)
        yield hub


@pytest.fixture(params=["api", "clone"])
def way(request, hub):
    """Runs a test once for each way of fetching, and gives the words that name it."""
    if request.param == "clone":
        hub.limit_rate()
    return "shallow clone" if request.param == "clone" else "through GitHub's API"


@pytest.fixture
def audit_link(hub):
    def audit(ending="", **given):
        with fetched(read_link(hub.link + ending), Settings(), **given) as copy:
            return worded(copy.audited(scanned, compared))

    return audit
