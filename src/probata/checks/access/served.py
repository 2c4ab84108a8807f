"""A route that hands out a private file of the server's, or the names in a folder."""

from collections.abc import Iterator

from msgspec.structs import replace

from probata.checks.privacy.outlets import Medium, responses
from probata.checks.protection.routes import Route
from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader, claim
from probata.checks.reading.words import Vocabulary, name_of, text_of, words
from probata.core import ir, lazy
from probata.core.claims import Claim
from probata.core.messages import say

_CLUES = (".db", ".sql", ".env", ".log", ".bak", ".git/", "id_rsa", "listdir(", "readdirsync(")
_PRIVATE = lazy.pattern(r"(?i)\.(db|sqlite3?|sql|env|log|bak)$|\.git/|id_rsa$")
_SENDS = Vocabulary(r"send (file|from directory)|file response|static file|download")
_READS = Vocabulary(r"open|read file sync")
_LISTS = Vocabulary(r"listdir|readdir sync")
_UNLESS = say("the route must be open to users who should not see it")


def claims(reader: Reader, routes: list[Route]) -> Iterator[Claim]:
    for route in routes:
        if not route.generic and reader.texts.says(route.function, *_CLUES):
            for rule, line in dict(_exposures(reader, route)).items():
                found = claim(rule, route.function, line)
                yield replace(found, defence=route.privilege, precondition=_UNLESS)


def _exposures(reader: Reader, route: Route) -> Iterator[tuple[str, int]]:
    body = route.body
    replies = [value for one in responses(reader, body) if one.medium is Medium.BODY for value in one.values]
    sent = [part for part in body.parts(*replies) if isinstance(part, ir.Call)]
    # What it has just written is its answer, and no secret of the server's.
    opened = (_texts(body, call) for call in body.calls if name_of(call) == "open")
    written = {given[0] for given in opened if given[1:] and given[1].startswith("w")}
    for call in body.calls:
        name, is_sent = words(name_of(call)), any(call is part for part in sent)
        given = _texts(body, call)
        is_private = any(_PRIVATE.search(path) and path not in written for path in given)
        if is_private and (name in _SENDS or (name in _READS and is_sent)):
            yield "exposed-files", call.line
        elif name in _LISTS and is_sent and not route.guard and given[:1] != [""]:
            yield "directory-listing", call.line


def _texts(body: Body, call: ir.Call) -> list[str]:
    return [text_of(body.resolved(argument.value)) or "" for argument in call.arguments[:2]]
