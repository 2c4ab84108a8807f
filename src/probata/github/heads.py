"""Fetches the head of a pull request that the checkout lacks, as under `pull_request_target`."""

import os
import tempfile
from pathlib import Path

from probata.core.errors import UsageError
from probata.core.messages import say
from probata.github.event import Event, PullRequest
from probata.targets.git import git_folder_of
from probata.targets.links.store import Store, remote_variables
from probata.targets.repository import Repository


def fetch_head(event: Event, repository: Repository) -> None:
    """The checkout gains git's objects alone: no file, no ref and no setting."""
    pull = event.cause
    # A shallow clone could not be compared anyway. The diff says how to deepen it.
    if not isinstance(pull, PullRequest) or repository.is_shallow or repository.commit(pull.head.sha):
        return
    variables = remote_variables(os.environ.get("GITHUB_TOKEN", "").strip())
    variables["GIT_OBJECT_DIRECTORY"] = str(git_folder_of(repository.root) / "objects")
    options = ["--quiet", "--no-tags", "--no-recurse-submodules", "--no-auto-gc"]
    if known := repository.commit("HEAD"):
        options.append(f"--negotiation-tip={known}")
    with (
        tempfile.TemporaryDirectory(prefix="probata-") as scratch,
        Store(Path(scratch)).git("fetch", *options, event.git_url, pull.head.sha, variables=variables) as git,
    ):
        git.communicate()
    if not repository.commit(pull.head.sha):
        raise UsageError(
            say(
                "The head of pull request {number} could not be fetched. "
                "Check that the token has `contents: read`, and run the job again.",
                number=pull.number,
            )
        )
