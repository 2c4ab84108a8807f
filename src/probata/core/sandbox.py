"""Starts a program under bubblewrap. There is no other way in which audited code is run."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from probata.core import limits
from probata.core.errors import UsageError
from probata.core.messages import Message, say
from probata.core.seccomp import one_process_only

WORK = "/sandbox/project"
"""Where the program finds its throw-away copy of the target."""

_WALLS = (
    "--unshare-all", "--unshare-user", "--disable-userns", "--die-with-parent", "--new-session",
    "--cap-drop", "ALL", "--clearenv", "--proc", "/proc", "--dev", "/dev",
)  # fmt: skip
_SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache", "/etc/ssl/certs")
_ENVIRONMENT = {"PATH": "/usr/bin:/bin", "HOME": "/tmp", "LANG": "C.UTF-8", "OPENBLAS_NUM_THREADS": "1"}
_APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_APPARMOR_PROFILE = "/etc/apparmor.d/probata-bwrap"


@cache
def check_sandbox() -> str:
    """Bubblewrap's version, once it has been seen to confine a program."""
    if not (program := shutil.which("bwrap")) or one_process_only() is None:
        raise UsageError(
            say(
                "Proofs run only in a sandbox, and there is no bubblewrap. Install version 0.8 or later: "
                "`apt install bubblewrap`, or `dnf install bubblewrap`. It needs Linux."
            )
        )
    with start(["true"], {}, ()) as process:
        complaint = " ".join(process.communicate()[0].decode(errors="replace").split()).rstrip(".")
    if process.returncode:
        facts = {"complaint": complaint, "remedy": _remedy(program, complaint)}
        raise UsageError(
            say("Proofs run only in a sandbox, and it does not start: {complaint}. {remedy}", **facts)
        )
    return subprocess.run(["bwrap", "--version"], capture_output=True, text=True, check=False).stdout.strip()


def _remedy(program: str, complaint: str) -> Message:
    is_denied = "permi" in complaint.lower()  # "Permission denied", or "Operation not permitted".
    with suppress(OSError):
        if is_denied and _APPARMOR_SWITCH.read_bytes().strip() == b"1":
            path = os.path.realpath(program)
            profile = f'abi <abi/4.0>, profile probata-bwrap "{path}" flags=(unconfined) {{ userns, }}'
            return say(
                "AppArmor denies it a user namespace. To allow one to bubblewrap alone, run: `{command}`",
                command=f"echo {shlex.quote(profile)} | sudo tee {_APPARMOR_PROFILE} "
                f"&& sudo apparmor_parser -r {_APPARMOR_PROFILE}",
            )
    return say("It needs version 0.8 or later, and unprivileged user namespaces, which a container may deny.")


def start(
    command: Sequence[str],
    mounts: Mapping[str, Path],
    descriptors: Sequence[int],
    *,
    copy_bytes: int = 0,
    one_process: bool = True,
) -> subprocess.Popen[bytes]:
    """`mounts` gives, by its place inside, each further thing that may be read. The output is one pipe.

    Only a program of ours that interprets the audited code, and lets it start nothing, may go without
    `one_process`.
    """
    rules, write_rules = os.pipe()
    os.write(write_rules, one_process_only() or b"")
    os.close(write_rules)
    options = [*_WALLS, *(("--seccomp", str(rules)) if one_process else ())]
    for name, value in _ENVIRONMENT.items():
        options += ["--setenv", name, value]
    for path in _SYSTEM:
        options += (
            ["--symlink", os.readlink(path), path] if os.path.islink(path) else ["--ro-bind-try", path, path]
        )
    for folder, size in (("/tmp", 0), ("/dev/shm", 0), (WORK, copy_bytes)):
        options += ["--size", str(size + limits.PROOF_DISK_BYTES), "--tmpfs", folder]
    for place, source in mounts.items():
        options += ["--ro-bind", str(source), place]
    options += ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", WORK]
    caps = f'ulimit -c 0 && ulimit -d {limits.PROOF_MEMORY_BYTES // 1024} && exec "$@"'
    try:
        return subprocess.Popen(
            ["bwrap", *options, "/bin/sh", "-c", caps, "sh", *command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            pass_fds=(rules, *descriptors),
            env={"PATH": os.environ.get("PATH", os.defpath)},
        )
    finally:
        os.close(rules)
