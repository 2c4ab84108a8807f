"""Every bound on the model roles, with its reason."""

# One conversation: a function that is judged, a claim that is verified, the summary.

TURNS = 12
"""Requests. A reviewer who has not decided after ten look-ups is wandering."""

TOKENS = 150_000
"""In and out, summed over its requests, each of which repeats the ones before."""

COST = 1.00
"""Dollars, so that one hard case cannot take the whole of a large budget."""

SECONDS = 900
"""Spent waiting for its replies."""

MENDS = 2
"""Times that it is asked again after a refusal, a cut-off or a malformed reply."""

OUTPUT_TOKENS = 4096
"""In one reply, thinking included. A cut-off doubles it. The budget sets this much aside for each request."""

REASONING_TOKENS = 32_000
"""After a cut-off, if the budget has room for it. OpenAI advises 25,000 or more for a model that reasons."""

CALLS = 8
"""Tool calls that are run for one reply."""

RESULT_CHARACTERS = 16_000
"""In one tool's result."""

# One run.

RUN_TURNS = 2000
"""Requests. It bounds a run whose model costs nothing."""

RUN_TOKENS = 2_000_000
"""Unless --max-tokens says otherwise: a few hundred functions."""

RUN_SECONDS = 3600
"""Unless --timeout is given."""

DIFF_SECONDS = 900
"""The deadline of a change's audit. The engine's own would pass while a model is still thinking."""

DIFF_COST = 0.40
"""Dollars for a change, unless --max-cost says otherwise. Anyone who can open a pull request spends them."""

FINDER_SHARE = 0.5
"""Of each of those. A claim is worth little until it is verified, so the rest is kept for that."""

VERIFIER_SHARE = 0.9
"""The same, with what the finder has spent. The rest is the reporter's."""

FAILURES = 4
"""Conversations that may fail in a row before a role gives up on its model."""

ASSUMED_PRICE = (5.0, 25.0)
"""Dollars for a million tokens in and out, by which a model of unknown price is held to the cap."""

BYTES_PER_TOKEN = 2.5
"""Numbered code takes about three, so an estimate errs on the dear side."""

TYPICAL_TURNS, TYPICAL_REPLY, TYPICAL_RESULT = 3, 400, 800
"""What a dry run assumes of a conversation with tools: its requests, and the tokens that each adds."""

# One request.

CONCURRENCY = 4
"""Requests in flight. It is fixed, because what fits in a budget must not depend on the machine."""

REQUEST_SECONDS = 300
"""For one try, and twice that for one of `REASONING_TOKENS`. A long reply from a slow model takes minutes."""

COUNTED_SHARE = 0.9
"""Of the fewest tokens that a prompt can have. A server that counts less than that has dropped some."""

SMALLEST_WINDOW = 256
"""Tokens. No server keeps so little of a prompt, so a lower count is of something else, or made up."""

CHECK_SECONDS = 30
"""For the check at start-up."""

RETRIES = 2
"""After an error that may pass: a rate limit, an overload, a broken connection."""

FIRST_WAIT, LONGEST_WAIT = 1.0, 30.0
"""Seconds before a retry. The first doubles each time, and the second also caps a server's Retry-After."""

ERROR_CHARACTERS = 200
"""Of a server's error, in a report."""

SHORTEST_KEY = 8
"""A shorter one is a placeholder for a local server, and hiding it would garble the code."""

# What a model is shown.

PASSAGE_LINES = 200
"""Of code at a time. A longer function is judged in parts."""

LINE_CHARACTERS = 400
"""Of one line. More is data, or generated."""

ROWS = 60
"""In a list of functions or of matches."""

SURROUNDINGS = 30
"""Lines on each side of a place that is in no function."""

HELPER_CHARACTERS = 24_000
"""Of the code along a claim's path, handed to the verifier unasked. It can read the rest."""

FLOWS = 5
"""Of one claim, spelled out for the verifier."""

POLICIES = 3
"""The nearest of each group, against which a function is judged. Security has twice as many."""

CLAIMS = 10
"""From one conversation."""

LINE_SLIP = 3
"""By how many lines a model may miscount, if it quotes the code rightly."""

PROSE_CHARACTERS = 800
"""Of a model's explanation, fix or reason."""

SUMMARY_CHARACTERS = 1200
"""A paragraph, which must fit in a pull request's comment beside the findings."""

RULINGS = 150
"""The worst, which the reporter is shown."""

PROOF_TRIES = 4
"""Runs in the sandbox for one claim."""

# Duplicates.

BORDERLINE = 0.5
"""The share of their shingles above which two functions that are no near copies are put to the model."""

REWRITE = 0.85
"""The same for the cosine of their embeddings. Unrelated functions with the same words reach 0.8."""

PAIRS = 20
"""The likeliest, which are put to the model."""

EMBEDDED = 1000
"""Functions that are compared by embeddings: about a minute's work on one core."""

EMBEDDED_TOKENS = 256
"""Of each text. Small embedding models were trained on no more."""
