"""Starts an audit's process, hears it out, and leaves nothing of it behind."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock, Thread, Timer

import msgspec
import platformdirs

from probata.core.messages import say
from probata.web import limits
from probata.web.messages import Failure, Job, Outcome, Reply

# `-P` keeps the working folder, which may be the audited one, off the import path.
_START = "import sys; sys.path.append(sys.argv[1]); import probata.web.worker as w; w.main(sys.argv[2])"
_FOR_ANYONE = frozenset((
    "PATH", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "PYTHONPATH", "SYSTEMROOT", "SSL_CERT_FILE", "SSL_CERT_DIR",
    "GIT_SSL_CAINFO", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY",
))  # fmt: skip
_REPLIES: msgspec.json.Decoder[Reply] = msgspec.json.Decoder(Reply)

Hearer = Callable[[Reply, int], None]
"""Is given each message with its size in bytes, on another thread. The last is an outcome or a failure."""


class Run:
    def __init__(self, job: Job, hear: Hearer) -> None:
        self._job, self._hear = job, hear
        self._lock = Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._stopped = False
        # Not a daemon: the interpreter waits for it to tidy up.
        Thread(target=self._attend).start()

    def stop(self) -> None:
        """Kills the process with its workers, and any git. May be called again, and from any thread."""
        with self._lock:
            self._stopped, process, self._process = True, self._process, None
            if process is None:
                return
            with suppress(OSError):
                if sys.platform == "win32":
                    process.kill()
                else:
                    os.killpg(process.pid, signal.SIGKILL)

    def _attend(self) -> None:
        last: tuple[Reply, int] = (
            Failure(say("The audit ended without a result. It may have run out of memory.")),
            0,
        )
        with (
            suppress(OSError, msgspec.DecodeError),
            tempfile.TemporaryDirectory(prefix="probata-", ignore_cleanup_errors=True) as scratch,
            self._start(scratch) as process,
        ):
            seconds = self._job.caps.seconds
            timer = Timer(2 * (seconds or 0) + limits.GRACE_SECONDS, self.stop)
            try:
                with self._lock:
                    self._process = process
                if seconds:
                    timer.start()
                last = (None if self._stopped else self._converse(process)) or last
            finally:
                timer.cancel()
                self.stop()
        self._hear(*last)

    def _converse(self, process: subprocess.Popen[bytes]) -> tuple[Reply, int] | None:
        assert process.stdin and process.stdout
        process.stdin.write(msgspec.json.encode(self._job) + b"\n")
        process.stdin.flush()
        while line := process.stdout.readline(self._job.caps.result_bytes):
            if len(line) == self._job.caps.result_bytes:
                return Failure(
                    say("The result is too large to show. Run probata scan on your own machine.")
                ), 0
            message = _REPLIES.decode(line)
            if isinstance(message, Outcome | Failure):
                return message, len(line)
            self._hear(message, len(line))
        if self._stopped:
            return Failure(say("The audit took too long. Run probata scan on your own machine.")), 0
        return None

    def _start(self, scratch: str) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            (sys.executable, "-P", "-c", _START, str(Path(__file__).parents[2]), scratch),
            cwd=scratch if self._job.public else None,
            env=self._environment(scratch) | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), scratch),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def _environment(self, scratch: str) -> dict[str, str]:
        if self._job.public:
            kept = {name: value for name, value in os.environ.items() if name.upper() in _FOR_ANYONE}
            # The cache folder holds the OSV snapshot. A home would hold the operator's `.env` and `.netrc`.
            return kept | {"HOME": scratch, "XDG_CACHE_HOME": platformdirs.user_cache_dir()}
        # Whether a model is asked is for the form to say.
        return {
            name: value
            for name, value in os.environ.items()
            if self._job.model or not (name.startswith("PROBATA_") and name.endswith("MODEL"))
        }
