"""`probata eval self-check`: puts the reference tests of the contract corpus through the judge."""

import click

from probata.cli.streams import show


@click.command("self-check", short_help="Check the judge of contract proofs.")
@click.option("--case", "cases", multiple=True, metavar="NAME", help="Only this case, or glob. Repeatable.")
@click.option("--no-cache", is_flag=True, help="Compile everything afresh, and keep nothing.")
def self_check(cases: tuple[str, ...], no_cache: bool) -> None:
    """Run the reference tests of the `contracts` corpus, offline, through the whole judge.

    Each attack must be confirmed on its contract and refuted on the patched twin, where honest use must
    still work. Exits with 1 if any is not.
    """
    from probata.evaluation.references import check_references, summary

    checks = check_references(cases, cache=not no_cache)
    show(summary(checks))
    raise click.exceptions.Exit(0 if all(check.holds for check in checks) else 1)
