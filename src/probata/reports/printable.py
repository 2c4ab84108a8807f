"""Keeps audited text from acting on the terminal or page that shows it."""

import unicodedata


def printable(text: str) -> str:
    """One line, with controls, escapes, direction marks and other invisible characters spelled out."""
    if text.isprintable():
        return text
    return "".join(map(_visible, text.expandtabs(4)))


def _visible(character: str) -> str:
    if character.isprintable() or unicodedata.category(character) == "Zs":
        return character
    return character.encode("unicode_escape").decode()
