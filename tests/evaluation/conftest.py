import json
import os
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

import probata
from probata.cli import main
from probata.evaluation.pinned import corpora


class Ended(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    @property
    def complaint(self):
        """The one line with which unusable input is refused."""
        assert (self.code, self.out) == (2, "")
        [line] = [line for line in self.err.splitlines() if not line.startswith("probata: fetching")]
        return line


@pytest.fixture(autouse=True)
def _sealed(tmp_path, monkeypatch):
    """Each test has its own folder and cache, no settings, and a git that reaches only local folders."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("PROBATA_", "GIT_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")


@pytest.fixture
def evaluate(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as end:
            main(["eval", *map(str, arguments)])
        return Ended(end.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def write():
    def files(contents, under="."):
        for name, text in contents.items():
            path = Path(under, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())

    return files


@pytest.fixture
def commit(tmp_path, monkeypatch, write):
    """Commits to a local repository, which git is told to use in place of GitHub's."""
    monkeypatch.setenv("GIT_CONFIG_COUNT", "1")
    monkeypatch.setenv("GIT_CONFIG_KEY_0", f"url.{tmp_path.as_uri()}/hub/.insteadOf")
    monkeypatch.setenv("GIT_CONFIG_VALUE_0", "https://github.com/")

    def committed(repository, files):
        write(files, under=f"hub/{repository}")
        git = ["git", "-C", f"hub/{repository}", "-c", "user.name=test", "-c", "user.email=test@example.org"]
        for arguments in (["init"], ["add", "."], ["commit", "-m", "Change"], ["rev-parse", "HEAD"]):
            done = subprocess.run([*git, *arguments], check=True, capture_output=True, text=True)
        return done.stdout.strip()

    return committed


@pytest.fixture
def pinned(tmp_path, monkeypatch, write):
    """Puts the test's own rows in place of a pinned corpus's. Those of `maintained` are its judgements."""
    monkeypatch.setattr(corpora, "DATA", tmp_path / "data")

    def rows(corpus, *lines, pins=()):
        file = "judgements" if corpus == "maintained" else corpus
        table = "".join(f"{name}\tlab/{name}\t{sha}\n" for name, sha in dict(pins).items())
        write({f"data/{corpus}/{file}.jsonl": "".join(json.dumps(line) + "\n" for line in lines)})
        write({"data/maintained/pins.tsv": "repo\tgithub\tcommit\n" + table})

    for corpus in ("fixes", "changes", "maintained"):
        rows(corpus)
    return rows


@pytest.fixture
def audits(monkeypatch):
    """Grows by one with each audit that is really run."""
    calls = []
    for name in ("audit", "audit_change"):

        def counted(*arguments, real=getattr(probata, name), **options):  # noqa: B008
            calls.append(arguments)
            return real(*arguments, **options)

        monkeypatch.setattr(probata, name, counted)
    return calls


@pytest.fixture
def app():
    """A Flask application with one route for each statement. The first statement is on line 10."""

    def source(*statements):
        head = "import os\n\nfrom flask import Flask, request\n\napp = Flask(__name__)\n"
        route = '\n\n@app.get("/{0}")\ndef route{0}():\n    {1}\n    return ""\n'
        return head + "".join(route.format(*numbered) for numbered in enumerate(statements))

    return source


@pytest.fixture
def label(write):
    """Writes labels.jsonl from `(path, line, cwe, label)` rows, and a long file for each that has none."""

    def labels(*rows, **shared_fields):
        lines = []
        for path, line, cwe, answer in rows:
            if not Path(path).exists():
                write({path: "pass\n" * 200})
            repo, file = path.split("/", 1)
            first, last = line if isinstance(line, tuple) else (line, line)
            place = {"repo": repo, "file": file, "line_start": first, "line_end": last}
            lines.append(json.dumps(place | {"cwe": cwe, "label": answer} | shared_fields) + "\n")
        write({"labels.jsonl": "".join(lines)})

    return labels


@pytest.fixture
def report(write):
    """Writes tool.sarif from `(uri, line, cwe)` rows, each with any further fields of its result."""

    def result(uri, line, cwe, fields=None):
        place = {"artifactLocation": {"uri": uri}, "region": {"startLine": line}}
        return {"ruleId": f"R{cwe}", "locations": [{"physicalLocation": place}]} | (fields or {})

    def sarif(*rows, **run_fields):
        rules = [{"id": f"R{row[2]}", "properties": {"tags": [f"external/cwe/cwe-{row[2]}"]}} for row in rows]
        run = {"tool": {"driver": {"name": "Peer", "rules": rules}}, "results": [result(*r) for r in rows]}
        write({"tool.sarif": json.dumps({"version": "2.1.0", "runs": [run | run_fields]})})

    return sarif


@pytest.fixture
def score(evaluate, report):
    """The run, as JSON, of a tool that reported these rows."""

    def scored(*rows, corpus="labels.jsonl", options=(), **run_fields):
        report(*rows, **run_fields)
        return evaluate("run", corpus, "--sarif", "tool.sarif", "--format", "json", *options).json

    return scored
