"""`probata serve`: the dashboard."""

import signal
from contextlib import suppress

import click

from probata.cli.extras import require_extra
from probata.cli.streams import show


@click.command(short_help="Open the dashboard.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8765,
    metavar="N",
    help="Default: 8765. 0 takes a free one.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="Default: 127.0.0.1. Beyond loopback it needs --public.",
)
@click.option("--public", is_flag=True, help="For a shared server: links and pasted diffs only, within caps.")
@click.option("--origin", metavar="URL", help="With --public: the address that visitors use.")
def serve(port: int, host: str, public: bool, origin: str | None) -> None:
    """Serve a page that audits a folder, a GitHub link or a pasted diff, until it is interrupted."""
    require_extra("web", "starlette", "uvicorn")
    from probata.web import server

    # Audits that are running must be ended, and their folders removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        server.serve(
            host, port, origin, lambda url: show(f"Probata is at {url} (Ctrl+C stops it)\n"), public=public
        )
