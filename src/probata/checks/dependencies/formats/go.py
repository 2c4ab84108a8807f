"""`go.mod`. Its `go` line is a minimum, so the standard library has no pin."""

from collections.abc import Iterator

from probata.checks.dependencies.listing import Document, Listing, Pin
from probata.core import lazy
from probata.core.errors import UnparsableError
from probata.core.messages import say

_WORD = lazy.pattern(r'"[^"]*"|`[^`]*`|//.*|=>|[()]|(?:(?!//|=>)[^\s()])+')
_DIRECTIVES = frozenset(
    ["exclude", "go", "godebug", "ignore", "module", "replace", "require", "retract", "tool", "toolchain"]
)


def read(document: Document) -> Listing:
    required: list[tuple[str, str, int]] = []
    replaced: dict[tuple[str, ...], tuple[list[str], int]] = {}
    for line, directive, words in _statements(document.text):
        if directive == "require" and len(words) == 2:
            required.append((words[0], words[1], line))
        elif directive == "replace" and "=>" in words[1:-1]:
            arrow = words.index("=>")
            replaced[tuple(words[:arrow])] = words[arrow + 1 :], line
        elif directive in ("require", "replace") or directive not in _DIRECTIVES:
            raise UnparsableError(say("line {line} is not in the format of this file", line=line))

    pins = []
    for module, version, line in required:
        built, line = replaced.get((module, version)) or replaced.get((module,)) or ([module, version], line)
        # A replacement with no version is a folder.
        if len(built) == 2:
            pins.append(Pin(built[0], built[1], document.path, line, line, namespaces=(module,)))
    return Listing(pins)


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
