"""Derives the table of languages, frameworks and classes from the catalog; `make docs` saves it."""

import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from probata import catalog
from probata.catalog import Libraries, load_catalog
from probata.languages.registry import LANGUAGES, language_named

_OPENING = """\
# Languages, frameworks and classes

This page is generated from [the catalog](catalog.md) by `make docs`.
[What each front end leaves out](front-ends.md) is on a page of its own.

## Classes

A mark means that the language's library models have a sink or a flawed call for the rule. Secrets,
dependencies, infrastructure, duplicates and the [checks that go by names](access-and-privacy.md) need no
such model.
"""


def render_languages() -> str:
    known = load_catalog()
    covered = {language: _rules_in(known.libraries(language)) for language in LANGUAGES}
    lines = [_OPENING, _row("Rule", "CWE", *map(_name, LANGUAGES)), f"|---|--:|{':-:|' * len(LANGUAGES)}"]
    for rule in sorted(known.rules.values(), key=lambda rule: (rule.category, rule.id)):
        if any(rule.id in rules for rules in covered.values()):
            marks = ("✓" if rule.id in rules else "" for rules in covered.values())
            lines.append(_row(f"`{rule.id}`", str(rule.cwe), *marks))
    for language, suffixes in LANGUAGES.items():
        lines += ["", f"## {_name(language)}", "", f"Files: {', '.join(f'`{one}`' for one in suffixes)}", ""]
        lines += [_row("Model", "Frameworks and libraries"), "|---|---|", *_models(language)]
    return "\n".join(lines) + "\n"


def _rules_in(libraries: Libraries) -> set[str | None]:
    rules: set[str | None] = {entry.responds for entry in libraries.entries.values()}
    for row in (row for rows in libraries.calls.values() for row in rows):
        rules.update(row.sink, [row.flag])
        if row.shape in ("argv", "command", "program"):
            rules.add("argument-injection")
    return rules


def _models(language: str) -> Iterator[str]:
    """Each file says what it models in its first sentence."""
    for file in sorted((Path(catalog.__file__).parent / language).glob("*.yaml")):
        comment = takewhile(lambda line: line.startswith("#"), file.read_text(encoding="utf-8").split("\n"))
        sentence = re.split(r"\.(?: |$)", " ".join(line.lstrip("# ") for line in comment))[0]
        yield _row(f"`{file.stem}`", sentence.replace("|", "\\|"))


def _name(language: str) -> str:
    return language_named(language).title or language.capitalize()


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    print(render_languages(), end="")
