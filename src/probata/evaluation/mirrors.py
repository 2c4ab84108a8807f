"""Where pinned commits lie: in a folder of the user's repositories, or in Probata's own."""

import tempfile
from pathlib import Path

from msgspec import Struct
from platformdirs import user_cache_path

from probata.evaluation.origins import download_commits
from probata.evaluation.workspace import UnavailableError, Workspace
from probata.targets.git import git_folder_of


class Pin(Struct, frozen=True):
    repository: str
    """On GitHub, as `owner/name`."""
    commits: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.repository} at {' and '.join(commit[:12] for commit in self.commits)}"


class Mirror(Struct, frozen=True):
    """A folder of git repositories, bare or checked out. Only their objects are ever read."""

    folder: Path

    @classmethod
    def at(cls, folder: Path | None) -> "Mirror":
        """Without a folder, the one in the user's cache that `fetch` fills."""
        return cls(folder or user_cache_path("probata") / "corpora" / "repositories")

    def objects_of(self, repository: str) -> Path | None:
        name = repository.partition("/")[2]
        for spelling in (repository, f"{repository}.git", name, f"{name}.git"):
            if objects := _objects_in(self.folder / spelling):
                return objects
        return None

    def workspace(self, repository: str, folder: Path) -> Workspace:
        if objects := self.objects_of(repository):
            return Workspace(folder, objects)
        raise UnavailableError(f"there is no copy of {repository}")

    def has(self, pin: Pin) -> bool:
        with tempfile.TemporaryDirectory() as scratch:
            objects = self.objects_of(pin.repository)
            return objects is not None and all(map(Workspace(Path(scratch), objects).has, pin.commits))

    def add(self, pin: Pin, source: "Mirror | None") -> None:
        """Takes the commits, without their history, from another mirror or else from GitHub."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.folder) as name:
            scratch = Path(name)
            if source:
                source.workspace(pin.repository, scratch).pack(pin.commits)
            else:
                download_commits(pin.repository, pin.commits, scratch / ".git")
            packs = self.folder / pin.repository / "objects" / "pack"
            packs.mkdir(parents=True, exist_ok=True)
            # Git does not see a pack until its index is there, so an interrupted fetch leaves no half.
            for suffix in ("pack", "idx"):
                for file in scratch.glob(f".git/objects/pack/*.{suffix}"):
                    file.replace(packs / file.name)


def _objects_in(folder: Path) -> Path | None:
    try:
        git_folder = git_folder_of(folder) if (folder / ".git").exists() else folder
    except FileNotFoundError:
        return None
    # A linked work tree keeps its objects with those of the main one.
    if (pointer := git_folder / "commondir").is_file():
        git_folder /= pointer.read_text().strip()
    return (git_folder / "objects").resolve() if (git_folder / "objects" / "pack").is_dir() else None
