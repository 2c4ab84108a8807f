"""What texts have in common at their start. Python 3.15 deprecates its own function for this."""

from collections.abc import Collection


def shared_start(texts: Collection[str]) -> str:
    first, last = min(texts, default=""), max(texts, default="")
    for position, character in enumerate(first):
        if character != last[position]:
            return first[:position]
    return first
