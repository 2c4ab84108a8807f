"""The cache never changes a report, whatever has happened to it."""

import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

import probata
from probata.checks import guardrails, secrets
from probata.checks.duplicates import specimens
from probata.checks.flows import program
from probata.core import cache, limits
from probata.languages import worker

VIEW = """import os

from flask import Flask, render_template, request

from names import cleaned

app = Flask(__name__)


@app.get("/")
def listing():
    os.system("ls " + cleaned(request.args["folder"]))
    return render_template("page.html", name=request.args["name"])
"""
VERSIONS = {
    "app.py": [VIEW, "\n\n" + VIEW, VIEW.replace('"ls " + ', '"ls" or '), VIEW + "def broken(:\n", None],
    "names.py": [
        "def cleaned(name):\n    return name\n",
        "import shlex\n\n\ndef cleaned(name):\n    return shlex.quote(name)\n",
        None,
    ],
    "templates/page.html": ["{{ name }}\n", "{{ name|safe }}\n", None],
    "server.js": [
        'require("express")().get("/", (req, res) => res.send("<b>" + req.query.name));\n',
        'require("express")().get("/", (req, res) => res.json(req.query.name));\n',
        None,
    ],
    "Dockerfile": ["FROM python:3.12\nUSER root\n", "FROM python:3.12\nUSER web\n", None],
    "probata.toml": ["library = true\n", 'skip = ["xss"]\n', None],
}
FIRST = {name: versions[0] for name, versions in VERSIONS.items() if name != "probata.toml"}


def scan(folder, **options):
    command = [sys.executable, "-m", "probata", "scan", "--format", "json", str(folder)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)


@pytest.mark.parametrize("seed", range(3))
def test_after_random_edits_a_warm_run_equals_a_cold_one(seed, audited, tmp_path):
    chance, seen = random.Random(seed), {audited(FIRST).findings}
    for _ in range(15):
        name = chance.choice(sorted(VERSIONS))
        if (text := chance.choice(VERSIONS[name])) is None:
            (tmp_path / name).unlink(missing_ok=True)
        warm = audited({} if text is None else {name: text})
        assert warm == audited({}, cache=False)
        seen.add(warm.findings)
    assert len(seen) > 3


def test_only_what_an_edit_bears_on_is_done_again(audited, monkeypatch):
    done, lower, find = [], worker.lower_file, program.find_flows
    audited(FIRST)
    monkeypatch.setattr(worker, "lower_file", lambda path, text: done.append(path) or lower(path, text))
    monkeypatch.setattr(program, "find_flows", lambda *given: done.append(given[1]) or find(*given))
    assert audited({}).findings
    assert done == []
    audited({"names.py": VERSIONS["names.py"][1]})
    assert done == ["names.py", "python"]


def test_the_finders_that_go_by_file_read_only_the_edited_one(audited, monkeypatch):
    secret, read = "tR7" + "kq2LmZ9x" + "Vb41Qe", []
    steps = "".join(f"    total += scale(order.part_{at}, rates.rate_{at})\n" for at in range(12))
    careless = "    try:\n        send(total)\n    except:\n        pass\n"
    text = f'TOKEN = "{secret}"\n\ndef price(order, total):\n{steps}{careless}'
    audited({f"part_{at}.py": text for at in range(limits.FILES_WORTH_RECALLING)})

    def watched(work):
        return lambda one, *rest, **named: read.append(one) or work(one, *rest, **named)

    for module, name in ((secrets, "claims_in"), (guardrails, "_claims"), (specimens, "_shapes")):
        monkeypatch.setattr(module, name, watched(getattr(module, name)))
    warm = audited({"part_0.py": "\n" + text})
    assert [getattr(one, "path", one) for one in read] == ["part_0.py"] * 3
    assert {finding.category for finding in warm.findings} == {"secret_leak", "guardrail"}
    assert warm.duplicates
    assert warm == audited({}, cache=False)


def test_no_cache_leaves_the_disk_alone(audited, user_cache):
    assert audited(FIRST, cache=False).findings
    assert list(user_cache.iterdir()) == []


def test_an_audit_that_did_not_finish_is_not_remembered(audited, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("probata.flow.solve.summarise.summarise", lambda frame: 1 / 0)
        assert not audited(FIRST).complete
    assert audited({}).complete


def test_it_holds_no_text_of_the_code(audited):
    secret = "tR7" + "kq2LmZ9x" + "Vb41Qe"
    assert audited({"app.py": f'DATABASE_PASSWORD = "{secret}"\n'}).findings
    stored = cache.location().read_bytes()
    assert secret.encode() not in stored
    assert b"DATABASE_PASSWORD" not in stored


@pytest.mark.parametrize("seed", range(6))
def test_damage_is_a_miss(seed, audited):
    cold, chance = audited(FIRST), random.Random(seed)
    content = bytearray(cache.location().read_bytes())
    for _ in range(200):
        content[chance.randrange(100 * (seed % 2), len(content))] = chance.randrange(256)
    cache.location().write_bytes(content[: len(content) // (1 + seed // 4)])
    assert audited({}) == audited({}) == cold


def test_a_file_that_is_no_database_is_replaced():
    cache.location().parent.mkdir(parents=True)
    cache.location().write_text("not a database, though long enough to be read as one " * 20)
    assert cache.recall([b"key"]) == {}
    cache.keep({b"key": b"content"})
    assert cache.recall([b"key"]) == {b"key": b"content"}


def test_one_entry_cannot_stand_in_for_another():
    cache.keep({b"flawed": b"a finding", b"clean": b"none"})
    with closing(sqlite3.connect(cache.location())) as database, database:
        database.execute(
            "UPDATE contents SET content = (SELECT content FROM contents ORDER BY length(content))"
        )
    assert cache.recall([b"flawed", b"clean"]) == {b"clean": b"none"}


def test_it_stays_within_its_bound_and_keeps_what_was_used_last(monkeypatch):
    monkeypatch.setattr(limits, "CACHE_BYTES", 200_000)
    for hour in range(40):
        monkeypatch.setattr(cache, "_hour", lambda hour=hour: hour)
        cache.keep({bytes([hour]): bytes(20_000)})
        cache.recall([bytes([0])])
    assert cache.location().stat().st_size < 250_000
    assert cache.recall([bytes([0]), bytes([1]), bytes([39])]).keys() == {bytes([0]), bytes([39])}


def test_a_home_that_cannot_be_written_changes_nothing(audited, user_cache):
    # A file in the folder's place stops even root.
    (user_cache / "probata").write_text("")
    assert audited(FIRST) == audited({}, cache=False)


def test_a_full_disk_changes_nothing(audited, tmp_path):
    def fill():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))

    cold = audited(FIRST, cache=False)
    output, complaints = scan(tmp_path, preexec_fn=fill).communicate()
    assert (output.count(b'"fingerprint"'), complaints) == (len(cold.findings + cold.refuted), b"")
    assert audited({}) == cold


def test_runs_at_the_same_time_agree(audited, tmp_path):
    cold = audited(FIRST, cache=False)
    (result,) = {run.communicate() for run in [scan(tmp_path) for _ in range(4)]}
    assert result[1] == b""
    assert audited({}) == cold


def test_a_kill_in_the_middle_of_a_write_loses_only_that_write():
    cache.keep({b"earlier": b"kept"})
    writes = (
        "from probata.core import cache\nwhile True: cache.keep({bytes([n]): bytes(10**6) for n in range(9)})"
    )
    journal = cache.location().with_name(cache.location().name + "-journal")
    with subprocess.Popen([sys.executable, "-c", writes]) as writer:
        while not journal.exists() and writer.poll() is None:
            time.sleep(0.001)
        writer.kill()
    assert cache.recall([b"earlier"]) == {b"earlier": b"kept"}
    assert set(cache.recall([bytes([n]) for n in range(9)]).values()) <= {bytes(10**6)}


def test_a_copy_of_the_code_elsewhere_gets_its_own_paths(audited, tmp_path, tmp_path_factory):
    audited(FIRST)
    copy = shutil.copytree(tmp_path, tmp_path_factory.mktemp("elsewhere") / "shop")
    assert probata.audit(copy / "app.py") == probata.audit(copy / "app.py", cache=False)


def test_two_installs_of_one_release_share_their_keys(tmp_path):
    def key_in(folder, digest):
        (folder / "probata-1.dist-info").mkdir(exist_ok=True)
        rows = f"probata/api.py,sha256={digest},1\n../bin/probata,sha256={folder.name},1\n"
        (folder / "probata-1.dist-info/RECORD").write_text(rows)
        code = "from probata.core import cache; print(cache.key_of('a'))"
        return subprocess.check_output([sys.executable, "-c", code], cwd=folder)

    first, second = tmp_path / "first", tmp_path / "second"
    for folder in (first, second):
        unneeded = shutil.ignore_patterns("__pycache__", "evaluation")
        shutil.copytree(probata.__path__[0], folder / "probata", copy_function=shutil.copy, ignore=unneeded)
    assert key_in(first, "a") == key_in(second, "a") != key_in(second, "b")


def test_an_entry_too_large_for_the_cache_is_a_miss_and_costs_no_other():
    cache.keep({b"large": bytes(2**31), b"small": b"kept"})
    assert cache.recall([b"large", b"small"]) == {b"small": b"kept"}
