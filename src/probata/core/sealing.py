"""Makes a cache entry readable, and writable, only by someone who has what it was made from.

An entry holds the constants of audited code, and some of those are secrets. Its key is a digest of that
code, or of the user's own secret, and is never stored. So the cache tells no more than a digest does. The tag
is an HMAC of the content, and is also the nonce of the SHAKE stream that hides it: the SIV construction.
"""

import hashlib
import hmac

_TAG_BYTES = 32


def address(key: bytes) -> bytes:
    return hashlib.sha256(b"address" + key).digest()


def sealed(key: bytes, content: bytes) -> bytes:
    tag = hmac.digest(key, content, "sha256")
    return tag + _masked(key, tag, content)


def unsealed(key: bytes, stored: bytes) -> bytes | None:
    """None if it was damaged or forged."""
    tag = stored[:_TAG_BYTES]
    content = _masked(key, tag, stored[_TAG_BYTES:])
    return content if hmac.compare_digest(tag, hmac.digest(key, content, "sha256")) else None


def _masked(key: bytes, tag: bytes, data: bytes) -> bytes:
    stream = hashlib.shake_128(b"stream" + key + tag).digest(len(data))
    return (int.from_bytes(data, "little") ^ int.from_bytes(stream, "little")).to_bytes(len(data), "little")
