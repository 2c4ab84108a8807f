"""A progress bar on standard error, for someone who is watching."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from probata.cli.streams import is_terminal
from probata.core.events import Listener, Progress, Stage

_LABELS = {
    Stage.FETCH: "Fetching",
    Stage.INDEX: "Reading",
    Stage.FIND: "Tracing",
    Stage.REFUTE: "Refuting",
    Stage.DECIDE: "Deciding",
    Stage.PROVE: "Proving",
    Stage.HISTORY: "Searching commits",
}


@contextmanager
def progress_bar() -> Iterator[Listener | None]:
    if not is_terminal(sys.stderr):
        yield None
        return

    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, TimeElapsedColumn
    from rich.progress import Progress as Bar

    columns = ("{task.description:<8}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    # No thread redraws the bar: a worker that is forked while one holds a lock would hang.
    with Bar(
        *columns,
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        task = bar.add_task(_LABELS[Stage.INDEX], total=None)
        drawn: tuple[Stage, int] | None = None

        def listen(event: Progress) -> None:
            nonlocal drawn
            position = (event.stage, 100 * event.done // max(event.total, 1))
            if position != drawn:
                drawn = position
                label = _LABELS[event.stage]
                bar.update(task, description=label, completed=event.done, total=event.total, refresh=True)

        yield listen
