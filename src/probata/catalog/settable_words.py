"""Which fields confer a privilege, and how frameworks declare what a client may set."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from msgspec import Struct

from probata.catalog.compiled import read_folder
from probata.catalog.names import Words
from probata.core.words import spoken

Sense = Literal["privilege", "owner", "verified", "balance", "on_a_record", "doubtful"]
Names = frozenset[str]
_NONE: Names = frozenset()


class _Row(Struct, frozen=True, forbid_unknown_fields=True):
    """`settable/fields.yaml` says what each entry is. A lone string is a name or a regular expression."""


class FormFamily(_Row, frozen=True):
    bases: tuple[str, ...]
    read_only: dict[str, bool] = {}
    output_fields: Names = _NONE
    stored_as: Names = _NONE
    listed: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()
    generated_read_only: tuple[str, ...] = ()
    generated_options: tuple[str, ...] = ()
    lists_declared: bool = False
    """A field that the class declares must be listed too."""
    takes_the_model: bool = False
    """With no list, it has every field of its model."""
    is_annotated: bool = False
    is_a_view: bool = False
    input_keywords: Names = _NONE
    input_is_first: bool = False
    binds_itself: Names = _NONE
    loaders: Names = _NONE
    narrowing: Names = _NONE
    excluding: Names = _NONE


class Python(_Row, frozen=True):
    options: str
    model: tuple[str, ...]
    every_field: str
    columns: str
    not_editable: dict[str, bool]
    library_models: dict[str, tuple[str, ...]]
    view_settings: Names
    view_choosers: Names
    writing_views: str
    saving_hooks: Names
    view_makers: Names
    view_guards: Names
    default_guards: str
    admits_any_user: Names
    field_checks: str
    loading_decorators: Names
    suppliers: Names
    storing_methods: Names
    staff_only_settings: Names


class Typed(_Row, frozen=True):
    withheld: str
    validated: str
    stored: str
    skipped: str = "(?!)"
    unexported: str = "(?!)"
    class_withholds: str = "(?!)"
    body_marks: Names = _NONE
    form_marks: Names = _NONE
    resolvers: tuple[str, ...] = ()
    binders: Names = _NONE
    decoders: Names = _NONE


class Binder(_Row, frozen=True):
    allows: str
    disallows: str


class Eloquent(_Row, frozen=True):
    bases: str
    account: str
    signed_in: str
    allows: str
    withholds: str
    fills: Names
    unfiltered: Names
    finders: str


class Laravel(_Row, frozen=True):
    requests: str
    everything: Names
    validators: Names
    validator: str
    makes: str
    validated: Names
    rules: str
    keeps: Names
    drops: Names
    refusing_rules: Names
    conditional_rules: str


class Schemas(_Row, frozen=True):
    libraries: str
    helpers: str
    body_keys: Names
    makes: Names
    wraps: Names
    extends: Names
    keeps: Names
    drops: Names
    opens: Names
    refuses: Names
    parsers: Names


class SettableWords(_Row, frozen=True):
    version: Literal[1]
    names: dict[Sense, tuple[str, ...]]
    choices: str
    forms: tuple[FormFamily, ...]
    python: Python
    typed: dict[str, Typed]
    binder: Binder
    eloquent: Eloquent
    laravel: Laravel
    schemas: Schemas
    bodies: Names
    outputs: Names
    wholes: Names
    inspects: str
    looks_up: str
    saves: Names
    removes: Names
    deletions: str
    presence: Names
    replies: Names
    joins: Names
    requests: tuple[str, ...]
    global_requests: str


@cache
def settable_words() -> SettableWords:
    (file,) = read_folder(Path(__file__).with_name("settable"), SettableWords).values()
    return file


@lru_cache(maxsize=4096)
def sense_of(field: str) -> Sense | None:
    """What a field of this name confers, if anything."""
    name = field.removesuffix(".*").rpartition(".")[2]
    return next((sense for sense, words in _senses().items() if words.are_all_of(name)), None)


def key_of(field: str) -> str:
    """The same for `is_admin`, `IsAdmin` and `setAdmin`, and for `owner` and `owner_id`."""
    name = spoken(field.removesuffix(".*").rpartition(".")[2])
    return name.removeprefix("get ").removeprefix("set ").removeprefix("is ").removesuffix(" id")


@cache
def _senses() -> dict[Sense, Words]:
    return {sense: Words(patterns) for sense, patterns in settable_words().names.items()}
