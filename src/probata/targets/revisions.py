"""From what the user wrote to the two commits that a change lies between."""

import re
from typing import NamedTuple

from probata.core import lazy
from probata.core.errors import UsageError
from probata.targets.repository import Repository

# How people and CI systems say "nothing": a row of zeros, or the id of the empty tree.
_NOTHING = lazy.pattern(r"0{40}|0{64}|4b825dc642cb6eb9a060e54bf8d69288fbee4904")
_PARENT = lazy.pattern(r"(.+?)(?:\^1?|~1?)")
_DEEPEN = "Run `git fetch --unshallow`, or in GitHub Actions set `fetch-depth: 0`."


class Span(NamedTuple):
    base: str | None
    """The merge base. None before the first commit."""
    head: str | None
    """None where the change is not yet committed."""
    authority: str | None
    """The base as it stands today, whose settings count. A branch cut from a laxer past gains nothing."""


def span_of(repository: Repository, revisions: str | None) -> Span:
    if revisions is None:
        last = repository.commit("HEAD")
        return Span(last, None, last)
    if not revisions.strip("."):
        # Usually variables that were never set; git would compare HEAD with itself, and find nothing.
        raise UsageError("The range is empty. Name a base, such as origin/main.")
    base_name, *rest = re.split(r"\.{2,3}", revisions, maxsplit=1)
    if not base_name:
        raise UsageError(f"The range {revisions} has no base. Name one, such as origin/main{revisions}.")
    head_name = rest[0] if rest and rest[0] else "HEAD"
    head = _commit(repository, head_name)
    base = authority = None
    if not _is_nothing(repository, base_name):
        authority = _commit(repository, base_name)
        base = repository.merge_base(authority, head)
        if base is None and repository.is_shallow:
            raise UsageError(
                f"This shallow clone has no merge base of {base_name} and {head_name}. {_DEEPEN}"
            )
        if base is None:
            raise UsageError(
                f"{base_name} and {head_name} share no history. Use `probata scan`, or another base."
            )
    return Span(base, head if rest else None, authority)


def _is_nothing(repository: Repository, name: str) -> bool:
    if _NOTHING.fullmatch(name):
        return True
    child = _PARENT.fullmatch(name)
    return bool(
        child and not repository.is_shallow and not repository.commit(name) and repository.commit(child[1])
    )


def _commit(repository: Repository, name: str) -> str:
    if commit := repository.commit(name):
        return commit
    remedy = "Check its spelling, or fetch it with `git fetch`."
    if repository.commit(f"origin/{name}"):
        remedy = f"Did you mean origin/{name}?"
    elif repository.is_shallow:
        remedy = f"This clone is shallow, and may lack it. {_DEEPEN}"
    elif (repository.root / name).exists():
        remedy = "For a patch use --patch FILE, and for a folder --repo DIR."
    raise UsageError(f"{name} is not a commit in this repository. {remedy}")
