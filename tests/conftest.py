import textwrap

import pytest

import probata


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
