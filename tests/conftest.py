import signal
import textwrap

import pytest

import probata


def _use_cache(patch, folder):
    for variable in ("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        patch.setenv(variable, str(folder))
    patch.setenv("XDG_STATE_HOME", f"{folder}-state")


@pytest.fixture(scope="session", autouse=True)
def away_from_the_developers_cache(tmp_path_factory):
    """For fixtures that outlive a test. Variables are used because subprocesses inherit them."""
    with pytest.MonkeyPatch.context() as patch:
        _use_cache(patch, tmp_path_factory.mktemp("cache"))
        for variable in ("PROBATA_OSV", "PROBATA_OSV_URL"):
            patch.delenv(variable, raising=False)
        yield


@pytest.fixture(scope="session", autouse=True)
def interruptible():
    """A shell starts a background job with Ctrl-C ignored, and the programs under test would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def user_cache(tmp_path_factory, monkeypatch):
    """Each test starts with an empty cache and no snapshot, outside the folder that it audits."""
    folder = tmp_path_factory.mktemp("cache")
    _use_cache(monkeypatch, folder)
    return folder


@pytest.fixture
def audited(tmp_path):
    """Writes files, given as text or bytes by path, and audits their folder."""

    def audit(files, **options):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
        return probata.audit(tmp_path, **options)

    return audit
