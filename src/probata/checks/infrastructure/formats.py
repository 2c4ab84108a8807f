"""Tells, without parsing it, whether a file may describe infrastructure."""

import posixpath
import re

from probata.core import lazy
from probata.targets.kinds import is_terraform

_DOCKERFILE = lazy.pattern(r"(?:^|[._-])(?:docker|container)file(?:$|[._-])")
_WORKFLOW = lazy.pattern(r"(?:^|/)(?:\.(?:github|gitea|forgejo)/workflows/[^/]+|action)\.ya?ml$")
_COMPOSE = lazy.pattern(r"(?:^|/)(?:[^/]*docker-compose[^/]*|compose(?:[._-][^/]*)?)\.ya?ml(?:\.\w+)?$")
_YAML = lazy.pattern(r"\.ya?ml(?:\.(?:j2|jinja2?|te?mpl|template|tpl|erb))?$")
_VALUES = lazy.pattern(r"(?:^|/)values(?:[._-][^/]*)?\.ya?ml$")
_SERVICES = lazy.pattern(r"^services:[ \t]*(?:#.*)?$", re.M)
_TRIGGERS = lazy.pattern(r"""^["']?on["']?:""", re.M)
_KINDS = lazy.pattern(
    r"""kind["']?[ \t]*:[ \t]*["']?(?:Pod|Deployment(?:Config)?|(?:Stateful|Daemon|Replica)Set|(?:Cron)?Job"""
    r"|ReplicationController|Rollout|Service|(?:Cluster)?Role(?:Binding)?|\{\{.{0,200})(?!\w)"
)
_STACK = lazy.pattern(r"\.(?:ya?ml|json|template|cfn?)$")
_STACK_SECTION = lazy.pattern(r"""Resources["']?\s*:""")
_STACK_RESOURCE = lazy.pattern(r"""\bType["']?\s*:\s*(?:&\w+\s+)?["']?(?:AWS|Custom)::""")
_TEMPLATE = lazy.pattern(r"(?<!\$)\{\{|\{%|<%|^[ \t]*(?:%\{|\$\{\w+\}[ \t]*$)", re.M)


def formats_of(path: str, text: str) -> list[str]:
    """The packages that read such a file. What looks like CloudFormation may be something else as well."""
    own = _format_of(path, text)
    is_stack = _STACK.search(path.lower()) and _STACK_RESOURCE.search(text) and _STACK_SECTION.search(text)
    return [*([own] if own else []), *(["cloudformation"] if is_stack else [])]


def _format_of(path: str, text: str) -> str | None:
    name = posixpath.basename(path).lower()
    if is_terraform(name):
        return "terraform"
    if _YAML.search(name):
        # Its folder is not in the path when that folder, or the file alone, is what was asked for.
        if _WORKFLOW.search(path) or ("\njobs:" in text and _TRIGGERS.search(text)):
            return "workflows"
        is_compose = is_named_compose(path) or _SERVICES.search(text)
        return "containers" if is_compose or is_named_values(path) or _has_objects(text) else None
    if name.endswith(".json"):
        return "containers" if _has_objects(text) else None
    return "docker" if _DOCKERFILE.search(name) else None


def is_named_compose(path: str) -> bool:
    return _COMPOSE.search(path.lower()) is not None


def is_named_values(path: str) -> bool:
    return _VALUES.search(path) is not None


def is_template(text: str) -> bool:
    """Whether another program may have to fill a file in before it can be parsed."""
    return _TEMPLATE.search(text) is not None


def _has_objects(text: str) -> bool:
    return "apiVersion" in text and _KINDS.search(text) is not None
