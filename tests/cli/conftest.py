import os
import subprocess
import sys

import pytest


@pytest.fixture
def probata(tmp_path):
    """Runs the real program in an empty folder. Upper-case keywords are environment variables."""

    def run(*arguments, **options):
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PROBATA_")}
        environment |= {"NO_COLOR": "", "TERM": "xterm", "PROBATA_LANG": "en", "PYTHONIOENCODING": "utf-8"}
        environment |= {name: options.pop(name) for name in list(options) if name.isupper()}
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        command = [sys.executable, "-m", "probata", *map(str, arguments)]
        return subprocess.run(command, cwd=tmp_path, env=environment, encoding="utf-8", **streams)

    return run
