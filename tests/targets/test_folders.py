import os
import tempfile
from pathlib import Path

import msgspec
import pytest

from probata.core import limits
from probata.core.errors import UsageError
from probata.core.report import SkipKind
from probata.core.settings import Settings
from probata.targets import read_target


def skips(target):
    return {skip.path: skip.kind for skip in target.skipped}


def test_a_folder_gives_its_sources_in_order(tree):
    tree.write("z.py", "pkg/b.pyw", "a.PY", "notes.ipynb", "README.md")
    target = tree.read()
    assert list(target.files) == ["a.PY", "notes.ipynb", "pkg/b.pyw", "z.py"]
    assert (target.name, target.focus, target.base, target.skipped) == ("shop", None, "", ())


def test_scripts_are_known_by_their_first_line(tree):
    tree.write({"deploy": "#!/usr/bin/env python3\n", "build": "#!/bin/sh\npython x\n", "LICENSE": "MIT"})
    assert list(tree.read().files) == ["deploy"]


@pytest.mark.parametrize(
    ("script", "rule"),
    [
        (
            '#!/usr/bin/env node\nrequire("http").createServer((req, res) => eval(req.url));\n',
            "code-injection",
        ),
        (
            '#!/usr/bin/env -S deno run\nrequire("http").createServer((req) => eval(req.url));\n',
            "code-injection",
        ),
        ('#!/usr/bin/php8.2\n<?php system("ls " . $_GET["folder"]);\n', "command-injection"),
    ],
)
def test_a_script_is_read_in_the_language_of_its_interpreter(script, rule, audited):
    report = audited({"bin/serve": script})
    assert [(finding.rule, finding.line) for finding in report.findings] == [(rule, 2)]
    assert report.skipped == ()


def test_vendored_code_and_environments_are_listed_once_and_caches_not_at_all(tree):
    tree.write("app.py", "pkg/_vendor/vendor.txt", "pkg/_vendor/idna/core.py", "__pycache__/x.py")
    tree.write("tools/pyvenv.cfg", "tools/lib/site-packages/a.py", "sci/conda-meta/history", "sci/lib/os.py")
    target = tree.read()
    assert list(target.files) == ["app.py"]
    assert skips(target) == dict.fromkeys(["pkg/_vendor", "sci", "tools"], SkipKind.VENDORED)


@pytest.mark.parametrize("name", ["env", "env/lib/site-packages"])
def test_an_environment_or_vendored_folder_is_read_when_it_is_the_target(tree, name):
    tree.write("env/pyvenv.cfg", "env/lib/site-packages/a.py", {"env/.gitignore": "*"})
    assert len(tree.read(name).files) == 1


def test_own_code_is_not_mistaken_for_someone_elses(tree):
    tree.write("vendor/views.py", "api/pyvenv.cfg", "api/app.py", "api/lib/site-packages/a.py")
    assert list(tree.read().files) == ["api/app.py", "vendor/views.py"]


def test_excluded_paths_are_listed(tree):
    tree.write("app.py", "docs/a.py", "docs/b.js", "pkg/a_pb2.py", "pkg/keep_pb2.py")
    target = tree.read(exclude=("docs/", "*_pb2.py", "!keep_*"))
    assert list(target.files) == ["app.py", "pkg/keep_pb2.py"]
    assert skips(target) == dict.fromkeys(["docs", "pkg/a_pb2.py"], SkipKind.EXCLUDED)


def test_links_lead_neither_outside_nor_in_circles_nor_to_a_second_copy(tree):
    tree.write("app.py", "../outside/secret.py")
    links = {"out.py": "../outside/secret.py", "out": "../outside", "loop.py": "loop.py", "here": "."}
    links |= {"copy.py": "app.py", "gone.py": "missing.py"}
    for name, end in links.items():
        (tree / name).symlink_to(end)
    target = tree.read()
    assert list(target.files) == ["app.py"]
    assert skips(target) == dict.fromkeys(links, SkipKind.SPECIAL_FILE)


def test_code_that_only_a_link_names_as_code_is_read(tree):
    tree.write("notes.txt")
    (tree / "app.py").symlink_to("notes.txt")
    assert tree.read().files == {"app.py": "x = 1\n"}


def test_pipes_and_binary_and_oversized_files_are_listed(tree):
    tree.write({"blob.py": bytes(range(256)), "huge.py": "#" * (limits.FILE_BYTES + 1)})
    os.mkfifo(tree / "pipe.py")
    os.mkfifo(tree / "queue")
    assert skips(tree.read()) == {
        "blob.py": SkipKind.BINARY,
        "huge.py": SkipKind.OVERSIZED,
        "pipe.py": SkipKind.SPECIAL_FILE,
        "queue": SkipKind.SPECIAL_FILE,
    }


def test_what_cannot_be_read_is_listed_and_the_rest_is_kept():
    user = os.geteuid()
    # Root can read anything, so the test steps down to an ordinary user.
    os.seteuid(user or 65534)
    try:
        with tempfile.TemporaryDirectory() as name:
            Path(name, "app.py").touch()
            Path(name, "locked.py").touch(mode=0)
            Path(name, "private").mkdir(mode=0)
            target = read_target([Path(name)], Settings(), {".py"})
    finally:
        os.seteuid(user)
    assert list(target.files) == ["app.py"]
    assert skips(target) == dict.fromkeys(["locked.py", "private"], SkipKind.UNREADABLE)


def test_a_file_name_that_is_not_utf8_can_be_written_as_json(tree):
    tree.write(os.fsdecode(b"caf\xe9.py"), "caf\\xe9.py")
    files = msgspec.json.decode(msgspec.json.encode(tree.read()))["files"]
    assert len(files) == 2
    assert "caf\\xe9.py" in files


def test_a_missing_path_is_a_usage_error(tree):
    with pytest.raises(UsageError, match="nowhere does not exist"):
        tree.read("nowhere")
