"""How frameworks and programs speak of access. The files in `access/` say what each list is."""

from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from probata.catalog.compiled import read_folder
from probata.catalog.names import Words
from probata.core.protection import Effect, Strength


class RouterWords(Struct, frozen=True, forbid_unknown_fields=True):
    methods: tuple[str, ...]
    mounts: Words
    uses: Words
    ordered: tuple[str, ...]
    parts: Words
    clues: tuple[str, ...]
    prefixing: Words
    including: Words
    prefixes: Words
    controllers: Words
    middleware: Words
    defaults: Words
    overriding: Words
    defaults_of: str
    aliases: Words
    aliases_clues: tuple[str, ...]
    required: Words
    installs: Words
    filters: Words
    matchers: Words
    any_other: Words
    rules: Words
    settings_clues: tuple[str, ...]
    rules_clues: tuple[str, ...]
    for_strangers: Words
    restricted: Words


class BuilderWords(Struct, frozen=True, forbid_unknown_fields=True):
    clues: tuple[str, ...]
    prefixing: Words
    scopes: Words
    layering: Words
    enclosing: Words
    making: Words


class RecordWords(Struct, frozen=True, forbid_unknown_fields=True):
    reads: Words
    writes: Words
    creates: Words
    deletes: Words
    wipes: Words
    commits: Words
    of_collections: Words
    unmistakable: Words
    tables: Words
    fillers: Words
    queries: Words
    by_key: Words
    one: Words
    withholding: Words
    filling: Words
    binding: Words
    responses: Words
    keys: Words
    account_keys: Words
    written: Words
    repositories: Words
    stores: Words
    sets: Words
    others: Words
    accounts: Words
    account_bases: Words
    account_references: Words
    owners: Words
    owner_column: str
    ranks: Words
    rank_clues: tuple[str, ...]


class ViewWords(Struct, frozen=True, forbid_unknown_fields=True):
    libraries: tuple[str, ...]
    models: tuple[str, ...]
    choosers: tuple[str, ...]
    by_key: Words
    effects: dict[Effect, Words]


class AccessWords(Struct, frozen=True, forbid_unknown_fields=True):
    version: Literal[1]
    identity: Words
    users: Words
    sessions: Words
    login: Words
    role: Words
    administrator: Words
    owner: Words
    bases: Words
    members: Words
    settings: Words
    demands: Words
    refusal: Words
    stranger: Words
    strangers: Words
    public: Words
    waivers: Words
    read_only: Words
    harmless: Words
    proofs: Words
    verifying: Words
    mounting: Words
    hooks: Words
    extractors: Words
    addresses: Words
    answers: Words
    verdicts: Words
    onward: Words
    routers: RouterWords
    builders: BuilderWords
    records: RecordWords
    views: ViewWords

    def strength_of(self, name: str) -> Strength | None:
        """That of a guard of this name."""
        lists = {
            Strength.OWNER: self.owner,
            Strength.ADMINISTRATOR: self.administrator,
            Strength.ROLE: self.role,
            Strength.LOGIN: self.login,
        }
        found = next((strength for strength, words in lists.items() if words.occur_in(name)), None)
        return None if found and self.public.occur_in(name) else found


@cache
def access_words() -> AccessWords:
    files = read_folder(Path(__file__).with_name("access"), dict).values()
    lists = {name: patterns for file in files for name, patterns in file.items()}
    return msgspec.convert(lists, AccessWords, dec_hook=lambda _, patterns: Words(tuple(patterns)))
