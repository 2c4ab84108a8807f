"""PHP, as the registry knows it."""

from collections.abc import Iterator, Sequence

from probata.core import lazy
from probata.languages.braces import braced_statements
from probata.languages.language import Language
from probata.languages.php.files import is_served, is_test, lower
from probata.languages.php.fragments import lower_fragment
from probata.languages.php.linker import PhpLinker
from probata.languages.php.tags import TOKENS, plain_code
from probata.languages.statements import Statement


def _statements(lines: Sequence[str]) -> Iterator[Statement]:
    return braced_statements(plain_code("\n".join(lines), keeps_markup=False).split("\n"), TOKENS)


LANGUAGE = Language(
    name="php",
    title="PHP",
    comments=("//", "#"),
    lower=lower,
    lower_fragment=lower_fragment,
    linker=lambda _, modules: PhpLinker(modules),
    starts_afresh=True,
    hides_arrays=True,
    is_test=is_test,
    tokens=lambda page: TOKENS.finditer(plain_code(page, keeps_markup=False)),
    signs_of_tests=lazy.pattern(r"(PHPUnit|Pest|Codeception|PhpSpec)\b|test[A-Z_]"),
    is_served=is_served,
    statements=_statements,
)
