"""Installs the pinned toolchain with the user's own npm and pip, from the registries that they name."""

import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence

from probata.core.errors import UsageError
from probata.solidity import toolchain

FORGE = "1.7.1"
SLITHER = "0.11.6"

_NPM = ("install", "--save-exact", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")


def install(further: Sequence[str], tell: Callable[[str], None]) -> None:
    """Only what is missing. `further` are compilers beyond the pinned ones."""
    for version in further:
        if not re.fullmatch(r"0\.[4-8]\.\d{1,2}", version):
            raise UsageError(
                f"--solc: {version!r} is not a version from 0.4 to 0.8. Name one such as 0.8.19."
            )
    try:
        toolchain.home().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(
            f"{toolchain.home()} cannot be made: {error.strerror}. Set XDG_CACHE_HOME."
        ) from None
    present = {compiler.name for compiler in toolchain.compilers()}
    packages = [f"solc-{one}@npm:solc@{one}" for one in sorted({*toolchain.COMPILERS, *further} - present)]
    packages += [] if _has(toolchain.forge) else [f"@foundry-rs/forge@{FORGE}"]
    if packages:
        if not (npm := shutil.which("npm")) or not shutil.which("node"):
            raise UsageError(
                "forge and the compilers come from npm, which is missing. Install Node.js and npm."
            )
        tell(f"installing {', '.join(package.partition('@npm')[0] for package in packages)}")
        _run("npm", npm, *_NPM, "--prefix", str(toolchain.home()), *packages)
        for program in toolchain.home().glob("node_modules/@foundry-rs/*/bin/forge"):
            program.chmod(0o755)
    if not _has(toolchain.slither):
        tell(f"installing slither-analyzer {SLITHER}")
        _install_slither()


def _install_slither() -> None:
    """In an environment of its own: it is under the AGPL, and is only ever run as a program."""
    environment = toolchain.home() / "slither"
    python = str(environment / "bin" / "python")
    wanted = ("install", "--quiet", "--disable-pip-version-check", f"slither-analyzer=={SLITHER}")
    try:
        _run("venv", sys.executable, "-m", "venv", "--clear", str(environment))
    except UsageError:
        # Debian's Python cannot put pip into an environment without python3-venv.
        _run("venv", sys.executable, "-m", "venv", "--clear", "--without-pip", str(environment))
        _run("pip", sys.executable, "-m", "pip", "--python", python, *wanted)
    else:
        _run("pip", python, "-m", "pip", *wanted)


def _has(find: Callable[[], object]) -> bool:
    try:
        return bool(find())
    except toolchain.ToolError:
        return False


def _run(name: str, *command: str) -> None:
    # Not in the current folder, whose `.npmrc` or `venv.py` may be the audited project's.
    done = subprocess.run(
        command, cwd=toolchain.home(), stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False
    )
    if done.returncode:
        said = toolchain.cause(done.stderr or done.stdout)
        raise UsageError(f"{name} failed: {said}. Check its settings and the network, and run this again.")
