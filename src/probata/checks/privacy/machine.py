"""Knows the values that tell of the server itself."""

from probata.checks.reading.bodies import Body
from probata.checks.reading.words import Vocabulary, words
from probata.core import ir
from probata.core.messages import say

DESCRIBED = say("It tells of the server's software or folders, which helps to choose an attack.")

_SERVERS_OWN = (
    ("os", "environ"),
    ("process", "env"),
    ("app", "config"),
    ("current_app", "config"),
    ("request", "META"),
    ("request", "environ"),
)
_SERVERS_SECRET = Vocabulary(r"(secret( key)?|(db|database|admin|root) password|private key)$")
SECRETS = say("The server's environment or settings are sent, with the keys and passwords among them.")
_FACTS = Vocabulary(
    r"sys (version( info)?|path|executable)|os (getcwd|uname|network interfaces)|process (versions?|cwd)",
    r"platform (platform|uname|release|version|python version)",
)


def is_secret(body: Body, piece: ir.Expr) -> bool:
    if isinstance(piece, ir.Name):
        return piece.name.isupper() and not body.given(piece) and _SERVERS_SECRET.occurs_in(words(piece.name))
    chain = body.chain(piece)
    is_key = (
        bool(chain) and words(chain[-1]) == "secret key" and chain[0] in ("app", "current_app", "settings")
    )
    return is_key or (chain[:2] in _SERVERS_OWN and chain[2:] in ((), ("items",), ("copy",)))


def is_described(body: Body, piece: ir.Expr) -> bool:
    return isinstance(piece, ir.Field | ir.Call) and body.phrase(piece) in _FACTS
