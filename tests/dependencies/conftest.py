import json
import textwrap
import zipfile

import pytest

CRITICAL = "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H"


@pytest.fixture
def record():
    """Makes an OSV record. Events are written as `introduced 0, fixed 1.2`."""

    def make(id, package, events="introduced 0", *, ecosystem="PyPI", versions=(), vector=CRITICAL, **more):
        ranges = [
            {"type": "ECOSYSTEM", "events": [dict([each.split()]) for each in events.split(",") if each]}
        ]
        affected = {
            "package": {"ecosystem": ecosystem, "name": package},
            "ranges": ranges,
            "versions": versions,
        }
        severity = [{"type": "CVSS_V3", "score": vector}] if vector else []
        return {
            "id": id,
            "modified": "2024-03-01T10:00:00Z",
            "affected": [affected],
            "severity": severity,
        } | more

    return make


@pytest.fixture
def outside(tmp_path_factory):
    """A folder that is not audited."""
    return tmp_path_factory.mktemp("outside")


@pytest.fixture
def archive(outside):
    def write(records, name="all.zip"):
        file = outside / name
        file.parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as output:
            for each in records:
                output.writestr(f"{each['id']}.json", json.dumps(each))
        return file

    return write


@pytest.fixture
def checked(audited, archive):
    """Audits files against records."""

    def check(files, *records):
        return audited(files, osv=archive(records), only=["cve_dependency"])

    return check


@pytest.fixture(params=["plain", "windows"])
def saved(request):
    """Files as they are written, and as an editor on Windows saves them."""

    def on_windows(text):
        return textwrap.dedent(text).replace("\n", "\r\n").encode("utf-8-sig")

    save = on_windows if request.param == "windows" else str
    return lambda files: {path: save(text) for path, text in files.items()}
