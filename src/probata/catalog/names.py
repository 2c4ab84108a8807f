"""The lexicon: what programs call the values that the engine labels."""

import re
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Literal

from msgspec import Struct

from probata.catalog.compiled import read_folder
from probata.catalog.index import expand
from probata.core.words import spoken

Label = Literal["identity", "secret", "personal", "number"]


class Naming(Struct, frozen=True, forbid_unknown_fields=True):
    label: Label
    kind: str
    endings: tuple[str, ...]
    despite_a_start: bool = False
    """It holds even in a name that starts as one does which only speaks about a value."""


Function = Literal["converts", "least", "greatest", "magnitude"]
"""What a library's function gives: its first argument as a number, one of its arguments, or no negative."""


class Size(Struct, frozen=True, forbid_unknown_fields=True):
    """A library's call that spends as much memory or time as an argument says."""

    names: tuple[str, ...]
    argument: int = 0
    or_data: bool = False
    """The argument may be the contents instead, so it counts only where it is known to be a number."""
    is_slight: bool = False


class _NumbersFile(Struct, frozen=True, forbid_unknown_fields=True):
    functions: dict[Function, tuple[str, ...]]
    types: tuple[str, ...]
    ranges: tuple[str, ...]
    sizes: tuple[Size, ...]
    floors: tuple[str, ...]
    ceilings: tuple[str, ...]
    enforcing: tuple[str, ...]
    validators: tuple[str, ...]
    numeric_rules: tuple[str, ...]
    globals: tuple[str, ...]


class Requests(Struct, frozen=True, forbid_unknown_fields=True):
    telling: frozenset[str]
    others: frozenset[str]


class _LexiconFile(Struct, frozen=True, forbid_unknown_fields=True):
    version: Literal[1]
    kinds: tuple[Naming, ...]
    starts: tuple[str, ...]
    hiding: tuple[str, ...]
    cutting: tuple[str, ...]
    environment: tuple[str, ...]
    funds: tuple[str, ...]
    amounts: tuple[str, ...]
    numbers: _NumbersFile
    requests: Requests
    escapers: dict[str, tuple[str, ...]]


_remembering = lru_cache(maxsize=4096)


class Words:
    def __init__(self, patterns: tuple[str, ...], after: str = r"\b") -> None:
        self.source = rf"\b(?:{'|'.join(patterns)}){after}"
        # A program says the same few names over and over.
        self.occur_in, self.end, self.are_all_of = map(
            _remembering, (self._occur_in, self._end, self._are_all_of)
        )

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(self.source)

    @cached_property
    def _ending(self) -> re.Pattern[str]:
        return re.compile(f"{self.source}$")

    def _occur_in(self, name: str) -> bool:
        return self._pattern.search(spoken(name)) is not None

    def _end(self, name: str) -> bool:
        return self._ending.search(spoken(name)) is not None

    def without_end(self, name: str) -> str:
        """Its words before them."""
        return self._ending.sub("", spoken(name)).strip()

    def without_start(self, name: str) -> str:
        found = self._pattern.match(said := spoken(name))
        return said[found.end() :].strip() if found else said

    def _are_all_of(self, name: str) -> bool:
        return self._pattern.fullmatch(spoken(name)) is not None

    def start(self, name: str) -> bool:
        return self._pattern.match(spoken(name)) is not None


class Numbers:
    def __init__(self, file: _NumbersFile) -> None:
        self.functions = {name: does for does, names in file.functions.items() for name in expand(names)}
        self.types, self.ranges = frozenset(expand(file.types)), frozenset(expand(file.ranges))
        self.sizes = {name: size for size in file.sizes for name in expand(size.names)}
        self.floors, self.ceilings, self.globals = Words(file.floors), Words(file.ceilings), file.globals
        self.enforcing, self.numeric_rules = Words(file.enforcing), Words(file.numeric_rules)
        self.validators = file.validators


class Lexicon:
    def __init__(self, file: _LexiconFile) -> None:
        self._endings = [(naming, Words(naming.endings, "$")) for naming in file.kinds]
        self._starts = Words(file.starts, " ")
        self.hiding, self.environment, self.funds = map(Words, (file.hiding, file.environment, file.funds))
        self.amounts, self.numbers = Words(file.amounts), Numbers(file.numbers)
        self.cutting, self.requests = Words(file.cutting), file.requests
        self.escapers = {rule: Words(names) for rule, names in file.escapers.items()}
        self.labels = {naming.kind: naming.label for naming in file.kinds}
        self.naming = cache(self._naming)
        """What a variable, a field or a key of this name holds, if the name tells."""

    def _naming(self, name: str) -> Naming | None:
        found = next((naming for naming, endings in self._endings if endings.occur_in(name)), None)
        return None if found and not found.despite_a_start and self._starts.start(name) else found


@cache
def lexicon() -> Lexicon:
    (file,) = read_folder(Path(__file__).with_name("lexicon"), _LexiconFile).values()
    return Lexicon(file)
