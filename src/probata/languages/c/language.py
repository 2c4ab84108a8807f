"""C, as the registry knows it."""

from probata.core import lazy
from probata.languages.braces import braced_statements
from probata.languages.c.files import is_test, lower
from probata.languages.c.fragments import lower_fragment
from probata.languages.c.linker import CLinker
from probata.languages.c.parsing import TOKENS
from probata.languages.c.preprocessor import tokens_of_one_build
from probata.languages.language import Language

LANGUAGE = Language(
    name="c",
    lower=lower,
    lower_fragment=lower_fragment,
    linker=CLinker,
    is_test=is_test,
    signs_of_tests=lazy.pattern(r"(?:assert|check|cmocka|unity|criterion|CUnit|munit|greatest|tap)\b"),
    is_memory_safe=False,
    tokens=tokens_of_one_build,
    statements=lambda lines: braced_statements(lines, TOKENS),
)
