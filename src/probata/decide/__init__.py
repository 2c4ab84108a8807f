"""The decide stage: one finding for each root cause, with its severity, and the verdict."""

from probata.decide.findings import findings_of
from probata.decide.redaction import redacted
from probata.decide.verdict import verdict_of

__all__ = ["findings_of", "redacted", "verdict_of"]
