"""The Python API."""

import os
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from probata import pipeline
from probata.catalog import load_catalog
from probata.core.deadline import Deadline
from probata.core.errors import UsageError
from probata.core.events import Listener
from probata.core.report import Report
from probata.core.settings import FailOn
from probata.languages import SUFFIXES
from probata.targets import read_target, resolve_settings

StrPath = str | os.PathLike[str]


def audit(
    target: StrPath | Sequence[StrPath] = ".",
    *,
    fail_on: FailOn | None = None,
    only: Sequence[str] = (),
    skip: Sequence[str] = (),
    exclude: Sequence[str] = (),
    disable: Sequence[str] = (),
    library: bool | None = None,
    untrusted: bool | None = None,
    osv: StrPath | None = None,
    jobs: int | None = None,
    timeout: float | None = None,
    on_progress: Listener | None = None,
) -> Report:
    """Audits folders or files. The options are those of `probata scan`.

    One that is left out is taken from its `PROBATA_*` variable, then from the target's settings.
    Raises `UsageError` for a missing path or a wrong setting.
    """
    paths = [Path(path) for path in ([target] if isinstance(target, str | os.PathLike) else target)] or [
        Path()
    ]
    options = {"fail_on": fail_on, "only": only, "skip": skip, "exclude": exclude, "disable": disable}
    modes = {"library": library, "untrusted": untrusted, "osv": osv, "jobs": jobs, "timeout": timeout}
    settings, chosen_by_target = resolve_settings(paths, options | modes)
    deadline = Deadline(settings.timeout)

    catalog = load_catalog()
    for rule in settings.disable:
        if rule not in catalog.rules:
            raise UsageError(f"there is no rule {rule!r} to disable; `probata rules` lists them")

    files = read_target(paths, settings, SUFFIXES)
    report = pipeline.run(files, settings, catalog, deadline, on_progress or (lambda _: None))
    return replace(report, target_settings=chosen_by_target)
