"""Runs every check on every contract, and keeps one claim for each place."""

import os
from collections.abc import Iterator
from pathlib import Path

from probata.checks.subject import Subject
from probata.core.claims import Claim, Found
from probata.core.errors import UnparsableError
from probata.core.marks import Mark, MarkKind
from probata.core.messages import say
from probata.core.report import Evidence, Skip, SkipKind, Widening
from probata.solidity.checks import (
    access,
    addresses,
    arithmetic,
    calls,
    chance,
    delegation,
    reentrancy,
    signatures,
)
from probata.solidity.checks.suspicion import Suspicion
from probata.solidity.layout import Project, Unit, is_solidity, is_test
from probata.solidity.source.survey import surveys_of
from probata.solidity.toolchain import cause

_CHECKS = (reentrancy, access, addresses, delegation, arithmetic, calls, chance, signatures)
_CHECKED = say(
    "Solidity: the source was checked for reentrancy, access control, open initialisers, tx.origin, "
    "overflow, unchecked calls, delegatecall, selfdestruct, weak randomness, signature replay, the zero "
    "signer, zero addresses, and fixed-gas or blocking payouts."
)


def audit(subject: Subject) -> Found:
    target = subject.target
    project = Project(Path(os.fsdecode(target.root)) if target.root else None, target.documents)
    packages = {path: project.package_of(path) for path in target.documents if is_solidity(path)}
    # A library's file is audited when nothing else was named.
    is_named = all(package for path, package in packages.items() if target.asks_for(path))
    own = {path for path, package in packages.items() if not package or (is_named and target.asks_for(path))}
    skips = {
        Skip(folder, say("vendored code"), SkipKind.VENDORED)
        for path in packages.keys() - own
        if (folder := packages[path])
    }
    claims: dict[tuple[str, str, int], Claim] = {}
    widenings: set[Widening] = set()
    for path in sorted(own):
        try:
            unit = project.unit(path)
            if not any(map(target.asks_for, unit.files)):
                continue
            surveys = surveys_of(unit)
            suspicions = [one for survey in surveys for check in _CHECKS for one in check.check(survey)]
        except (UnparsableError, RecursionError):
            skips.add(Skip(path, say("nested too deeply"), SkipKind.SYNTAX_ERROR))
            continue
        except Exception as error:  # One file's crash must not lose what is found in the others.
            reason = say("the check for contracts failed with {error}", error=type(error).__name__)
            skips.add(Skip(path, reason, SkipKind.CRASHED))
            continue
        skips.update(_gaps(unit))
        cut = (run.entry for survey in surveys for run in survey.runs if run.is_cut_short)
        widenings.update(Widening(one.path, one.line, one.name, ("contract steps",)) for one in cut)
        for suspicion in suspicions:
            # What a test's contract does with a library says nothing of the library.
            if suspicion.place.path in own and is_test(path) == is_test(suspicion.place.path):
                claim = _claim(suspicion, own)
                key = (claim.rule, claim.path, claim.line)
                claims[key] = min(claims.get(key, claim), claim, key=_weakness)
    return Found(
        tuple(claims.values()),
        tuple(sorted(skips)),
        widenings=tuple(sorted(widenings)),
        sources=(_CHECKED,) if any(map(target.asks_for, own)) else (),
    )


def _gaps(unit: Unit) -> Iterator[Skip]:
    if line := unit.files[unit.path].error_line:
        reason = say("syntax error at line {line}; the rest was analysed", line=line)
        yield Skip(unit.path, reason, SkipKind.SYNTAX_ERROR)
    for name in unit.missing[:1]:
        reason = say("the import `{name}` was not found inside the audited folder", name=cause(name))
        yield Skip(unit.path, reason, SkipKind.UNSEEN)


def _weakness(claim: Claim) -> tuple[bool, bool]:
    """Code that several entry points share is flawed if one of them makes it so."""
    return claim.defence is not None, claim.precondition is not None


def _claim(suspicion: Suspicion, own: set[str]) -> Claim:
    place, mark = suspicion.place, None
    if defence := suspicion.defence:
        # Only a file that the audit has read can be quoted.
        cited = defence.place if defence.place.path in own else place
        mark = Mark(MarkKind.SAFE, cited.path, cited.line, defence.note)
    return Claim(
        rule=suspicion.rule,
        evidence=Evidence.MATCHED,
        path=place.path,
        line=place.line,
        end_line=place.end_line,
        function=place.function,
        defence=mark,
        precondition=suspicion.precondition,
        in_test=is_test(place.path),
        tried=suspicion.tried,
        detail=suspicion.detail,
    )
