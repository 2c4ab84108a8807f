"""A kernel filter under which a program may start threads, but no process.

A limit on the number of processes does not bind root, and one on memory binds only each process on its own.
"""

import errno
import platform
import struct
from typing import NamedTuple

_LOAD, _IF_EQUAL, _IF_AT_LEAST, _IF_ANY_BIT, _RETURN = 0x20, 0x15, 0x35, 0x45, 0x06
_NUMBER, _ARCHITECTURE, _FIRST_ARGUMENT = 0, 4, 16
_ALLOW, _FAIL_WITH, _KILL = 0x7FFF0000, 0x00050000, 0x80000000
_CLONE_THREAD = 0x00010000
_OTHER_ABI = 0x40000000
_CLONE3 = 435
_IO_URING_SETUP = 425


class _Machine(NamedTuple):
    audit: int
    clone: int
    refused: tuple[int, ...]
    """`fork` and `vfork` where they exist; and `memfd_create` and `shmget`, whose memory no limit counts."""


_MACHINES = {
    "x86_64": _Machine(0xC000003E, 56, (57, 58, 319, 29)),
    "aarch64": _Machine(0xC00000B7, 220, (279, 194)),
}


def one_process_only() -> bytes | None:
    """A classic BPF program, or None on a processor for which there is none."""
    if (machine := _MACHINES.get(platform.machine())) is None:
        return None
    refuse = (_RETURN, 0, 0, _FAIL_WITH | errno.EPERM)
    # The flags of `clone3` cannot be read here. Told that it does not exist, the C library uses `clone`.
    absent = (_RETURN, 0, 0, _FAIL_WITH | errno.ENOSYS)
    program = [
        (_LOAD, 0, 0, _ARCHITECTURE),
        *((_IF_EQUAL, 1, 0, machine.audit), (_RETURN, 0, 0, _KILL)),
        (_LOAD, 0, 0, _NUMBER),
        *((_IF_AT_LEAST, 0, 1, _OTHER_ABI), absent),
        *(step for call in (_CLONE3, _IO_URING_SETUP) for step in ((_IF_EQUAL, 0, 1, call), absent)),
        *(step for call in machine.refused for step in ((_IF_EQUAL, 0, 1, call), refuse)),
        (_IF_EQUAL, 0, 3, machine.clone),
        (_LOAD, 0, 0, _FIRST_ARGUMENT),
        *((_IF_ANY_BIT, 1, 0, _CLONE_THREAD), refuse),
        (_RETURN, 0, 0, _ALLOW),
    ]
    return b"".join(struct.pack("HBBI", *step) for step in program)
