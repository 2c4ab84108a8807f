"""Turns the secrets in one file into claims."""

from collections.abc import Iterator

from probata.checks.secrets.places import Place, place_of
from probata.checks.secrets.surroundings import place_at
from probata.checks.secrets.weighing import weight_of
from probata.core import ir, lazy
from probata.core.claims import Claim
from probata.core.marks import Mark, MarkKind
from probata.core.messages import say
from probata.core.report import Evidence
from probata.core.secrets import Form, Secret, Standing, detect, redact
from probata.core.secrets.digests import value_digest
from probata.core.secrets.literals import line_before
from probata.core.secrets.masking import marker
from probata.core.secrets.names import Role
from probata.core.secrets.notebooks import is_notebook, unwrapped

_RULES = {
    Form.PRIVATE_KEY: "private-key",
    Form.VENDOR_TOKEN: "service-token",
    Form.CONNECTION_STRING: "connection-string-password",
    Form.LITERAL: "hardcoded-credential",
    Form.INDIRECT: "hardcoded-credential",
}
_LITERAL = say("The value is a literal, and is no placeholder, hash, name or reference to the environment.")
_TRIED = {
    Form.PRIVATE_KEY: say("The key has a body that is neither cut short nor made of filler."),
    Form.VENDOR_TOKEN: say("The token has its vendor's format, and is no placeholder. It was not tried out."),
    Form.CONNECTION_STRING: _LITERAL,
    Form.LITERAL: _LITERAL,
    Form.INDIRECT: _LITERAL,
}
_AMONG_ARGUMENTS = lazy.pattern(r"""\w\((?:[^()"']*, ?)?\w+=$""")
_SHORTEST_LIST = 200
_MADE_UP = say("the value is an example: it is cut short, or made of filler")


def claims_in(path: str, source: str, module: ir.Module | None, *, is_imported: bool) -> Iterator[Claim]:
    text, file_lines = unwrapped(source) if is_notebook(path) else (source, None)
    secrets = detect(text, path)
    if not secrets:
        return
    of_file = Place.PRODUCTION if is_imported else place_of(path)
    row, counted = 0, 0
    seen = set()
    is_a_list = _is_a_word_list(path, text)
    for secret in secrets:
        row += text.count("\n", counted, secret.start)
        counted = secret.start
        value = text[secret.start : secret.end]
        line, end_line = (file_lines[at] if file_lines else at + 1 for at in (row, row + value.count("\n")))
        is_in_a_test = module and any(first <= line <= last for first, last in module.test_lines)
        place = place_at(text, secret.start, path, Place.TEST if is_in_a_test else of_file)
        weight = weight_of(secret, text, path, place)
        # Doubtful values on one line would be listed alike. Each one that can block keeps its own finding.
        is_doubtful = secret.form is Form.LITERAL and secret.standing is not Standing.REAL
        alike = (line, secret.name if is_doubtful else value)
        if weight is None or alike in seen or _is_no_setting(text, secret, of_file, is_a_list=is_a_list):
            continue
        seen.add(alike)
        is_example = secret.standing is Standing.EXAMPLE
        yield Claim(
            rule="service-token" if secret.kind == Role.TOKEN.value else _RULES[secret.form],
            evidence=Evidence.MATCHED,
            path=path,
            line=line,
            end_line=end_line,
            function=_function_at(module, line) if module else None,
            defence=Mark(MarkKind.SAFE, path, line, _MADE_UP) if is_example else None,
            precondition=weight.precondition,
            severity=weight.severity,
            in_test=Place.TEST in (of_file, place),
            matters_in_tests=secret.form is Form.VENDOR_TOKEN and secret.standing is Standing.REAL,
            tried=_TRIED[secret.form],
            identity=_identity(secret),
            aspects=(value_digest(value, secret.form),),
        )


def _is_a_word_list(path: str, text: str) -> bool:
    """As of passwords to refuse."""
    lines = text.count("\n")
    return (
        path.endswith((".txt", ".lst"))
        and lines > _SHORTEST_LIST
        and text.count("=") + text.count(" ") < lines // 10
    )


def _is_no_setting(text: str, secret: Secret, place: Place, *, is_a_list: bool) -> bool:
    """It is an entry of a word list, a variable in quoted code, or an example in an API's description."""
    if secret.standing is Standing.REAL and secret.form is not Form.LITERAL:
        return False
    before = line_before(text, secret.start)
    is_an_argument = (
        before.endswith("=")
        and _AMONG_ARGUMENTS.search(before)
        and text[secret.start : secret.end].rstrip("):,").isidentifier()
    )
    is_an_example = place is Place.ILLUSTRATION and before.lstrip(' "').startswith("example")
    return is_a_list or is_an_example or bool(is_an_argument and secret.standing is not Standing.REAL)


def _identity(secret: Secret) -> str:
    """The redacted line, less what a formatter may move to another line."""
    return f"{redact(secret.name)}={marker(secret.kind)}"


def _function_at(module: ir.Module, line: int) -> str | None:
    around = [function for function in module.functions[1:] if function.line <= line <= function.end_line]
    return max(around, key=lambda function: function.line).name if around else None
