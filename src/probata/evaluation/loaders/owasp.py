"""Loads OWASP Benchmark: one application, in which each test is a file that poses one question."""

import re
from pathlib import Path, PurePosixPath

from probata.core.errors import UsageError
from probata.evaluation.corpus import Case, Label, Place, Program, files_under
from probata.evaluation.inputs import numbered_lines

_ROW = re.compile(r"(?P<name>\w+),\w+,(?P<real>true|false),(?P<cwe>\d+)")


def load_python(root: Path) -> list[Case]:
    # Only proofs need the last, which the tests write in.
    folders = ["testcode", "helpers", "templates", *["testfiles"] * (root / "testfiles").is_dir()]
    return _load(root, folders, suffix=".py", beside=("app.py",))


def load_java(root: Path) -> list[Case]:
    return _load(root, ["src/main/java", "src/main/resources"], suffix=".java")


def _load(root: Path, folders: list[str], *, suffix: str, beside: tuple[str, ...] = ()) -> list[Case]:
    answers = max(root.glob("expectedresults-*.csv"), default=None)
    if answers is None:
        raise UsageError(f"{root} holds no expectedresults-*.csv. Give a checkout of OWASP Benchmark.")
    files = files_under(root, folders)
    sources = {PurePosixPath(path).stem: path for path in files if path.endswith(suffix)}
    labels = {}
    for where, line in numbered_lines(answers):
        if line.startswith("#"):
            continue
        if not (row := _ROW.match(line)):
            raise UsageError(f"{where}: expected `name,category,true or false,cwe`. Restore the file.")
        if row["name"] not in sources:
            raise UsageError(f"{where}: there is no file {row['name']}{suffix}. Restore it.")
        place = Place(sources[row["name"]])
        labels[row["name"]] = Label(flaw=row["real"] == "true", cwe=int(row["cwe"]), places=(place,))
    tests = {sources[name] for name in labels}
    program = Program(".", shared=(*beside, *(path for path in files if path not in tests)))
    return [
        Case(name=name, programs=(program,), files=(sources[name],), labels=(label,))
        for name, label in sorted(labels.items())
    ]
