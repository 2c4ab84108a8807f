"""Reads the two sides of a change from a git repository. Only the base has a say in how they are audited."""

import os
import posixpath
from collections.abc import Collection, Iterator
from pathlib import Path

from msgspec.structs import replace

from probata.core.errors import UsageError
from probata.core.messages import say
from probata.core.report import Change, Skip, SkipKind
from probata.core.settings import Settings
from probata.core.target import Comparison
from probata.targets import exclusions, kinds, limits, settings_file
from probata.targets.attachments import TRIAGE, attachment_names, read_attachment
from probata.targets.blobs import Blobs
from probata.targets.decoding import path_text
from probata.targets.excess import TooManyFilesError
from probata.targets.history import History
from probata.targets.inert import may_hide_code
from probata.targets.repository import Repository, Tree
from probata.targets.revisions import span_of
from probata.targets.settings import Choices
from probata.targets.sides import side
from probata.targets.vendoring import foreign_folders
from probata.targets.worktree import working_tree

_SHORT_COMMIT = 12


def read_change(
    repository: Repository,
    revisions: str | None,
    choices: Choices,
    suffixes: Collection[str],
    *,
    staged: bool,
    scratch: Path,
) -> Comparison:
    """For proofs, a head that is not the working tree is written out in `scratch`."""
    span = span_of(repository, revisions)
    if staged and span.head:
        raise UsageError("--staged compares the index with one base. Drop --staged, or the end of the range.")
    blobs = Blobs(repository)
    base = blobs.with_links_followed(repository.tree(span.base), suffixes)
    authority = base if span.authority == span.base else repository.tree(span.authority)
    trusted = {} if choices.settings.untrusted else authority
    choices.read_within(_named(blobs, trusted, settings_file.NAMES), repository.root, own_too=True)
    if TRIAGE in trusted:
        choices.take_decisions(repository.root / TRIAGE)
    settings = choices.settings

    skipped: list[Skip] = []
    if span.head or staged:
        head = repository.tree(span.head) if span.head else repository.index()[0]
    else:
        head, skipped = working_tree(repository, _named(blobs, trusted, (".gitignore",)))
    head = blobs.with_links_followed(head, suffixes)

    differing = _differing(blobs, base, head)
    excluded = {path: part for path in differing if (part := exclusions.excluded_part(settings, path))}
    changed = differing - excluded.keys()
    focus = frozenset(changed | set(_configured_by(changed, head, settings)))
    name = path_text(repository.root.name)
    trees = (base, head) if changed else ({}, {})
    # Only the base counts, so that a change cannot make a folder pass for vendored.
    foreign = _foreign(base)
    wanted = [focus | set(_context(tree, foreign, settings, suffixes)) for tree in trees]
    if max(map(len, wanted)) > limits.FILES:
        raise TooManyFilesError(repository.root, say("Pass over some with --exclude."))
    before, after = (
        side(name, blobs.texts(tree, paths), changed, focus, suffixes)
        for tree, paths in zip(trees, wanted, strict=True)
    )
    attachments, unheeded = _attachments(repository.root, blobs, authority, head, settings)
    skipped += (*unheeded, *{Skip(part, exclusions.REASON, SkipKind.EXCLUDED) for part in excluded.values()})
    history = History(repository, span, head, settings)
    submodules = frozenset(path for path, entry in head.items() if entry.is_submodule)
    on_disk = repository.root
    if settings.prove and (span.head or staged):
        blobs.write_out(head, on_disk := scratch)
    return Comparison(
        change=Change(
            base=span.base[:_SHORT_COMMIT] if span.base else "nothing",
            head=span.head[:_SHORT_COMMIT] if span.head else "index" if staged else "working tree",
            paths=tuple(sorted(differing)),
        ),
        base=before,
        head=replace(
            after,
            root=os.fsencode(on_disk),
            checkout=os.fsencode(repository.root),
            skipped=(*after.skipped, *skipped),
            submodules=submodules,
        ),
        attachments=attachments,
        drafts=history,
        has_every_commit=history.is_whole,
    )


def _named(blobs: Blobs, tree: Tree, names: Collection[str]) -> dict[str, str]:
    """The text of each file with one of these names, outside vendored code."""
    named = {path for path in tree if path.rpartition("/")[2] in names}
    foreign = _foreign(tree) if named else ()
    paths = (path for path in sorted(named) if not path.startswith(foreign))
    return {path: text for path, text in blobs.texts(tree, paths).items() if isinstance(text, str)}


def _differing(blobs: Blobs, base: Tree, head: Tree) -> set[str]:
    both = {
        path
        for path in base.keys() & head.keys()
        if (base[path].blob, base[path].is_link) != (head[path].blob, head[path].is_link)
    }
    # A checkout may have changed no more than a file's line endings.
    on_disk = [path for path in both if head[path].file]
    before, after = blobs.texts(base, on_disk), blobs.texts(head, on_disk)
    same = {path for path in on_disk if isinstance(after[path], str) and before[path] == after[path]}
    return (base.keys() ^ head.keys()) | both - same


def _configured_by(changed: Collection[str], tree: Tree, settings: Settings) -> Iterator[str]:
    """A variable or a value in one file of a folder may open a hole in its neighbour."""
    folders = {posixpath.dirname(path) for path in changed if kinds.is_terraform(path)}
    for path in tree if folders else ():
        if kinds.is_terraform(path) and ".tfvars" not in path and posixpath.dirname(path) in folders:
            yield from () if exclusions.excluded_part(settings, path) else (path,)


def _context(
    tree: Tree, foreign: tuple[str, ...], settings: Settings, suffixes: Collection[str]
) -> Iterator[str]:
    for path in tree:
        may_matter = kinds.suffix_of(path) in suffixes or kinds.is_context(path) or may_hide_code(path)
        if may_matter and not path.startswith(foreign) and not exclusions.excluded_part(settings, path):
            yield path


def _foreign(tree: Tree) -> tuple[str, ...]:
    """How the paths in its vendored folders and virtual environments start."""
    return tuple(f"{folder}/" for folder in foreign_folders(tree))


def _attachments(
    root: Path, blobs: Blobs, base: Tree, head: Tree, settings: Settings
) -> tuple[dict[str, str], list[Skip]]:
    """One that belongs to the repository is read as the base has it."""
    texts, unheeded = {}, []
    for name in attachment_names(settings):
        file = Path(os.path.realpath(os.path.dirname(os.path.abspath(name)))) / os.path.basename(name)
        spellings = (Path(os.path.abspath(name)), file)
        inside = [path_text(one.relative_to(root)) for one in spellings if one.is_relative_to(root)]
        path = next((path for path in inside if path in base), None)
        if path and isinstance(text := blobs.texts(base, [path])[path], str):
            texts[name] = text
        elif brought := next((path for path in inside if _is_reached_through(head, path)), None):
            why = say("the base does not have this file, so it has no effect")
            unheeded.append(Skip(brought, why, SkipKind.EXCLUDED))
        else:
            texts[name] = read_attachment(name)
    return texts, unheeded


def _is_reached_through(tree: Tree, path: str) -> bool:
    """The tree has the file, or a link in the place of one of its folders."""
    parts = path.split("/")
    return any("/".join(parts[:length]) in tree for length in range(1, len(parts) + 1))
