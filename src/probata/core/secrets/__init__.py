"""Finds the secrets in a text, and hides them. It stands in `core` so that anything can redact."""

from probata.core.secrets.detector import detect
from probata.core.secrets.masking import redact
from probata.core.secrets.secret import Form, Secret, Standing

__all__ = ["Form", "Secret", "Standing", "detect", "redact"]
