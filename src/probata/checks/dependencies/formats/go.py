"""`go.mod` and `go.sum`. The `go` line is a minimum, so the standard library has no pin."""

from collections.abc import Iterator
from typing import NamedTuple

from probata.advisories.ecosystems import Ecosystem
from probata.advisories.versions import position
from probata.checks.dependencies.listing import Document, Listing, Pin, Use
from probata.core import lazy
from probata.core.errors import UnparsableError
from probata.core.messages import say

_WORD = lazy.pattern(r'"[^"]*"|`[^`]*`|//.*|=>|[()]|(?:(?!//|=>)[^\s()])+')
_DIRECTIVES = frozenset(
    ["exclude", "go", "godebug", "ignore", "module", "replace", "require", "retract", "tool", "toolchain"]
)


class _Module(NamedTuple):
    required: list[tuple[str, str, int]]
    replaced: dict[tuple[str, ...], tuple[list[str], int]]
    language: str
    """The version on its `go` line."""


def read(document: Document) -> Listing:
    required, replaced, _ = _parse(document.text)
    pins = []
    for module, version, line in required:
        built, line = replaced.get((module, version)) or replaced.get((module,)) or ([module, version], line)
        # A replacement with no version is a folder.
        if len(built) == 2:
            pins.append(Pin(built[0], built[1], document.path, line, line, namespaces=(module,)))
    return Listing(pins)


def read_sums(document: Document) -> Listing:
    """Before Go 1.17, `go.mod` leaves out what its requirements need. Go builds the latest of each."""
    manifest = Document("", document.neighbours.get(f"{document.path.removesuffix('.sum')}.mod", ""))
    try:
        module, pinned = _parse(manifest.text), read(manifest).pins
    except UnparsableError:  # It is listed when it is read for its own sake.
        return Listing([])
    if not manifest.text or position(Ecosystem.GO, module.language) >= position(Ecosystem.GO, "1.17-0"):
        return Listing([])
    settled = {name for name, *_ in module.required} | {pin.name for pin in pinned}
    pins, problem = [], None
    for number, words in enumerate(map(str.split, document.text.split("\n")), 1):
        if len(words) == 3:
            name, version, _ = words
            is_replaced = (name,) in module.replaced or (name, version) in module.replaced
            # A module of which only `go.mod` has a checksum was never downloaded.
            if not (version.endswith("/go.mod") or name in settled or is_replaced):
                pins.append(Pin(name, version, document.path, number, number, Use.CHECKSUM))
        elif words:
            problem = problem or say("line {line} is not in the format of this file", line=number)
    pins.sort(key=lambda pin: position(Ecosystem.GO, pin.version))
    return Listing(list({pin.name: pin for pin in pins}.values()), problem=problem)


def _parse(text: str) -> _Module:
    module = _Module([], {}, "1.16")  # As Go assumes, with no `go` line.
    for line, directive, words in _statements(text):
        if directive == "require" and len(words) == 2:
            module.required.append((words[0], words[1], line))
        elif directive == "replace" and "=>" in words[1:-1]:
            arrow = words.index("=>")
            module.replaced[tuple(words[:arrow])] = words[arrow + 1 :], line
        elif directive == "go" and words:
            module = module._replace(language=words[0])
        elif directive in ("require", "replace") or directive not in _DIRECTIVES:
            raise UnparsableError(say("line {line} is not in the format of this file", line=line))
    return module


def _statements(text: str) -> Iterator[tuple[int, str, list[str]]]:
    block, opened = None, 0
    for number, line in enumerate(text.split("\n"), 1):
        words = [word.strip('"`') for word in _WORD.findall(line) if not word.startswith("//")]
        if not words or words[1:] == ["(", ")"]:
            continue
        if block and words == [")"]:
            block = None
        elif block:
            yield number, block, words
        elif words[1:] == ["("]:
            block, opened = words[0], number
        else:
            yield number, words[0], words[1:]
    if block:
        raise UnparsableError(say("the block at line {line} is not closed", line=opened))
