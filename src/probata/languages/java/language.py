"""Java, as the registry knows it."""

from probata.core import lazy
from probata.languages.braces import braced_statements
from probata.languages.java.documents import companions
from probata.languages.java.files import is_test, lower
from probata.languages.java.fragments import lower_fragment
from probata.languages.java.linker import JavaLinker
from probata.languages.java.parsing import TOKENS
from probata.languages.language import Language

LANGUAGE = Language(
    name="java",
    lower=lower,
    lower_fragment=lower_fragment,
    linker=JavaLinker,
    companions=companions,
    is_test=is_test,
    tokens=TOKENS.finditer,
    signs_of_tests=lazy.pattern(r"(org\.)?(junit|testng)\.|org\.springframework\.(boot\.)?test\."),
    statements=lambda lines: braced_statements(lines, TOKENS),
)
