"""Says in a report that an analysis did not finish, and why."""

from probata.core.messages import say
from probata.core.report import Skip, SkipKind


def lost(path: str, error: Exception) -> Skip:
    if isinstance(error, TimeoutError):
        return Skip(path, say("the time limit passed during the analysis"), SkipKind.DEADLINE)
    return Skip(path, say("the analysis failed with {error}", error=type(error).__name__), SkipKind.CRASHED)
