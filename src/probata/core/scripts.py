"""The language of a script, going by the interpreter that its first line names."""

import re

SHEBANG_BYTES = 512

_INTERPRETERS = {
    "python": r"(python|pypy)[\d.]*[dtw]?|uv run",
    "javascript": r"node(js)?|bun|deno|tsx|ts-node|zx",
    "php": r"php[\d.]*",
}


def script_language(text: str) -> str | None:
    """Only one that has a front end."""
    line = text[:SHEBANG_BYTES].partition("\n")[0] if text.startswith("#!") else ""
    for language, names in _INTERPRETERS.items() if line else ():
        if re.search(rf"[!/\s]({names})(\s|$)", line):
            return language
    return None
