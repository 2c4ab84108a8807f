"""Puts the contract corpus's reference tests through the judge, on each contract and on its patched twin."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from typing import Literal

from msgspec import Struct

from probata.core.deadline import Deadline
from probata.core.errors import UsageError
from probata.core.processes import cores
from probata.core.sandbox import check_sandbox
from probata.evaluation.inputs import decode, numbered_lines, read_text
from probata.evaluation.shelf import DATA
from probata.solidity.compiling import compile_unit
from probata.solidity.layout import Project
from probata.solidity.prove.forge import Forge
from probata.solidity.prove.judge import Bench, Verdict
from probata.solidity.toolchain import ToolError

CORPUS = DATA / "contracts"

Kind = Literal["bug", "twin", "honest use"]


class Reference(Struct, frozen=True):
    case: str
    file: str
    contract: str
    attacks: tuple[str, ...]
    """The test of each bug."""
    honest: str


class Check(Struct, frozen=True):
    case: str
    test: str
    kind: Kind
    holds: bool
    reason: str


def check_references(patterns: Sequence[str], *, cache: bool) -> list[Check]:
    rows = numbered_lines(CORPUS / "references.jsonl")
    known = [decode(line, Reference, where=where, remedy="Reinstall Probata.") for where, line in rows]
    for pattern in patterns:
        if not any(fnmatchcase(one.case, pattern) for one in known):
            raise UsageError(f"contracts has no case {pattern!r}. Name one such as {known[0].case!r}.")
    chosen = [one for one in known if any(fnmatchcase(one.case, pattern) for pattern in patterns or "*")]
    check_sandbox()
    try:
        forge = Forge(Deadline(None), cache=cache)
        with ThreadPoolExecutor(cores()) as pool:
            return [
                one for checks in pool.map(lambda one: _check(one, forge, cache), chosen) for one in checks
            ]
    except ToolError as error:
        raise UsageError(f"The self-check cannot run: {error}.") from None


def _check(reference: Reference, forge: Forge, cache: bool) -> list[Check]:
    case, checks = reference.case, []
    text = read_text(CORPUS / case / "Reference.t.sol")
    flawed, patched = (
        Bench(unit, compile_unit(unit, cache=cache), forge)
        for unit in (Project(CORPUS / case / side).unit(reference.file) for side in ("flawed", "patched"))
    )
    for name in reference.attacks:
        bug, twin = (bench.judge(text, reference.contract, name) for bench in (flawed, patched))
        checks.append(Check(case, name, "bug", bug.verdict is Verdict.CONFIRMED, str(bug.reason)))
        checks.append(
            Check(case, name, "twin", twin.verdict is Verdict.REFUTED and not twin.is_false, str(twin.reason))
        )
    results = forge.run(text, reference.honest, patched.build, traced=False)
    status = results.get(f"{reference.honest}()", {}).get("status", "It did not run")
    return [*checks, Check(case, reference.honest, "honest use", status == "Success", f"{status}.")]


def summary(checks: Sequence[Check]) -> str:
    def tally(kind: Kind) -> str:
        own = [check.holds for check in checks if check.kind == kind]
        return f"{sum(own)} of {len(own)}"

    lines = [f"{'ok' if one.holds else 'FAILED':7}{one.case:18}{one.kind:12}{one.reason}" for one in checks]
    totals = f"Bugs confirmed: {tally('bug')}. Attacks refuted on twins: {tally('twin')}."
    return "\n".join([*lines, "", f"{totals} Twins that work in honest use: {tally('honest use')}.\n"])
