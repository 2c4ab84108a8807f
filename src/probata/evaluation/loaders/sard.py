"""Loads SARD's PHP suite, where a file's folders say its weakness and whether it is safe."""

import re
from pathlib import Path

from probata.evaluation.corpus import Case, Label, Place, Program, files_under

_TEST = re.compile(r"(?P<folder>.*CWE_(?P<cwe>\d+)\w*)/(?P<answer>safe|unsafe)/(?P<name>[^/]+)\.php")


def load(root: Path) -> list[Case]:
    """The files do not include one another, so each weakness's folder can be one audit."""
    return [
        Case(
            name=f"{test['answer']}/{test['name']}",
            programs=(Program(test["folder"]),),
            files=(test[0],),
            labels=(Label(flaw=test["answer"] == "unsafe", cwe=int(test["cwe"]), places=(Place(test[0]),)),),
        )
        for test in map(_TEST.fullmatch, files_under(root, ["."]))
        if test
    ]
