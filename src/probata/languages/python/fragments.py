"""Lowers the parts of a file that a patch shows, each inside the blocks that its indentation implies."""

from collections.abc import Iterator
from itertools import groupby

from probata.core import lazy
from probata.core.ir import Module
from probata.core.target import Fragment
from probata.languages.python.files import add_tree, build_module, new_lowering
from probata.languages.python.lines import logical_lines
from probata.languages.python.parsing import TOKEN, parse

_DEFINITION = lazy.pattern(r"@|(async +)?def\b|class\b")
_TRIPLE_QUOTE = lazy.pattern(r"\"{3}|'{3}")
_OPENS_A_STRING = lazy.pattern(
    r"""([=(,%+]|\breturn)\s*[rbfu]{0,2}("{3}|'{3})|^\s*[rbfu]{0,2}("{3}|'{3})\s*[^\s),.%]"""
)
_OPENERS = {")": "_(", "]": "[", "}": "{"}
_FUNCTION = "def _(self):"


def lower_fragment(path: str, fragment: Fragment) -> Module:
    """What stands in for unseen code is given the line before its hunk."""
    pieces, file_lines = [], []
    for _, run in groupby(enumerate(sorted(fragment.lines)), lambda pair: pair[1] - pair[0]):
        numbers = [number for _, number in run]
        lines = [fragment.lines[number].expandtabs(8) for number in numbers]
        lines = lines if numbers[0] == 1 else _from_a_statements_start(lines)
        frame = list(_frame(lines, fragment.headings.get(numbers[0], "")))
        pieces.append("".join(f"{line}\n" for line in (*frame, *lines, _closing_quote(lines))))
        file_lines += [*[max(1, numbers[0] - 1)] * len(frame), *numbers, numbers[-1]]

    lowering, row = new_lowering(file_lines + (file_lines[-1:] or [1]) * 2), 0
    for piece in pieces:
        for root in parse("\n" * row + piece)[0]:
            add_tree(lowering, root)
        row += piece.count("\n")
    return build_module(lowering, path)


def _from_a_statements_start(lines: list[str]) -> list[str]:
    """A hunk may start in the middle of a long string or of a call."""
    quoted = next((row for row, line in enumerate(lines) if _TRIPLE_QUOTE.search(line)), None)
    if quoted is not None and _closes_a_string(lines, quoted):
        rest = _TRIPLE_QUOTE.split(lines[quoted], maxsplit=1)[1]
        lines = [*[""] * quoted, f'{" " * _indent(lines[quoted])}""{rest}', *lines[quoted + 1 :]]

    depth, unopened, last_row = 0, [], 0
    text = "\n".join(lines)
    for token in TOKEN.finditer(text):
        depth += (token[0] in "([{") - (token[0] in _OPENERS)
        if depth < 0:
            depth, last_row = 0, text.count("\n", 0, token.start())
            unopened.append(_OPENERS[token[0]])
    if not unopened:
        return lines
    start = " " * _indent(lines[last_row]) + "".join(reversed(unopened))
    if lines[last_row].rstrip().endswith(":"):
        start = f"{' ' * _indent(lines[last_row])}if {start.lstrip()}"
    return [start + lines[0], *lines[1:]]


def _closes_a_string(lines: list[str], row: int) -> bool:
    above = lines[row - 1].strip() if row else ""
    after_a_header = above.endswith(("):", "(")) or _DEFINITION.match(above)
    is_alone = len(_TRIPLE_QUOTE.findall(lines[row])) == 1
    return is_alone and not after_a_header and not _OPENS_A_STRING.search(lines[row])


def _closing_quote(lines: list[str]) -> str:
    quotes = _TRIPLE_QUOTE.findall("\n".join(lines))
    return quotes[-1] if len(quotes) % 2 else ""


def _frame(lines: list[str], heading: str) -> Iterator[str]:
    """The heads of the blocks that the first line is inside, the outermost first."""
    levels: list[tuple[int, str]] = []
    for statement in logical_lines(lines):
        indent = _indent(lines[statement.line - 1])
        if statement.code and (not levels or indent < levels[0][0]):
            levels.insert(0, (indent, statement.code))
    if not levels:
        return
    # The first statement at each level follows, and so tells of, the unseen block that holds the next level.
    heads = [(indent, _head_before(code)) for indent, code in levels[:-1]]
    indent, first = levels[0]
    if indent:
        heads.insert(0, (0, "class _:" if _DEFINITION.match(first) else _FUNCTION))
    elif heads and not first.startswith(("else", "elif", "except", "finally")):
        heads[0] = (0, _FUNCTION)
    for position, (indent, head) in enumerate(heads):
        is_told = not position and heading.endswith(":") and heading.removeprefix("async ")[:4] == head[:4]
        yield " " * indent + (heading if is_told else head)
    indent, first = levels[-1]
    if first.startswith(("else", "elif", "except", "finally")):
        yield f"{' ' * indent}{_head_before(first)} pass"


def _head_before(code: str) -> str:
    if code.startswith(("except", "finally")):
        return "try:"
    return _FUNCTION if _DEFINITION.match(code) else "if _():"


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
