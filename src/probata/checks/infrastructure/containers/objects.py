"""Checks a Kubernetes object, by its kind."""

import re

from probata.checks.infrastructure import ports
from probata.checks.infrastructure.containers.pods import check_pod
from probata.checks.infrastructure.ledger import NO_CAVEAT, Part, defended, provided
from probata.core import lazy
from probata.core.messages import say
from probata.core.report import Severity
from probata.languages.yaml_tree import Node

_ANONYMOUS = ("system:anonymous", "system:unauthenticated")
_EVERY_ACCOUNT = ("system:authenticated", "system:serviceaccounts")
_POWERFUL_ROLES = ("cluster-admin", "admin", "edit")
_PUBLIC_ROLES = ("system:public-info-viewer", "system:discovery", "system:service-account-issuer-discovery")
_INTERNAL = lazy.pattern(r"internal=true|(?:scheme|load-balancer-type)=internal|internal=0\.0\.0\.0", re.I)


def check_object(outer: Part, found: Node) -> None:
    kind, spec = found["kind"].text, found["spec"]
    for item in (*found["items"], *found["objects"]):
        check_object(outer, item)
    scope = outer.inside(f"{kind}/{found['metadata']['name'].text}".rstrip("/"))
    if kind in ("Role", "ClusterRole"):
        for rule in found["rules"]:
            _check_rule(scope, rule, cluster_wide=kind == "ClusterRole")
    elif kind in ("RoleBinding", "ClusterRoleBinding"):
        _check_binding(scope, found)
    elif kind == "Service" and spec["type"].text == "LoadBalancer":
        _check_load_balancer(scope, found)
    elif kind == "Pod":
        check_pod(scope, spec)
    else:
        check_pod(scope, (spec["jobTemplate"]["spec"] or spec)["template"]["spec"])


def _check_rule(scope: Part, rule: Node, *, cluster_wide: bool) -> None:
    groups, resources, verbs = (
        {each.text for each in rule[key]} for key in ("apiGroups", "resources", "verbs")
    )
    is_core = bool(groups & {"*", ""})
    escalating = sorted(verbs & {"escalate", "bind", "impersonate"})
    if rule["resourceNames"].value:
        return
    if is_core and "*" in resources and "*" in verbs:
        scope.claim("kubernetes-wildcard-role", rule, severity=None if cluster_wide else Severity.MEDIUM)
    elif escalating:
        detail = say("The role allows {code}.", code=", ".join(escalating))
        scope.claim("kubernetes-role-escalation", rule, detail=detail, aspects=escalating)
    elif cluster_wide and is_core and resources & {"*", "secrets"} and verbs & {"*", "get", "list", "watch"}:
        scope.claim(
            "kubernetes-reads-all-secrets", rule, caveat=provided(say("the role is bound across the cluster"))
        )


def _check_binding(scope: Part, binding: Node) -> None:
    role = binding["roleRef"]["name"]
    is_powerful = role.text in _POWERFUL_ROLES and binding["roleRef"]["kind"].text != "Role"
    names = [subject["name"] for subject in binding["subjects"]]
    public = [
        name for name in names if name.text in _ANONYMOUS or (is_powerful and name.text in _EVERY_ACCOUNT)
    ]
    if public and role.text not in _PUBLIC_ROLES:
        scope.claim(
            "kubernetes-public-binding",
            public[0],
            role.text,
            detail=say("The role {role} is given to {code}.", role=role.text, code=public[0].text),
            caveat=NO_CAVEAT if is_powerful else provided(say("the role allows more than the public may do")),
        )
    elif role.text == "cluster-admin" and binding["kind"].text == "ClusterRoleBinding":
        accounts = [
            each["name"].text for each in binding["subjects"] if each["kind"].text == "ServiceAccount"
        ]
        if accounts:
            scope.claim("kubernetes-cluster-admin", role, aspects=accounts)


def _check_load_balancer(scope: Part, service: Node) -> None:
    caveat = provided(say("the cluster gives load balancers public addresses"))
    ranges = service["spec"]["loadBalancerSourceRanges"]
    if ranges.value and not any(each.text.endswith("/0") for each in ranges):
        caveat |= defended(scope.path, ranges.key_line, say("only the listed addresses may connect"))
    for key, value in service["metadata"]["annotations"].entries.items():
        if _INTERNAL.search(f"{key}={value.text}"):
            caveat |= defended(scope.path, value.key_line, say("the load balancer is internal"))
    for entry in service["spec"]["ports"]:
        behind = ports.sensitive(ports.number(entry["targetPort"].text))
        if names := behind or ports.sensitive(ports.number(entry["port"].text)):
            detail = say("Open to every address: {code}.", code=names[0])
            scope.claim("kubernetes-exposed-service", entry, names[0], detail=detail, caveat=caveat)
