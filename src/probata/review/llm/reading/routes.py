"""The route table as a role reads it: one line for each route."""

import json
from collections.abc import Callable, Iterable

from probata.core.protection import ListedGuard, ListedRoute, Protection
from probata.core.secrets import redact
from probata.review.llm import limits
from probata.review.llm.prompts import prose


def route_rows(protection: Iterable[Protection], scrub: Callable[[str], str]) -> list[str]:
    """Scrubbed before they are searched or cut short, either of which could give a secret away."""

    def text(audited: str) -> str:
        return prose(scrub(redact(audited)), limits.LINE_CHARACTERS)

    def guard(one: ListedGuard) -> str:
        parts = (one.conditional and "conditional", one.strength, one.name and f"by {text(one.name)}")
        return f"{' '.join(part for part in parts if part)} at {text(one.path)}:{one.line}"

    def row(route: ListedRoute) -> str:
        # In quotes, so that an address cannot pass for the rest of its row.
        addresses = " ".join(json.dumps(text(one), ensure_ascii=False) for one in route.addresses)
        return (
            f"{text(route.path)}:{route.line} {text(route.handler)} handles "
            f"{text(','.join(route.methods)) or 'ANY'} {addresses or '(address not known)'}; "
            f"guards: {', '.join(map(guard, route.guards)) or 'none found'}; "
            f"effects: {', '.join(route.effects) or 'none found'}"
        )

    routes = (route for one in protection for route in one.routes)
    return list(map(row, sorted(routes, key=lambda route: (route.path, route.line))))
