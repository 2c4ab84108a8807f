"""Fetching, with the real git, pip and npm, from repositories and indexes made here."""

import io
import json
import os
import shutil
import tarfile
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from msgspec.structs import replace

from probata.core.errors import UsageError
from probata.evaluation import archives, fetching
from probata.evaluation.corpus import Rules
from probata.evaluation.loaders import labels
from probata.evaluation.origins import Commit, Release
from probata.evaluation.shelf import Source, sources

CONTRACTS = {
    "dataset/bank.sol": "contract Bank {}\n",
    "vulnerabilities.json": json.dumps(
        [{"path": "dataset/bank.sol", "vulnerabilities": [{"lines": [1], "category": "reentrancy"}]}]
    ),
}


def contents(folder):
    return {p.relative_to(folder).as_posix(): p.read_text() for p in Path(folder).rglob("*") if p.is_file()}


def tarball(path, files):
    with tarfile.open(path, "w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))


def wheel(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)


@pytest.fixture
def served(tmp_path):
    (tmp_path / "site").mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_the_pinned_commit_is_fetched_and_not_the_newest(commit, tmp_path):
    pinned = commit("lab/shop", {"app.py": "old\n"})
    commit("lab/shop", {"app.py": "new\n"})
    (tmp_path / "got").mkdir()
    Commit("lab/shop", pinned).download(tmp_path / "got")
    assert contents("got") == {"app.py": "old\n"}


def test_a_download_leaves_links_out_as_a_local_copy_does(commit, tmp_path):
    commit("lab/shop", {"app.py": "pass\n"})
    Path("hub/lab/shop/link.py").symlink_to("app.py")
    Commit("lab/shop", commit("lab/shop", {})).download(tmp_path / "got")
    assert os.listdir("got") == ["app.py"]


def test_a_corpus_of_one_repository_lands_at_the_root_of_its_folder(commit, label, tmp_path):
    label(("shop/app.py", 1, 89, "vuln"))
    origin = Commit("lab/all", commit("lab/all", {"shop/app.py": "pass\n"}))
    source = Source("one", "", partial(labels.load, tmp_path / "labels.jsonl"), Rules(), (origin,))
    fetching.download(source, print)
    assert contents(source.home) == {"shop/app.py": "pass\n"}


def test_a_failed_fetch_leaves_no_corpus_and_the_next_goes_on_from_there(commit, label, tmp_path):
    label(("shop/app.py", 1, 89, "vuln"), ("mill/app.py", 1, 89, "vuln"))
    origins = tuple(Commit(f"lab/{n}", commit(f"lab/{n}", {"app.py": n}), n) for n in ("shop", "mill"))
    source = Source("two", "", partial(labels.load, tmp_path / "labels.jsonl"), Rules(), origins)
    shutil.move("hub/lab/mill", "away")
    with pytest.raises(UsageError, match="Cannot fetch lab/mill"):
        fetching.download(source, print)
    assert not source.home.exists()

    shutil.move("away", "hub/lab/mill")
    asked = []
    fetching.download(source, asked.append)
    assert asked == [f"fetching {origins[1]}"]
    assert contents(source.home) == {"shop/app.py": "shop", "mill/app.py": "mill"}


@pytest.fixture
def apps(commit, app, label, monkeypatch, tmp_path):
    """Puts two small applications in the place of `apps`."""
    label(("shop/app.py", 10, 78, "vuln"), ("mill/app.py", 10, 78, "vuln"))
    files = {"app.py": app('os.system("ping " + request.args["host"])')}
    origins = tuple(Commit(f"lab/{name}", commit(f"lab/{name}", files), name) for name in ("shop", "mill"))
    load = partial(labels.load, tmp_path / "labels.jsonl", may_lack=True)
    monkeypatch.setitem(sources(), "apps", replace(sources()["apps"], load=load, origins=origins))


def test_a_mirror_gives_the_same_run_as_a_download(apps, commit, evaluate):
    commit("lab/shop", {"app.py": "later\n"})
    evaluate("fetch", "apps")
    downloaded = evaluate("run", "apps", "--format", "json").json
    assert downloaded["total"]["tp"] == 2
    assert evaluate("run", "apps", "--from", "hub", "--format", "json", "--restart").json == downloaded
    evaluate("fetch", "apps", "--from", "hub")
    assert evaluate("run", "apps", "--format", "json").json == downloaded


def test_an_application_that_is_gone_is_counted_and_is_all_that_is_left_to_do(apps, evaluate, audits):
    shutil.move("hub/lab/mill", "away")
    assert "Cannot fetch lab/mill" in evaluate("fetch", "apps").err
    run = evaluate("run", "apps", "--format", "json").json
    assert (run["total"]["fn"], run["unfinished"]) == (1, [{"case": "mill", "reason": "not fetched"}])

    shutil.move("away", "hub/lab/mill")
    assert "shop" not in evaluate("fetch", "apps").err
    assert evaluate("run", "apps", "--format", "json").json["total"]["tp"] == len(audits) == 2


def test_a_repository_that_cannot_be_had_gets_one_line(commit, evaluate):
    assert "give a local copy with --from" in evaluate("fetch", "smartbugs").complaint


def test_a_local_copy_takes_the_place_of_a_download(evaluate, write, score):
    assert "probata eval fetch smartbugs" in evaluate("run", "smartbugs").complaint
    write(CONTRACTS, under="copy")
    home = evaluate("fetch", "smartbugs", "--from", "copy").out.strip()
    shutil.rmtree("copy")
    assert score(("dataset/bank.sol", 1, 841), corpus="smartbugs")["total"]["tp"] == 1
    assert home in evaluate("list").out


def test_a_wrong_local_copy_does_not_replace_a_good_one(evaluate, write):
    write(CONTRACTS, under="copy")
    home = evaluate("fetch", "smartbugs", "--from", "copy").out.strip()
    write({"other/notes.txt": ""})
    assert "vulnerabilities.json" in evaluate("fetch", "smartbugs", "--from", "other").complaint
    assert contents(home) == CONTRACTS


def test_a_wheel_is_unpacked_and_a_source_release_is_never_built(served, monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_INDEX_URL", served)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (tmp_path / "site/demo").mkdir()
    files = {
        "demo.py": "value = 1\n",
        "demo-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: demo\nVersion: 1.0\nRequires-Dist: x\n",
        "demo-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nTag: py3-none-any\n",
    }
    wheel("site/demo/demo-1.0-py3-none-any.whl", files)
    tarball("site/demo/demo-2.0.tar.gz", {"demo-2.0/setup.py": f"open({str(tmp_path / 'ran')!r}, 'w')"})

    Release("PyPI", "demo", "1.0").download(tmp_path / "got")
    assert contents("got") == files
    with pytest.raises(UsageError, match=r"Cannot fetch demo 2\.0"):
        Release("PyPI", "demo", "2.0").download(tmp_path / "other")
    assert not (tmp_path / "ran").exists()


@pytest.mark.skipif(not (shutil.which("npm") or os.environ.get("REQUIRE_TOOLS")), reason="needs npm")
def test_an_npm_release_is_unpacked_and_its_scripts_are_not_run(served, monkeypatch, tmp_path, write):
    for name in [name for name in os.environ if name.lower().startswith("npm_config_")]:
        monkeypatch.delenv(name)
    for name, value in {"registry": served, "noproxy": "127.0.0.1", "update_notifier": "false"}.items():
        monkeypatch.setenv(f"npm_config_{name}", value)
    scripts = dict.fromkeys(["prepack", "prepare", "install"], f"touch {tmp_path}/ran")
    manifest = {"name": "demo", "version": "1.0.0", "scripts": scripts}
    tarball("site/demo.tgz", {"package/package.json": json.dumps(manifest), "package/lib/a.js": "1\n"})
    versions = {"1.0.0": manifest | {"dist": {"tarball": f"{served}/demo.tgz"}}}
    write({"site/demo": json.dumps({"name": "demo", "versions": versions})})

    Release("npm", "demo", "1.0.0").download(tmp_path / "got")
    assert contents("got").keys() == {"package.json", "lib/a.js"}
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("name", ["../out.py", "a/../../out.py", "..\\out.py", "C:/out.py"])
def test_an_archive_cannot_write_outside_its_folder(tmp_path, name):
    wheel("a.whl", {name: ""})
    with pytest.raises(UsageError, match="outside its folder"):
        archives.unpack(tmp_path / "a.whl", tmp_path / "got")
    assert not list(tmp_path.rglob("*out.py"))


def test_links_in_an_archive_are_left_out(tmp_path):
    link = tarfile.TarInfo("package/link")
    link.type, link.linkname = tarfile.SYMTYPE, ".."
    with tarfile.open("a.tgz", "w:gz") as archive:
        archive.addfile(link)
        archive.addfile(tarfile.TarInfo("package/a.js"))
    archives.unpack(tmp_path / "a.tgz", tmp_path / "got")
    assert os.listdir("got") == ["a.js"]


def test_an_oversized_or_damaged_archive_is_refused(tmp_path, monkeypatch, write):
    monkeypatch.setattr(archives, "UNPACKED_BYTES", 15)
    wheel("a.whl", {"a": "x" * 10, "b": "x" * 10})
    with pytest.raises(UsageError, match="unpacks to over"):
        archives.unpack(tmp_path / "a.whl", tmp_path / "got")
    write({"b.tgz": "not an archive"})
    with pytest.raises(UsageError, match="damaged"):
        archives.unpack(tmp_path / "b.tgz", tmp_path / "got")
