"""The find stage: makes claims, and leaves it to the refuter to judge them."""

from probata.finders.program import Found, find

__all__ = ["Found", "find"]
