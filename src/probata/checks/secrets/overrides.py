"""Finds the secrets in base settings that every deployed module of settings replaces."""

import posixpath
import re
from collections.abc import Mapping
from itertools import chain

from msgspec.structs import replace

from probata.checks.secrets.places import Place, place_of
from probata.core import ir, lazy
from probata.core.claims import Claim
from probata.core.messages import say
from probata.core.target import Target
from probata.core.traversal import walk

_UNREPLACED = say("these settings are used without the ones that replace this value")
_CHOOSES_SETTINGS = r"(?:SETTINGS_MODULE|--settings|from_object)\W{1,8}(?:\w+\.)*"
_RUN_BY_HAND = lazy.pattern(r"(?:^|/)manage\.py$")


def unless_replaced(claim: Claim, modules: Mapping[str, ir.Module], target: Target) -> Claim:
    base = modules.get(claim.path)
    is_a_literal = claim.rule in ("hardcoded-credential", "connection-string-password")
    if not base or base.language != "python" or claim.function or claim.precondition or not is_a_literal:
        return claim
    body = base.functions[0].body
    names = [
        name for one in body if isinstance(one, ir.Assign) and one.line == claim.line for name in _set(one)
    ]
    heirs = [
        module.functions[0].body
        for module in modules.values()
        if names and _inherits(module, base) and place_of(module.path) is Place.PRODUCTION
    ]
    is_replaced = heirs and all(
        all(_always_sets(heir, name) for heir in heirs)
        and not any(_reads(one, name) for one in (body, *heirs))
        for name in names
    )
    return (
        replace(claim, precondition=_UNREPLACED) if is_replaced and not _is_deployed(base, target) else claim
    )


def _dotted(module: ir.Module) -> str:
    return module.path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _inherits(module: ir.Module, base: ir.Module) -> bool:
    for wildcard in module.wildcards:
        name = wildcard.name.lstrip(".")
        if dots := len(wildcard.name) - len(name):
            folder = posixpath.join(module.path, *[".."] * dots, *name.split("."))
            name = posixpath.normpath(folder).replace("/", ".")
        if f".{_dotted(base)}".endswith(f".{name}"):
            return True
    return False


def _set(assign: ir.Assign) -> list[str]:
    return [target.name for target in assign.targets if isinstance(target, ir.Name)]


def _always_sets(block: ir.Block, name: str) -> bool:
    """On every path that does not fail."""
    for statement in block:
        ways: list[ir.Block] = []
        if isinstance(statement, ir.Throw) or (isinstance(statement, ir.Assign) and name in _set(statement)):
            return True
        if isinstance(statement, ir.If):
            ways = [*(arm.body for arm in statement.arms), statement.otherwise]
        elif isinstance(statement, ir.Try):
            ways = [statement.body + statement.otherwise, *(handler.body for handler in statement.handlers)]
        if ways and all(_always_sets(way, name) for way in ways):
            return True
    return False


def _reads(block: ir.Block, name: str) -> bool:
    """A value that was copied into another setting, or is a fallback, outlives its replacement."""
    nodes = list(walk(block))
    writes = sum(_set(node).count(name) for node in nodes if isinstance(node, ir.Assign))
    return sum(isinstance(node, ir.Name) and node.name == name for node in nodes) > writes


def _is_deployed(base: ir.Module, target: Target) -> bool:
    chosen = re.compile(rf"{_CHOOSES_SETTINGS}{re.escape('.'.join(_dotted(base).split('.')[-2:]))}(?![\w.])")
    return any(
        chosen.search(text) and place_of(path) is Place.PRODUCTION and not _RUN_BY_HAND.search(path)
        for path, text in chain(target.files.items(), target.documents.items())
    )
