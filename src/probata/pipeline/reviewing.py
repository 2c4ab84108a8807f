"""The way in to the model roles, which costs an audit without a model nothing."""

from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

from probata.core.deadline import Deadline
from probata.core.events import Listener
from probata.core.settings import Settings
from probata.core.target import Comparison

if TYPE_CHECKING:
    from probata.review.roles import Review


def reviewing(
    settings: Settings,
    deadline: Deadline,
    listen: Listener,
    api_key: str | None,
    comparison: Comparison | None = None,
) -> AbstractContextManager["Review | None"]:
    if not settings.model:
        return nullcontext()
    from probata.review.roles import review_for

    return review_for(settings, deadline, listen, api_key, comparison)
