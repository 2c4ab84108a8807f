"""Downloads one ecosystem's archive from OSV or a mirror."""

from collections.abc import Callable
from pathlib import Path

from probata.advisories.ecosystems import Ecosystem
from probata.advisories.sources import SourceError
from probata.core import limits

OSV_URL = "https://osv-vulnerabilities.storage.googleapis.com"

_SILENT_SECONDS = 60


def download(
    base: str, ecosystem: Ecosystem, folder: Path, on_bytes: Callable[[int, int | None], None]
) -> Path:
    """Errors leave the address out, since a mirror's may hold a password."""
    import httpx

    file = folder / "all.zip"
    url = f"{base.rstrip('/')}/{ecosystem}/{file.name}"
    try:
        with httpx.stream("GET", url, follow_redirects=True, timeout=_SILENT_SECONDS) as response:
            if response.status_code != httpx.codes.OK:
                raise SourceError(f"the server answered {response.status_code} {response.reason_phrase}")
            length = response.headers.get("content-length", "")
            with file.open("wb") as output:
                for chunk in response.iter_bytes():
                    output.write(chunk)
                    if output.tell() > limits.ADVISORY_DOWNLOAD_BYTES:
                        raise SourceError("the server sends far more than any archive holds")
                    on_bytes(response.num_bytes_downloaded, int(length) if length.isdecimal() else None)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise SourceError(f"the download failed ({str(error) or type(error).__name__})") from None
    return file
