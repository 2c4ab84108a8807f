"""Checks the pod that a Kubernetes workload runs."""

import re

from probata.checks.infrastructure.containers import databases, isolation
from probata.checks.infrastructure.images import check_tag
from probata.checks.infrastructure.ledger import NO_CAVEAT, Caveat, Part, defended, provided
from probata.core import lazy
from probata.core.messages import say
from probata.core.report import Severity
from probata.languages.yaml_tree import Node

_NAMESPACES = {"hostPID": "PID", "hostIPC": "IPC", "hostNetwork": "network"}
_OPEN_CONTROL_PLANE = lazy.pattern(
    r"--authorization-mode=(?:\w+,)*AlwaysAllow|--enable-skip-login(?![=\w-])|--enable-skip-login=true"
    r"|--insecure-port=[1-9]|--client-cert-auth=false"
)


def check_pod(scope: Part, pod: Node) -> None:
    containers = [*pod["containers"], *pod["initContainers"], *pod["ephemeralContainers"]]
    check_namespaces(scope, pod)
    check_context(scope, pod["securityContext"])
    overrides = [container["securityContext"]["runAsUser"] for container in containers]
    caveat = _own_user_namespace(scope, pod)
    if overrides and all(overrides):
        caveat |= defended(scope.path, overrides[0].key_line, say("every container chooses its own user"))
    check_user(scope, pod["securityContext"], caveat)

    for container in containers:
        _check_container(scope.inside(container["name"].text or "container"), container, pod)

    mounts = [mount for container in containers for mount in container["volumeMounts"]]
    mounted = {mount["name"].text for mount in mounts}
    written = {mount["name"].text for mount in mounts if mount["readOnly"].flag is not True}
    for volume in pod["volumes"]:
        path, name = volume["hostPath"]["path"], volume["name"].text
        caveat = NO_CAVEAT if name in mounted else provided(say("a container mounts the volume"))
        isolation.check_mount(
            scope.under(caveat), path, path.text, read_only=name in mounted and name not in written
        )


def check_namespaces(scope: Part, pod: Node) -> None:
    for key, namespace in _NAMESPACES.items():
        if pod[key].flag:
            isolation.claim_namespace(scope, pod[key], namespace)


def check_context(scope: Part, context: Node) -> None:
    isolation.check_privileged(scope, context["privileged"])
    isolation.check_privileged(scope, context["windowsOptions"]["hostProcess"])
    if context["privileged"].flag:
        return  # It implies all that follows.
    isolation.check_capabilities(scope, context["capabilities"]["add"])
    if context["allowPrivilegeEscalation"].flag:
        scope.claim("container-privilege-escalation", context["allowPrivilegeEscalation"])
    for key in ("seccompProfile", "appArmorProfile"):
        if context[key]["type"].text == "Unconfined":
            scope.claim("container-unconfined", context[key]["type"], key)
    if context["procMount"].text == "Unmasked":
        scope.claim("container-unconfined", context["procMount"], "procMount")


def check_user(
    scope: Part, context: Node, caveat: Caveat = NO_CAVEAT, severity: Severity | None = None
) -> None:
    if context["runAsUser"].text == "0" and not context["privileged"].flag:
        if context["runAsNonRoot"].flag:
            caveat |= _refused(scope, context)
        scope.claim("container-root-user", context["runAsUser"], caveat=caveat, severity=severity)


def _check_container(scope: Part, container: Node, pod: Node) -> None:
    context = container["securityContext"]
    check_context(scope, context)
    caveat = _own_user_namespace(scope, pod)
    if "runAsNonRoot" not in context and pod["securityContext"]["runAsNonRoot"].flag:
        caveat |= _refused(scope, pod["securityContext"])
    # One that only prepares the pod has ended before any request comes.
    prepares = any(container is each for each in pod["initContainers"]) and not container["restartPolicy"]
    check_user(scope, context, caveat, Severity.LOW if prepares else None)

    # A bare name is a placeholder that Kustomize or Skaffold fills in.
    if re.search("[/:]", container["image"].text):
        check_tag(scope, container["image"], container["image"].text)
    for variable in container["env"]:
        databases.check_variable(
            scope, variable, variable["name"].text, variable["value"].text, reachable=True
        )
    for argument in (*container["command"], *container["args"]):
        if match := _OPEN_CONTROL_PLANE.search(argument.text):
            scope.claim("kubernetes-open-control-plane", argument, match[0].partition("=")[0])


def _refused(scope: Part, context: Node) -> Caveat:
    return defended(
        scope.path, context["runAsNonRoot"].key_line, say("the kubelet refuses to start it as root")
    )


def _own_user_namespace(scope: Part, pod: Node) -> Caveat:
    if pod["hostUsers"].flag is False:
        return defended(scope.path, pod["hostUsers"].key_line, say("the pod has its own user namespace"))
    return NO_CAVEAT
