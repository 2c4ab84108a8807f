"""Compiles sources as they stand, with a compiler that their pragmas admit and settings of our own."""

import os
import re
import subprocess
import tempfile
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from probata.core.messages import say
from probata.solidity import limits, toolchain
from probata.solidity.layout import Unit
from probata.solidity.store import remembered
from probata.solidity.toolchain import SETUP, Compiler, ToolError, cause
from probata.solidity.versions import admits, oldest_of_newest_series, version_of

_CODE = ["abi", "evm.bytecode", "evm.deployedBytecode", "evm.methodIdentifiers"]
_OPTIMISED: dict[str, object] = {"optimizer": {"enabled": True, "runs": 200}}
_ROOMIER: tuple[dict[str, object], ...] = ({}, _OPTIMISED, {**_OPTIMISED, "viaIR": True})
"""Tried in turn while the compiler runs out of stack slots."""

EVM = "cancun"
"""Code is built for this EVM and run in it, unless it uses an instruction of a later one."""
_LATER_EVM = re.compile(r"only available for (\w+)-compatible VMs")


class Parameter(Struct, frozen=True):
    type: str
    name: str = ""
    components: tuple["Parameter", ...] = ()


class Member(Struct, frozen=True, rename="camel"):
    """One entry of an ABI."""

    type: str = "function"
    name: str = ""
    inputs: tuple[Parameter, ...] = ()
    outputs: tuple[Parameter, ...] = ()
    state_mutability: str = ""
    payable: bool = False
    constant: bool = False

    @property
    def takes_ether(self) -> bool:
        return self.payable or self.state_mutability == "payable"

    @property
    def only_reads(self) -> bool:
        return self.constant or self.state_mutability in ("view", "pure")


class Artifact(Struct, frozen=True):
    path: str
    name: str
    abi: tuple[Member, ...]
    code: str
    """What creates it, in hex, with its libraries linked. Empty if it is abstract."""
    selectors: dict[str, str]
    """In hex, by signature."""


class Build(Struct, frozen=True):
    compiler: str
    output: bytes
    """The compiler's standard JSON."""
    artifacts: tuple[Artifact, ...]
    libraries: tuple[bytes, ...]
    """The running code of each library that is linked to, in the order of their addresses."""
    evm: str = EVM


def library_address(position: int) -> int:
    return 0x11B000 + position


def compile_unit(unit: Unit, *, cache: bool = True) -> Build:
    """Raises `ToolError` for a missing import or compiler, and for code that does not compile."""
    if unit.missing:
        raise ToolError(
            say("the import `{name}` was not found inside the audited folder", name=cause(unit.missing[0]))
        )
    pragmas = sorted({pragma for file in unit.files.values() for pragma in file.pragmas})
    # Slither reads the same output.
    wanted = {"*": {"*": [*_CODE, "devdoc", "userdoc"], "": ["ast"]}}
    settings = {"remappings": unit.remappings, "outputSelection": wanted}
    failures = []
    for compiler in compilers_for(pragmas):
        try:
            build = compile_with(compiler, unit.sources, settings, cache=cache)
        except ToolError as error:
            failures.append(error)
        else:
            artifacts = (replace(one, path=unit.path_of(one.path)) for one in build.artifacts)
            return replace(build, artifacts=tuple(artifacts))
    raise failures[0]


def compilers_for(pragmas: list[str]) -> list[Compiler]:
    """One of each series that they admit, the newest first."""
    fitting = [compiler for compiler in toolchain.compilers() if admits(pragmas, compiler.version)]
    if not fitting:
        asked, version = cause(", ".join(pragmas) or "*"), oldest_of_newest_series(pragmas)
        if version is None:
            raise ToolError(say("no compiler from 0.4 to 0.8 fits `{range}`", range=asked))
        is_pinned = any(admits(pragmas, version_of(one)) for one in toolchain.COMPILERS)
        option = "" if is_pinned else f" --solc {'.'.join(map(str, version))}"
        raise ToolError(
            say("no installed compiler fits `{range}`; run `{command}`", range=asked, command=SETUP + option)
        )
    return list({compiler.version[:2]: compiler for compiler in reversed(fitting)}.values())[::-1]


def compile_with(
    compiler: Compiler, texts: Mapping[str, str], settings: Mapping[str, object], *, cache: bool
) -> Build:
    sources = {path: {"content": text} for path, text in sorted(texts.items())}
    if compiler.version >= (0, 8, 25):
        settings = {"evmVersion": EVM, **settings}
    for more in _ROOMIER:
        request = msgspec.json.encode(
            {"language": "Solidity", "sources": sources, "settings": {**settings, **more}}
        )
        output = _answer(compiler, request, cache=cache)
        answer = msgspec.json.decode(output)
        errors = [one for one in answer.get("errors", ()) if one.get("severity") == "error"]
        if not errors:
            build = _linked(compiler.name, output, answer.get("contracts", {}))
            return replace(build, evm=str(settings.get("evmVersion", EVM)))
        later = _LATER_EVM.search(errors[0].get("message", ""))
        if later and settings.get("evmVersion") == EVM != later[1].lower():
            return compile_with(compiler, texts, {**settings, "evmVersion": later[1].lower()}, cache=cache)
        if "too deep" not in errors[0].get("message", ""):
            break
    complaint = _complaint(errors[0], texts)
    raise ToolError(
        say("it does not compile with solc {version}: `{error}`", version=compiler.name, error=complaint)
    )


def code_of(*paths: str) -> dict[str, object]:
    """The settings that ask for the code of these files' contracts, and no others'."""
    return {"outputSelection": {path: {"*": _CODE} for path in paths}}


def _answer(compiler: Compiler, request: bytes, *, cache: bool) -> bytes:
    def run() -> bytes:
        with tempfile.TemporaryDirectory(prefix="probata-") as empty:
            try:
                done = subprocess.run(
                    compiler.command,
                    input=request,
                    cwd=empty,
                    env={name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ},
                    capture_output=True,
                    timeout=limits.COMPILE_SECONDS,
                    check=False,
                )
            except (OSError, subprocess.TimeoutExpired) as error:
                raise toolchain.failed("solc", type(error).__name__) from None
        try:
            msgspec.json.decode(done.stdout, type=dict[str, msgspec.Raw])
        except msgspec.DecodeError:
            raise toolchain.failed("solc", cause(done.stderr.decode(errors="replace"))) from None
        return done.stdout

    return remembered(compiler.name.encode() + request, run, cache=cache)


def _complaint(error: dict[str, Any], texts: Mapping[str, str]) -> str:
    place = error.get("sourceLocation") or {}
    message = f"{error.get('type', 'Error')}: {error.get('message', '')}"
    if place.get("file") not in texts:
        return cause(message)
    line = texts[place["file"]].encode(errors="replace")[: max(0, place.get("start", 0))].count(b"\n") + 1
    return cause(f"{place['file']}:{line}: {message}")


def _linked(compiler: str, output: bytes, contracts: dict[str, dict[str, Any]]) -> Build:
    made = {(path, name): one for path, named in contracts.items() for name, one in named.items()}
    libraries: list[tuple[str, str]] = []

    def code(key: tuple[str, str], which: str) -> str:
        compiled = made.get(key, {}).get("evm", {}).get(which, {})
        text: str = compiled.get("object", "")
        for path, named in compiled.get("linkReferences", {}).items():
            for name, places in named.items():
                libraries.extend([] if (path, name) in libraries else [(path, name)])
                address = f"{library_address(libraries.index((path, name))):040x}"
                for start in (2 * place["start"] for place in places):
                    text = text[:start] + address + text[start + len(address) :]
        return text

    artifacts = tuple(
        Artifact(
            *key,
            msgspec.convert(one.get("abi") or (), tuple[Member, ...]),
            code(key, "bytecode"),
            one.get("evm", {}).get("methodIdentifiers", {}),
        )
        for key, one in made.items()
    )
    running = tuple(bytes.fromhex(code(key, "deployedBytecode")) for key in libraries)
    return Build(compiler, output, artifacts, running)
