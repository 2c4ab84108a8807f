"""`Pipfile` and `setup.cfg`."""

import configparser
import re
from collections.abc import Iterator
from typing import Any

from probata.checks.dependencies.formats.requirements import listing_of, names_development
from probata.checks.dependencies.formats.specifiers import python_versions
from probata.checks.dependencies.formats.structured import Mentions, read_toml
from probata.checks.dependencies.listing import Document, Listing, Use
from probata.core.errors import UnparsableError
from probata.core.messages import say

_PIPENV_SETTINGS = ("source", "requires", "scripts", "pipenv")
_OPTIONS = {
    "install_requires": Use.RUNTIME,
    "setup_requires": Use.DEVELOPMENT,
    "tests_require": Use.DEVELOPMENT,
}


def read_pipfile(document: Document) -> Listing:
    """Every table that is not a setting is a category of packages."""
    entries, mentions = [], Mentions(document.text)
    for category, packages in read_toml(document.text, dict[str, Any]).items():
        if category in _PIPENV_SETTINGS or not isinstance(packages, dict):
            continue
        use = Use.of(development=names_development(category))
        for name, value in packages.items():
            table = value if isinstance(value, dict) else {"version": value}
            is_published = table.keys().isdisjoint(("git", "hg", "svn", "bzr", "path", "file"))
            if is_published and (wanted := python_versions(str(table.get("version", "*")))):
                entries.append(wanted.at(name, document.path, mentions.line(name, wanted.text), use))
    return Listing.of(entries)


def read_setup(document: Document) -> Listing:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_string(document.text)
    except configparser.Error as error:
        line = getattr(error, "lineno", None) or getattr(error, "errors", [(1,)])[0][0]
        raise UnparsableError(say("line {line} is not in the format of this file", line=line)) from None
    return listing_of(document.path, _requirements(parser, document.text))


def _requirements(parser: configparser.ConfigParser, text: str) -> Iterator[tuple[int, str, Use]]:
    lines = [line.strip() for line in text.split("\n")]
    for section, key, use in _lists(parser):
        value = parser[section][key]
        if value.startswith("file:"):
            continue
        # The parser keeps no lines, but a value's lines follow its key in order.
        at = _find(lines, rf"\[{re.escape(section)}\]", 0)
        at = _find(lines, rf"{re.escape(key)}\s*[=:]", at)
        for item in filter(None, map(str.strip, value.split("\n" if "\n" in value else ";"))):
            at = _find(lines, rf"(?![#;])(.*[=:;]\s*)?{re.escape(item)}\s*(;|$)", at)
            yield at + 1, item, use


def _lists(parser: configparser.ConfigParser) -> Iterator[tuple[str, str, Use]]:
    for key in parser.options("options") if "options" in parser else ():
        if (use := _OPTIONS.get(key.replace("-", "_"))) is not None:
            yield "options", key, use
    for extra in parser.options(extras) if (extras := "options.extras_require") in parser else ():
        yield extras, extra, Use.of(development=names_development(extra))


def _find(lines: list[str], pattern: str, start: int) -> int:
    matches = re.compile(pattern, re.IGNORECASE).match
    return next((index for index in range(start, len(lines)) if matches(lines[index])), start)
