"""What texts have in common at their start. Python 3.15 deprecates its own function for this."""

from collections.abc import Collection


def shared_start(texts: Collection[str]) -> str:
    first, last = min(texts, default=""), max(texts, default="")
    for position, character in enumerate(first):
        if character != last[position]:
            return first[:position]
    return first


def nearness(one: str, other: str) -> int:
    """Of two paths. Where a name could mean several files, the nearest is meant."""
    return len(shared_start((one, other)))
