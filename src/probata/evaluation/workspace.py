"""A scratch git repository, in which pinned commits are checked out, edited and committed again.

It borrows the objects of another repository and nothing else, so git never sees that one's configuration or
hooks.
"""

import os
import subprocess
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from probata.core.errors import UsageError
from probata.targets.git import clean_environment

_MOST_ABSENT = 0.05
"""Archives leave out a few large files. A copy that lacks more than this share is not the application."""


class UnavailableError(Exception):
    """The code of one case cannot be had. The other cases go on."""


class Blob(NamedTuple):
    mode: str
    id: str


Tree = Mapping[str, Blob | bytes]
"""Files by their paths. One that was edited is not in git yet, and is given as its bytes."""


class Workspace:
    def __init__(self, folder: Path, objects: Path) -> None:
        self.folder = folder
        self.absent: set[str] = set()
        """The files of the trees so far that the borrowed objects lack."""
        folder.mkdir(parents=True, exist_ok=True)
        self._git("init", "--quiet", "--template=", "--initial-branch=main")
        (folder / ".git/objects/info/alternates").write_bytes(os.fsencode(objects) + b"\n")

    def has(self, commit: str) -> bool:
        return bool(self._present([commit]))

    def tree(self, commit: str, root: str = "") -> Tree:
        """The files of one folder of a commit, by their paths from that folder."""
        self._require(commit)
        listed = {}
        for row in self._git("ls-tree", "-r", "-z", f"{commit}:{root}").split(b"\0")[:-1]:
            facts, _, path = os.fsdecode(row).partition("\t")
            mode, kind, name = facts.split()
            if kind == "blob" and _is_inside(path):
                listed[path] = Blob(mode, name)
        present = self._present({blob.id for blob in listed.values()})
        absent = {path for path, blob in listed.items() if blob.id not in present}
        if len(absent) > len(listed) * _MOST_ABSENT:
            raise UnavailableError(
                f"the copy lacks {len(absent)} of the {len(listed)} files of {commit[:12]}, "
                "as a clone made with --filter does"
            )
        self.absent |= absent
        return {path: blob for path, blob in listed.items() if path not in absent}

    def read(self, tree: Tree) -> dict[str, bytes]:
        """The contents of its regular files. Links are left out."""
        stored = {path: it.id for path, it in tree.items() if isinstance(it, Blob) and not _is_link(it)}
        output, position = self._git("cat-file", "--batch", "--buffer", given=_lines(stored.values())), 0
        contents = {path: it for path, it in tree.items() if isinstance(it, bytes)}
        for path in stored:
            start = output.index(b"\n", position) + 1
            end = start + int(output[position:start].split()[2])
            contents[path], position = output[start:end], end + 1
        return contents

    def commit(self, *trees: Tree) -> list[str]:
        """Makes them the history of `main`. The same trees always give the same ids."""
        stream = b"".join(part for mark, tree in enumerate(trees, 1) for part in _commit_of(tree, mark))
        return self._git("fast-import", "--quiet", "--force", given=stream).decode().split()

    def check_out(self, tree: Tree) -> None:
        """Links are left out, so nothing can be read or written through one."""
        plain = {path: file for path, file in tree.items() if not _is_link(file)}
        self._git("-c", "core.eol=lf", "read-tree", "--reset", "-u", *self.commit(plain))

    def pack(self, commits: Collection[str]) -> None:
        """Copies the commits and their files into a pack of the workspace's own."""
        for commit in commits:
            self.tree(commit)
        trees = (f"{commit}^{{tree}}" for commit in commits)
        listing = self._git("rev-list", "--objects", "--missing=allow-any", *trees)
        self._git("pack-objects", "--quiet", ".git/objects/pack/pack", given=_lines(commits) + listing)

    def _require(self, commit: str) -> None:
        if not self.has(commit):
            raise UnavailableError(f"the copy lacks the commit {commit[:12]}")

    def _present(self, names: Collection[str]) -> set[str]:
        rows = self._git("cat-file", "--batch-check", "--buffer", given=_lines(names)).decode().splitlines()
        return {row.split()[0] for row in rows if not row.endswith(" missing")}

    def _git(self, *arguments: str, given: bytes = b"") -> bytes:
        try:
            done = subprocess.run(
                ("git", "-c", "core.ignoreCase=false", *arguments),
                cwd=self.folder,
                env=clean_environment(),
                input=given,
                capture_output=True,
            )
        except FileNotFoundError:
            raise UsageError("Pinned applications are read with git. Install it.") from None
        if done.returncode:
            cause = done.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise UnavailableError(f"git failed ({cause})")
        return done.stdout


def _is_inside(path: str) -> bool:
    """A forged tree can name `..` or `.git`, and so write outside the checkout or configure git."""
    return {"", ".", "..", ".git"}.isdisjoint(path.replace("\\", "/").lower().split("/"))


def _is_link(file: Blob | bytes) -> bool:
    return isinstance(file, Blob) and file.mode == "120000"


def _commit_of(tree: Tree, mark: int) -> Iterator[bytes]:
    """In the language of `git fast-import`."""
    yield b"commit refs/heads/main\nmark :%d\ncommitter Probata <> 0 +0000\ndata 0\ndeleteall\n" % mark
    for path, file in tree.items():
        quoted = os.fsencode(path.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n"))
        if isinstance(file, Blob):
            yield b'M %s %s "%s"\n' % (file.mode.encode(), file.id.encode(), quoted)
        else:
            yield b'M 100644 inline "%s"\ndata %d\n%s\n' % (quoted, len(file), file)
    yield b"\nget-mark :%d\n" % mark


def _lines(names: Collection[str]) -> bytes:
    return "".join(f"{name}\n" for name in names).encode()
