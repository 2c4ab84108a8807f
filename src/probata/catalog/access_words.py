"""How frameworks and programs speak of access."""

import re
from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import Struct

from probata.catalog.compiled import read_folder
from probata.catalog.names import Words
from probata.core.protection import Strength


class _File(Struct, frozen=True, forbid_unknown_fields=True):
    version: Literal[1]
    identity: tuple[str, ...]
    login: tuple[str, ...]
    role: tuple[str, ...]
    owner: tuple[str, ...]
    demands: tuple[str, ...]
    refusal: tuple[str, ...]
    public: tuple[str, ...]
    mounting: tuple[str, ...]
    bases: tuple[str, ...]
    stranger: tuple[str, ...]
    hooks: tuple[str, ...]
    queries: tuple[str, ...]
    owner_column: str


class AccessWords:
    """`access/words.yaml` says what each is."""

    def __init__(self, file: _File) -> None:
        self.identity, self.demands, self.refusal = map(Words, (file.identity, file.demands, file.refusal))
        self.public, self.mounting, self.queries = map(Words, (file.public, file.mounting, file.queries))
        self.hooks, self.bases, self.stranger = map(Words, (file.hooks, file.bases, file.stranger))
        self.owner_column = re.compile(rf"(?is)\bwhere\b.*\b{file.owner_column}[\"`]? *= *[?$:%@#]")
        self._guards = {
            Strength.OWNER: Words(file.owner),
            Strength.ROLE: Words(file.role),
            Strength.LOGIN: Words(file.login),
        }

    def strength_of(self, name: str) -> Strength | None:
        """That of a guard of this name."""
        found = next((strength for strength, words in self._guards.items() if words.occur_in(name)), None)
        return None if found and self.public.occur_in(name) else found


@cache
def access_words() -> AccessWords:
    (file,) = read_folder(Path(__file__).with_name("access"), _File).values()
    return AccessWords(file)
