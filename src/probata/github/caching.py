"""Tells the workflow what to fetch and to cache, and under which keys."""

from datetime import UTC, datetime

from probata.advisories import snapshot
from probata.advisories.ecosystems import Ecosystem
from probata.advisories.index import FORMAT
from probata.core import cache
from probata.core.errors import UsageError
from probata.core.user_secret import secret_location
from probata.github.event import Event, Push


def analysis_outputs(event: Event, name: str) -> dict[str, str]:
    """Only a push gets a key to save under.

    A pull request's run may share its caches with the base, as under `pull_request_target`.
    """
    prefix = f"probata-analysis-{cache.key_of(name).hex()[:16]}-"
    return {
        "analysis-files": f"{cache.location()}\n{secret_location()}",
        "analysis-prefix": prefix,
        "analysis-key": prefix + event.sha if isinstance(event.cause, Push) else "",
    }


def snapshot_outputs(choice: str) -> dict[str, str]:
    """None at all for the choice `none`. The key changes daily, and its prefix finds an older snapshot."""
    if not (ecosystems := _chosen(choice)):
        return {}
    prefix = f"probata-osv-v{FORMAT}-{'+'.join(ecosystems)}-"
    return {
        "osv-folder": str(snapshot.home()),
        "osv-key": f"{prefix}{datetime.now(UTC).date()}",
        "osv-prefix": prefix,
        "osv-options": " ".join(f"--ecosystem={ecosystem}" for ecosystem in ecosystems),
    }


def _chosen(choice: str) -> list[Ecosystem]:
    words = choice.lower().replace(",", " ").split()
    if words == ["none"]:
        return []
    if words in ([], ["all"]):
        return list(Ecosystem)
    if unknown := set(words) - {ecosystem.lower() for ecosystem in Ecosystem}:
        raise UsageError(
            f"{min(unknown)!r} is not an ecosystem. Use all, none, or some of: {', '.join(Ecosystem)}."
        )
    return [ecosystem for ecosystem in Ecosystem if ecosystem.lower() in words]
