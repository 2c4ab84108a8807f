"""Tells the workflow what to fetch of the OSV snapshot, and under which key to cache it."""

from datetime import UTC, datetime

from probata.advisories import snapshot
from probata.advisories.ecosystems import Ecosystem
from probata.advisories.index import FORMAT
from probata.core.errors import UsageError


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
