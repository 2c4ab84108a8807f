"""The bounds on what a link may bring, each with its reason."""

from msgspec import Struct


class Allowance(Struct, frozen=True):
    """A link that needs more is refused."""

    files: int
    """In the repository's tree, wanted or not."""
    size: int
    """Bytes of the files that are audited, and also of a clone."""


ALLOWANCE = Allowance(files=300_000, size=2_000_000_000)
"""Room for the largest open-source programs, while a tree that names itself over and over is stopped."""

DOWNLOADS = 400
"""Files that are fetched one by one. For more, one clone is quicker, and kinder to the server."""

DOWNLOAD_BYTES = 50_000_000
"""The same in bytes: a clone comes compressed, and is not held in memory."""

CONNECTIONS = 8
"""Downloads at once. GitHub throttles clients that open many."""

REPLY_BYTES = 64_000_000
"""One answer of the API. GitHub cuts a tree short at 7 MB, but a comparison holds its patches."""

REDIRECTS = 3
"""A renamed repository takes one."""

REF_PARTS = 8
"""Slashes in a branch's or tag's name. Each that is tried costs a call."""

LINK_CHARACTERS = 2_000
"""About the longest address that browsers pass on."""

REQUEST_SECONDS = 30.0
"""Of silence from the server. A network cannot be bounded in steps."""

FETCH_SECONDS = 900.0
"""For everything that one link needs, unless the audit's own time limit is shorter."""

COMMITS = 50
"""Of a pull request, that are searched for secrets. Each costs a listing of the whole tree."""

RETRY_SECONDS = (0.5, 2.0)
"""The wait before each further try of a request that failed on the server or on the way."""
