"""The bounds on proving contracts, each with its reason."""

FORGE_SECONDS = 120.0
"""For one run. The other bounds count steps, so this only ends a test that loops."""

FORGE_TRIES = 3
"""When forge dies or says nothing, which a busy machine can cause and a second try mends."""

OUTPUT_BYTES = 32 * 2**20
"""Of forge's JSON. A trace takes about a kilobyte for each call."""

TEST_CHARACTERS = 100_000
"""Of a test that is handed to the judge."""

DEPENDENCIES = 3
"""Contracts deployed before the target, for its constructor."""

VARIANTS = 6
"""Ways to call a function that is not under suspicion."""

SUSPECT_VARIANTS = 48
"""Ways to call one that is: enough for each telling value of two or three parameters."""

MOVES = 240
"""In one search. More would leave no budget for sequences."""

CALLS = 6_000
"""Moves tried in the pass that goes through the short sequences in order, about a second's work."""

SHORT_SEQUENCE = 3
"""The longest sequence in that pass: prepare, strike, cash out."""

BLOCKS = 400
"""In which a gambler looks for a win: enough for odds of one in a hundred."""

CONSTANTS = 4
"""Of the contract's own numbers that are tried as amounts."""
