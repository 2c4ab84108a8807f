"""The constant strings that a script can see: its own, its ancestors', and those of `gradle.properties`."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from probata.checks.dependencies.formats.gradle.statements import Statement, Token, statements_in
from probata.checks.dependencies.formats.placeholders import Value, expand
from probata.checks.dependencies.listing import Document
from probata.core import lazy
from probata.core.errors import UnparsableError

_PLACEHOLDER = lazy.pattern(r"\$\{([^${}]*)\}|\$(\w+(?:\.[A-Za-z_]\w*)*)")
_OWNER = lazy.pattern(r"^(?:(?:rootProject|project|ext|extra|properties|providers)\.)+")
_BY_NAME = lazy.pattern(r"""[\w.]*(?:roperty|extra|ext|properties|get)[(\[]["']([\w.-]+)["'][)\]].*""")
_SETTING = lazy.pattern(r"\s*([\w.-]+)\s*[=:]\s*(\S+)\s*")
_SCRIPTS = ("build.gradle", "build.gradle.kts")


class Variables:
    def __init__(self, document: Document) -> None:
        self._values: dict[str, Value] = {}
        texts = document.neighbours
        for path in reversed(list(document.above("gradle.properties"))):
            for number, line in enumerate(texts[path].split("\n"), 1):
                if setting := _SETTING.fullmatch(line):
                    self._values[setting[1]] = Value(setting[2], path, number)
        ancestors = sorted(
            (path for name in _SCRIPTS for path in document.above(name)), key=lambda it: it.count("/")
        )
        for path in [*(each for each in ancestors if each != document.path), document.path]:
            values, applied = _definitions(path, texts.get(path, document.text))
            for script in applied:
                places = document.above(script, start=path)
                if other := next(places, None):
                    self._values |= _definitions(other, texts[other])[0]
            self._values |= values

    def get(self, name: str) -> Value | None:
        """`name` may also be a look-up such as `property("name")`."""
        by_name = _BY_NAME.fullmatch(name)
        return self._values.get(by_name[1] if by_name else _OWNER.sub("", name.strip()))

    def expand(self, value: Value) -> Value:
        return expand(value, _PLACEHOLDER, self.get)


def joined(tokens: Sequence[Token], start: int) -> str:
    """The string or variable at `start` with all that `+` adds to it, as one template."""
    parts = []
    for index in range(start, len(tokens), 2):
        kind, text, _ = tokens[index]
        parts.append(text if kind == "string" else f"${{{text}}}")
        if [token[:2] for token in tokens[index + 1 : index + 2]] != [("sign", "+")]:
            break
    return "".join(parts)


# Every module reads the same few ancestors.
@lru_cache(maxsize=8)
def _definitions(path: str, text: str) -> tuple[dict[str, Value], list[str]]:
    """A script's variables, and the scripts that it applies."""
    values: dict[str, Value] = {}
    applied: list[str] = []
    # One that does not parse is listed when it is read for its own sake.
    with suppress(UnparsableError):
        for statement in statements_in(text):
            if statement.head == "apply":
                scripts = (token.text for token in statement.tokens if ".gradle" in token.text)
                applied += (posixpath.normpath(re.sub(r"^\$[^/]*/", "", script)) for script in scripts)
            for name, index in _assignments(statement):
                values[name] = Value(joined(statement.tokens, index), path, statement.tokens[index].line)
    return values, applied


def _assignments(statement: Statement) -> Iterator[tuple[str, int]]:
    """Each name, with the index of the token at which its value starts."""
    tokens = statement.tokens
    start = int(statement.head in ("def", "val", "var", "final", "String"))
    shape = ["''" if token.kind == "string" else _OWNER.sub("", token.text) for token in tokens]
    match shape[start:]:
        case ["set", "(", "''", ",", "''", *_]:
            yield tokens[start + 2].text, start + 4
        case [_, "[", "''", "]", "=", "''", *_]:
            yield tokens[start + 2].text, start + 5
        case [name, "=", "''", *_]:
            yield name, start + 2
        case [name, "by", "extra", "(", "''", *_] | [name, ":", "String", "=", "''", *_]:
            yield name, start + 4
        case [name, "=", "[", *_] | [name, "+", "=", "[", *_]:
            for index in range(start + 4, len(tokens)):
                if shape[index - 1 : index + 1] == [":", "''"]:
                    yield f"{name}.{tokens[index - 2].text}", index
