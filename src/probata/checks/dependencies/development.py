"""Tells which of a lock file's packages only development needs."""

from collections.abc import Iterable, Mapping, Sequence

from probata.checks.dependencies.manifests import Manifest, lies_in


def development_only(lock: Manifest, manifests: Sequence[Manifest]) -> set[str]:
    """Canonical names. Versions are not told apart, which can only count too much as needed at run time."""
    if not lock.listing.requires:
        return set()
    canonical = lock.ecosystem.canonical
    listings = [lock.listing]
    if not lock.listing.runtime and not lock.listing.development:
        listings += (
            each.listing
            for each in manifests
            if each.ecosystem is lock.ecosystem
            and not each.format.is_lock
            and lies_in(each.path, lock.folder)
        )
    requires = {canonical(name): set(map(canonical, needs)) for name, needs in lock.listing.requires.items()}
    development = _reached((canonical(name) for each in listings for name in each.development), requires)
    # A package that nothing is known to ask for may belong to a workspace whose manifest was not read.
    runtime = {canonical(name) for each in listings for name in each.runtime} | (
        requires.keys() - development
    )
    return development - _reached(runtime, requires)


def _reached(roots: Iterable[str], requires: Mapping[str, set[str]]) -> set[str]:
    reached: set[str] = set()
    waiting = list(roots)
    while waiting:
        if (name := waiting.pop()) not in reached:
            reached.add(name)
            waiting += requires.get(name, ())
    return reached
