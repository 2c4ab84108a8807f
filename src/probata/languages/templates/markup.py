"""Follows a page's text as a browser would, to tell what kind of place the next output lands in."""

import re
from enum import Enum, auto

from probata.core import lazy
from probata.core.claims import HOLE

_OPENING = lazy.pattern(r"<(!--|[a-zA-Z][\w:-]*)")
_IN_TAG = lazy.pattern(r"""(>)|(?<![^\s"'/>\0])([^\s"'/>=]++)\s*+=\s*+(["']?)""")
_END_OF_VALUE = {'"': lazy.pattern('"'), "'": lazy.pattern("'"), "": lazy.pattern(r"[\s>]")}
_END_OF_SCRIPT = lazy.pattern(r"</script", re.IGNORECASE)
_IN_SCRIPT = lazy.pattern(r"""\\.|["'`\n]|//|/\*|\*/""", re.DOTALL)
_ENDS_IN_SCRIPT = {"//": ("\n",), "/*": ("*/",), "'": ("'", "\n"), '"': ('"', "\n"), "`": ("`",)}
_RUNS = lazy.pattern(r"(?i)script|module|^$")
_LINKS = frozenset(
    (
        "a href",
        "area href",
        "form action",
        "iframe src",
        "frame src",
        "embed src",
        "script src",
        "object data",
    )
)


class Place(Enum):
    TEXT = auto()
    """Also a quoted attribute that holds plain data: wherever escaping is enough."""
    SCRIPT = auto()
    SCRIPT_STRING = auto()
    HANDLER = auto()
    HANDLER_STRING = auto()
    UNQUOTED = auto()
    URL_START = auto()


class _In(Enum):
    TEXT = auto()
    COMMENT = auto()
    TAG = auto()
    VALUE = auto()
    SCRIPT = auto()


class Markup:
    def __init__(self) -> None:
        self._in = _In.TEXT
        self._tag = self._attribute = self._quote = self._type = ""
        self._value = ""
        """The start of the attribute's value."""
        self._in_script = ""
        """What opened the string or the comment that the script is in."""

    def feed(self, text: str) -> None:
        position = 0
        while position < len(text):
            position = _READERS[self._in](self, text, position)

    def place(self) -> tuple[Place, str]:
        """The place, and the shortest text that would lead to one like it."""
        string = self._in_script if self._in_script in "'\"`" else ""
        is_string = string in ("'", '"')
        if self._in is _In.SCRIPT and _RUNS.search(self._type):
            return Place.SCRIPT_STRING if is_string else Place.SCRIPT, f"<script>{string}"
        if self._in is _In.TAG or (self._in is _In.VALUE and not self._quote):
            return Place.UNQUOTED, "<a title="
        if self._in is not _In.VALUE:
            return Place.TEXT, "<p>"
        if self._attribute.startswith("on") or self._value.lower().startswith("javascript:"):
            return Place.HANDLER_STRING if is_string else Place.HANDLER, f"<a onclick={self._quote}{string}"
        is_link = f"{self._tag} {self._attribute}" in _LINKS or self._attribute == "formaction"
        if is_link and not self._value:
            return Place.URL_START, f"<a href={self._quote}"
        return Place.TEXT, f"<a title={self._quote}{HOLE}"

    def _text(self, text: str, position: int) -> int:
        if (opening := _OPENING.search(text, position)) is None:
            return len(text)
        self._tag, self._type = opening[1].lower(), ""
        self._in = _In.COMMENT if self._tag == "!--" else _In.TAG
        return opening.end()

    def _comment(self, text: str, position: int) -> int:
        if (end := text.find("-->", position)) < 0:
            return len(text)
        self._in = _In.TEXT
        return end

    def _inside_tag(self, text: str, position: int) -> int:
        if (found := _IN_TAG.search(text, position)) is None:
            return len(text)
        self._in_script = self._value = ""
        if found[1]:
            self._in = _In.SCRIPT if self._tag == "script" else _In.TEXT
        else:
            self._in, self._attribute, self._quote = _In.VALUE, found[2].lower(), found[3]
        return found.end()

    def _inside_value(self, text: str, position: int) -> int:
        end = _END_OF_VALUE[self._quote].search(text, position)
        value = text[position : end.start() if end else None]
        self._value = (self._value + value).lstrip()[:40]
        self._follow_script(value)
        if self._attribute == "type":
            self._type = self._value
        if end is None:
            return len(text)
        self._in = _In.TAG
        return end.end() if self._quote else end.start()

    def _script(self, text: str, position: int) -> int:
        end = _END_OF_SCRIPT.search(text, position)
        self._follow_script(text[position : end.start() if end else None])
        if end is None:
            return len(text)
        self._in = _In.TEXT
        return end.end()

    def _follow_script(self, code: str) -> None:
        for word in _IN_SCRIPT.findall(code):
            if not self._in_script:
                self._in_script = word if word in _ENDS_IN_SCRIPT else ""
            elif word in _ENDS_IN_SCRIPT[self._in_script]:
                self._in_script = ""


_READERS = {
    _In.TEXT: Markup._text,
    _In.COMMENT: Markup._comment,
    _In.TAG: Markup._inside_tag,
    _In.VALUE: Markup._inside_value,
    _In.SCRIPT: Markup._script,
}
