"""Rust, as the registry knows it."""

from probata.core import lazy
from probata.languages.braces import braced_statements
from probata.languages.language import Language
from probata.languages.rust.files import is_test, lower
from probata.languages.rust.fragments import lower_fragment
from probata.languages.rust.linker import RustLinker
from probata.languages.rust.parsing import TOKENS

LANGUAGE = Language(
    name="rust",
    lower=lower,
    lower_fragment=lower_fragment,
    linker=RustLinker,
    is_test=is_test,
    signs_of_tests=lazy.pattern(""),  # Such a file is served only if the program declares it as a module.
    tokens=TOKENS.finditer,
    statements=lambda lines: braced_statements(lines, TOKENS),
    enforces_types=True,
)
