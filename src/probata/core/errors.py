"""The errors that are not bugs."""


class UsageError(Exception):
    """Wrong usage or unusable input. The message is one line: the cause, then the remedy."""


class UnparsableError(Exception):
    """Nothing in one file can be read as code. The audit lists it and goes on."""


class MinifiedError(UnparsableError):
    """A file is a minifier's output, in which no finding could be read or mended."""


class OtherLanguageError(UnparsableError):
    """A file is sound, and holds a language that has no front end."""
