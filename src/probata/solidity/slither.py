"""Asks Slither for leads. It runs as a program of its own, on what we compiled, and sees no project."""

import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from probata.core.errors import UnparsableError
from probata.solidity import limits, toolchain
from probata.solidity.compiling import Build, compile_unit
from probata.solidity.layout import Project, Unit
from probata.solidity.store import remembered
from probata.solidity.toolchain import ToolError, cause

_OPTIONS = (
    "--compile-force-framework", "solc-json", "--fail-none", "--exclude-informational",
    "--exclude-optimization", "--json", "out.json",
)  # fmt: skip


class Lead(Struct, frozen=True, order=True):
    """Somewhere to look. It is never a finding in itself."""

    path: str
    line: int
    function: str
    """`Contract.function`, or empty."""
    check: str
    """The detector's name, such as `reentrancy-eth`."""
    impact: str
    """`High`, `Medium` or `Low`."""
    description: str
    """It quotes the audited code, so it is untrusted text."""


def leads_for(root: Path, path: str, *, cache: bool = True) -> list[Lead]:
    """Slither's hits in the file at `path` from `root`, in the order of their lines.

    Raises `toolchain.ToolError`, whose message names the cause, if Slither, a compiler or an import is
    missing, the file does not compile, or Slither crashes. Nothing of the target is run, so it needs no
    sandbox. Without `cache`, nothing is read from the disk cache or written to it.
    """
    try:
        unit = Project(root).unit(path)
    except UnparsableError as error:
        raise ToolError(error.message) from None
    return leads_in(unit, compile_unit(unit, cache=cache), cache=cache)


def leads_in(unit: Unit, build: Build, *, cache: bool) -> list[Lead]:
    program = toolchain.slither()
    question = msgspec.json.encode((str(program), program.stat().st_mtime, unit.path, unit.sources))
    answer = remembered(
        question + build.compiler.encode(),
        lambda: msgspec.json.encode(_run(program, unit, build)),
        cache=cache,
    )
    return msgspec.json.decode(answer, type=list[Lead])


def _run(program: Path, unit: Unit, build: Build) -> list[Lead]:
    with tempfile.TemporaryDirectory(prefix="probata-") as scratch:
        folder, solc = Path(scratch, "work"), Path(scratch, "solc")
        for path, text in unit.sources.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(text.encode(errors="replace"))
        request = {"language": "Solidity", "sources": {path: {"urls": [path]} for path in unit.sources}}
        (folder / "in.json").write_bytes(msgspec.json.encode({**request, "settings": {}}))
        toolchain.write_stand_in(solc, build.compiler, build.output)
        try:
            done = subprocess.run(
                [program, "in.json", "--solc", solc, *_OPTIONS],
                cwd=folder,
                env={"PATH": os.environ.get("PATH", os.defpath), "HOME": scratch, "PYTHONHASHSEED": "0"},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=limits.SLITHER_SECONDS,
                check=False,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise toolchain.failed("slither", type(error).__name__) from None
        try:
            answer = msgspec.json.decode((folder / "out.json").read_bytes())
        except (OSError, msgspec.DecodeError):
            answer = {"error": done.stderr.decode(errors="replace")}
    if not answer.get("success"):
        last = (answer.get("error") or "").strip().rpartition("\n")[2].replace(scratch, "")
        raise toolchain.failed("slither", cause(last) or done.returncode)
    leads = (_lead(hit, unit) for hit in answer["results"].get("detectors", ()) if hit["elements"])
    return sorted({lead for lead in leads if lead.path == unit.path})


def _lead(hit: dict[str, Any], unit: Unit) -> Lead:
    elements = hit["elements"]
    place = next((one for one in elements if one["type"] == "node"), elements[0])
    function = next((one for one in elements if one["type"] == "function"), None)
    owner = function and function["type_specific_fields"]["parent"]["name"]
    return Lead(
        unit.path_of(place["source_mapping"].get("filename_relative", "")),
        next(iter(place["source_mapping"].get("lines", ())), 1),
        f"{owner}.{function['name']}" if function else "",
        hit["check"],
        hit["impact"],
        " ".join(hit["description"].split()),
    )
