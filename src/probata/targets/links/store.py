"""A bare repository of our own making, and git run on it with none of the user's settings."""

import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from probata.core.errors import UsageError
from probata.core.messages import say
from probata.targets.git import clean_environment

_QUIET = {"GIT_TERMINAL_PROMPT": "0", "GIT_ASKPASS": "", "GIT_ALLOW_PROTOCOL": "http:https", "LC_ALL": "C"}


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        for name in ("objects", "refs"):
            (folder / name).mkdir(parents=True)
        (folder / "HEAD").write_text("ref: refs/heads/main\n")

    @contextmanager
    def git(
        self, *arguments: str, variables: Mapping[str, str] | None = None
    ) -> Iterator[subprocess.Popen[bytes]]:
        """The process does not outlive the block."""
        try:
            process = subprocess.Popen(
                ("git", f"--git-dir={self.folder}", *arguments),
                cwd=self.folder,
                env={**clean_environment(), **_QUIET, **(variables or {})},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        except FileNotFoundError:
            raise UsageError(say("Git is not installed, and this link needs it. Install it.")) from None
        try:
            yield process
        finally:
            process.kill()
            with suppress(OSError), process:
                pass
