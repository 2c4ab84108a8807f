"""Finds functions that are copies of one another."""

from collections.abc import Iterator

from probata.checks.duplicates.clustering import similar_groups
from probata.checks.duplicates.shapes import exact_form
from probata.checks.duplicates.specimens import Specimen, specimens_of
from probata.checks.subject import Subject
from probata.core.claims import Found
from probata.core.report import Cluster, Copy
from probata.core.target import Target


def find(subject: Subject) -> Found:
    target = subject.target
    clusters = [
        _cluster(group, target)
        for group in _outermost(_groups(specimens_of(subject)))
        if any(target.asks_for(each.module.path) for each in group)
    ]
    clusters.sort(key=lambda cluster: (-_lines(cluster), cluster.functions))
    return Found(duplicates=tuple(clusters))


def _groups(specimens: list[Specimen]) -> list[list[Specimen]]:
    large = [each for each in specimens if not each.is_small]
    small: dict[frozenset[int], list[Specimen]] = {}
    for each in specimens:
        if each.is_small:
            small.setdefault(each.shingles, []).append(each)
    similar = [[large[at] for at in group] for group in similar_groups([each.shingles for each in large])]
    return similar + [group for group in small.values() if len(group) > 1]


def _outermost(groups: list[list[Specimen]]) -> Iterator[list[Specimen]]:
    """A function is no copy of the one around it, and what lies inside copies needs no saying."""
    group_of = {(each.module.path, each.index): at for at, group in enumerate(groups) for each in group}

    def outer_group(specimen: Specimen) -> int | None:
        return group_of.get((specimen.module.path, specimen.outer or 0))

    kept = [[each for each in group if outer_group(each) != at] for at, group in enumerate(groups)]
    for group in kept:
        outer, *others = set(map(outer_group, group))
        if len(group) > 1 and (others or outer is None or len(kept[outer]) == 1):
            yield group


def _cluster(group: list[Specimen], target: Target) -> Cluster:
    first, *others = group
    is_exact = all(each.shingles == first.shingles for each in others) and (
        len({exact_form(each.module, each.function) for each in group}) == 1
    )
    copies = (
        Copy(target.shown(each.module.path), each.function.line, each.function.end_line, each.function.name)
        for each in group
    )
    return Cluster("exact" if is_exact else "near", tuple(sorted(copies)))


def _lines(cluster: Cluster) -> int:
    return sum(copy.end_line - copy.line + 1 for copy in cluster.functions)
