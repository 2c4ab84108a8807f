"""The `probata` group, which imports a command only when it is asked for."""

from difflib import get_close_matches
from importlib import import_module

import click

_COMMANDS = {
    "scan": ("probata.cli.scan", "scan"),
    "diff": ("probata.cli.diff", "diff"),
    "serve": ("probata.cli.serve", "serve"),
    "mcp": ("probata.cli.mcp", "mcp"),
    "lsp": ("probata.cli.lsp", "lsp"),
    "verify": ("probata.cli.verify", "verify"),
    "routes": ("probata.cli.routes", "routes"),
    "sbom": ("probata.cli.sbom", "sbom"),
    "baseline": ("probata.cli.baseline", "baseline"),
    "triage": ("probata.cli.triage", "triage"),
    "eval": ("probata.cli.eval", "eval_group"),
    "db": ("probata.cli.db", "db"),
    "setup": ("probata.cli.setup", "setup"),
    "github": ("probata.cli.github", "github"),
    "gitlab": ("probata.cli.gitlab", "gitlab"),
    "rules": ("probata.cli.rules", "rules"),
    "explain": ("probata.cli.rules", "explain"),
    "doctor": ("probata.cli.doctor", "doctor"),
    "debug": ("probata.cli.debug", "debug"),
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in _COMMANDS:
            close = get_close_matches(cmd_name, _COMMANDS, n=1)
            remedy = f"Did you mean {close[0]}?" if close else f"Use one of: {', '.join(_COMMANDS)}."
            ctx.fail(f"{cmd_name!r} is not a command. {remedy}")
        module, name = _COMMANDS[cmd_name]
        command: click.Command = getattr(import_module(module), name)
        return command


@click.group(
    cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="probata", message="%(prog)s %(version)s")
def probata() -> None:
    """Find flaws in code, try to refute each one, and show the evidence."""
