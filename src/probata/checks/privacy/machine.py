"""Knows the values that tell of the server itself."""

from probata.checks.reading.bodies import Body
from probata.checks.reading.words import Vocabulary, words
from probata.core import ir
from probata.core.messages import Message, say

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
_OF_THE_SERVER = say("The server's environment or settings are sent, with the keys and passwords among them.")
_FACTS = Vocabulary(
    r"sys (version( info)?|path|executable)|os (getcwd|uname|network interfaces)|process (versions?|cwd)",
    r"platform (platform|uname|release|version|python version)",
)


def secrets_in(body: Body, pieces: list[ir.Expr]) -> Message | None:
    constants = (
        one.name for one in pieces if isinstance(one, ir.Name) and one.name.isupper() and not body.given(one)
    )
    if any(_SERVERS_SECRET.occurs_in(words(name)) for name in constants):
        return _OF_THE_SERVER
    for chain in (body.chain(piece) for piece in pieces if isinstance(piece, ir.Field | ir.Index | ir.Call)):
        is_key = (
            bool(chain)
            and words(chain[-1]) == "secret key"
            and chain[0] in ("app", "current_app", "settings")
        )
        if is_key or (chain[:2] in _SERVERS_OWN and chain[2:] in ((), ("items",), ("copy",))):
            return _OF_THE_SERVER
    return None


def is_described(body: Body, pieces: list[ir.Expr]) -> bool:
    return any(body.phrase(piece) in _FACTS for piece in pieces if isinstance(piece, ir.Field | ir.Call))
