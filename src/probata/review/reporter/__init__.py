"""The reporter: a model that sums the rulings up. It can group findings, and change none."""

from probata.review.reporter.reporting import reported

__all__ = ["reported"]
