"""`probata setup`: installs the programs that a kind of proof needs."""

import click

from probata.cli.streams import complain, show
from probata.core.errors import UsageError


@click.group(short_help="Install a toolchain in the cache.")
def setup() -> None:
    """Install a toolchain in the user's cache."""


@setup.command(short_help="Install forge, solc and Slither.")
@click.option("--solc", "further", multiple=True, metavar="VERSION", help="This compiler too. Repeatable.")
def solidity(further: tuple[str, ...]) -> None:
    """Install forge, the compilers for Solidity 0.4 to 0.8, and Slither, with your own npm and pip.

    What is on the path, or installed already, is left as it is.
    """
    from probata.solidity import installing, toolchain

    installing.install(further, complain)
    try:
        show(f"{toolchain.describe()}\n")
    except toolchain.ToolError as error:
        raise UsageError(f"There is no build for this machine: {error}. Put one on the path.") from None
