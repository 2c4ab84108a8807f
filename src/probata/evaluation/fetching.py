"""Puts a corpus's code into the user's cache."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from probata.core.errors import UsageError
from probata.evaluation.corpus import copy_files
from probata.evaluation.mirrors import Mirror, Pin
from probata.evaluation.origins import Origin
from probata.evaluation.shelf import Source
from probata.evaluation.workspace import UnavailableError


def gather(pins: Sequence[Pin], local_copy: Path | None, tell: Callable[[str], None]) -> Path:
    """One repository that is gone must not cost the others, so it is only an error if none can be had."""
    cache = Mirror.at(None)
    failures = []
    for pin in pins:
        if cache.has(pin):
            continue
        tell(f"fetching {pin}")
        try:
            cache.add(pin, Mirror(local_copy) if local_copy else None)
        except UnavailableError as error:
            failures.append(f"Cannot take {pin} from {local_copy}: {error}. Clone it there, in full.")
        except UsageError as error:
            failures.append(str(error))
    if len(failures) == len(pins):
        raise UsageError(failures[0])
    for failure in failures:
        tell(failure)
    return cache.folder


def download(source: Source, announce: Callable[[Origin], None]) -> None:
    """Parts that arrived before a failure are kept, so the next attempt goes on from there."""
    if source.home.is_dir():
        return
    partial = source.home.with_name(f"{source.home.name}.partial")
    for origin in source.origins:
        place = partial / origin.folder
        if place.is_dir():
            continue
        announce(origin)
        place.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=source.home.parent) as scratch:
            arriving = Path(scratch, "arriving")
            arriving.mkdir()
            origin.download(arriving)
            arriving.rename(place)
    source.read(partial)
    partial.rename(source.home)


def adopt(source: Source, local_copy: Path) -> None:
    """Takes a local copy in place of a download, once it has proved to be the corpus."""
    if not source.origins:
        raise UsageError(f"{source.name} ships with Probata. Give --from to `probata eval run` instead.")
    corpus = source.read(local_copy)
    source.home.parent.mkdir(parents=True, exist_ok=True)
    # The answers of the public benchmarks lie at their roots, outside the code that is audited.
    answers = [path.name for path in local_copy.iterdir() if path.is_file() and not path.is_symlink()]
    with tempfile.TemporaryDirectory(dir=source.home.parent) as scratch:
        arriving = Path(scratch, "arriving")
        copy_files(local_copy, {*corpus.files(), *answers}, arriving)
        if source.home.exists():
            source.home.rename(Path(scratch, "replaced"))
        arriving.rename(source.home)
