"""Saves each proof as a test file."""

import os
from pathlib import Path

from probata.core.errors import UsageError
from probata.core.report import Report


def check_folder(folder: Path) -> None:
    nearest = next(one for one in (folder, *folder.absolute().parents) if os.path.lexists(one))
    if folder.is_symlink() or not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise UsageError(f"--proofs-dir: {folder} is not a folder that can be written. Name another.")


def save_proofs(report: Report, folder: Path) -> None:
    """Those of earlier runs stay: a proof of a flaw that has been mended is its regression test."""
    from probata.prove.saved import as_test, file_name

    proved = [finding for finding in report.findings if finding.proof and finding.proof.experiment]
    texts = {file_name(finding): as_test(finding) for finding in proved}
    if any(name.endswith(".sol") for name in texts):
        from probata.solidity.prove.forge import kit_text

        texts["Probata.sol"] = kit_text()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in texts.items():
            (folder / name).unlink(missing_ok=True)  # It might be a link that the audited tree planted.
            (folder / name).write_bytes(text.encode())
    except OSError as error:
        raise UsageError(
            f"--proofs-dir: {folder} cannot be written: {error.strerror}. Name another."
        ) from None
