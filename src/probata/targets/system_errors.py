"""Says why the operating system refused something."""

import errno

from probata.core.messages import Message, say, verbatim

_COMMON: dict[int | None, Message] = {
    errno.EACCES: say("Permission denied"),
    errno.ENOENT: say("No such file or directory"),
    errno.EIO: say("Input/output error"),
    errno.ENAMETOOLONG: say("File name too long"),
}


def cause_of(error: OSError) -> Message:
    """A rarer cause stays in the system's own words."""
    return _COMMON.get(error.errno) or verbatim(str(error.strerror))
