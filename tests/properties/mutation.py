"""Damages a text at random, in the ways that upset parsers."""

# ruff: noqa: E501

import re

_TOKEN = re.compile(r""""[^"\n]*"|[\w.]+|\s+|.""", re.DOTALL)
_ODD = (
    *"\"'`\\[]{}()<>:;,=@#$%&*!?|~^+-/. \t\n\r\f\v",
    *("", "null", "true", "[]", "{}", '""', "[[]]", '{"a": 1}', "[null]", "[1]", "-1", "0", "1.5", "1e999", "nan"),
    *("9" * 30, "9" * 5000, "²", "٣", "é", "İ", "\u2028", "\x85", "\x1c", "\ufeff", "😀", '"\\ud800"', '"\\u0000"'),
    *("..", "../..", "${", "${{", "}}", "{%", "%}", "<<", "*a", "&a", "!!set", "---", "@@", "2001-13-45", "=>"),
)  # fmt: skip


def mutated(text, random):
    for _ in range(random.choice((1, 1, 2, 4))):
        parts = _TOKEN.findall(text) if random.random() < 0.8 else text.splitlines(keepends=True)
        if not parts:
            break
        at, other = random.randrange(len(parts)), random.choice(parts)
        odd = random.choice(_ODD)
        match random.randrange(8):
            case 0:
                del parts[at : at + random.choice((1, 1, 3, len(parts)))]
            case 1:
                parts.insert(at, other)
            case 2:
                parts[at] = other
            case 3:
                cut = random.randint(0, len(parts[at]))
                parts[at] = parts[at][:cut] + odd + parts[at][cut:]
            case 4:
                parts[at] = f'"{odd}"'
            case _:
                parts[at] = odd
        text = "".join(parts)
    return text
