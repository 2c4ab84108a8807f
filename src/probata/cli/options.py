"""The options that every command which runs an audit shares."""

from collections.abc import Callable

import click

from probata.cli.models import model_options

rules_option = click.option(
    "--rules", multiple=True, metavar="FILE", help="Your own rules and library models, in YAML. Repeatable."
)

python_option = click.option(
    "--python", metavar="PATH", help="For proofs: the interpreter that has the target's dependencies."
)

history_option = click.option(
    "--history", is_flag=True, default=None, help="Also search every commit for secrets."
)

setup_option = click.option(
    "--proof-setup", metavar="FILE", help="For proofs: what the target needs to start, in TOML."
)

# An option that is absent stays None or empty, so that variables and settings files can speak.
# Values are checked where those are, in `targets`.
_OPTIONS = (
    click.option(
        "--fail-on", metavar="high|medium|low|never", help="The lowest severity that blocks. Default: high."
    ),
    click.option("--only", multiple=True, metavar="CATEGORY", help="Report only this category. Repeatable."),
    click.option("--skip", multiple=True, metavar="CATEGORY", help="Leave out this category. Repeatable."),
    click.option("--disable", multiple=True, metavar="RULE", help="Turn off this rule. Repeatable."),
    click.option(
        "--exclude",
        multiple=True,
        metavar="GLOB",
        help="Pass over paths in the target that match, in .gitignore syntax. Repeatable.",
    ),
    click.option(
        "--library/--no-library",
        default=None,
        help="Treat the parameters of public functions as attacker-controlled.",
    ),
    click.option(
        "--untrusted",
        is_flag=True,
        default=None,
        help="Ignore the target's own settings, ignore files and suppressions.",
    ),
    rules_option,
    click.option("--baseline", metavar="FILE", help="Known findings, which are listed and do not block."),
    click.option(
        "--osv", metavar="PATH", help="A folder or zip of OSV records, in place of the installed snapshot."
    ),
    click.option("--triage", metavar="FILE", help="Decisions on findings. Default: probata-triage.jsonl."),
    click.option(
        "--severity", multiple=True, metavar="RULE=LEVEL", help="Give a rule another severity. Repeatable."
    ),
    click.option("--prove", is_flag=True, default=None, help="Run findings in a sandbox, to prove them."),
    python_option,
    setup_option,
    click.option("--jobs", type=int, metavar="N", help="Worker processes. Default: one for each core."),
    click.option("--timeout", type=float, metavar="SECONDS", help="Stop, and report what was found so far."),
    click.option(
        "--no-cache", "cache", flag_value=False, default=None, help="Neither read nor write the cache."
    ),
)


def audit_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the audit's options, under the names of `probata.audit`'s keywords."""
    command = model_options(command)
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
