"""A fixed password or key that is accepted in place of the real check."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.checks.reading.bodies import Body, Test, comparisons
from probata.checks.reading.reader import Reader, claim
from probata.checks.reading.words import Vocabulary, name_of, text_of, words
from probata.core import ir
from probata.core.claims import Claim
from probata.core.messages import say
from probata.core.traversal import walk

_HOLDERS = ("api", "debug", "access", "admin", "support", "auth")
_CLUES = (
    *("passw", "passp", "passc", "bypass", "pw", "otp", "secret", "master", "backdoor"),
    *(
        holder + gap + head
        for holder in _HOLDERS
        for gap in ("", "_", "-")
        for head in ("key", "token", "code")
    ),
)
_CREDENTIAL = Vocabulary(
    r"(pass(word|wd|phrase|code)|pwd?|otp|secret|backdoor|bypass)$",
    r"(api|master|debug|access|admin|support|auth) (key|token|code)$",
)
_REAL_CHECK = Vocabulary(
    r"(check|verify|compare) ?(password|pw|hash|token|otp|digest)( hash)?|password verify",
    r"authenticate|verify|compare|decode",
)
_SHORTEST = 4
_NO_CREDENTIALS = ("undefined", "null", "none", "string", "object", "true", "false")
_NO = (ir.Const(False), ir.Const(None))


def claims(reader: Reader) -> Iterator[Claim]:
    functions = reader.texts.functions_with(*_CLUES, accept=_is_a_credential)
    for body in (
        reader.body(one) for one in functions if reader.texts.says(one, "==", "!=", "equals", " is ")
    ):
        compared = {test.line: list(_compared_with(reader, body, test.condition)) for test in body.decisions}
        has_a_real_check = any(words(name_of(call)) in _REAL_CHECK for call in body.calls) or any(
            isinstance(other, ir.Field | ir.Index | ir.Call)
            for others in compared.values()
            for other in others
        )
        for test in body.decisions if has_a_real_check else ():
            if any(map(_is_a_fixed_credential, compared[test.line])) and _lets_in(test):
                yield replace(
                    claim("backdoor-credential", body.function, test.line),
                    tried=say("The function has a real check too, and this comparison is enough without it."),
                )


def _is_a_credential(name: str) -> bool:
    return _CREDENTIAL.occurs_in(words(name))


def _is_a_fixed_credential(expr: ir.Expr) -> bool:
    text = text_of(expr) or ""
    return len(text) >= _SHORTEST and text.lower() not in _NO_CREDENTIALS


def _compared_with(reader: Reader, body: Body, condition: ir.Expr) -> Iterator[ir.Expr]:
    for value, other in comparisons(condition, "=="):
        if not isinstance(value, ir.Const) and any(
            map(_is_a_credential, (name_of(value), *body.chain(value)[-1:]))
        ):
            other = body.resolved(other)
            top = body.function.module.top_level
            yield (reader.assigned(top, other.name) or [other])[-1] if isinstance(other, ir.Name) else other


def _lets_in(test: Test) -> bool:
    """Code that refuses a default or a common password compares with fixed text too."""
    first, nodes = next(iter(test.branches), None), list(walk(test.branches[:3]))
    complains = any(name_of(node) in ("abort", "warn", "warning", "flash", "error") for node in nodes)
    refuses = complains or any(
        isinstance(node, ir.Throw) or (isinstance(node, ir.Return) and node.value in _NO) for node in nodes
    )
    negations = (node for node in walk(test.condition) if isinstance(node, ir.Op) and node.operator == "not")
    if any(any(comparisons(negation, "==")) for negation in negations):
        return refuses
    return not refuses or (isinstance(first, ir.Return | ir.Assign) and first.value not in _NO)
