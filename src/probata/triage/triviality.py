"""Tells the changes that hold nothing to audit."""

from collections import Counter

from probata.core import lazy
from probata.core.report import SkipReason
from probata.core.target import Comparison, Target
from probata.languages.registry import language_of, statements_of
from probata.targets import kinds

_ASSERTION = lazy.pattern(
    r"assert\b|(self\.)?assert\w*\(|[\w.]+\.assert_\w+\(|with (self\.assert\w+|pytest\.raises)\("
    r"|(await )?expect\(|(Assert(ions)?|assert|require)\.\w+\(|(\$this->|self::|static::)assert\w+\("
)


def skip_reason(comparison: Comparison) -> SkipReason | None:
    changed, base, head = comparison.change.paths, comparison.base, comparison.head
    if not changed:
        return SkipReason.DIFF_EMPTY
    rest = [path for path in changed if not kinds.is_prose(path) or path in head.files]
    if not rest:
        return SkipReason.NO_CODE_CHANGES
    if all(
        path in base.files and path in head.files and language_of(path, head.files[path]).is_test(path)
        for path in rest
    ) and all(_other_statements(base, path) == _other_statements(head, path) for path in rest):
        return SkipReason.TEST_ONLY
    return None


def _other_statements(target: Target, path: str) -> Counter[str]:
    codes = (statement.code for statement in statements_of(target, path))
    return Counter(code for code in codes if code and not _ASSERTION.match(code))
