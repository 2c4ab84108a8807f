"""Lowers one file, in whichever process is asked to."""

from msgspec import Struct, msgpack

from probata.core.errors import MinifiedError, OtherLanguageError, UnparsableError
from probata.core.ir import Module
from probata.core.messages import Message, say
from probata.core.report import Skip, SkipKind
from probata.languages.registry import language_named, language_of

File = tuple[str, str]
"""A path and its text."""


class Lowered(Struct, frozen=True):
    """A file that is read only in part has both."""

    path: str
    module: Module | None
    skip: Skip | None


def lower_file(path: str, text: str, language: str | None = None) -> Module | Skip:
    try:
        return (language_named(language) if language else language_of(path, text)).lower(path, text)
    except MinifiedError as error:
        return Skip(path, error.message, SkipKind.MINIFIED)
    except OtherLanguageError as error:
        return Skip(path, error.message, SkipKind.EXCLUDED)
    except UnparsableError as error:
        return Skip(path, error.message, SkipKind.SYNTAX_ERROR)
    except Exception as error:  # One file's crash must not lose the findings in the others.
        return Skip(
            path, say("the front end failed with {error}", error=type(error).__name__), SkipKind.CRASHED
        )


def lowered(files: list[File]) -> list[bytes]:
    """Each as an encoded `Lowered`, which is how it travels between processes and how it is cached."""
    return [msgpack.encode(_lowered(file)) for file in files]


def _lowered(file: File) -> Lowered:
    result = lower_file(*file)
    if isinstance(result, Skip):
        return Lowered(result.path, None, result)
    if result.error_line is None:
        return Lowered(result.path, result, None)
    if result.is_too_deep:
        reason = say("code nested too deeply at line {line}; the rest was analysed", line=result.error_line)
    else:
        reason = say("syntax error at line {line}; the rest was analysed", line=result.error_line)
    return Lowered(result.path, result, Skip(result.path, reason, SkipKind.SYNTAX_ERROR))


def crashed(path: str, reason: Message) -> bytes:
    return msgpack.encode(Lowered(path, None, Skip(path, reason, SkipKind.CRASHED)))
