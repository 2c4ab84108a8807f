"""`probata mcp`: the server for coding agents."""

import os
from pathlib import Path

import click

from probata.cli.extras import require_extra
from probata.core.errors import UsageError


@click.command(short_help="Serve audits to a coding agent, over MCP.")
@click.option("--root", default=".", metavar="DIR", help="The folder that may be audited. Default: this one.")
def mcp(root: str) -> None:
    """Speak the Model Context Protocol on standard input and output. Its tools only read."""
    if not os.path.isdir(root):
        raise UsageError(f"--root: {root!r} is not a folder. Name the project's.")
    require_extra("mcp", "mcp")
    from probata.mcp.server import server_for

    server_for(Path(os.path.realpath(root))).run("stdio")
