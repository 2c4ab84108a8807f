"""`probata db`: keeps the offline snapshot of OSV's advisories."""

import click


@click.group(short_help="Keep the offline snapshot of advisories.")
def db() -> None:
    """Keep the offline snapshot of OSV's advisories."""
