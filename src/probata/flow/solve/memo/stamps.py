"""Gives each module a digest of all that a frame can learn of it without asking."""

from collections.abc import Iterator, Mapping
from hashlib import blake2b

from probata.program.entities import ClassInfo, ModuleInfo
from probata.program.linking import Program


def stamps_of(program: Program, texts: Mapping[str, bytes]) -> dict[ModuleInfo, bytes]:
    """`texts` has each file's digest. A class leads to its ancestors, so its module changes with theirs."""
    own = {module: repr(_as_linked(module, texts[path])).encode() for path, module in program.modules.items()}
    return {
        module: blake2b(b"".join(own[other] for other in _with_ancestors(module)), digest_size=16).digest()
        for module in own
    }


def _as_linked(module: ModuleInfo, text: bytes) -> object:
    classes = [([*map(_name, one.bases)], one.library_bases, bool(one.subclasses)) for one in module.classes]
    return module.path, text, classes, [*map(_name, _wholes(module))]


def _with_ancestors(module: ModuleInfo) -> list[ModuleInfo]:
    found = [module]
    for known in found:
        led_to = (*(base for declared in known.classes for base in declared.bases), *_wholes(known))
        found += [other for other in dict.fromkeys(one.module for one in led_to) if other not in found]
    return found


def _wholes(module: ModuleInfo) -> Iterator[ClassInfo]:
    """The classes of other files to which it adds methods."""
    return (one.owner for one in module.functions if one.owner and one.owner.module is not module)


def _name(declared: ClassInfo) -> tuple[str, int]:
    return declared.module.path, declared.code.body
