"""The installed snapshot: a file for each ecosystem in the user's cache, replaced whole or not at all."""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from platformdirs import user_cache_path

from probata.advisories.ecosystems import Ecosystem
from probata.advisories.index import DamagedIndexError, Edition, Index
from probata.advisories.indexing import Indexer
from probata.advisories.sources import SourceError
from probata.core.errors import UsageError

_DRAFT = ".draft-"
_ABANDONED_SECONDS = 24 * 60 * 60


def home() -> Path:
    return user_cache_path("probata") / "osv"


def open_index(ecosystem: Ecosystem) -> Index | None:
    return Index.open(_file(ecosystem)) if _file(ecosystem).exists() else None


def edition_of(ecosystem: Ecosystem) -> Edition | None:
    if (index := open_index(ecosystem)) is None:
        return None
    with closing(index):
        return index.edition()


def install(
    paths: Sequence[Path],
    ecosystems: Collection[Ecosystem],
    on_record: Callable[[int], None],
    *,
    is_download: bool,
    keeps: bool = True,
) -> dict[Ecosystem, Edition]:
    """Adds the records to each of these ecosystems that they cover, once all of them have been read.

    A download takes the place of the last one, and leaves what was imported. Without `keeps`, nothing stays.
    """
    with draft_folder() as folder:
        with closing(Indexer(ecosystems, folder)) as indexer:
            for path in paths:
                try:
                    indexer.read(path, on_record)
                except SourceError as error:
                    raise SourceError(
                        f"{path.name if path.is_relative_to(home()) else path}: {error}"
                    ) from None
            for ecosystem, day in indexer.covered.items():
                index = indexer.indexes[ecosystem]
                if not is_download:
                    index.mark_imported()
                if keeps and (installed := _intact_edition(ecosystem)):
                    added = index.size()
                    kept = index.carry_over(_file(ecosystem), only_imported=is_download)
                    # A few fresh records must not make a stale snapshot pass for fresh.
                    day = installed.day if kept > added and not is_download else day
                index.seal(day)
            editions = {
                each: indexer.indexes[each].edition() for each in ecosystems if each in indexer.covered
            }
        if not editions:
            raise SourceError(f"there are no advisories for {', '.join(ecosystems)}")
        for ecosystem in editions:
            (folder / ecosystem).replace(_file(ecosystem))
    return editions


def _intact_edition(ecosystem: Ecosystem) -> Edition | None:
    """Nothing can be kept of a damaged file."""
    with suppress(DamagedIndexError):
        if index := open_index(ecosystem):
            with closing(index):
                return index.edition() if index.is_intact() else None
    return None


@contextmanager
def draft_folder() -> Iterator[Path]:
    """On the snapshot's own disk, so that a move from it is atomic."""
    try:
        home().mkdir(parents=True, exist_ok=True)
        _clear_abandoned_drafts()
        with tempfile.TemporaryDirectory(prefix=_DRAFT, dir=home()) as folder:
            yield Path(folder)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise UsageError(
            f"{home()} cannot be written: {cause}. Check its permissions and free space."
        ) from None


def _clear_abandoned_drafts() -> None:
    for draft in home().glob(f"{_DRAFT}*"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(draft)


def _file(ecosystem: Ecosystem) -> Path:
    return home() / f"{ecosystem}.sqlite"
