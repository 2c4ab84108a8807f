"""The language of a file whose name does not tell it, going by its text."""

import re

SHEBANG_BYTES = 512

_INTERPRETERS = {
    "python": r"(python|pypy)[\d.]*[dtw]?|uv run",
    "javascript": r"node(js)?|bun|deno|tsx|ts-node|zx",
    "php": r"php[\d.]*",
    "ruby": r"j?ruby[\d.]*",
}
_OFTEN_PHP = (
    ".ctp", ".engine", ".inc", ".install", ".module", ".php3", ".php4", ".php5", ".php7", ".php8", ".pht",
    ".profile", ".theme", ".thtml", ".tpl",
)  # fmt: skip
"""In these a tag may follow markup. Elsewhere it is more often quoted, as by a manual or a shell script."""


def script_language(text: str, path: str = "") -> str | None:
    """By the interpreter on its first line, or by PHP's opening tag. Only one that has a front end."""
    line = text[:SHEBANG_BYTES].partition("\n")[0] if text.startswith("#!") else ""
    for language, names in _INTERPRETERS.items() if line else ():
        if re.search(rf"[!/\s]({names})(\s|$)", line):
            return language
    is_php = re.match(r"\s*+<\?(?i:php\s|=)", text) or (
        path.lower().endswith(_OFTEN_PHP) and re.search(r"<\?(?i:php\s|[=\s])", text)
    )
    return "php" if is_php else None
