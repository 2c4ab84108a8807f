"""Makes the local copy of what a link names: files for a scan, or two commits for a pull request."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, count
from pathlib import Path
from typing import IO, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from probata.core.errors import UsageError
from probata.core.events import Listener, Progress, Stage
from probata.core.messages import Message, say
from probata.core.report import Finding, Gap, GapKind, Report, Skip, SkipKind, Verdict
from probata.core.rewriting import rewritten
from probata.core.secrets import redact
from probata.core.settings import Settings
from probata.targets import kinds
from probata.targets.history import with_commits_missing
from probata.targets.inert import UNNAMED, gap_left_by
from probata.targets.links import source
from probata.targets.links.address import Link
from probata.targets.links.limits import Allowance
from probata.targets.links.selection import SUBMODULE, is_safe, select, unsafe
from probata.targets.links.source import File, Listing, Source
from probata.targets.links.store import Store
from probata.targets.system_errors import cause_of

_SHORT_COMMIT = 12


class Copy(Struct, frozen=True, kw_only=True):
    path: Path
    """The folder or file to scan, or the repository of a pull request."""
    head: str
    base: str | None = None
    """The commits as GitHub has them. Those here hold only the files that are wanted."""
    skipped: frozenset[Skip]
    submodules: frozenset[str] = frozenset()
    """Those of a folder that is to be scanned, named as the skips are."""
    provenance: tuple[Message, ...] = ()
    """How it was fetched, as lines for the report's sources."""
    earlier: dict[str, str] | None = {}
    """By its id here, each earlier commit of a pull request as GitHub has it. None if there are too many."""
    commits: str = ""
    """Their whole ids, with a space between."""

    @property
    def revisions(self) -> str | None:
        return self.base and "main~1..main"

    def audited(self, scan: Callable[..., Report], diff: Callable[..., Report], **options: object) -> Report:
        """Given `scanned` and `compared`, which stand above this package."""
        options |= {"untrusted": True, "cache": False}
        if self.revisions:
            report = diff(self.revisions, repository=self.path, **options)
            report = replace(report, findings=tuple(map(self._with_real_commit, report.findings)))
            if self.earlier is None and report.change:
                report = with_commits_missing(report, report.change.paths)
        else:
            report = scan(self.path, **options)
        skipped = sorted({*report.skipped, *(replace(one, path=redact(one.path)) for one in self.skipped)})
        complete = report.complete and not any(skip.leaves_audit_unfinished for skip in self.skipped)
        return replace(
            report,
            verdict=report.verdict if complete else Verdict.BLOCK,
            complete=complete,
            skip_reason=report.skip_reason if complete else None,
            skipped=tuple(skipped),
            change=report.change and replace(report.change, base=self.base or "", head=self.head),
            coverage=replace(
                report.coverage,
                sources=(*self.provenance, *report.coverage.sources),
                gaps=(*report.coverage.gaps, *self._gaps()),
            ),
        )

    def _gaps(self) -> Iterator[Gap]:
        """The code that was not downloaded."""
        for kind in GapKind:
            own = (skip for skip in self.skipped if gap_left_by(skip, self.submodules) is kind)
            if paths := sorted(redact(skip.path) for skip in own):
                yield Gap(kind, UNNAMED, tuple(paths))

    def _with_real_commit(self, finding: Finding) -> Finding:
        if not (finding.commit and self.earlier):
            return finding
        own, real = finding.commit, self.earlier[finding.commit]
        return replace(finding, commit=real, why=rewritten(finding.why, lambda text: text.replace(own, real)))


class _Step(NamedTuple):
    """A commit inside a pull request, cut down to the files that it changed."""

    commit: str
    files: Listing
    parents: dict[str, Listing]


class Copier:
    def __init__(self, link: Link, settings: Settings, allowance: Allowance, listen: Listener) -> None:
        self._link, self._settings, self._allowance, self._listen = link, settings, allowance, listen

    def copy(self, origin: Source, parent: Path) -> Copy:
        # A root that is a package is imported by its name. The store also marks where the project ends.
        root = parent / self._link.repository.partition("/")[2]
        store = Store(root / ".git")
        return self._commits(origin, store) if self._link.pull else self._files(origin, root)

    def _files(self, origin: Source, root: Path) -> Copy:
        commit, place = origin.locate()
        listing = self._listing(origin, commit)
        # A single file has its repository as context.
        wanted, skipped = select(listing, "" if place in listing else place, self._settings)
        if place in listing:
            wanted |= select({place: listing[place]}, posixpath.dirname(place), self._settings)[0]
            skipped = set()
            if place not in wanted:
                raise UsageError(
                    say("The file {path} cannot be audited. Link to a folder or to source code.", path=place)
                )
        elif place and not (is_safe(place) and (wanted or skipped)):
            raise source.no_such_folder(self._link, place)
        else:
            (root / place).mkdir(parents=True, exist_ok=True)
        start = f"{place}/" if place else ""
        paths: defaultdict[File, list[str]] = defaultdict(list)
        for path, file in wanted.items():
            paths[file].append(path)
        for file, data in self._contents(origin, {commit: wanted}):
            for path in paths[file]:
                try:
                    (root / path).parent.mkdir(parents=True, exist_ok=True)
                    # Where case is ignored, one file must not take the place of another.
                    with (root / path).open("xb") as stream:
                        stream.write(data)
                except OSError as error:
                    why = say("cannot be saved: {error}", error=cause_of(error))
                    skipped.add(Skip(path.removeprefix(start), why, SkipKind.UNREADABLE))
        submodules = (path for path, file in listing.items() if file.mode == SUBMODULE)
        return Copy(
            path=root / place,
            head=commit[:_SHORT_COMMIT],
            commits=commit,
            skipped=frozenset(skipped),
            submodules=frozenset(path.removeprefix(start) for path in submodules if path.startswith(start)),
        )

    def _commits(self, origin: Source, store: Store) -> Copy:
        base, head = origin.sides()
        before, after = self._listing(origin, base), self._listing(origin, head)
        changed = {path for path, _ in before.items() ^ after.items()}
        trees = [self._side(listing, changed) for listing in (before, after)]
        oversized: dict[File, int] = {}
        for path, file in (item for tree in trees for item in tree.items()):
            if file.size > kinds.size_limit(path):
                oversized[file] = max(oversized.get(file, 0), kinds.size_limit(path) + 1)
        wanted = {
            commit: {
                path: file
                for path, file in tree.items()
                if file.mode != SUBMODULE and file.size <= kinds.size_limit(path)
            }
            for commit, tree in zip((base, head), trees, strict=True)
        }
        commits = origin.commits(base, head)
        steps = self._steps(origin, commits or {}, after)
        for step in steps:
            for commit, files in ((step.commit, step.files), *step.parents.items()):
                wanted[commit] = wanted.get(commit, {}) | files
        self._check_size(sum(oversized.values()))
        with store.git("fast-import", "--quiet") as process:
            assert process.stdin
            marks: dict[File, int] = {}
            for file, data in self._contents(origin, wanted):
                _write_blob(process.stdin, marks.setdefault(file, len(marks) + 1), data)
            for file in oversized.keys() - marks.keys():
                # The audit need only see that it changed, and is too large.
                stand_in = file.blob.encode().ljust(oversized[file])
                _write_blob(process.stdin, marks.setdefault(file, len(marks) + 1), stand_in)
            _write_history(process.stdin, trees, steps, marks)
            ids = process.communicate()[0].decode().split()
            if process.returncode:
                raise UsageError(say("Git could not store the pull request. Check the space on the disk."))
        return Copy(
            path=store.folder.parent,
            base=base[:_SHORT_COMMIT],
            head=head[:_SHORT_COMMIT],
            earlier=None
            if commits is None
            else {
                own[:_SHORT_COMMIT]: step.commit[:_SHORT_COMMIT] for own, step in zip(ids, steps, strict=True)
            },
            commits=f"{base} {head}",
            skipped=frozenset(unsafe(path) for path in changed if not is_safe(path)),
        )

    def _steps(self, origin: Source, commits: Mapping[str, list[str]], head: Listing) -> list[_Step]:
        """Those that left some file otherwise than the head has it."""
        listing = lru_cache(maxsize=3)(lambda commit: self._listing(origin, commit))

        def readable(tree: Listing, paths: set[str]) -> Listing:
            files = ((path, tree[path]) for path in paths if path in tree and is_safe(path))
            return {
                path: file
                for path, file in files
                if file.mode != SUBMODULE and file.size <= kinds.size_limit(path)
            }

        steps = []
        for commit, parents in commits.items():
            before, tree = {parent: listing(parent) for parent in parents}, listing(commit)
            paths = set(tree).union(*before.values())
            changed = {
                path for path in paths if all(one.get(path) != tree.get(path) for one in before.values())
            }
            files = {path: file for path, file in readable(tree, changed).items() if head.get(path) != file}
            if files:
                steps.append(
                    _Step(commit, files, {name: readable(one, changed) for name, one in before.items()})
                )
        return steps

    def _side(self, listing: Listing, changed: set[str]) -> Listing:
        """Every changed file, whatever its name, and the others that may bear on them."""
        links = {path for path, file in listing.items() if file.mode == "120000"}
        context = select(listing, "", self._settings)[0].keys()
        kept = changed | links | {path for path in context if not kinds.is_prose(path)}
        return {path: file for path, file in listing.items() if path in kept and is_safe(path)}

    def _listing(self, origin: Source, commit: str) -> Listing:
        if len(listing := origin.listing(commit)) > self._allowance.files:
            raise source.too_many_files(self._link, self._allowance.files)
        return listing

    def _contents(self, origin: Source, trees: Mapping[str, Listing]) -> Iterator[tuple[File, bytes]]:
        self._check_size(max(sum(file.size for file in tree.values()) for tree in trees.values()))
        wanted = {file: (commit, path) for commit, tree in trees.items() for path, file in tree.items()}
        for done, content in enumerate(origin.contents(wanted), 1):
            self._listen(Progress(Stage.FETCH, done, len(wanted)))
            yield content

    def _check_size(self, size: int) -> None:
        if size > self._allowance.size:
            raise source.too_large(self._link, self._allowance.size)


def _write_blob(stream: IO[bytes], mark: int, data: bytes) -> None:
    stream.write(b"blob\nmark :%d\ndata %d\n%s\n" % (mark, len(data), data))


def _write_history(
    stream: IO[bytes], sides: list[Listing], steps: list[_Step], marks: Mapping[File, int]
) -> None:
    """The steps' parents lead to the base and the steps to the head, so the steps alone are in the range.

    Git is asked for the id of each step.
    """
    numbers = count(len(marks) + 1)

    def commit(tree: Listing, parents: list[int]) -> int:
        _write_commit(stream, number := next(numbers), parents, tree, marks)
        return number

    roots = [[commit(files, []) for files in step.parents.values()] for step in steps]
    inside = [commit(step.files, own) for step, own in zip(steps, roots, strict=True)]
    commit(sides[1], [commit(sides[0], list(chain(*roots))), *inside])
    stream.write(b"".join(b"get-mark :%d\n" % number for number in inside))


def _write_commit(
    stream: IO[bytes], number: int, parents: list[int], tree: Listing, marks: Mapping[File, int]
) -> None:
    stream.write(b"reset refs/heads/main\ncommit refs/heads/main\nmark :%d\n" % number)
    stream.write(b"committer probata <> %d +0000\ndata 0\n" % number)
    for index, parent in enumerate(parents):
        stream.write(b"%s :%d\n" % (b"merge" if index else b"from", parent))
    stream.write(b"deleteall\n")
    for path, file in tree.items():
        mode = file.mode if file.mode in (SUBMODULE, "120000", "100755") else "100644"
        content = file.blob if mode == SUBMODULE else f":{marks[file]}"
        # Every byte is escaped, so that no name can end its line and give git a command.
        quoted = "".join(f"\\{byte:03o}" for byte in path.encode())
        stream.write(f'M {mode} {content} "{quoted}"\n'.encode())
    stream.write(b"\n")
