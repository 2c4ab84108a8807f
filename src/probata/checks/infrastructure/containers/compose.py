"""Checks the services of a Compose file."""

from collections.abc import Iterator

from probata.checks.infrastructure import ports
from probata.checks.infrastructure.containers import databases, isolation
from probata.checks.infrastructure.formats import is_named_compose
from probata.checks.infrastructure.ledger import NO_CAVEAT, Part, provided
from probata.core import lazy
from probata.core.messages import say
from probata.core.report import Severity
from probata.languages.yaml_tree import Node

_VARIABLE = lazy.pattern(r"\$\{\w+(?::?-([^{}]*)|:?\?[^{}]*)?\}")
_NAMESPACES = {"pid": "PID", "ipc": "IPC", "network_mode": "network", "userns_mode": "user"}
_UNCONFINED = lazy.pattern(r"(seccomp|apparmor|systempaths)[:=] ?unconfined|(label)[:=]disable")
_EVERY_ADDRESS = ("", "0.0.0.0", "::", "[::]")
_DEVELOPMENT = lazy.pattern(r"(?:^|[/._-])(?:dev|devcontainer|development|local)[/._-]")


def check_services(scope: Part, services: Node) -> None:
    # Other programs have a `services` key too. Only an override file may leave the image out.
    has_images = any("image" in service or "build" in service for service in services.entries.values())
    if has_images or is_named_compose(scope.path):
        caveat = (
            provided(say("this file is also used outside development"))
            if _DEVELOPMENT.search(scope.path)
            else NO_CAVEAT
        )
        for name, service in services.entries.items():
            _check_host_access(scope.inside(name, caveat), service)
            _check_network(scope.inside(name, caveat), service)


def _check_host_access(scope: Part, service: Node) -> None:
    isolation.check_privileged(scope, service["privileged"])
    isolation.check_capabilities(scope, service["cap_add"])
    for key, namespace in _NAMESPACES.items():
        if service[key].text == "host":
            isolation.claim_namespace(scope, service[key], namespace)
    for option in service["security_opt"]:
        if match := _UNCONFINED.fullmatch(option.text):
            scope.claim("container-unconfined", option, match[1] or match[2])
    if _text(service["user"]).partition(":")[0] in ("root", "0"):
        scope.claim(
            "container-root-user",
            service["user"],
            severity=Severity.LOW if scope.caveat.precondition else None,
        )
    for volume in service["volumes"]:
        source, *rest = (_text(volume["source"]) or _text(volume)).split(":")
        read_only = volume["read_only"].flag is True or "ro" in "".join(rest[1:]).split(",")
        # A path on its own names a volume inside the container.
        if rest or volume.entries:
            isolation.check_mount(scope, volume, source, read_only=read_only)


def _check_network(scope: Part, service: Node) -> None:
    published = list(_published(service))
    for entry, port in published:
        # A container's SSH port is published on purpose, as a git server's is.
        if port != 22 and (names := ports.sensitive(port)):
            scope.claim(
                "compose-published-port",
                entry,
                str(port),
                detail=say("Open to every address: {code}.", code=names[0]),
                caveat=provided(say("an attacker can reach the host")),
            )
    environment = service["environment"]
    for name, node in environment.entries.items():
        databases.check_variable(scope, node, name, _text(node), reachable=bool(published))
    for node in environment:
        name, _, value = _text(node).partition("=")
        databases.check_variable(scope, node, name, value, reachable=bool(published))


def _published(service: Node) -> Iterator[tuple[Node, int | None]]:
    """The container's ports that the host offers on all its addresses."""
    for entry in service["ports"]:
        if entry.entries:
            address, port = _text(entry["host_ip"]), _text(entry["target"])
        else:
            address, _, port = ["", "", *_text(entry).partition("/")[0].rsplit(":", 2)][-3:]
        if address in _EVERY_ADDRESS:
            yield entry, ports.number(port)


def _text(node: Node) -> str:
    """With each variable at its default."""
    return _VARIABLE.sub(lambda use: use[1] or "$", node.text)
