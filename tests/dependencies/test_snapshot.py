import json
import os
import sqlite3
import threading
import zipfile
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import msgspec
import pytest

from probata.advisories import snapshot
from probata.advisories.ecosystems import Ecosystem
from probata.cli import main
from probata.core.errors import UsageError

PIN = {"requirements.txt": "kiln==1.10\n"}


@pytest.fixture
def run(capsys):
    def call(*arguments):
        with pytest.raises(SystemExit) as end:
            main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        return SimpleNamespace(code=end.value.code, out=out, err=err)

    return call


@pytest.fixture
def found(audited):
    """The first advisory of each finding."""
    return lambda **options: [finding.references[0] for finding in audited(PIN, **options).findings]


@pytest.fixture
def mirror(monkeypatch):
    """Serves `bodies` by ecosystem, and promises `missing` bytes more than it sends."""
    state = SimpleNamespace(bodies={}, missing=0)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = state.bodies.get(self.path.removesuffix("/all.zip")[1:])
            self.send_response(404 if body is None else 200)
            self.send_header("Content-Length", str(len(body or b"") + state.missing))
            self.end_headers()
            self.wfile.write(body or b"")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        state.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("PROBATA_OSV_URL", state.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield state
        server.shutdown()


def test_update_installs_every_ecosystem(run, mirror, archive, record, found):
    mirror.bodies = {
        name: archive([record("A-1", "kiln", ecosystem=name)]).read_bytes() for name in Ecosystem
    }
    assert run("db", "update").code == 0
    assert found() == ["A-1"]
    assert run("db", "status").out.count("1 record, dated 2024-03-01") == len(Ecosystem)


def test_one_failed_ecosystem_does_not_stop_the_others(run, mirror, archive, record):
    mirror.bodies = {"Go": archive([record("A-1", "kiln", ecosystem="Go")]).read_bytes()}
    result = run("db", "update", "--url", f"{mirror.url}/", "--ecosystem", "pypi", "--ecosystem", "go")
    assert result.code == 2
    assert "PyPI: the server answered 404" in result.err
    assert result.out.startswith("Go ")


@pytest.mark.parametrize("damage", ["cut off", "half", "flipped", "page", "empty", "other", "bad record"])
def test_a_damaged_download_never_replaces_a_good_snapshot(damage, run, mirror, archive, record, found):
    run("db", "import", archive([record("OLD-1", "kiln")]))
    whole = archive([record("NEW-1", "kiln")]).read_bytes()
    mirror.missing = 100 if damage == "cut off" else 0
    mirror.bodies["PyPI"] = {
        "cut off": whole,
        "half": whole[: len(whole) // 2],
        "flipped": whole[:80] + bytes([whole[80] ^ 1]) + whole[81:],
        "page": b"<html>Sign in</html>",
        "empty": archive([]).read_bytes(),
        "other": archive([record("NEW-1", "kiln", ecosystem="npm")]).read_bytes(),
        "bad record": archive([record("NEW-1", "kiln"), record("NEW-2", "kiln", affected=3)]).read_bytes(),
    }[damage]
    result = run("db", "update", "--url", mirror.url, "--ecosystem", "PyPI")
    assert (result.code, "unchanged" in result.err) == (2, True)
    assert found() == ["OLD-1"]
    assert os.listdir(snapshot.home()) == ["PyPI.sqlite"]


def test_import_takes_a_folder_of_archives_and_replaces_only_what_they_cover(
    run, archive, record, found, outside
):
    run("db", "import", archive([record("OLD-1", "kiln")]))
    both = record("NEW-2", "kiln", ecosystem="npm")
    both["affected"] += record("NEW-2", "kiln")["affected"]
    archive([record("NEW-1", "kiln", ecosystem="npm"), both], "mirror/npm/all.zip")
    assert run("db", "import", outside / "mirror").out.startswith("npm        2 records")
    assert found() == ["OLD-1"]


def test_an_import_with_one_bad_path_changes_nothing(run, archive, record, found, outside):
    result = run("db", "import", archive([record("A-1", "kiln")]), outside / "absent.zip")
    assert (result.code, "absent.zip: it does not exist" in result.err) == (2, True)
    assert found() == []


def test_a_reader_keeps_its_snapshot_while_a_new_one_is_installed(run, archive, record, found):
    run("db", "import", archive([record("OLD-1", "kiln")]))
    with closing(snapshot.open_index(Ecosystem.PYPI)) as index:
        assert run("db", "import", archive([record("NEW-1", "kiln")])).code == 0
        assert [advisory.id for advisory in index.about("kiln")] == ["OLD-1"]
    assert found() == ["NEW-1"]


@pytest.mark.parametrize(
    "damage", [lambda old: old[:100], lambda old: b"", lambda old: old[:63] + b"\7" + old[64:]]
)
def test_a_snapshot_that_is_damaged_or_of_another_format_is_not_trusted(
    damage, run, archive, record, audited
):
    run("db", "import", archive([record("A-1", "kiln")]))
    file = snapshot.home() / "PyPI.sqlite"
    file.write_bytes(damage(file.read_bytes()))
    assert ["cannot be read" in skip.reason for skip in audited(PIN).skipped] == [True]
    assert "damaged" in run("db", "status").out
    assert "missing  OSV" in run("doctor").out


def test_a_cache_that_cannot_be_written_is_a_plain_error(run, archive, record, user_cache):
    (user_cache / "probata").write_text("")
    result = run("db", "import", archive([record("A-1", "kiln")]))
    assert (result.code, "cannot be written" in result.err) == (2, True)


def test_the_names_in_an_archive_are_never_paths(run, outside, record, found):
    with zipfile.ZipFile(outside / "all.zip", "w") as output:
        output.writestr(f"../../../../../../../..{outside}/escaped.json", json.dumps(record("A-1", "kiln")))
        output.writestr("__MACOSX/._A-1.json", b"\0\5")
    assert run("db", "import", outside / "all.zip").code == 0
    assert (found(), os.listdir(outside)) == (["A-1"], ["all.zip"])


@pytest.mark.parametrize(
    ("sizes", "method", "cause"),
    [
        ([33], zipfile.ZIP_DEFLATED, "larger than"),
        ([10] * 5, zipfile.ZIP_DEFLATED, "far more"),
        ([1], zipfile.ZIP_BZIP2, "method"),
    ],
)
def test_a_zip_bomb_is_refused(sizes, method, cause, run, outside):
    with zipfile.ZipFile(outside / "all.zip", "w", method) as output:
        for number, megabytes in enumerate(sizes):
            output.writestr(f"{number}.json", b" " * megabytes * 1_000_000)
    result = run("db", "import", outside / "all.zip")
    assert (result.code, cause in result.err) == (2, True)


def test_osv_takes_the_place_of_the_snapshot_and_may_hold_yaml(run, archive, record, found, outside):
    run("db", "import", archive([record("OLD-1", "kiln")]))
    (outside / "vulns").mkdir()
    (outside / "vulns/index.json").write_text('{"about": "not a record"}')
    (outside / "vulns/A-1.yaml").write_text(
        "id: A-1\nmodified: 2024-03-01T10:00:00Z\n"
        "affected:\n- package: {name: kiln, ecosystem: PyPI}\n  versions: [1.10]\n"
    )
    assert found(osv=outside / "vulns") == ["A-1"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["a.json", "z.json"])
def test_the_later_copy_of_a_record_counts(name, encoding, record, found, outside):
    (outside / "m.json").write_text(json.dumps(record("A-1", "kiln")))
    later = record("A-1", "kiln", modified="2024-04-01T00:00:00Z", withdrawn="2024-04-01T00:00:00Z")
    (outside / name).write_text(json.dumps(later), encoding)
    assert found(osv=outside) == []


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "", "holds no OSV record"),
        ("a.json", '{\n"id":', "a.json is not an OSV record .*line 2"),
        ("a.zip", "PK", "damaged"),
    ],
)
def test_bad_records_in_osv_are_wrong_usage(name, content, cause, found, outside):
    (outside / name).write_text(content)
    with pytest.raises(UsageError, match=cause):
        found(osv=outside)


def test_an_osv_path_that_is_no_archive_is_refused_even_with_nothing_to_look_up(audited, outside):
    (outside / "all.zip").write_text("<html>")
    with pytest.raises(UsageError, match="not a folder or a whole zip"):
        audited({"app.py": ""}, osv=outside / "all.zip")


def test_our_own_corpus_is_scored_with_its_own_advisories_unless_others_are_named(run, archive, record):
    unrelated = archive([record("A-1", "isarray", ecosystem="npm")])
    run("db", "import", unrelated)

    def score(*options):
        total = json.loads(run("eval", "run", "own", "--case", "050", "--format", "json", *options).out)[
            "total"
        ]
        return total["tp"], total["fp"]

    assert score() == (1, 0)
    assert score("--osv", unrelated) == (0, 1)


def test_an_import_keeps_the_installed_records_and_their_date(run, archive, record, found):
    run("db", "import", archive([record("A-1", "kiln"), record("A-2", "lathe")]))
    own = record("OWN-1", "loom", modified="2025-01-01T00:00:00Z")
    assert "3 records, dated 2024-03-01" in run("db", "import", archive([own])).out
    assert found() == ["A-1"]
    assert "1 record," in run("db", "import", "--replace", archive([own])).out
    assert found() == []


@pytest.mark.parametrize(
    ("modified", "left"), [("2025-01-01T00:00:00Z", []), ("2023-01-01T00:00:00Z", ["A-1"])]
)
def test_of_two_copies_of_a_record_the_later_counts_for_all_its_packages(
    run, archive, record, found, modified, left
):
    run("db", "import", archive([record("A-1", "kiln")]))
    run("db", "import", archive([record("A-1", "lathe", modified=modified)]))
    assert found() == left


def test_an_update_replaces_the_last_download_and_keeps_what_was_imported(
    run, mirror, archive, record, found
):
    def update(*records):
        mirror.bodies = {"PyPI": archive(records).read_bytes()}
        return run("db", "update", "--ecosystem", "PyPI").out

    update(record("A-1", "kiln"))
    run("db", "import", archive([record("OWN-1", "kiln")]))
    update(record("A-2", "lathe"))
    assert "2 records" in update(record("A-3", "lathe"))
    assert found() == ["OWN-1"]


def test_a_snapshot_that_does_not_mark_its_imports_is_kept_whole(run, mirror, archive, record, found):
    run("db", "import", archive([record("OWN-1", "kiln")]))
    with closing(sqlite3.connect(snapshot.home() / "PyPI.sqlite")) as file:
        file.execute("DROP TABLE imported")
    assert found() == ["OWN-1"]
    mirror.bodies = {"PyPI": archive([record("A-1", "lathe")]).read_bytes()}
    assert "2 records" in run("db", "update", "--ecosystem", "PyPI").out
    assert found() == ["OWN-1"]


def test_a_snapshot_of_the_first_release_opens_and_says_what_it_lacks(audited):
    snapshot.home().mkdir(parents=True, exist_ok=True)
    body = ["GO-1", "Go", "kiln", [], "", [[["introduced", "0"]]], [], [], "", False]
    with closing(sqlite3.connect(snapshot.home() / "Go.sqlite")) as old, old:
        old.executescript("""
            PRAGMA user_version = 1;
            CREATE TABLE advisory (package TEXT, id TEXT, modified REAL, body BLOB, UNIQUE (package, id));
            CREATE TABLE edition (records INTEGER, day TEXT);
            INSERT INTO edition VALUES (1, '2024-03-01');
        """)
        old.execute("INSERT INTO advisory VALUES ('kiln', 'GO-1', 0, ?)", (msgspec.msgpack.encode(body),))
    report = audited(
        {
            "go.mod": "module shop\nrequire kiln v1.0.0\n",
            "main.go": "package main\nfunc main() {}\n",
            "Gemfile.lock": "GEM\n  specs:\n    kiln (1.0)\n",
            "packages.config": '<packages><package id="Kiln" version="1.0"/></packages>',
        }
    )
    [finding] = report.findings
    assert "Whether the flawed function is called was not checked." in finding.refutation.reason
    assert [(skip.kind, skip.reason) for skip in report.skipped] == [
        ("not_looked_up", f"there is no OSV snapshot for {name}; run `probata db update`")
        for name in ("RubyGems", "NuGet")
    ]
