"""`probata doctor`: tries each thing that an audit needs, and says how to mend what fails."""

import os
import platform
import shlex
import subprocess
import sys
from collections.abc import Callable
from typing import NamedTuple

import click

from probata.cli.streams import show

_REINSTALL = f"{shlex.quote(sys.executable)} -m pip install --force-reinstall"


class _Check(NamedTuple):
    name: str
    attempt: Callable[[], str]
    """Says what it found, or raises."""
    remedy: str = ""
    required: bool = True


def _python() -> str:
    return f"{platform.python_version()} at {sys.executable}"


def _grammar() -> str:
    from importlib.metadata import version

    import tree_sitter_python
    from tree_sitter import Language, Parser

    if Parser(Language(tree_sitter_python.language())).parse(b"print(1)\n").root_node.has_error:
        raise RuntimeError("it cannot parse Python")
    return f"tree-sitter {version('tree-sitter')}, tree-sitter-python {version('tree-sitter-python')}"


def _catalog() -> str:
    from probata.catalog import check_catalog

    return f"{len(check_catalog().rules)} rules"


def _snapshot() -> str:
    from probata.advisories.ecosystems import Ecosystem
    from probata.advisories.index import DamagedIndexError
    from probata.advisories.snapshot import edition_of

    editions = {}
    for ecosystem in Ecosystem:
        try:
            if edition := edition_of(ecosystem):
                editions[ecosystem] = edition
        except DamagedIndexError:
            raise RuntimeError(f"the snapshot for {ecosystem} cannot be read") from None
    if not editions:
        raise RuntimeError("no snapshot of advisories is installed")
    return ", ".join(f"{ecosystem} ({edition.age_text()})" for ecosystem, edition in editions.items())


def _git() -> str:
    return subprocess.run(["git", "--version"], capture_output=True, text=True, check=True).stdout.strip()


def _sandbox() -> str:
    from probata.core.sandbox import check_sandbox

    return check_sandbox()


def _solidity() -> str:
    from probata.solidity.toolchain import describe

    return describe()


def _extras() -> str:
    from importlib.metadata import distributions

    if missing := [extra for extra, package in _EXTRAS.items() if not any(distributions(name=package))]:
        raise RuntimeError(f"not installed: {', '.join(missing)}")
    return ", ".join(_EXTRAS)


def _workers() -> str:
    from concurrent.futures import ProcessPoolExecutor

    with ProcessPoolExecutor(1) as pool:
        pool.submit(os.getpid).result()
    return f"processes start; {os.cpu_count()} cores"


_EXTRAS = {
    "llm": "anthropic",
    "azure": "azure-identity",
    "bedrock": "boto3",
    "vertex": "google-auth",
    "embeddings": "onnxruntime",
    "web": "uvicorn",
    "lsp": "pygls",
    "mcp": "mcp",
    "cluster": "distributed",
}
_GIT_INSTALLERS = {"darwin": "xcode-select --install", "win32": "winget install Git.Git"}

_CHECKS = (
    _Check("Python", _python),
    _Check("Grammar", _grammar, f"Run: {_REINSTALL} tree-sitter tree-sitter-python"),
    _Check("Catalog", _catalog, f"In Probata's source folder, run: {_REINSTALL} ."),
    _Check(
        "git",
        _git,
        "Without it, files that a repository ignores are audited too. "
        f"Run: {_GIT_INSTALLERS.get(sys.platform, 'apt-get install git')}",
        required=False,
    ),
    _Check("Sandbox", _sandbox, "Without it, --prove cannot run.", required=False),
    _Check(
        "OSV", _snapshot, "Without it, dependencies are not looked up. Run: probata db update", required=False
    ),
    _Check("Solidity", _solidity, "Without it, claims on contracts cannot be proved.", required=False),
    _Check(
        "Extras", _extras, "To add one, in Probata's source folder run: pip install '.[web]'", required=False
    ),
    _Check("Workers", _workers, "Audit in one process: probata scan --jobs 1", required=False),
)


@click.command(short_help="Check the installation.")
def doctor() -> None:
    """Check the installation. Exits with 2 if an audit could not run."""
    healthy = True
    for check in _CHECKS:
        try:
            found = check.attempt()
        except Exception as error:
            healthy &= not check.required
            show(f"missing  {check.name:<8} {' '.join(str(error).split())}\n{'':18}{check.remedy}\n")
        else:
            show(f"ok       {check.name:<8} {found}\n")
    raise click.exceptions.Exit(0 if healthy else 2)
