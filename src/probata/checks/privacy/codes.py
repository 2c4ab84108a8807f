"""A code that is meant to prove who holds a phone or a mailbox, in the answer to whoever named that."""

from probata.checks.reading.bodies import Body
from probata.checks.reading.words import Vocabulary, name_of, words
from probata.core import ir
from probata.core.traversal import walk

_CONTACT = Vocabulary(r"(tele)?phone|mobile|e?mail")
_CODE = Vocabulary(r"(verify|verification|auth|sms|login|confirm\w*|one time) code$|otp$")
_TESTS = Vocabulary(r"^(check|verify|validate|is|confirm|send)")


def is_in(body: Body, values: tuple[ir.Expr, ...]) -> bool:
    """As it is, or wrapped by the class that the handler says it returns, as in `Reply.ok(code)`."""
    pieces, wrapper = list(values), body.function.code.returns
    for piece in pieces:
        if wrapper and isinstance(piece, ir.Call) and _class_of(piece) == name_of(wrapper):
            pieces += (one.value for one in piece.arguments)
    return any(_is_made_for_a_contact(body, piece) for piece in pieces)


def _class_of(call: ir.Call) -> str:
    """That which a chain of calls starts from."""
    return next((node.name for node in walk(call.callee) if isinstance(node, ir.Name)), "")


def _is_made_for_a_contact(body: Body, piece: ir.Expr) -> bool:
    """It is what a call gives for the number or the address that the handler was sent."""
    made = body.resolved(piece)
    if not isinstance(made, ir.Call) or _TESTS.occurs_in(words(name_of(made))):
        return False
    sent = {one.name for one in body.function.code.parameters if _CONTACT.occurs_in(words(one.name))}
    given = {one.value.name for one in made.arguments if isinstance(one.value, ir.Name)}
    return bool(sent & given) and any(_CODE.occurs_in(words(name_of(one))) for one in (piece, made))
