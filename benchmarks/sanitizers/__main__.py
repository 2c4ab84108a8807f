"""Runs the real libraries on the probes, and fails where Probata trusts one too far."""

import argparse
import subprocess
import sys
from pathlib import Path

from sanitizers import evidence
from sanitizers.beliefs import beliefs, left_out
from sanitizers.probes import LANGUAGES, Language, Probe, load


def install(language: Language, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    done = folder / "installed"
    if not done.exists() or done.read_text() != language.install:
        subprocess.run(["sh", "-ec", language.install], cwd=folder, check=True)
        done.write_text(language.install)


def results(language: Language, probes: list[Probe], folder: Path) -> list[dict[str, str]]:
    """For each probe, what it made of each input that it did not refuse."""
    (folder / language.file).write_text(language.source(language.executed, probes), encoding="utf-8")
    asked = [(number, text) for number, one in enumerate(probes) for text in evidence.inputs(one.row.samples)]
    lines = "".join(f"{number} {text.encode().hex()}\n" for number, text in asked)
    answers = subprocess.check_output(["sh", "-ec", language.run], cwd=folder, input=lines, text=True)
    found: list[dict[str, str]] = [{} for _ in probes]
    for (number, text), answer in zip(asked, answers.splitlines(), strict=True):
        if answer != "-":
            found[number][text] = bytes.fromhex(answer).decode(errors="replace")
    return found


def compare(name: str, folder: Path) -> int:
    """Prints what differs, and gives the number of failures."""
    language = load(name)
    probes = language.all_probes()
    install(language, folder)
    believed = beliefs(name, language, probes)
    failures = [f"{one}: neither probed nor read" for one in left_out(name, language, probes, believed)]
    for probe, marks, made in zip(probes, believed, results(language, probes, folder), strict=True):
        if probe.row.samples[0] not in made:
            failures.append(f"{probe}: it refuses its own sample")
            continue
        examples: dict[str, str] = {}
        for text, result in made.items():
            for fault in evidence.faults(marks, result, probe.row.frame):
                examples.setdefault(fault, f"{text!r} gives {result!r}")
        failures += [f"{probe}: believed {fault}, but {example}" for fault, example in examples.items()]
        if spare := evidence.unclaimed(marks, list(made.values()), probe.row.frame):
            print(f"{name}: pessimistic: {probe} also stops {spare!r}")
    for failure in failures:
        print(f"{name}: WRONG: {failure}")
    print(f"{name}: {len(probes)} probes, {len(failures)} failures")
    return len(failures)


def main() -> int:
    parser = argparse.ArgumentParser(prog="sanitizers", description=__doc__)
    parser.add_argument("languages", nargs="*", default=LANGUAGES, help=", ".join(LANGUAGES))
    parser.add_argument("--into", type=Path, default=Path(".sanitizers"), help="where the libraries go")
    arguments = parser.parse_args()
    return int(sum(compare(name, arguments.into / name) for name in arguments.languages) > 0)


if __name__ == "__main__":
    sys.exit(main())
