"""The reporter: a model that sums the rulings up. It can group findings, and change none."""

from probata.decide.reporter.reporting import reported

__all__ = ["reported"]
