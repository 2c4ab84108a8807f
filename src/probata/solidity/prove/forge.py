"""Runs one Foundry test in the sandbox, in a workspace that holds only the kit, the test and bytecode."""

import os
import re
import selectors
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from probata.core import sandbox
from probata.core.deadline import Deadline
from probata.core.messages import Message, say
from probata.solidity import toolchain
from probata.solidity.compiling import Build, code_of, compile_with, compilers_for
from probata.solidity.prove import abi, limits
from probata.solidity.toolchain import ToolError, cause

KIT = Path(__file__).parent / "kit"
BASE, TEST = "test/Probata.sol", "test/Proof.t.sol"
_INSIDE, _PROGRAM = "/sandbox/source", "/sandbox/forge"
_START = f'cp -R {_INSIDE}/. . && {_PROGRAM} test --json --threads 1 "$@" 2>stderr; echo; cat stderr'
_KIT_PRAGMA = "^0.8.13"


def kit_text(name: str = "Probata.sol") -> str:
    return (KIT / name).read_text(encoding="utf-8")


def why_not_started(results: Mapping[str, Any]) -> str | Message:
    """For a test that is not among forge's results."""
    reason = next((one.get("reason") for one in results.values()), None)
    return cause(reason) if reason else say("no test ran")


def _compiled(texts: Mapping[str, str], path: str, *, cache: bool) -> Build:
    compiler = next(iter(compilers_for([_KIT_PRAGMA])))
    return compile_with(compiler, texts, code_of(path), cache=cache)


class Forge:
    def __init__(self, deadline: Deadline, *, cache: bool) -> None:
        """Raises `ToolError` if forge or a compiler for 0.8 is missing."""
        self._program, self._deadline, self._cache = toolchain.forge(), deadline, cache
        self._builds: dict[str, Build] = {}
        self._turns: dict[str, threading.Lock] = {}
        kit = _compiled({BASE: kit_text()}, BASE, cache=cache)
        self.kit = {artifact.name: artifact for artifact in kit.artifacts}

    def build(self, test: str) -> Build:
        # Every thread wants the search's harness at once, and one compilation will do.
        with self._turns.setdefault(test, threading.Lock()):
            if test not in self._builds:
                self._builds[test] = _compiled({BASE: kit_text(), TEST: test}, TEST, cache=self._cache)
        return self._builds[test]

    def run(self, test: str, name: str, audited: Build, *, traced: bool, plan: bytes = b"") -> dict[str, Any]:
        """The result of each test that ran, by its signature. Forge's exit code says too little."""
        build = self.build(test)
        with tempfile.TemporaryDirectory(prefix="probata-") as scratch:
            folder = Path(scratch)
            for path, text in ((BASE, kit_text()), (TEST, test)):
                (folder / path).parent.mkdir(exist_ok=True)
                (folder / path).write_bytes(text.encode(errors="replace"))
            shutil.copyfile(KIT / "foundry.toml", folder / "foundry.toml")
            toolchain.write_stand_in(folder / "solc", build.compiler, build.output)
            codes = {
                one.name: one.code for one in (*audited.artifacts, self.kit["ProbataWitness"]) if one.code
            }
            codes["ProbataLibraries"] = abi.encode(abi.kinds("bytes[]"), [audited.libraries]).hex()
            for contract, code in (codes | ({"ProbataPlan": plan.hex()} if plan else {})).items():
                file = folder / "out" / f"{contract}.sol" / f"{contract}.json"
                file.parent.mkdir(parents=True)
                file.write_bytes(msgspec.json.encode({"abi": [], "bytecode": {"object": f"0x{code}"}}))
            options = [
                "--match-test",
                rf"^{name}\(",
                "--evm-version",
                audited.evm,
                "-vvvv" if traced else "-vv",
            ]
            return self._persist(folder, options)

    def _persist(self, folder: Path, options: list[str]) -> dict[str, Any]:
        said = b""
        for _ in range(limits.FORGE_TRIES):
            said = self._once(folder, options)
            if re.search(rb"(?im)^(warning: )?no tests (found|match)", said):
                return {}
            for line in filter(lambda line: line.startswith(b"{"), said.splitlines()):
                try:
                    suites = msgspec.json.decode(line).values()
                    return {name: one for suite in suites for name, one in suite["test_results"].items()}
                except (msgspec.DecodeError, KeyError, TypeError):
                    continue
        raise toolchain.failed("forge", cause(said.decode(errors="replace")) or "-")

    def _once(self, folder: Path, options: list[str]) -> bytes:
        remaining = self._deadline.remaining()
        deadline = Deadline(
            min(limits.FORGE_SECONDS, limits.FORGE_SECONDS if remaining is None else remaining)
        )
        mounts = {_INSIDE: folder, _PROGRAM: self._program}
        with sandbox.start(["sh", "-c", _START, "sh", *options], mounts, (), one_process=False) as process:
            try:
                return _read(process, deadline)
            finally:
                process.kill()


def _read(process: subprocess.Popen[bytes], deadline: Deadline) -> bytes:
    assert process.stdout
    said = bytearray()
    with selectors.DefaultSelector() as selector:
        selector.register(process.stdout, selectors.EVENT_READ)
        while len(said) <= limits.OUTPUT_BYTES:
            if deadline.has_passed() or not selector.select(deadline.remaining()):
                raise ToolError(say("`forge` did not finish in time"))
            if not (chunk := os.read(process.stdout.fileno(), 1 << 16)):
                return bytes(said)
            said += chunk
    raise ToolError(say("`forge` wrote too long a trace"))
