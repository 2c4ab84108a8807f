"""Puts a corpus's code into the user's cache."""

import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from probata.core.errors import UsageError
from probata.evaluation.corpus import copy_files
from probata.evaluation.mirrors import Mirror, Pin
from probata.evaluation.origins import Commit, Origin
from probata.evaluation.shelf import Source
from probata.evaluation.workspace import UnavailableError


def gather(pins: Sequence[Pin], local_copy: Path | None, tell: Callable[[str], None]) -> Path:
    """Adds the commits to the cache's own mirror, and returns its folder."""
    cache = Mirror.at(None)

    def add(pin: Pin) -> None:
        if cache.has(pin):
            return
        tell(f"fetching {pin}")
        try:
            cache.add(pin, Mirror(local_copy) if local_copy else None)
        except UnavailableError as error:
            raise _not_in_the_mirror(pin, local_copy, error) from error

    _as_many_as_possible([partial(add, pin) for pin in pins], tell)
    return cache.folder


def download(source: Source, tell: Callable[[str], None]) -> None:
    """Parts that arrived before a failure are kept, so the next attempt goes on from there."""
    if source.by_application:
        _as_many_as_possible(
            [partial(_download, origin, source.home, tell) for origin in source.origins], tell
        )
    elif not source.home.is_dir():
        draft = source.home.with_name(f"{source.home.name}.partial")
        for origin in source.origins:
            _download(origin, draft, tell)
        source.read(draft)
        draft.rename(source.home)


@contextmanager
def as_folders(
    source: Source | None, local_copy: Path | None, tell: Callable[[str], None]
) -> Iterator[Path | None]:
    """The local copy as the corpus is laid out. Pins that lie in a mirror's repositories are checked out."""
    if source is None or local_copy is None:
        yield local_copy
        return
    mirror = Mirror(local_copy)
    pins = [origin for origin in source.origins if isinstance(origin, Commit)]
    plain = [pin for pin in pins if pin.folder != "." and (local_copy / pin.folder).is_dir()]
    mirrored = [pin for pin in pins if pin not in plain and mirror.objects_of(pin.repository)]
    if not mirrored:
        yield local_copy
        return
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, source.name)
        root.mkdir()
        for pin in plain:
            (root / pin.folder).symlink_to((local_copy / pin.folder).resolve(), target_is_directory=True)

        def check_out(pin: Commit) -> None:
            try:
                workspace = mirror.workspace(pin.repository, root / pin.folder)
                workspace.check_out(workspace.tree(pin.sha))
            except UnavailableError as error:
                shutil.rmtree(root / pin.folder)
                raise _not_in_the_mirror(pin, local_copy, error) from error

        _as_many_as_possible([partial(check_out, pin) for pin in mirrored], tell)
        yield root


def adopt(source: Source, local_copy: Path, tell: Callable[[str], None]) -> None:
    """Takes a local copy in place of a download, once it has proved to be the corpus."""
    if not source.origins:
        raise UsageError(f"{source.name} ships with Probata. Give --from to `probata eval run` instead.")
    corpus = source.read(local_copy)
    for case in corpus.cases:
        if not case.programs:
            tell(f"The copy has no {case.name}, so runs will count it as unfinished.")
    source.home.parent.mkdir(parents=True, exist_ok=True)
    # The answers of the public benchmarks lie at their roots, outside the code that is audited.
    answers = [path.name for path in local_copy.iterdir() if path.is_file() and not path.is_symlink()]
    with tempfile.TemporaryDirectory(dir=source.home.parent) as scratch:
        arriving = Path(scratch, "arriving")
        copy_files(local_copy, {*corpus.files(), *answers}, arriving)
        if source.home.exists():
            source.home.rename(Path(scratch, "replaced"))
        arriving.rename(source.home)


def _download(origin: Origin, folder: Path, tell: Callable[[str], None]) -> None:
    """It arrives whole or not at all."""
    place = folder / origin.folder
    if place.is_dir():
        return
    tell(f"fetching {origin}")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        arriving = Path(scratch, "arriving")
        arriving.mkdir()
        origin.download(arriving)
        place.parent.mkdir(parents=True, exist_ok=True)
        arriving.rename(place)


def _as_many_as_possible(steps: Sequence[Callable[[], None]], tell: Callable[[str], None]) -> None:
    """One repository that is gone must not cost the others, so it is an error only when all fail."""
    failures = []
    for step in steps:
        try:
            step()
        except UsageError as error:
            failures.append(error)
    if failures and len(failures) == len(steps):
        raise failures[0]
    for failure in failures:
        tell(str(failure))


def _not_in_the_mirror(pin: Pin | Commit, folder: Path | None, cause: UnavailableError) -> UsageError:
    return UsageError(f"Cannot take {pin} from {folder}: {cause}. Clone it there, in full.")
