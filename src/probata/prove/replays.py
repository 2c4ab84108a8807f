"""Runs experiments again, against the code as it now stands."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from probata.core.deadline import Deadline
from probata.core.errors import UsageError
from probata.core.processes import cores
from probata.core.proof import Experiment, Proof
from probata.core.settings import Settings
from probata.prove.laboratory import Laboratory
from probata.prove.runtimes import find_python
from probata.prove.sandbox import check_sandbox
from probata.prove.workspace import workspace_of


def check_means(python: str | None) -> None:
    check_sandbox()
    find_python(python)


def replayed(experiments: Sequence[Experiment], folder: Path, settings: Settings) -> list[Proof]:
    if not folder.is_dir():
        raise UsageError(f"{folder} is not a folder. Name the one that was audited.")
    with workspace_of(folder.resolve()) as workspace, ThreadPoolExecutor(settings.jobs or cores()) as pool:
        laboratory = Laboratory(workspace, settings.python, Deadline(settings.timeout))
        return list(pool.map(laboratory.replay, experiments))
