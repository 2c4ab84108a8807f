"""Tells which modules are not what they were. Nothing that was recorded of one of those is used."""

from collections.abc import Iterator, Mapping

from probata.program.entities import ClassInfo, ModuleInfo
from probata.program.linking import Program

Stamps = dict[str, object]
"""By path, all that a frame can learn of a module without asking."""


def stamps_of(program: Program, digests: Mapping[str, bytes]) -> Stamps:
    """`digests` are of the files' texts."""
    return {
        path: (
            digests[path],
            [_place(one) for one in module.classes],
            [_named(one) for one in _wholes(module)],
        )
        for path, module in program.modules.items()
    }


def unchanged(program: Program, before: Stamps, now: Stamps) -> dict[str, ModuleInfo]:
    """A class leads to its ancestors with no question asked, so its module changes with theirs."""
    heirs: dict[ModuleInfo, set[ModuleInfo]] = {}
    for module in program.modules.values():
        for other in (*(base for declared in module.classes for base in declared.bases), *_wholes(module)):
            heirs.setdefault(other.module, set()).add(module)
    changed = [module for path, module in program.modules.items() if before.get(path) != now[path]]
    for module in changed:
        changed += heirs.pop(module, ())
    gone = set(changed)
    return {path: module for path, module in program.modules.items() if module not in gone}


def _place(declared: ClassInfo) -> object:
    return [_named(base) for base in declared.bases], declared.library_bases, bool(declared.subclasses)


def _wholes(module: ModuleInfo) -> Iterator[ClassInfo]:
    """The classes of other files to which it adds methods."""
    return (one.owner for one in module.functions if one.owner and one.owner.module is not module)


def _named(declared: ClassInfo) -> tuple[str, int]:
    return declared.module.path, declared.code.body
