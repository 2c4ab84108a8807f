"""What the runner's variables say of the merge request."""

import os
import re
from typing import NamedTuple

from probata.core.errors import UsageError


class Job(NamedTuple):
    revisions: str
    head: str
    """The merge request's own last commit, where the job has a trial merge."""
    address: str
    """Of the merge request, in the API."""
    api: str
    url: str


def read_job() -> Job:
    # Only a pipeline for merged results has the first of each pair.
    base = _variable("CI_MERGE_REQUEST_TARGET_BRANCH_SHA", "CI_MERGE_REQUEST_DIFF_BASE_SHA")
    head = _variable("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA", "CI_COMMIT_SHA")
    project, number = _variable("CI_MERGE_REQUEST_PROJECT_ID"), _variable("CI_MERGE_REQUEST_IID")
    api = os.environ.get("CI_API_V4_URL", "").rstrip("/")
    address = f"{api}/projects/{project}/merge_requests/{number}"
    return Job(f"{base}..{_variable('CI_COMMIT_SHA')}", head, address, api, os.environ.get("CI_JOB_URL", ""))


def _variable(*names: str) -> str:
    """A commit or a number."""
    value = next(filter(None, (os.environ.get(name, "").strip() for name in names)), "")
    if not re.fullmatch("[0-9a-f]+", value):
        raise UsageError(
            f"{names[-1]} is not set. Run this in a merge request's pipeline, or use `probata diff`."
        )
    return value
