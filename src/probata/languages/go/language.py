"""Go, as the registry knows it."""

from probata.core import lazy
from probata.languages.braces import braced_statements
from probata.languages.go.files import is_test, lower
from probata.languages.go.fragments import lower_fragment
from probata.languages.go.linker import GoLinker
from probata.languages.go.names import PREDECLARED
from probata.languages.go.parsing import TOKENS
from probata.languages.language import Language

LANGUAGE = Language(
    name="go",
    lower=lower,
    lower_fragment=lower_fragment,
    linker=GoLinker,
    is_test=is_test,
    signs_of_tests=lazy.pattern(""),  # The compiler leaves out a `_test.go`, whatever it holds.
    builtins=PREDECLARED,
    tokens=TOKENS.finditer,
    statements=lambda lines: braced_statements(lines, TOKENS),
    capitalises_members=True,
)
