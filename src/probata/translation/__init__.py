"""Puts a finished English report into another language. Nothing is loaded for English."""

from probata.translation.prose import translated, translated_rule, untranslated
from probata.translation.wording import Wording

__all__ = ["Wording", "translated", "translated_rule", "untranslated"]
