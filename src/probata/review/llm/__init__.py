"""Language models: one message format, an adapter for each vendor, and the bounded loop that the roles share.

Nothing here knows what a role asks. No vendor's SDK is imported until its model is used.
"""

from probata.review.llm.keys import providers_with_keys
from probata.review.llm.providers import PROVIDERS

__all__ = ["PROVIDERS", "providers_with_keys"]
