"""Loads SmartBugs Curated: Solidity contracts, with the lines and DASP category of each flaw."""

from pathlib import Path

from msgspec import Struct

from probata.core.errors import UsageError
from probata.evaluation.corpus import Case, Label, Place, Program, files_under
from probata.evaluation.inputs import decode, read_text

# The corpus names no CWE. The first of each row stands for the category, and the rest are accepted.
_CWES = {
    "access_control": (284, 123, 477, 665, 829, 862),
    "arithmetic": (190, 191, 682),
    "bad_randomness": (330,),
    "denial_of_service": (400, 703),
    "front_running": (362,),
    "other": (824,),
    "reentrancy": (841,),
    "short_addresses": (130, 20),
    "time_manipulation": (829,),
    "unchecked_low_level_calls": (252,),
}


class _Flaw(Struct, frozen=True):
    lines: tuple[int, ...]
    category: str

    def __post_init__(self) -> None:
        if self.category not in _CWES or not self.lines:
            raise ValueError("Expected a DASP category and at least one line")


class _Contract(Struct, frozen=True):
    path: str
    vulnerabilities: tuple[_Flaw, ...]


def load(root: Path) -> list[Case]:
    answers = root / "vulnerabilities.json"
    contracts = decode(read_text(answers), list[_Contract], where=str(answers), remedy="Restore the file.")
    present = set(files_under(root, ["dataset"]))
    for contract in contracts:
        if contract.path not in present:
            raise UsageError(f"{answers}: there is no file {root / contract.path}. Restore it.")
    return [
        Case(
            name=contract.path.removeprefix("dataset/").removesuffix(".sol"),
            programs=(Program("dataset"),),
            files=(contract.path,),
            labels=tuple(_label(contract.path, flaw) for flaw in contract.vulnerabilities),
        )
        for contract in contracts
    ]


def _label(path: str, flaw: _Flaw) -> Label:
    cwe, *accepted = _CWES[flaw.category]
    places = tuple(Place(path, line, line) for line in flaw.lines)
    return Label(flaw=True, cwe=cwe, accepted_cwes=tuple(accepted), places=places)
