"""Decides from the structure of what arrived. A marker that merely arrives shows nothing."""

import posixpath
import re
from collections.abc import Callable, Iterator
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import urlsplit

from probata.core.messages import Message, say
from probata.prove.markers import HOST, MARKER, ORDINARY
from probata.prove.session import Run, Sighting

_QUOTED = r"""'(?:[^']|'')*'|"(?:[^"]|"")*"|--.*|/\*[\s\S]*?\*/"""
_ESCAPED = r"""'(?:[^'\\]|\\[\s\S]|'')*'"""
_SQL_DATA = {
    "sql": re.compile(rf"{_QUOTED}|`[^`]*`|\[[^]]*\]"),
    "postgresql": re.compile(rf"(?<!\w)[Ee]{_ESCAPED}|\$(\w*)\$[\s\S]*?\$\1\$|{_QUOTED}"),
    "mysql": re.compile(rf"""{_ESCAPED}|"(?:[^"\\]|\\[\s\S]|"")*"|`[^`]*`|#.*|{_QUOTED}"""),
}
"""The literals, quoted names and comments of each dialect, which is a sighting's operation."""
_SQL_SYNTAX = re.compile(rf"(?i)(\bOR\s+|\|\|){MARKER}\b")
_SHELL_PIECE = re.compile(r"""\\.|'[^']*'|"(?:[^"\\]|\\.)*"|(?<!\S)#[^\n]*""", re.DOTALL)
_SHELL_COMMAND = re.compile(rf"(^|[;|&\n(`])\s*{MARKER}(?![\w/.=-])")
_SUBSTITUTION = re.compile(rf"(?<!\\)(\$\(|`){MARKER}")
_SHELLS = frozenset(("sh", "bash", "dash", "zsh", "ksh"))


class Judge(NamedTuple):
    kind: str
    """The sightings that it looks at."""
    shows: Callable[[Sighting, Run], str | None]
    """Given the control run too: the part of the sighting that shows the flaw."""
    reason: Message


def evidence(rule: str, run: Run, control: Run) -> Iterator[tuple[Sighting, str]]:
    """Opening a file says more than asking whether it exists, so that comes last."""
    judge = JUDGES[rule]
    for sighting in sorted(run.sightings, key=lambda one: one.operation == "stat"):
        if sighting.kind == judge.kind and sighting.at_sink and sighting.values:
            shown = judge.shows(sighting, control)
            yield from [(sighting, shown)] if shown else []


def _sql(sighting: Sighting, _: Run) -> str | None:
    text = sighting.values[0]
    data = _SQL_DATA.get(sighting.operation, _SQL_DATA["sql"])
    return text if _SQL_SYNTAX.search(data.sub("?", text)) else None


def _command(sighting: Sighting, _: Run) -> str | None:
    program, *arguments = sighting.values
    if program == MARKER:
        return " ".join(sighting.values)
    if posixpath.basename(program) not in _SHELLS or "-c" not in arguments[:-1]:
        return None
    line = arguments[arguments.index("-c") + 1]
    # Double quotes hide everything but a substitution.
    bare = _SHELL_PIECE.sub(lambda piece: f";{MARKER}" if _substitutes(piece[0]) else "_", line)
    return line if _SHELL_COMMAND.search(bare) else None


def _substitutes(piece: str) -> bool:
    return piece.startswith('"') and _SUBSTITUTION.search(piece) is not None


def _code(sighting: Sighting, _: Run) -> str | None:
    """The values are the names that the compiled code uses."""
    return f"{MARKER}.ran()" if {MARKER, "ran"} <= set(sighting.values) else None


def _template(sighting: Sighting, _: Run) -> str | None:
    """The values are the variables that the compiled template looks up."""
    return MARKER if MARKER in sighting.values else None


def _path(sighting: Sighting, control: Run) -> str | None:
    """The folder is the one in which the same operation put an ordinary name."""
    given = sighting.values[0]
    ordinary = (
        one.values[0] for one in control.sightings if one.kind == "path" and one.at_sink and one.values
    )
    starts = [path.partition(ORDINARY)[0] for path in ordinary if ORDINARY in path]
    starts = starts or [given.partition("../")[0]] * ("../" in given)
    path = posixpath.normpath(given)
    folders = [posixpath.normpath(posixpath.dirname(start)).rstrip("/") + "/" for start in starts]
    has_left = folders and not any(path.startswith(folder) for folder in folders)
    return path if MARKER in path and has_left else None


def _loaded(sighting: Sighting, _: Run) -> str | None:
    return sighting.values[0] if sighting.values[0].partition(".")[0] == MARKER else None


def _host(sighting: Sighting, _: Run) -> str | None:
    return sighting.values[0] if sighting.values[0].lower().endswith(HOST) else None


def _redirect(sighting: Sighting, _: Run) -> str | None:
    location = sighting.values[2]
    try:
        host = urlsplit(location.replace("\\", "/")).hostname  # As a browser reads it.
    except ValueError:
        return None
    return f"Location: {location}" if host and host.endswith(HOST) else None


def _markup(sighting: Sighting, _: Run) -> str | None:
    content_type, body = sighting.values[:2]
    if "html" not in content_type:
        return None
    page = _Page()
    page.feed(body)
    return page.found


class _Page(HTMLParser):
    CDATA_CONTENT_ELEMENTS = ("script", "style", "textarea", "title")  # type: ignore[assignment,misc,unused-ignore]
    found: str | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if MARKER in (tag, *(name for name, _ in attrs)):
            self.found = self.found or self.get_starttag_text()


def _polluted(sighting: Sighting, _: Run) -> str | None:
    return f"Object.prototype.{sighting.values[0]}"


JUDGES = {
    "sql-injection": Judge("sql", _sql, say("The marker became SQL syntax.")),
    "command-injection": Judge("command", _command, say("The marker became a command of its own.")),
    "code-injection": Judge("code", _code, say("The marker was compiled as a call, and was about to run.")),
    "path-traversal": Judge("path", _path, say("The path left its folder.")),
    "template-injection": Judge(
        "template", _template, say("The marker was compiled as a template's expression.")
    ),
    "unsafe-deserialization": Judge("load", _loaded, say("The data chose a module for the program to load.")),
    "ssrf": Judge("connection", _host, say("The program went to connect to the marker's host.")),
    "open-redirect": Judge(
        "response", _redirect, say("The response sends the browser to the marker's host.")
    ),
    "xss": Judge("response", _markup, say("The marker came back as markup.")),
    "prototype-pollution": Judge("prototype", _polluted, say("Every object gained the input's property.")),
}
