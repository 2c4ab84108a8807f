"""The check on an image's reference, wherever it is named."""

from probata.checks.infrastructure.ledger import Part, Span
from probata.core import lazy
from probata.core.messages import say

_FLOATING = lazy.pattern(r"(?:[a-z0-9.-]+:\d+/)?[a-z0-9][a-z0-9._/-]*(?::latest)?")


def check_tag(scope: Part, at: Span, image: str) -> None:
    if image != "scratch" and _FLOATING.fullmatch(image):
        scope.claim(
            "image-unpinned",
            at,
            image,
            detail=say("The image {image} has no fixed tag.", image=image),
            tried=say("The reference has neither a version nor a digest."),
        )
