"""Finds the literals that well-known calls take as a secret, by position."""

from collections.abc import Iterable, Iterator

from probata.core import lazy
from probata.core.secrets.alternatives import alternatives
from probata.core.secrets.literals import literal_at
from probata.core.secrets.names import Role
from probata.core.secrets.secret import Form, Secret
from probata.core.secrets.values import standing_of

_CALLS = {
    (Role.PASSWORD, 0): "generate_password_hash( password_hash( hashpw( bcrypt.hash( bcrypt.hashsync( "
    "generatefrompassword( _sha256.hash( _sha256.encrypt( pwd_context.hash(",
    (Role.PASSWORD, 1): ".login( .authenticate( auth=( auth_password( basicauth( digestauth( ntlmauth( "
    "basic_auth( simple_bind( simple_bind_s( networkcredential( passwordcredentials( "
    "passwordauthentication( plaincredentials( userpassword( check_password_hash(",
    (Role.PASSWORD, 2): "getconnection( mysql_connect( mysqli_connect( mysqli( pdo( ftp( ftp_tls( ftp_login( "
    "plainauth( create_user( create_superuser( mysqldb.connect( pymysql.connect(",
    (Role.SIGNING_KEY, 0): "fernet( aes.new( hmac.new( aesgcm( aes.newcipher( secretkeyspec( signedstring( "
    "urlsafeserializer( timedserializer( timestampsigner( cookieparser( newcookiestore( hmac256(",
    (Role.SIGNING_KEY, 1): "jwt.encode( jwt.decode( jwt.sign( jwt.verify( jwt::encode( createhmac( "
    "createcipheriv( createdecipheriv(",
    (Role.SIGNING_KEY, 2): "hash_hmac( openssl_encrypt( openssl_decrypt(",
}
"""By the secret's role and position, how each call's name ends, in lower case."""

ANCHORS = {call: place for place, calls in _CALLS.items() for call in calls.split()} | {
    "auth = (": (Role.PASSWORD, 1)
}

_STRING = r""" "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+' """
_PLAIN = r"""[^"'()\[\]{}]"""
_GROUP = rf"[(\[{{] (?:{_STRING}|{_PLAIN})*+ [)\]}}]"
for _ in range(2):
    _GROUP = rf"[(\[{{] (?:{_STRING}|{_PLAIN}|{_GROUP})*+ [)\]}}]"
_ARGUMENT = lazy.pattern(rf"""(?x) (?:{_STRING}|[^"'()\[\]{{}},]|{_GROUP})++ ,""")
_SPACE = lazy.pattern(r"\s{0,120}+(?:(?:key|secret|password)=)?")
_ENDS_ARGUMENT = lazy.pattern(r"\)?(?:\.\w{1,12}\([^()]{0,30}\))?\s{0,120}[,)]")
_ENDS_PAIR = lazy.pattern(r",?\s{0,120}\)")
_ARGUMENT_CHARACTERS = 600


def passed_secrets(text: str, anchors: Iterable[tuple[int, str]]) -> Iterator[Secret]:
    for start, call in anchors:
        role, position = ANCHORS[call]
        at = argument_start(text, start + len(call), position)
        literal = literal_at(text, at) if at else None
        ending = _ENDS_PAIR if "=" in call else _ENDS_ARGUMENT
        literals = [literal] if literal and ending.match(text, literal.after) else []
        for literal in literals or (alternatives(text, at) if at and "=" not in call else ()):
            name = text[start : start + len(call)].strip(".=( ")
            in_use = role is Role.SIGNING_KEY or " " not in literal.value
            if standing := standing_of(literal.value, role, name, in_use=in_use):
                yield Secret(literal.start, literal.end, role.value, Form.LITERAL, standing, name)


def argument_start(text: str, at: int, position: int) -> int | None:
    """Of a list that starts at `at`."""
    for _ in range(position):
        argument = _ARGUMENT.match(text, at, at + _ARGUMENT_CHARACTERS)
        if not argument:
            return None
        at = argument.end()
    space = _SPACE.match(text, at)
    return space.end() if space else at
