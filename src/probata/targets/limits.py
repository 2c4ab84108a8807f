"""The bounds on a whole target, each with its reason. Those on one file stand in `core/limits.py`."""

FILES = 300_000
"""Files and folders of one audit, without those that are ignored, excluded or vendored. As for a link."""

TEXT_CHARACTERS = 2_000_000_000
"""Of all those files together, since they are held in memory."""

PATCH_BYTES = 50_000_000
"""A million lines or so. Reviewed changes, with their lock files, have some thousands."""

PATCH_TOTAL_LINES = 10_000_000
"""Lines of all the files that one patch is rebuilt into. A hunk of one line may claim to be far down."""

GLOB_STARS = 3
"""In a pattern that `re` matches. Each multiplies its time by a name's length. `linear` takes the rest."""
