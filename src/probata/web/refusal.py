"""The one way in which the dashboard says no."""

from http import HTTPStatus

from probata.core.errors import ProbataError
from probata.core.messages import Message


class RefusalError(ProbataError):
    """The message is for the visitor: the cause, then the remedy."""

    def __init__(self, status: HTTPStatus, message: Message) -> None:
        super().__init__(message)
        self.status = status
