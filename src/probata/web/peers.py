"""Tells whether a connection on the loopback address comes from another account on this machine."""

import ipaddress
import os
import struct
from pathlib import Path

_TABLES = (Path("/proc/net/tcp"), Path("/proc/net/tcp6"))
"""Only Linux has them."""
_ESTABLISHED = "01"
_READINGS = 3
"""A table that changes while it is read may leave a row out."""

Address = tuple[str, int]


def is_another_account(client: Address, server: Address) -> bool:
    """Root is not one: it can read every file anyway, and relays connections into a virtual machine."""
    own, other = _spellings(server), _spellings(client)
    for _ in range(_READINGS):
        tables = (table.read_text().splitlines()[1:] for table in _TABLES if table.exists())
        rows = [line.split() for lines in tables for line in lines]
        if sockets := [row for row in rows if row[1] in other and row[2] in own]:
            # A closed socket has lost its owner, and reads as root's.
            return not any(row[3] == _ESTABLISHED and int(row[7]) in (0, os.getuid()) for row in sockets)
    # A connection that is open and has no other end here comes from the virtual machine's host.
    return bool(rows) and not any(
        row[1] in own and row[2] in other and row[3] == _ESTABLISHED for row in rows
    )


def _spellings(address: Address) -> list[str]:
    """As the kernel writes it, in the machine's byte order. An IPv6 socket may hold an IPv4 address."""
    host = ipaddress.ip_address(address[0])
    forms = [host, ipaddress.ip_address(f"::ffff:{host}")] if host.version == 4 else [host]
    return [
        "".join(f"{word:08X}" for (word,) in struct.iter_unpack("=I", form.packed)) + f":{address[1]:04X}"
        for form in forms
    ]
