"""Lets a finder keep what it makes of each file, so that an edit costs it only that file."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from msgspec import msgpack

from probata.checks.subject import Subject
from probata.core import cache, limits

_T = TypeVar("_T")


def by_file(
    subject: Subject, name: str, paths: Mapping[str, str], work: Callable[[str], list[_T]], kind: type[_T]
) -> dict[str, list[_T]]:
    """`work` for each path. Beside each path stands all that `work` goes by, other than the file itself."""
    is_worth_it = subject.is_cached and len(paths) >= limits.FILES_WORTH_RECALLING
    # A digest alone would let a small file, such as `.env`, be guessed.
    own = cache.private_key_of(name) if is_worth_it else None
    if own is None:
        return {path: work(path) for path in paths}
    keys = {
        path: cache.key_of(own, path, subject.digests.get(path) or subject.target.text(path), rest)
        for path, rest in paths.items()
    }
    known = cache.recall(keys.values())
    decoder = msgpack.Decoder(list[kind])  # type: ignore[valid-type]  # a type that is made at run time
    found = {path: decoder.decode(known[key]) if key in known else work(path) for path, key in keys.items()}
    if fresh := {key: msgpack.encode(found[path]) for path, key in keys.items() if key not in known}:
        cache.keep(fresh)
    return found
