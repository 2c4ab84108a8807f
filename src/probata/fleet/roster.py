"""Reads the file that lists a fleet's targets."""

import hashlib
import os
import re
from pathlib import Path
from urllib.parse import quote

from msgspec import Struct

from probata.core.errors import UsageError
from probata.core.secrets import redact
from probata.fleet import limits
from probata.targets.decoding import path_text
from probata.targets.links.address import is_link, read_link
from probata.targets.named_files import read_named

_PADDING = " \t\xa0\u200b\u3000\ufeff\x1a"
_COMMENT = re.compile(r"[ \t]#")


class Member(Struct, frozen=True):
    target: str
    """As the summary shows it."""
    location: bytes
    """An absolute path, or a link."""
    is_link: bool = False

    @property
    def name(self) -> str:
        """That of its reports. It is safe in any file system, and stays when the list changes."""
        words = self.target.split("/")[3:] if self.is_link else [path_text(os.fsdecode(self.location))]
        label = "-".join(re.findall(r"[a-z0-9]+", "-".join(map(os.path.basename, words)).lower()))
        digest = hashlib.sha256(self.target.encode()).hexdigest()[:12]
        return f"{label[: limits.NAME_CHARACTERS] or 'target'}-{digest}"


def read_roster(file: Path) -> list[Member]:
    """In the file's order. A target that it lists twice, under any spelling, counts once."""
    text = read_named(file, limits.LIST_BYTES)
    # A pipe has no folder for its paths to start at.
    home = file.absolute().parent if file.is_file() and not file.is_relative_to("/dev") else Path.cwd()
    members: dict[bytes, Member] = {}
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if target := _target(line, home):
                member = _link(target) if is_link(target) else _path(target, home)
                members.setdefault(member.location, member)
        except UsageError as error:
            raise UsageError(f"{file}, line {number}: {error}") from None
    if not members:
        raise UsageError(f"{file} lists no target. Write a folder or a GitHub link on each line.")
    return list(members.values())


def _target(line: str, home: Path) -> str:
    line = line.strip(_PADDING)
    if line.startswith("#"):
        return ""
    if line and os.path.lexists(home / line):
        return line
    # Spreadsheets and file managers put quotes around a path, and may add empty cells.
    if quoted := re.match(r"""(["'])(.*?)\1[,;\s]*(#|$)""", line):
        return quoted[2].strip(_PADDING)
    return _COMMENT.split(line, maxsplit=1)[0].rstrip(f"{_PADDING},;")


def _link(text: str) -> Member:
    link = read_link(text)
    ending = (
        f"/pull/{link.pull}" if link.pull else f"/tree/{quote('/'.join(link.place))}" if link.place else ""
    )
    address = f"{link.site.web}/{link.repository.lower()}{ending}"
    return Member(address, address.encode(), is_link=True)


def _path(text: str, home: Path) -> Member:
    if "://" in text:
        raise UsageError("This is neither a path nor an https link to GitHub. Clone it, and list its folder.")
    path = home / os.path.expanduser(text)
    if not os.path.lexists(path) and os.path.lexists(turned := home / text.replace("\\", "/")):
        path, text = turned, text.replace("\\", "/")
    return Member(redact(path_text(Path(text))), os.fsencode(os.path.realpath(path)))
