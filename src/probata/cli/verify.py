"""`probata verify`: runs saved proofs again."""

from pathlib import Path

import click

from probata.cli.options import python_option, setup_option
from probata.cli.streams import show
from probata.core.errors import UsageError
from probata.core.proof import Outcome
from probata.reports.printable import printable

_WORDS = {Outcome.PROVED: "still open", Outcome.NOT_SHOWN: "mended", Outcome.INCONCLUSIVE: "not run"}


@click.command(short_help="Run saved proofs again.")
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, path_type=Path))
@python_option
@setup_option
def verify(folder: Path, python: str | None, proof_setup: str | None) -> None:
    """Run the proofs that --proofs-dir wrote, in the sandbox, against the code in the current folder.

    Exits with 1 while any still shows its flaw, 0 once none does, and 3 if one could not run.
    """
    from probata.core.secrets import redact
    from probata.prove.replays import check_means, replayed
    from probata.prove.saved import read_test
    from probata.targets import Choices
    from probata.targets.attachments import read_attachment

    files = sorted([*folder.glob("*.py"), *folder.glob("*.t.sol")]) if folder.is_dir() else [folder]
    saved = {file: found for file in files if (found := read_test(read_attachment(str(file)), str(file)))}
    if not saved:
        raise UsageError(f"There is no proof in {folder}. Write some with `probata scan --proofs-dir DIR`.")
    settings = Choices({"python": python, "proof_setup": proof_setup}).settings
    check_means(settings)

    proofs = replayed(list(saved.values()), Path(), settings)
    for file, proof in zip(saved, proofs, strict=True):
        is_mended = proof.outcome is Outcome.NOT_SHOWN
        details = () if is_mended else (str(proof.reason), proof.input, proof.observed)
        lines = [f"{_WORDS[proof.outcome]:10}  {file.name}", *(f"{'':12}{text}" for text in details if text)]
        show("".join(f"{printable(redact(line))}\n" for line in lines))
    outcomes = {proof.outcome for proof in proofs}
    raise click.exceptions.Exit(3 if Outcome.INCONCLUSIVE in outcomes else int(Outcome.PROVED in outcomes))
