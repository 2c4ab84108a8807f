"""The harmless inputs that are tried for each rule. None names a real program, file, module or host."""

from typing import NamedTuple

from probata.core.proof import Actor, Encoding

MARKER = "probata0mark"
ORDINARY = "7431"
"""The control, and every other field: it passes for a number, a name and a file."""
ABSENT = "7439"
"""The key of no record."""
KEYS = {Actor.USER: 7431, Actor.OTHER: 7432, Actor.ADMINISTRATOR: 7433}
"""Of each user who is made. The first one's records have the same key, so any ordinary field finds them."""
OWNED = "probata0own"
"""The start of the text in those records, by which a response is seen to show one."""
HOST = f"{MARKER}.invalid"

_UP = "../" * 12
_PICKLE = f"c{MARKER}\nran\n(tR."
_AS_BINARY: tuple[Encoding, ...] = ("base64", "urlsafe-base64", "bytes", "hex", "text")


class Payload(NamedTuple):
    text: str
    encoding: Encoding = "text"


def _texts(*templates: str) -> tuple[Payload, ...]:
    return tuple(Payload(template.replace("MARKER", MARKER).replace("HOST", HOST)) for template in templates)


_ADDRESSES = _texts("http://HOST/", "HOST", "@HOST/", ".HOST/", "//HOST/", "/\\HOST/", "https://HOST/")

PAYLOADS: dict[str, tuple[Payload, ...]] = {
    "sql-injection": _texts("1' OR MARKER='", '1" OR MARKER="', "1 OR MARKER", "1'||MARKER||'"),
    "command-injection": _texts(
        "1; MARKER",
        "1$(MARKER)",
        "1'; MARKER; '",
        '1"; MARKER; "',
        "1|MARKER",
        "1\nMARKER",
        "1`MARKER`",
        "MARKER",
    ),
    "code-injection": _texts("MARKER.ran()", "'+MARKER.ran()+'", '"+MARKER.ran()+"', "1+MARKER.ran()"),
    "path-traversal": _texts(f"{_UP}tmp/MARKER", "/tmp/MARKER", f"{'....//' * 12}tmp/MARKER", "../MARKER"),
    "template-injection": _texts("a{{MARKER}}b", "a${MARKER}b"),
    "unsafe-deserialization": (
        *(Payload(_PICKLE, encoding) for encoding in _AS_BINARY),
        *_texts("!!python/object/apply:MARKER.ran []", '{"py/object": "MARKER.ran"}'),
    ),
    "ssrf": _ADDRESSES,
    "open-redirect": _ADDRESSES,
    "xss": _texts(
        "<MARKER>", '"><MARKER>', "'><MARKER>", "</script><MARKER>", '" MARKER="', "' MARKER='", "1 MARKER"
    ),
    "prototype-pollution": (
        Payload(f'{{"__proto__": {{"{MARKER}": 1}}}}', "json"),
        Payload(f'{{"constructor": {{"prototype": {{"{MARKER}": 1}}}}}}', "json"),
        Payload(f'["__proto__", "{MARKER}"]', "json"),
        *_texts(
            "__proto__.MARKER", "__proto__[MARKER]=1", "__proto__/MARKER", "constructor.prototype.MARKER"
        ),
        *_texts("__proto__", '{"__proto__": {"MARKER": 1}}'),
    ),
}
WITHOUT_PAYLOADS = {("javascript", "template-injection"), ("javascript", "unsafe-deserialization")}
"""By language and rule. Those above are written for Python's libraries."""
