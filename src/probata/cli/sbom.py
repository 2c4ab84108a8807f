"""`probata sbom`: prints the bill of materials."""

import json
from pathlib import Path

import click

from probata.cli.streams import complain, show


@click.command(short_help="List the project's packages, in CycloneDX.")
@click.argument("targets", nargs=-1, metavar="[TARGET]...")
@click.option("--exclude", multiple=True, metavar="GLOB", help="Pass over paths that match. Repeatable.")
def sbom(targets: tuple[str, ...], exclude: tuple[str, ...]) -> None:
    """Print every package that the manifests and lock files pin, as CycloneDX 1.6 in JSON."""
    from probata.checks.dependencies.inventory import inventory_of
    from probata.core.secrets import redact
    from probata.languages.registry import SUFFIXES
    from probata.targets import Choices, open_target

    target = open_target([Path(one) for one in targets or ["."]], Choices({"exclude": exclude}), SUFFIXES)
    document, omissions = inventory_of(target)
    show(json.dumps(document, indent=2) + "\n")
    for omission in omissions:
        complain(redact(f"The list is not whole. {omission}."))
