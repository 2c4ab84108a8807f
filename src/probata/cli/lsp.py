"""`probata lsp`: the server for editors."""

import click

from probata.cli.extras import require_extra


@click.command(short_help="Show findings in an editor, over LSP.")
@click.option("--stdio", is_flag=True, expose_value=False, hidden=True)  # Some clients always add it.
def lsp() -> None:
    """Speak the Language Server Protocol on standard input and output."""
    require_extra("lsp", "pygls")
    from probata.lsp.server import serve

    serve()
