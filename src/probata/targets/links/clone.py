"""Fetches single commits with git. Nothing is checked out, so no link, filter or hook takes effect."""

import os
import re
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from probata.core import lazy
from probata.core.deadline import Deadline
from probata.core.errors import UsageError
from probata.core.messages import say
from probata.targets.decoding import path_text
from probata.targets.links import limits, source
from probata.targets.links.address import Link
from probata.targets.links.limits import Allowance
from probata.targets.links.retrying import TransientError, bad_status, retried
from probata.targets.links.source import File, Listing
from probata.targets.links.store import Store, remote_variables

_GLANCE_SECONDS = 0.2
_ROW_BYTES = 300
"""Of a listing, on average."""
_HIDDEN = lazy.pattern(rb"not found|could not read Username|Authentication failed|error: 40[134]")
_STATUS = lazy.pattern(rb"returned error: (\d{3})")
_NO_REF = lazy.pattern(rb"couldn't find remote ref|not our ref|unadvertised object")


class Clone:
    def __init__(
        self,
        link: Link,
        token: str | None,
        folder: Path,
        deadline: Deadline,
        allowance: Allowance,
        pull_sides: tuple[str, str] | None,
    ) -> None:
        self._link, self._token, self._deadline, self._allowance = link, token, deadline, allowance
        self._store, self._pull_sides = Store(folder), pull_sides
        self._url = f"{link.site.web}/{link.repository}.git"

    def locate(self) -> tuple[str, str]:
        readings = self._link.readings()
        names = [(f"refs/{kind}/{ref}", path) for ref, path in readings for kind in ("heads", "tags")]
        listed = self._remote("ls-remote", self._url, *(name for name, _ in names)) or b""
        known = set(listed.decode(errors="replace").split())
        candidates = [(name, path) for name, path in names if name in known]
        candidates += [one for one in readings[:1] if re.fullmatch(r"HEAD|[0-9a-f]{40}", one[0])]
        if not candidates or not self._fetch(1, candidates[0][0]):
            raise source.no_such_ref(self._link)
        return self._commit("FETCH_HEAD"), candidates[0][1]

    def sides(self) -> tuple[str, str]:
        if self._pull_sides and self._fetch(1, *self._pull_sides):
            return self._pull_sides
        # GitHub's trial merge differs from its first parent by just what the pull request brings.
        if self._fetch(2, f"refs/pull/{self._link.pull}/merge"):
            return self._commit("FETCH_HEAD^1"), self._commit("FETCH_HEAD")
        if not self._remote("ls-remote", self._url, f"refs/pull/{self._link.pull}/head"):
            raise source.no_such_pull(self._link)
        raise UsageError(
            say(
                "Only GitHub's API knows the base of a pull request that is closed or has conflicts. "
                "Try again when its rate limit has passed."
            )
        )

    def commits(self, base: str, head: str) -> dict[str, list[str]] | None:
        # Deep enough for a trial merge, the commits, and the parent of the first.
        if not self._fetch(limits.COMMITS + 2, base, head):
            return None
        with self._store.git(
            "rev-list", "--reverse", "--topo-order", "--parents", head, f"^{base}"
        ) as process:
            rows = map(str.split, process.communicate()[0].decode().splitlines())
            if process.returncode:
                raise _failed()
        commits = {commit: parents for commit, *parents in rows}
        return commits if all(commits.values()) and len(commits) <= limits.COMMITS + 1 else None

    def listing(self, commit: str) -> Listing:
        most = self._allowance.files * _ROW_BYTES
        with self._store.git("ls-tree", "-r", "-l", "-z", commit) as process:
            assert process.stdout
            # Trees that name one another can stand for more paths than memory holds.
            if len(output := process.stdout.read(most)) == most:
                raise source.too_many_files(self._link, self._allowance.files)
            if process.wait():
                raise _failed()
        rows = (row.partition("\t") for row in os.fsdecode(output).split("\0") if row)
        return {
            path_text(path): File(mode, blob, int(size) if size.isdigit() else 0)
            for facts, _, path in rows
            for mode, _, blob, size in [facts.split()]
        }

    def contents(self, wanted: Mapping[File, tuple[str, str]]) -> Iterator[tuple[File, bytes]]:
        with self._store.git("cat-file", "--batch") as process:
            assert process.stdin and process.stdout
            for file in wanted:
                process.stdin.write(f"{file.blob}\n".encode())
                process.stdin.flush()
                if process.stdout.readline().split()[1:] != [b"blob", b"%d" % file.size]:
                    raise _failed()
                yield file, process.stdout.read(file.size + 1)[:-1]

    def _commit(self, revision: str) -> str:
        with self._store.git("rev-parse", "--verify", f"{revision}^{{commit}}") as process:
            if not (found := process.communicate()[0].decode().strip()) or process.returncode:
                raise _failed()
        return found

    def _fetch(self, depth: int, *names: str) -> bool:
        options = ("--quiet", "--no-tags", "--no-recurse-submodules", "--no-auto-gc", f"--depth={depth}")
        return self._remote("fetch", *options, self._url, *names) is not None

    def _remote(self, *arguments: str) -> bytes | None:
        """None if the server lacks a ref."""
        return retried(lambda: self._request(arguments), self._deadline)

    def _request(self, arguments: tuple[str, ...]) -> bytes | None:
        with self._store.git(*arguments, variables=remote_variables(self._token)) as process:
            while True:
                with suppress(subprocess.TimeoutExpired):
                    output, complaint = process.communicate(timeout=_GLANCE_SECONDS)
                    break
                self._check_bounds()
        self._check_bounds()
        if not process.returncode:
            return output
        if _NO_REF.search(complaint):
            return None
        if _HIDDEN.search(complaint):
            raise source.not_found(self._link, self._token)
        status = _STATUS.search(complaint)
        raise bad_status(int(status[1])) if status else TransientError(_failed().message)

    def _check_bounds(self) -> None:
        if self._deadline.has_passed():
            raise source.too_slow()
        size = 0
        for file in self._store.folder.glob("objects/pack/*"):
            with suppress(OSError):  # Git renames them as it goes.
                size += file.stat().st_size
        if size > self._allowance.size:
            raise source.too_large(self._link, self._allowance.size)


def _failed() -> UsageError:
    return UsageError(say("Git could not clone the repository. Check the network, and try again."))
