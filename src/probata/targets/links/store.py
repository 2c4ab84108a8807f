"""A bare repository of our own making, and git run on it with none of the user's settings."""

import base64
import os
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from probata.core.errors import UsageError
from probata.core.messages import say
from probata.targets.git import clean_environment
from probata.targets.links import limits

_HELPERS_SECONDS = 2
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
            with suppress(OSError, subprocess.TimeoutExpired), process:
                if process.returncode is None:
                    # Its helpers hold the pipes, and write to the folder until they notice.
                    process.communicate(timeout=_HELPERS_SECONDS)


def remote_variables(token: str | None) -> dict[str, str]:
    """Settings go in the environment, since other users can read a command's arguments."""
    settings = {
        "fetch.unpackLimit": "1",
        "http.lowSpeedLimit": "1",
        "http.lowSpeedTime": f"{limits.REQUEST_SECONDS:.0f}",
    }
    if token:
        secret = base64.b64encode(f"x-access-token:{token}".encode()).decode()
        # After a redirect, git would send the header to the new address too.
        settings |= {
            "http.extraHeader": f"Authorization: Basic {secret}",
            "http.followRedirects": "false",
        }
    if certificates := os.environ.get("GIT_SSL_CAINFO") or os.environ.get("SSL_CERT_FILE"):
        settings["http.sslCAInfo"] = certificates
    variables = {"GIT_CONFIG_COUNT": str(len(settings))}
    for index, (key, value) in enumerate(settings.items()):
        variables |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
    return variables
