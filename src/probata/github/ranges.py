"""Chooses the commits that an event asks to have audited."""

from probata.github.event import Event, MergeGroup, PullRequest, Push
from probata.targets.repository import Repository


def range_of(event: Event, repository: Repository) -> str | None:
    """`BASE..HEAD`, or None where there is nothing to compare with and the whole checkout is scanned."""
    match event.cause:
        case PullRequest(base=base, head=head):
            # GitHub's trial merge is what would land, and its first parent has the base's present settings.
            if repository.commit(f"{event.sha}^2") == head.sha:
                return f"{event.sha}^1..{event.sha}"
            return f"{base.sha}..{head.sha}"
        case MergeGroup(base_sha=base_sha, head_sha=head_sha):
            return f"{base_sha}..{head_sha}"
        case Push() as push:
            return _pushed(push, repository)
    return None


def _pushed(push: Push, repository: Repository) -> str | None:
    if _is_zero(push.after):
        return None
    if not push.forced and not _is_zero(push.before):
        return f"{push.before}..{push.after}"
    default = push.repository.default_branch
    if push.ref == f"refs/heads/{default}":
        return None
    trunk = f"refs/remotes/origin/{default}"
    # A shallow clone cannot show that two histories are apart. The diff says how to deepen it.
    if repository.is_shallow or repository.merge_base(trunk, push.after):
        return f"{trunk}..{push.after}"
    return None


def _is_zero(sha: str) -> bool:
    return not sha.strip("0")
