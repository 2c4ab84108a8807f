"""The one error that is the user's to mend."""


class UsageError(Exception):
    """Wrong usage or unusable input. The message is one line: the cause, then the remedy."""
