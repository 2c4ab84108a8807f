"""The bounds on reading and building Solidity, each with its reason."""

NESTING = 100
"""Of statements or expressions. The compiler's own stack gives out long before real code comes near."""

CALL_DEPTH = 8
"""Internal calls followed from an entry point. A role check in a layered library lies about five deep."""

STEPS = 4_000
"""Statements read for one entry point, since calls that are followed can multiply."""

TERM_CHARACTERS = 700
"""Past this a value is known only by what it is made from, or repeated squaring would double it each line."""

IMPORT_BYTES = 2_000_000
"""Of one imported file that the audit had not read already."""

COMPILE_SECONDS = 300.0
SLITHER_SECONDS = 300.0
"""Either takes seconds. These only end one that hangs."""

CAUSE_CHARACTERS = 240
"""Of a tool's complaint that is quoted in a report."""
