"""The one way in which the dashboard says no."""

from http import HTTPStatus


class RefusalError(Exception):
    """The message is for the visitor: the cause, then the remedy."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status
