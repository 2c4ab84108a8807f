import os
import shlex
import sys

import pytest

from probata.core import sandbox
from probata.core.errors import UsageError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The sandbox needs Linux.")


@pytest.mark.parametrize(
    ("complaint", "switch", "is_apparmor"),
    [
        ("bwrap: setting up uid map: Permission denied", "1\n", True),
        ("bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted", "1\n", True),
        ("bwrap: Unknown option --disable-userns", "1\n", False),
        ("bwrap: setting up uid map: Permission denied", "0\n", False),
        ("bwrap: setting up uid map: Permission denied", None, False),
    ],
)
def test_apparmors_remedy_is_given_where_it_is_the_cause(
    tmp_path, monkeypatch, complaint, switch, is_apparmor
):
    program = tmp_path / "bwrap"
    program.write_text(f"#!/bin/sh\necho {shlex.quote(complaint)}\nexit 1\n")
    program.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(sandbox, "_APPARMOR_SWITCH", tmp_path / "switch")
    if switch:
        (tmp_path / "switch").write_text(switch)
    with pytest.raises(UsageError, match=complaint) as raised:
        sandbox.check_sandbox.__wrapped__()
    assert (f'"{program}" flags=(unconfined) {{ userns, }}' in str(raised.value)) is is_apparmor
    assert ("version 0.8 or later" in str(raised.value)) is not is_apparmor
