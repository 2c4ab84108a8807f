"""`probata routes`: prints the table of routes."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click
import msgspec

from probata.cli.progress import progress_bar
from probata.cli.streams import complain, show
from probata.reports.printable import printable

if TYPE_CHECKING:
    from probata.core.protection import ListedGuard
    from probata.pipeline.routes import RouteTable

_UNFINISHED = 3


@click.command(short_help="List the routes, with their guards and effects.")
@click.argument("targets", nargs=-1, metavar="[TARGET]...")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", help="Default: text.")
def routes(targets: tuple[str, ...], form: str) -> None:
    """List the routes in folders or files: method, address, handler, guards and effects."""
    from probata.api import route_table

    with progress_bar() as listener:
        table = route_table(targets, listener)
    if form == "json":
        show(msgspec.json.format(msgspec.json.encode(table), indent=2).decode() + "\n")
    else:
        show("".join(f"{printable(line)}\n" for line in _lines(table)))
    if table.unfinished:
        complain(f"The table may not be whole. {table.unfinished[0]}.")
        raise click.exceptions.Exit(_UNFINISHED)


def _lines(table: "RouteTable") -> Iterator[str]:
    for route in table.routes:
        yield f"{','.join(route.methods) or 'ANY'}  {' '.join(route.addresses) or '(address not known)'}"
        yield f"  handler  {route.handler}  {route.path}:{route.line}"
        yield from [f"  guard    {_guard(guard)}" for guard in route.guards] or ["  guard    none found"]
        yield from [f"  effects  {', '.join(route.effects)}"] * bool(route.effects)
        yield ""
    unguarded = sum(not route.guards for route in table.routes)
    yield f"Routes: {len(table.routes)}. With no guard of their own: {unguarded}."


def _guard(guard: "ListedGuard") -> str:
    parts = (guard.strength, guard.name, f"{guard.path}:{guard.line}", guard.conditional and "(conditional)")
    return "  ".join(part for part in parts if part)
