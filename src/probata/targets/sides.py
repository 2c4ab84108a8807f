"""Makes a target of one side of a change, from the texts of its files."""

from collections.abc import Collection, Mapping

from probata.core.report import Skip, SkipKind
from probata.core.target import Target
from probata.targets import kinds
from probata.targets.folders import Unread


def side(
    name: str,
    texts: Mapping[str, str | Unread],
    changed: Collection[str],
    focus: frozenset[str],
    suffixes: Collection[str],
) -> Target:
    files, documents, skipped = dict[str, str](), dict[str, str](), []
    for path, text in sorted(texts.items()):
        if isinstance(text, str):
            if kinds.is_code(path, text, suffixes):
                files[path] = text
            elif path in focus or kinds.is_context(path) or kinds.starts_a_program(path):
                documents[path] = text
        elif path in changed:
            kind, why = text
            skipped.append(
                Skip(path, why, SkipKind.CHANGED_AND_UNAUDITED if _hides(kind, path, suffixes) else kind)
            )
    return Target(
        name=name,
        files=files,
        documents=documents,
        focus=focus,
        skipped=tuple(skipped),
    )


def _hides(kind: SkipKind, path: str, suffixes: Collection[str]) -> bool:
    """Whether code or configuration went unread, as opposed to a picture or a table of data."""
    suffix = kinds.suffix_of(path)
    is_read_for_flaws = (
        suffix in suffixes or kinds.is_context(path) or "dockerfile" in path.lower().rpartition("/")[2]
    )
    if kind is SkipKind.OVERSIZED:
        # A script may be a browser's bundle, which only the program around it can tell.
        return not kinds.may_be_bundle(path) and (is_read_for_flaws or suffix in kinds.LANGUAGES)
    return kind is SkipKind.BINARY and is_read_for_flaws
