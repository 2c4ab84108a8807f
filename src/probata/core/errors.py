"""The errors that are not bugs."""

from probata.core.messages import Message, verbatim


class ProbataError(Exception):
    @property
    def message(self) -> Message:
        """It can be translated if it was raised with a message, as those for a report or a page are."""
        return self.args[0] if isinstance(self.args[0], Message) else verbatim(str(self))


class UsageError(ProbataError):
    """Wrong usage or unusable input. The message is one line: the cause, then the remedy."""


class BadKeyError(UsageError):
    """A language model's key is missing, or its provider refuses it."""


class UnparsableError(ProbataError):
    """Nothing in one file can be read as code. The audit lists it and goes on."""


class MinifiedError(UnparsableError):
    """A file is a minifier's output, in which no finding could be read or mended."""


class OtherLanguageError(UnparsableError):
    """A file is sound, and holds a language that has no front end."""
