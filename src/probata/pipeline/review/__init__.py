"""Runs the model roles in order. It is imported only when a model is asked for."""

from probata.pipeline.review.roles import Review, review_for

__all__ = ["Review", "review_for"]
