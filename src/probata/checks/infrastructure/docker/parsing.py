"""Reads a Dockerfile into its stages."""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping

from msgspec import Struct

from probata.checks.infrastructure.limits import DOCKER_STAGES
from probata.core import lazy, limits
from probata.core.errors import UnparsableError
from probata.core.messages import say

_KEYWORDS = frozenset(
    {"ADD", "ARG", "CMD", "COPY", "ENTRYPOINT", "ENV", "EXPOSE", "FROM", "HEALTHCHECK", "LABEL"}
    | {"MAINTAINER", "ONBUILD", "RUN", "SHELL", "STOPSIGNAL", "USER", "VOLUME", "WORKDIR"}
)
_BACKTICK_ESCAPES = lazy.pattern(r"(?:#.*\n){0,3}#[ \t]*escape[ \t]*=[ \t]*`", re.I)
_HEREDOC = lazy.pattern(r"""(?<!<)<<-?["']?([A-Za-z_]\w*)""")
_VARIABLE = lazy.pattern(r"\$(?:(\w+)|\{(\w+)(?::?-([^{}$]*))?\})")
_WORD = lazy.pattern(r"""(?:"[^"]*"|'[^']*'|[^\s"'])+""")

CONTINUED = "\r"
"""Joins the lines of an instruction, so that positions still give lines. Decoded text has no other."""


class Instruction(Struct, frozen=True):
    keyword: str
    text: str
    """Its arguments as written, and the lines of its heredocs."""
    key_line: int
    end_line: int
    words: tuple[str, ...] = ()
    """Its arguments without quotes, and with the variables whose values are known filled in."""


class Stage(Struct):
    start: Instruction
    image: str
    name: str | None
    parent: "Stage | None"
    """The earlier stage that it starts from."""
    variables: ChainMap[str, str]
    instructions: list[Instruction]

    def lineage(self) -> list["Stage"]:
        """The stages whose layers are in its image, from the first to itself."""
        stages = [self]
        while parent := stages[-1].parent:
            stages.append(parent)
        return stages[::-1]


def read_stages(text: str, *, lenient: bool) -> list[Stage]:
    """With `lenient`, lines that are not instructions are passed over, as a template's must be."""
    stages: list[Stage] = []
    named: dict[str, Stage] = {}
    arguments: dict[str, str] = {}
    for keyword, written, line, end_line in _instructions(text):
        if keyword not in _KEYWORDS or not (stages or keyword in ("FROM", "ARG")):
            if lenient:
                continue
            raise UnparsableError(
                say("invalid Dockerfile at line {line}: expected an instruction", line=line)
                if stages
                else say("invalid Dockerfile at line {line}: expected FROM", line=line)
            )
        variables = stages[-1].variables if stages and keyword != "FROM" else arguments
        words = tuple(expand(word, variables) for word in _WORD.findall(written))
        instruction = Instruction(keyword, written, line, end_line, words)
        if keyword == "FROM":
            image, *rest = [word for word in words if not word.startswith("--")] or [""]
            name, parent = rest[1].lower() if len(rest) > 1 else None, named.get(image.lower())
            if len(stages) == DOCKER_STAGES:
                raise UnparsableError(say("it has more than {count} stages", count=DOCKER_STAGES))
            inherited = parent.variables.new_child() if parent else ChainMap()
            stages.append(Stage(instruction, image, name, parent, inherited, []))
            if name:
                named[name] = stages[-1]
            continue
        if keyword in ("ARG", "ENV"):
            for name, value in settings(instruction):
                if (known := arguments.get(name) if value is None else value) is not None:
                    variables[name] = known[: limits.DOCKER_VALUE_CHARACTERS]
        if stages:
            stages[-1].instructions.append(instruction)
    return stages


def settings(instruction: Instruction) -> Iterator[tuple[str, str | None]]:
    """The names that an ARG or an ENV declares, with their values."""
    words = instruction.words
    if instruction.keyword == "ENV" and words and "=" not in words[0]:
        yield words[0], " ".join(words[1:])
        return
    for word in words:
        name, equals, value = word.partition("=")
        yield name, value if equals else None


def expand(text: str, variables: Mapping[str, str]) -> str:
    filled = _VARIABLE.sub(lambda use: variables.get(use[1] or use[2]) or use[3] or use[0], text)
    return filled.replace('"', "").replace("'", "")


def _instructions(text: str) -> Iterator[tuple[str, str, int, int]]:
    escape = "`" if _BACKTICK_ESCAPES.match(text) else "\\"
    lines = [line.strip() for line in text.rstrip().split("\n")]
    last_seen = {line: at for at, line in enumerate(lines)}
    at = 0
    while at < len(lines):
        first, at = at, at + 1
        if _is_blank(lines[first]):
            continue
        parts = [lines[first]]
        while at < len(lines) and (not parts[-1] or parts[-1].endswith(escape)):
            parts.append("" if _is_blank(lines[at]) else lines[at])
            at += 1
        joined = CONTINUED.join(part.removesuffix(escape) for part in parts)
        keyword = "".join(joined.split(maxsplit=1)[:1])
        written = joined[len(keyword) :]
        if keyword.upper() in ("RUN", "COPY", "ADD"):
            for delimiter in _HEREDOC.findall(written):
                if last_seen.get(delimiter, -1) >= at:
                    end = lines.index(delimiter, at) + 1
                    body = ("" if _is_blank(line) else line for line in lines[at:end])
                    written = "\n".join((written, *body)).replace("\\\n", CONTINUED)
                    at = end
        yield keyword.upper(), written, first + 1, at


def _is_blank(line: str) -> bool:
    return not line or line.startswith("#")
