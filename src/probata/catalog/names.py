"""The lexicon: what programs call the values that the engine labels."""

import re
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

from msgspec import Struct

from probata.catalog.compiled import read_folder
from probata.core.words import spoken

Label = Literal["identity", "secret", "personal", "number"]


class Naming(Struct, frozen=True, forbid_unknown_fields=True):
    label: Label
    kind: str
    endings: tuple[str, ...]
    despite_a_start: bool = False
    """It holds even in a name that starts as one does which only speaks about a value."""


class _LexiconFile(Struct, frozen=True, forbid_unknown_fields=True):
    version: Literal[1]
    kinds: tuple[Naming, ...]
    starts: tuple[str, ...]
    hiding: tuple[str, ...]
    environment: tuple[str, ...]
    funds: tuple[str, ...]


class Words:
    def __init__(self, patterns: tuple[str, ...], after: str = r"\b") -> None:
        self.source = rf"\b(?:{'|'.join(patterns)}){after}"

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(self.source)

    def occur_in(self, name: str) -> bool:
        return self._pattern.search(spoken(name)) is not None

    def start(self, name: str) -> bool:
        return self._pattern.match(spoken(name)) is not None


class Lexicon:
    def __init__(self, file: _LexiconFile) -> None:
        self._endings = [(naming, Words(naming.endings, "$")) for naming in file.kinds]
        self._starts = Words(file.starts, " ")
        self.hiding, self.environment, self.funds = map(Words, (file.hiding, file.environment, file.funds))
        self.naming = cache(self._naming)
        """What a variable, a field or a key of this name holds, if the name tells."""

    def _naming(self, name: str) -> Naming | None:
        found = next((naming for naming, endings in self._endings if endings.occur_in(name)), None)
        return None if found and not found.despite_a_start and self._starts.start(name) else found


@cache
def lexicon() -> Lexicon:
    (file,) = read_folder(Path(__file__).with_name("lexicon"), _LexiconFile).values()
    return Lexicon(file)
