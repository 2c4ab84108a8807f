"""Front ends: source text in, IR out. Each language has a folder."""

from probata.languages.registry import SUFFIXES, language_of

__all__ = ["SUFFIXES", "language_of"]
