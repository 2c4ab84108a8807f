"""Splits Python into its logical lines, without parsing it."""

from collections.abc import Iterator, Sequence

from probata.languages.python.parsing import TOKEN
from probata.languages.statements import Statement


def logical_lines(lines: Sequence[str]) -> Iterator[Statement]:
    text = "\n".join(lines) + "\n"
    first = line = 1
    depth = position = 0
    code, comments = list[str](), list[tuple[int, str]]()
    for token in TOKEN.finditer(text):
        word, before = token[0], text[position : token.start()]
        position = token.end()
        code.append(before)
        if word.startswith("#"):
            comments.append((line, word))
            continue
        code.append(word)
        depth = max(0, depth + (word in "([{") - (word in ")]}"))
        if word == "\n" and (position == len(text) or not (depth or before.endswith("\\"))):
            yield Statement(first, line, "".join(code).strip(), tuple(comments))
            first, code, comments = line + 1, [], []
        line += word.count("\n")
