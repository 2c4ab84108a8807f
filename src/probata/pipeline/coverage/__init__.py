"""What an audit was asked for and did not check, and whether that is enough for a warning."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from probata.checks.dependencies.manifests import manifests_in, unlocked
from probata.checks.subject import Subject
from probata.core.messages import Message, verbatim
from probata.core.report import Category, Gap, GapKind, Skip, SkipKind
from probata.core.target import Comparison, Target
from probata.languages.registry import language_named
from probata.pipeline.coverage.documents import Reading, UnreadFormat, reading_of
from probata.pipeline.coverage.frameworks import behind_unmodelled_frameworks
from probata.targets.inert import UNNAMED, gap_left_by

_NOT_IN_CODE = (Category.SECRET_LEAK, Category.CVE_DEPENDENCY, Category.IAC_MISCONFIG, Category.CONTRACT)
_OF_CODE = tuple(category for category in Category if category not in _NOT_IN_CODE)
_ANY = tuple(Category)
_KINDS = {
    SkipKind.SYNTAX_ERROR: GapKind.SYNTAX,
    SkipKind.MINIFIED: GapKind.MINIFIED,
    SkipKind.EXCLUDED: GapKind.SYNTAX,  # by a check, as a template of YAML is
    SkipKind.NOT_LOOKED_UP: GapKind.NOT_LOOKED_UP,
}
"""Of the skips of files that were read."""


class Shortfall(NamedTuple):
    gaps: tuple[Gap, ...]
    warns: bool


class _Unchecked(NamedTuple):
    path: str
    kind: GapKind
    name: Message = UNNAMED
    categories: tuple[Category, ...] = _OF_CODE
    """Those in which it might have had findings."""


def shortfall_of(subject: Subject, skips: Iterable[Skip], comparison: Comparison | None) -> Shortfall:
    """Any gap in a change warns. In a scan, a framework's does, or more code unchecked than checked."""
    target = subject.target
    languages = {module.language for module in subject.modules}
    listed = manifests_in(target.documents)
    manifests = {manifest.path for manifest in listed}
    readings = {
        path: reading_of(path, text, languages)
        for path, text in target.documents.items()
        if target.asks_for(path) and path not in manifests
    }
    sees_imports = comparison is None or comparison.fragments is None
    found = [
        *(
            _Unchecked(
                path, GapKind.FORMAT, reading.name, (reading.category,) if reading.category else _OF_CODE
            )
            for path, reading in readings.items()
            if isinstance(reading, UnreadFormat)
        ),
        *(
            _Unchecked(path, GapKind.FRAMEWORK, verbatim(name))
            for name, path in behind_unmodelled_frameworks(subject, sees_imports=sees_imports)
            if target.asks_for(path)
        ),
        *(
            _Unchecked(module.path, GapKind.MEMORY_SAFETY)
            for module in subject.modules
            if not language_named(module.language).is_memory_safe and target.asks_for(module.path)
        ),
        *_among_skips(skips, target),
        *(
            _Unchecked(path, GapKind.NOT_LOOKED_UP, categories=(Category.CVE_DEPENDENCY,))
            for path in unlocked(listed, target.asks_for)
        ),
    ]
    unchecked = [one for one in found if any(map(subject.settings.at(one.path).wants, one.categories))]
    if comparison:
        changed = set(comparison.change.paths)
        unchecked = [one for one in unchecked if one.path in changed]
        # A new pin that cannot be looked up has left the audit unfinished. The others were there before.
        warns = any(one.kind not in (GapKind.NOT_LOOKED_UP, GapKind.MEMORY_SAFETY) for one in unchecked)
        return Shortfall(_grouped(unchecked, subject), warns)

    asked = (module.path for module in subject.modules if target.asks_for(module.path))
    analysed = [path for path in asked if target.text(path).strip()]
    analysed += (path for path, reading in readings.items() if reading is Reading.ANALYSED)
    looked_up = set(filter(target.asks_for, manifests)) - {one.path for one in unchecked}
    only_secrets = not any(subject.settings.wants(one) for one in Category if one is not Category.SECRET_LEAK)
    if not (analysed or looked_up or (only_secrets and any(target.asked()))):
        return Shortfall(_grouped(unchecked, subject) or (Gap(GapKind.NO_CODE, UNNAMED),), warns=True)
    # A lock file is long, whatever the size of its project.
    unread = (
        one.path
        for one in unchecked
        if one.kind is GapKind.FORMAT and Category.CVE_DEPENDENCY not in one.categories
    )
    warns = _lines(unread, subject) > _lines(analysed, subject)
    warns |= any(one.kind is GapKind.FRAMEWORK for one in unchecked)
    return Shortfall(_grouped(unchecked, subject), warns)


def _among_skips(skips: Iterable[Skip], target: Target) -> Iterator[_Unchecked]:
    for skip in skips:
        path = skip.path
        was_read = (path in target.files or path in target.documents) and target.asks_for(path)
        if kind := _KINDS.get(skip.kind) if was_read else gap_left_by(skip, target.submodules):
            yield _Unchecked(path, kind, categories=_OF_CODE if path in target.files else _ANY)


def _lines(paths: Iterable[str], subject: Subject) -> int:
    return sum(subject.target.text(path).count("\n") for path in paths)


def _grouped(unchecked: Iterable[_Unchecked], subject: Subject) -> tuple[Gap, ...]:
    """A framework and memory safety first, and then the gaps with the most files."""
    paths: defaultdict[tuple[GapKind, str], set[str]] = defaultdict(set)
    # By the English, since the catalog and a script's first line may give the same name.
    names: dict[str, Message] = {}
    for one in unchecked:
        names.setdefault(str(one.name), one.name)
        paths[one.kind, str(one.name)].add(subject.target.shown(one.path))
    gaps = (Gap(kind, names[name], tuple(sorted(own))) for (kind, name), own in sorted(paths.items()))
    first = (GapKind.FRAMEWORK, GapKind.MEMORY_SAFETY)
    return tuple(sorted(gaps, key=lambda gap: (gap.kind not in first, -len(gap.paths))))
