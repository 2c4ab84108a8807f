"""Puts a report's messages into words. Nothing is loaded for English."""

from probata.translation.prose import in_words, translated_rule, worded
from probata.translation.wording import Wording

__all__ = ["Wording", "in_words", "translated_rule", "worded"]
