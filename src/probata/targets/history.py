"""Reads the files as the commits inside a range left them. A secret in one stays in the history."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from probata.core import lazy
from probata.core.report import Category, Gap, GapKind, Report, Verdict
from probata.core.settings import Settings
from probata.core.target import Draft, Target
from probata.targets import exclusions
from probata.targets.blobs import Blobs
from probata.targets.inert import UNNAMED
from probata.targets.repository import Edit, Entry, Repository, Tree
from probata.targets.revisions import Span
from probata.targets.vendoring import foreign_folders

_SHORT_COMMIT = 12
_EDITS_AT_ONCE = 200
_MAIL = lazy.pattern(r"(?m)^(?:From ([0-9a-f]{40,64}) |diff --git )")


class History:
    """Each of its drafts is read when it is asked for, since a long range would not fit in memory."""

    def __init__(self, repository: Repository, span: Span, head: Tree, settings: Settings) -> None:
        self._repository, self._head, self._settings = repository, head, settings
        last = span.head or repository.commit("HEAD")
        self._commits = repository.commits(span.base, last) if last and last != span.base else {}

    @property
    def is_whole(self) -> bool:
        """A shallow clone shows its oldest commits without their parents."""
        return not self._repository.is_shallow or all(self._commits.values())

    def __iter__(self) -> Iterator[Draft]:
        edits = self._repository.edits(self._commits) if self._commits else ()
        batch: list[list[Edit]] = []
        for _, group in groupby(edits, key=lambda edit: edit.commit):
            if any(map(self._is_wanted, commit := list(group))):
                batch.append(commit)
            if sum(map(len, batch)) >= _EDITS_AT_ONCE:
                yield from self._read(batch)
                batch = []
        yield from self._read(batch)

    def _is_wanted(self, edit: Edit) -> bool:
        now = self._head.get(edit.path)
        is_superseded = edit.after and (now is None or now.blob != edit.after.blob)
        return bool(is_superseded) and not exclusions.excluded_part(self._settings, edit.path)

    def _read(self, commits: Sequence[Sequence[Edit]]) -> Iterator[Draft]:
        def name(edit: Edit, entry: Entry) -> str:
            return f"{entry.blob}/{edit.path}"

        tree = {
            name(edit, entry): entry
            for edits in commits
            for edit in edits
            for entry in (*edit.before, *([edit.after] if edit.after and self._is_wanted(edit) else ()))
        }
        read = Blobs(self._repository).texts(tree, tree)
        texts = {key: text for key, text in read.items() if isinstance(text, str)}
        for edits in commits:
            before = tuple(
                (edit.path, texts.get(name(edit, one), "")) for edit in edits for one in edit.before
            )
            for edit in filter(self._is_wanted, edits):
                if edit.after and (text := texts.get(name(edit, edit.after))):
                    yield Draft(edit.commit[:_SHORT_COMMIT], edit.path, text, before)


def every_draft(
    repository: Repository, target: Target, settings: Settings
) -> Iterator[tuple[int, int, Draft]]:
    """Each text that any ref has ever had in the target, once and the oldest first, after a count of them."""
    start = f"{target.repository_prefix}/" if target.repository_prefix else ""
    commits = repository.commits(None, "--all")
    edits = [one for one in repository.edits(commits) if one.path.startswith(start)] if commits else []
    foreign = tuple(f"{one}/" for one in foreign_folders({one.path for one in edits}))
    first: dict[str, tuple[Edit, str]] = {}
    for edit in (one for one in edits if not one.path.startswith(foreign)):
        path = target.own(edit.path.removeprefix(start))
        if edit.after and target.asks_for(path) and not exclusions.excluded_part(settings, path, target.base):
            first.setdefault(edit.after.blob, (edit, path))
    wanted = list(first.values())
    for done in range(0, len(wanted), _EDITS_AT_ONCE):
        batch = {
            f"{one.commit}/{one.path}": (one, path) for one, path in wanted[done : done + _EDITS_AT_ONCE]
        }
        tree = {name: one.after for name, (one, _) in batch.items() if one.after}
        for name, text in Blobs(repository).texts(tree, tree).items():
            edit, path = batch[name]
            if isinstance(text, str):
                yield done, len(wanted), Draft(edit.commit[:_SHORT_COMMIT], path, text, ())


def with_commits_missing(report: Report, paths: tuple[str, ...]) -> Report:
    """A change does not pass while some of its commits could not be searched."""
    if Category.SECRET_LEAK not in report.coverage.categories:
        return report
    gaps = (*report.coverage.gaps, Gap(GapKind.HISTORY, UNNAMED, paths))
    return replace(
        report,
        verdict=Verdict.WARN if report.verdict is Verdict.PASS else report.verdict,
        skip_reason=None,
        coverage=replace(report.coverage, gaps=gaps),
    )


def commits_in_mail(series: str) -> Iterator[str]:
    """For each file's part of what `git format-patch` wrote, the commit that it belongs to."""
    commit = "patch"
    for found in _MAIL.finditer(series):
        if found[1]:
            commit = found[1][:_SHORT_COMMIT]
        else:
            yield commit
