"""The command line: runs a command, and turns every way in which it can end into an exit code."""

import sys
from collections.abc import Sequence
from contextlib import nullcontext
from typing import NoReturn

import click

from probata.cli.commands import probata
from probata.cli.signals import unwinding
from probata.cli.streams import complain, flush_output
from probata.core.errors import UsageError

_WRONG_USAGE = 2
_UNFINISHED = 3
_INTERRUPTED = 130
_SERVERS = ("serve", "mcp")
"""Their event loops see to signals."""


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    code = _run(sys.argv[1:] if arguments is None else arguments)
    flush_output()
    sys.exit(code)


def _run(arguments: Sequence[str]) -> int:
    # Not click's own `main`, which prints several lines for an error and exits 1, as findings do.
    try:
        with (
            nullcontext() if arguments and arguments[0] in _SERVERS else unwinding(),
            probata.make_context("probata", list(arguments)) as context,
        ):
            probata.invoke(context)
    except click.exceptions.Exit as end:
        return end.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "probata"
        cause = " ".join(error.format_message().split())
        complain(f"{cause}{'' if cause.endswith(('.', '?', '?)')) else '.'} See '{command} --help'.")
        return _WRONG_USAGE
    except (UsageError, click.ClickException) as error:
        complain(str(error))
        return _WRONG_USAGE
    except (KeyboardInterrupt, click.Abort):
        return _INTERRUPTED
    except MemoryError:
        complain("The memory ran out. Allow more, use fewer --jobs, or pass over folders with --exclude.")
        return _UNFINISHED
    except Exception as error:
        # A reader that leaves during `--help` is no failure, but a worker's broken pipe is one.
        if isinstance(error, BrokenPipeError) and not flush_output():
            return 0
        complain(f"internal error: {type(error).__name__}: {error}. Please report it, with the command.")
        return _UNFINISHED
    return 0
