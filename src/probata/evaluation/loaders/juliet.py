"""Loads the Juliet suites, where the names of files and functions say which code is bad and which good."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from probata.evaluation.corpus import Case, Label, Place, Program, files_under
from probata.evaluation.inputs import read_bytes

# One test spans `…_54a.c` to `…_54e.c`, or `…_81a.java`, `…_81_bad.java` and `…_81_goodG2B.java`.
_FILE = re.compile(
    r".*/(?P<test>CWE(?P<cwe>\d+)_\w+__\w+?_\d\d)[a-z]?(?:_(?P<role>bad|good\w*|base))?\.(?:java|c|cs|cpp|h)"
)
# The suites are generated in one layout: a signature on one line, and each brace alone on its own below.
_SIGNATURE = re.compile(r"(?P<indent>[ \t]*)\w[^=;(]*?(?P<name>\w+) ?\([^;]*")
_ROLE = re.compile(r"(?:^|_|helper_?)(bad|good)(?:[A-Z0-9][A-Za-z0-9]*|_\w+)?$", re.IGNORECASE)


def load_java(root: Path) -> list[Case]:
    return _load(root, "src/testcases", "src/testcasesupport")


def load_c(root: Path) -> list[Case]:
    return _load(root, "testcases", "testcasesupport")


def load_csharp(root: Path) -> list[Case]:
    return _load(root, "src/testcases")


def _load(root: Path, tests_folder: str, *support_folders: str) -> list[Case]:
    tests = defaultdict(list)
    shared = list(files_under(root, support_folders))
    for path in files_under(root, [tests_folder]):
        if file := _FILE.fullmatch(path):
            tests[file["test"]].append(file)
        elif "_Helper." in path:
            shared.append(path)
    program = Program(".", shared=tuple(shared))
    return [
        Case(name=name, programs=(program,), files=tuple(f[0] for f in files), labels=_labels(root, files))
        for name, files in sorted(tests.items())
    ]


def _labels(root: Path, files: list[re.Match[str]]) -> tuple[Label, ...]:
    """All of a test's bad code is one flaw, and all of its good code one control."""
    places = defaultdict(list)
    for file in files:
        if file["role"] is None:
            for flaw, place in _functions(root, file[0]):
                places[flaw].append(place)
        elif file["role"] != "base":
            places[file["role"] == "bad"].append(Place(file[0]))
    cwe = int(files[0]["cwe"])
    return tuple(Label(flaw=flaw, cwe=cwe, places=tuple(found)) for flaw, found in places.items())


def _functions(root: Path, path: str) -> Iterator[tuple[bool, Place]]:
    lines = [line.decode("latin-1").rstrip() for line in read_bytes(root / path).splitlines()]
    for index, line in enumerate(lines[:-1]):
        if not lines[index + 1].endswith("{") or not (signature := _SIGNATURE.fullmatch(line)):
            continue
        role = _ROLE.search(signature["name"])
        closing = signature["indent"] + "}"
        if role and closing in lines[index:]:
            yield role[1].lower() == "bad", Place(path, index + 1, lines.index(closing, index) + 1)
