"""Decides which of the things that went unread in a change leave its audit unfinished. The others warn."""

from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from probata.checks.subject import Subject
from probata.core.report import Skip, SkipKind
from probata.core.target import Comparison
from probata.languages.braces import COMMENTS, QUOTED, tokens
from probata.languages.damage import is_damaged
from probata.languages.registry import language_of
from probata.pipeline.bundles import is_only_a_bundle
from probata.targets import kinds
from probata.triage.cases import Examination

_DOCUMENTS_WITH_A_GRAMMAR = {
    kinds.CONTRACT: COMMENTS,
    **dict.fromkeys((".tf", ".tfvars", ".tofu"), rf"#[^\n]*|{COMMENTS}"),
}
"""Each with its comments."""


def failing_closed(
    examination: Examination, skips: Iterable[Skip], comparison: Comparison
) -> tuple[Examination, tuple[Skip, ...]]:
    """Marks those among the target's own skips, and among these of the later stages."""
    subject = examination.subject
    unread, changed = _Unread(comparison, subject), set(comparison.change.paths)

    def marked(skip: Skip) -> Skip:
        blocks = skip.path in changed and unread.blocks(skip)
        return replace(skip, kind=SkipKind.CHANGED_AND_UNAUDITED) if blocks else skip

    target = replace(subject.target, skipped=tuple(map(marked, subject.target.skipped)))
    return replace(examination, subject=replace(subject, target=target)), tuple(map(marked, skips))


class _Unread:
    def __init__(self, comparison: Comparison, subject: Subject) -> None:
        self._comparison, self._subject = comparison, subject

    def blocks(self, skip: Skip) -> bool:
        match skip.kind:
            case SkipKind.SYNTAX_ERROR:
                return not self._may_be_new_syntax(skip.path)
            case SkipKind.MINIFIED:
                return not is_only_a_bundle(skip.path, self._comparison, self._subject)
            case SkipKind.OVERSIZED if kinds.may_be_bundle(skip.path):
                return not is_only_a_bundle(skip.path, self._comparison, self._subject)
            case SkipKind.NOT_LOOKED_UP:
                return skip.path in self._with_new_pins
        return False

    @cached_property
    def _with_new_pins(self) -> set[str]:
        from probata.checks.dependencies.changes import with_new_pins

        return with_new_pins(self._comparison)

    def _may_be_new_syntax(self, path: str) -> bool:
        """No grammar can tell an error from what came after it, and the code around either was analysed."""
        head = self._comparison.head
        if path in head.documents:
            comments, text = _DOCUMENTS_WITH_A_GRAMMAR.get(kinds.suffix_of(path)), head.documents[path]
            return comments is not None and not is_damaged(text, tokens(QUOTED, comments).finditer(text))
        module = next((module for module in self._subject.modules if module.path == path), None)
        if module is None or module.is_too_deep:
            return False
        language = language_of(path, head.files[path])
        code = "\n".join(language.code_lines(path, head.files[path]))
        return not is_damaged(code, language.tokens(code))
