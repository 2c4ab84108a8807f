"""What opens a container to its host, whether Compose or Kubernetes asks for it."""

import posixpath

from probata.checks.infrastructure.ledger import Part, Span
from probata.core import lazy
from probata.core.messages import say
from probata.core.report import Severity
from probata.languages.yaml_tree import Node

_SOCKET = lazy.pattern(
    r"/(?:docker|dockershim|containerd|crio|cri-dockerd|podman)\.sock$|^(?:/var)?/run(?:/containerd)?$"
)
_HOST_FOLDER = lazy.pattern(
    r"/|/(?:etc|root|home|boot|dev|proc|sys|usr|bin|sbin|lib|var|var/lib)"
    r"|/var/lib/(?:docker|kubelet|containerd|etcd)|/etc/(?:kubernetes|shadow|ssh|sudoers|cron[.\w]*)|/root/\.\w+"
)
_STATISTICS = ("/proc", "/sys", "/dev", "/boot", "/usr", "/bin", "/sbin", "/lib")
"""Folders that give little away to a reader."""
_CAPABILITIES = {
    **dict.fromkeys(("ALL", "SYS_MODULE", "SYS_RAWIO"), Severity.HIGH),
    **dict.fromkeys(("SYS_ADMIN", "DAC_READ_SEARCH", "BPF"), Severity.MEDIUM),
    **dict.fromkeys(("SYS_PTRACE", "NET_ADMIN"), Severity.LOW),
}


def check_privileged(scope: Part, setting: Node) -> None:
    if setting.flag:
        scope.claim("container-privileged", setting)


def check_capabilities(scope: Part, added: Node) -> None:
    for capability in added:
        name = capability.text.upper().removeprefix("CAP_")
        if name in _CAPABILITIES:
            detail = say("The container is given {code}.", code=name)
            scope.claim("container-capability", capability, name, detail=detail, severity=_CAPABILITIES[name])


def check_mount(scope: Part, at: Span, source: str, *, read_only: bool) -> None:
    if not source.startswith("/"):
        return
    path = posixpath.normpath("/" + source.lstrip("/"))
    if _SOCKET.search(path):
        tried = say("Mounting it read-only would not help: a socket still takes commands.")
        scope.claim("container-runtime-socket", at, posixpath.basename(path), tried=tried)
    elif _HOST_FOLDER.fullmatch(path) and not read_only:
        detail = say("The host's {path} is mounted writable.", path=path)
        severity = Severity.MEDIUM if path in ("/proc", "/sys", "/dev") else None
        scope.claim("container-host-path", at, f"{path} writable", detail=detail, severity=severity)
    elif _HOST_FOLDER.fullmatch(path):
        severity = Severity.LOW if path in _STATISTICS else Severity.MEDIUM
        detail = say("The host's {path} is mounted read-only.", path=path)
        scope.claim("container-host-path", at, path, detail=detail, severity=severity)


def claim_namespace(scope: Part, at: Span, namespace: str) -> None:
    scope.claim(
        "container-host-namespace",
        at,
        namespace,
        detail=say("The container shares the host's {code} namespace.", code=namespace),
        severity=Severity.LOW if namespace == "network" else None,
    )
