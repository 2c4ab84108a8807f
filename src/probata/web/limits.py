"""The dashboard's bounds, each with its reason."""

from msgspec import Struct

from probata.targets.links.limits import ALLOWANCE, Allowance


class Caps(Struct, frozen=True, kw_only=True):
    request_bytes: int
    """A pasted diff, with the form around it."""
    link: Allowance
    seconds: float | None
    """For fetching, and again for the audit, which then reports what it has found."""
    memory_bytes: int | None
    """Of each process of an audit."""
    jobs: int | None
    result_bytes: int
    runs: int
    """At once, on the whole server."""
    runs_each: int
    """At once, from one address."""
    starts: int | None
    """Of runs from one address in `RATE_SECONDS`. Pasted keys are counted apart, to the same number."""


LOCAL = Caps(
    request_bytes=20_000_000,
    link=ALLOWANCE,
    seconds=None,
    memory_bytes=None,
    jobs=None,
    result_bytes=256_000_000,
    runs=4,
    runs_each=4,
    starts=None,
)
"""The machine is the user's own, so these only keep a slip from exhausting it."""

PUBLIC = Caps(
    request_bytes=1_000_000,
    link=Allowance(files=20_000, size=50_000_000),
    seconds=180,
    memory_bytes=2 * 2**30,
    jobs=1,
    result_bytes=32_000_000,
    runs=4,
    runs_each=2,
    starts=10,
)
"""Room for an ordinary application, while no one visitor can take the server from the others."""

RATE_SECONDS = 600.0
"""Long enough that a script gains nothing, and short enough for a person to wait."""

REFUNDS = 100
"""Refused runs in that time that cost an address nothing. Each starts a process, and may ask GitHub."""

HEARTBEAT_SECONDS = 10.0
"""A proxy closes a connection that is silent for long."""

GRACE_SECONDS = 30.0
"""For an audit to report after its time limit, before its process is killed."""

UPLOAD_SECONDS = 30.0
"""For a request's body to arrive. One that trickles would hold its memory for ever."""

KEPT_SECONDS = 3_600.0
"""A result lasts this long from its end, and a key from its last use: a sitting, not a day."""

SWEEP_SECONDS = 30.0
"""Between two looks for what has expired."""

RESULTS_EACH = 5
"""Kept for one visitor: a few tabs."""

KEPT_BYTES = 256_000_000
"""Of all results together, as their processes sent them. The oldest go first."""

KEYS = 10_000
"""Pasted keys that are held at once."""

PAGE_ROWS = 50
"""Findings that are sent at a time, so that a page of thousands is as quick as any."""

OPEN_ROWS = 2
"""Those that start unfolded. More would push the list out of sight."""

TREE_FILES = 5_000
"""Listed in the tree. Files with findings are added beyond it."""

TREE_CHARACTERS = 1_500_000
"""Of code that is parsed for the tree's functions, which delays the audit by a second or two."""

TREE_FUNCTIONS = 300
"""Listed under one file."""

EXCERPT_FILES = 1_000
"""Files that are quoted beyond the report's own lines. Each must first be searched for secrets."""
