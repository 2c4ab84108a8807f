"""The refute stage: looks for the line that defeats each claim. In doubt, the claim stands."""

from probata.refute.rulings import rule_on

__all__ = ["rule_on"]
