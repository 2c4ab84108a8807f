"""Front ends: source text in, IR out. Each language has a folder."""

from probata.languages.registry import LANGUAGES, SUFFIXES, Language, language_of

__all__ = ["LANGUAGES", "SUFFIXES", "Language", "language_of"]
