"""What is sent to the process that audits one target, and what comes back."""

import hashlib
import os
import tempfile
from collections.abc import Mapping
from importlib.metadata import version

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from probata import api
from probata.core.errors import UsageError
from probata.core.messages import Message
from probata.core.report import Report
from probata.fleet.roster import Member
from probata.targets import Choices
from probata.targets.attachments import attachment_names, read_attachment
from probata.targets.values import CHECKS

VARIABLES = {f"PROBATA_{field.upper()}": field for field in CHECKS}
_PATHS = ("baseline", "triage", "osv", "responses", "proof_setup")
_PROGRAMS_AND_MODELS = ("python", "embeddings")
"""Each is a path only if there is such a file."""
_WITHOUT_EFFECT = ("jobs", "cache", "requests_per_minute")


class Job(Struct, frozen=True):
    release: str
    """Of Probata. A worker with another would give other findings."""
    member: Member
    options: dict[str, object]

    def with_processes(self, count: int) -> "Job":
        return replace(self, options=self.options | {"jobs": count})


class Outcome(Struct, frozen=True):
    """A report, or a sentence on why there is none."""

    report: Report | None = None
    problem: Message | None = None
    state: str | None = None
    """Of the target, as the audit found it."""


def release() -> str:
    return version("probata")


def shared_options(given: Mapping[str, object]) -> dict[str, object]:
    """What options and variables choose here, in a form that means the same in any process."""
    settings = Choices(given).settings
    if settings.trace:
        raise UsageError("--trace records one audit. Drop it, or audit that target on its own.")
    fields = {field for field, value in given.items() if value not in (None, "", (), [])}
    fields |= {field for variable, field in VARIABLES.items() if os.environ.get(variable, "").strip()}
    options = {field: getattr(settings, field) for field in sorted(fields)}
    for field, value in options.items():
        if field in _PATHS or (field in _PROGRAMS_AND_MODELS and os.path.exists(value)):
            options[field] = os.path.abspath(value)
    if settings.rules:
        options["rules"] = tuple(map(os.path.abspath, settings.rules))
    # A wrong rule or baseline is then one error now, and not one for each target.
    with tempfile.TemporaryDirectory(prefix="probata-") as nothing:
        trial = {"prove": False, "cache": False, "untrusted": True}
        checked = {field: options[field] for field in ("baseline", "rules", "disable") if field in options}
        api.survey(nothing, checked | trial, None)
    return options


def terms_of(options: Mapping[str, object]) -> str:
    """A digest of all that a report depends on, apart from its target."""
    chosen = {field: value for field, value in options.items() if field not in _WITHOUT_EFFECT}
    texts = list(map(read_attachment, attachment_names(Choices(options).settings)))
    return hashlib.sha256(msgspec.json.encode((release(), chosen, texts), order="sorted")).hexdigest()
