"""Runs experiments again, against the code as it now stands."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from probata.core.deadline import Deadline
from probata.core.errors import UsageError
from probata.core.processes import cores
from probata.core.proof import Experiment, Proof
from probata.core.sandbox import check_sandbox
from probata.core.settings import Settings
from probata.prove.environments import means_for
from probata.prove.laboratory import Runner
from probata.prove.runtimes import find_python
from probata.prove.setup import read_setup
from probata.prove.workspace import workspace_of


def check_means(settings: Settings) -> None:
    check_sandbox()
    find_python(settings.python)
    read_setup(settings.proof_setup)


def replayed(experiments: Sequence[Experiment], folder: Path, settings: Settings) -> list[Proof]:
    if not folder.is_dir():
        raise UsageError(f"{folder} is not a folder. Name the one that was audited.")
    with ExitStack() as stack, ThreadPoolExecutor(settings.jobs or cores()) as pool:
        deadline, root = Deadline(settings.timeout), folder.resolve()
        # A contract's proof needs no copy of the folder.
        if not all(experiment.test for experiment in experiments):
            laboratory = Runner(stack.enter_context(workspace_of(root)), means_for(root, settings), deadline)

        def replay(experiment: Experiment) -> Proof:
            if experiment.test is None:
                return laboratory.replay(experiment)
            from probata.solidity.prove.judge import judge_again

            return judge_again(experiment, root, cache=settings.cache, deadline=deadline)

        return list(pool.map(replay, experiments))
