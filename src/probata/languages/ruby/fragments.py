"""Lowers the parts of a file that a patch shows, each inside the class and the method that it implies."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import PurePosixPath

from probata.core import lazy
from probata.core.ir import Module
from probata.core.target import Fragment
from probata.languages.ruby.files import add_tree, build_module, new_lowering
from probata.languages.ruby.inflection import camelized
from probata.languages.ruby.parsing import TOKENS, parse
from probata.languages.ruby.templates import page_of

_Row = tuple[int, str]

_DEFINES = lazy.pattern(r"""\s*(?:(?:private |protected )?def |(?:get|post|put|patch|delete) ["']/.* do\b)""")
_NAMES_A_CLASS = lazy.pattern(r"\s*(?:class [A-Z]|module )")
_OPENS = lazy.pattern(
    r"(?:^|[=(]|\bprivate|\bprotected)\s*(?:def|class|module|if|unless|while|until|case|begin|for)\b"
    r"|\bdo\s*(?:\|[^|]*\|)?\s*$"
)
_CLOSES = lazy.pattern(r"(?:^|;)\s*end\b")
_GOES_BETWEEN = lazy.pattern(r"\s*(?:elsif\b(.*)|(?:else|when|in|rescue|ensure)\b.*)")
_BASES = {"controllers": " < ApplicationController", "models": " < ApplicationRecord"}


def lower_fragment(path: str, fragment: Fragment) -> Module:
    text = "\n".join(fragment.lines.get(line, "") for line in range(1, max(fragment.lines, default=0) + 1))
    if page := page_of(path, text):
        rows = _balanced(list(zip(page.file_lines, page.code.split("\n"), strict=False)))
    elif len(fragment.lines) == text.count("\n") + 1 and not parse(text).has_error:
        rows = sorted(fragment.lines.items())
    else:
        rows = list(_in_a_class(path, fragment))
    lines = [line for line, _ in rows] or [1]
    lowering, code = new_lowering([*lines, lines[-1], lines[-1]]), "\n".join(code for _, code in rows)
    lowering.is_partial, lowering.outputs = True, page.outputs if page else {}
    add_tree(lowering, parse(code), code, path)
    return build_module(lowering, path)


def _in_a_class(path: str, fragment: Fragment) -> Iterator[_Row]:
    rows, file = sorted(fragment.lines.items()), PurePosixPath(path)
    written = [
        code
        for code in (*fragment.headings.values(), *fragment.lines.values())
        if re.match(r"\s*class [A-Z]", code)
    ]
    base = next((_BASES[folder] for folder in file.parts if folder in _BASES), "")
    base = base or " < Sinatra::Base" * any(
        re.match(r"""\s*(get|post) ["']/.* do\b""", code) for _, code in rows
    )
    name = re.sub(r"\W", "", camelized(file.stem))
    yield 1, written[0] if written else f"class {name if name[:1].isalpha() else 'Unnamed'}{base}"
    for _, run in groupby(enumerate(rows), lambda pair: pair[1][0] - pair[0]):
        for piece in _pieces([row for _, row in run if not _NAMES_A_CLASS.match(row[1])]):
            is_whole = _DEFINES.match(piece[0][1])
            yield from _balanced(
                piece if is_whole else [(max(1, piece[0][0] - 1), "def __"), *piece], is_a_method=True
            )
    yield rows[-1][0] if rows else 1, "end"


def _pieces(rows: list[_Row]) -> Iterator[list[_Row]]:
    """Each method, and what comes before the first."""
    starts = [0, *(at for at, (_, code) in enumerate(rows) if at and _DEFINES.match(code))]
    return filter(
        None, (rows[start:end] for start, end in zip(starts, [*starts[1:], len(rows)], strict=True))
    )


def _balanced(rows: list[_Row], *, is_a_method: bool = False) -> list[_Row]:
    """What a hunk ends and does not start becomes a branch, and what it leaves open is closed."""
    floor = int(is_a_method)
    kept, opened, strays = list[_Row](), list[str](), 0
    for line, code in rows:
        bare = TOKENS.sub(
            lambda token: token[0] if len(token[0]) == 1 else '""' * (not token["comment"]), code
        )
        is_outermost = opened.count("end") <= floor and bool(kept or not floor)
        if is_outermost and (between := _GOES_BETWEEN.fullmatch(bare)):
            code, strays = f"end; if {code.partition('elsif')[2] if between[1] else '__'}", strays + 1
            opened.append("end")
        elif is_outermost and _CLOSES.match(bare):
            strays += 1
        elif not opened[floor:] and bare.strip()[:1] in (")", "]", "}") and bare.strip():
            code = ""
        else:
            opened += ["end"] * len(_OPENS.findall(bare))
            for bracket in re.findall(r"[][(){}]", bare):
                opened += {"(": ")", "[": "]", "{": "}"}.get(bracket, "")
                if bracket in ")]}" and opened[-1:] == [bracket]:
                    opened.pop()
            if _CLOSES.search(bare) and opened:
                opened.pop()
        kept.append((line, code))
    if not kept:
        return []
    heads = [(kept[0][0], "if __")] * strays
    return [*kept[:floor], *heads, *kept[floor:], *((kept[-1][0], one) for one in reversed(opened))]
