"""Reads a repository's commits, index and blobs, with commands that its configuration cannot steer.

Git is never asked for a diff of text or for a file's status: attributes, filters and settings can hide a
change from those, or run a program. It only lists objects and hands over their bytes.
"""

import os
import subprocess
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from probata.core.deadline import Deadline
from probata.core.errors import UsageError
from probata.targets.decoding import path_text
from probata.targets.git import clean_environment, git_folder_of, repository_root

_OVERRIDES = ("core.fsmonitor=false", f"core.hooksPath={os.devnull}", "core.commitGraph=false")
_ENVIRONMENT = {
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_GRAFT_FILE": os.path.join(os.devnull, "none"),
    # A partial clone would fetch what it lacks, with a program that its configuration names.
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "none",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_OPTIONAL_LOCKS": "0",
    "LC_ALL": "C",
}
_ABSENT = "000000"
_MISSING = (
    "Git lacks some of the files of these commits, as a partial clone does. "
    "Clone without --filter, or check out each commit once."
)


class Entry(NamedTuple):
    mode: str
    blob: str
    file: str | None = None
    """Where it lies, if it is not in git's store."""

    @property
    def is_link(self) -> bool:
        return self.mode == "120000"

    @property
    def is_submodule(self) -> bool:
        return self.mode == "160000"


Tree = dict[str, Entry]
"""Every file, by its path from the root."""


class Edit(NamedTuple):
    commit: str
    path: str
    before: tuple[Entry, ...]
    """In each parent that has the file."""
    after: Entry | None


class Repository:
    def __init__(self, folder: Path, deadline: Deadline) -> None:
        if not os.path.isdir(folder):
            raise UsageError(f"{path_text(folder)} is not a folder. Name a git repository.")
        if (root := repository_root(Path(os.path.realpath(folder)))) is None:
            raise UsageError(
                "This is not a git repository. Run it in one, or give --repo DIR or --patch FILE."
            )
        self.root = root
        self._deadline = deadline
        try:
            self._git_folder = git_folder_of(root)
        except OSError:
            raise UsageError(f"{path_text(root)}/.git leads nowhere. Run `git worktree repair`.") from None
        self._environment = clean_environment() | _ENVIRONMENT
        # During `git commit --all`, a hook is told of a temporary index.
        if (index := os.environ.get("GIT_INDEX_FILE")) and repository_root(Path.cwd()) == root:
            self._environment["GIT_INDEX_FILE"] = os.path.abspath(index)
        shallow, self.hash_name = self._text(
            "rev-parse", "--is-shallow-repository", "--show-object-format"
        ).split()
        self.is_shallow = shallow == "true"

    def commit(self, revision: str) -> str | None:
        found = self._run("rev-parse", "--quiet", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        return found.stdout.decode().strip() if found.returncode == 0 and found.stdout[:1].isalnum() else None

    def merge_base(self, one: str, other: str) -> str | None:
        return self._run("merge-base", one, other).stdout.decode().strip() or None

    def tree(self, commit: str | None) -> Tree:
        rows = self._rows("ls-tree", "-r", "-z", "--full-tree", commit) if commit else []
        return {path_text(path): Entry(mode, blob) for (mode, _, blob), path in rows}

    def commits(self, base: str | None, head: str) -> dict[str, list[str]]:
        """Those that the base lacks, the oldest first, each with its parents."""
        listing = self._text(
            "rev-list", "--reverse", "--topo-order", "--parents", head, *([f"^{base}"] if base else ()), "--"
        )
        return {commit: parents for commit, *parents in map(str.split, listing.splitlines())}

    def edits(self, commits: Collection[str]) -> Iterator[Edit]:
        """The entries of each commit's tree that none of its parents has."""
        options = ("--stdin", "-r", "-c", "-z", "--raw", "--root", "--no-abbrev", "--no-renames")
        fields = iter(
            self._text("diff-tree", *options, given="".join(f"{one}\n" for one in commits)).split("\0")
        )
        commit = ""
        for field in fields:
            if not field.startswith(":"):
                commit = field
                continue
            *facts, _ = field.lstrip(":").split()
            *before, after = map(Entry, facts[: len(facts) // 2], facts[len(facts) // 2 :])
            present = tuple(entry for entry in before if entry.mode != _ABSENT)
            yield Edit(commit, path_text(next(fields)), present, after if after.mode != _ABSENT else None)

    def index(self) -> tuple[Tree, dict[str, str]]:
        """What is staged, and where each file lies that the working tree should have."""
        root, tree, on_disk = str(self.root), {}, {}
        for (tag, mode, blob, stage), path in self._rows("ls-files", "-z", "-t", "--stage", "--full-name"):
            name, file = path_text(path), os.path.join(root, path.replace("/", os.sep))
            if stage != "0":
                raise UsageError(f"{name} has a merge conflict. Resolve it, and stage the result.")
            tree[name] = Entry(mode, blob)
            # A sparse checkout leaves files out without deleting them.
            if tag != "S" or os.path.lexists(file):
                on_disk[name] = file
        return tree, on_disk

    def sizes(self, blobs: Collection[str]) -> dict[str, int]:
        rows = [row.split() for row in self._batch("--batch-check", blobs).decode().splitlines()]
        if any(len(row) != 3 for row in rows):
            raise UsageError(_MISSING)
        return {blob: int(size) for blob, _, size in rows}

    def contents(self, blobs: Collection[str]) -> dict[str, bytes]:
        output, found, position = self._batch("--batch", blobs), {}, 0
        for blob in blobs:
            start = output.index(b"\n", position) + 1
            end = start + int(output[position:start].split()[2])
            found[blob], position = output[start:end], end + 1
        return found

    def _batch(self, mode: str, blobs: Collection[str]) -> bytes:
        result = self._run("cat-file", mode, "--buffer", given="".join(f"{blob}\n" for blob in blobs))
        if result.returncode:
            raise UsageError(_MISSING)
        return result.stdout

    def _rows(self, *arguments: str) -> list[tuple[list[str], str]]:
        rows = (row.partition("\t") for row in self._text(*arguments).split("\0") if row)
        return [(facts.split(), path) for facts, _, path in rows]

    def _text(self, *arguments: str, given: str = "") -> str:
        result = self._run(*arguments, given=given)
        if result.returncode:
            cause = " ".join(result.stderr.decode(errors="replace").split()[:40])
            raise UsageError(f"git {arguments[0]} failed: {cause}. Check the repository with `git fsck`.")
        return os.fsdecode(result.stdout)

    def _run(self, *arguments: str, given: str = "") -> subprocess.CompletedProcess[bytes]:
        places = (f"--git-dir={self._git_folder}", f"--work-tree={self.root}")
        overrides = (word for setting in _OVERRIDES for word in ("-c", setting))
        try:
            return subprocess.run(
                ("git", "--no-pager", *places, *overrides, *arguments),
                cwd=self.root,
                env=self._environment,
                input=given.encode(),
                capture_output=True,
                timeout=self._deadline.remaining(),
                check=False,
            )
        except FileNotFoundError:
            raise UsageError("Git is not installed. Install it, or give --patch FILE.") from None
        except subprocess.TimeoutExpired:
            raise TimeoutError from None
