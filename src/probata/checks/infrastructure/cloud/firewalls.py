"""Finds firewall rules that open an administrative port or a database to the internet."""

from collections.abc import Iterable

from probata.checks.infrastructure import ports
from probata.checks.infrastructure.cloud.resources import Inventory, Resource
from probata.checks.infrastructure.cloud.values import UNSET, Value
from probata.checks.infrastructure.ledger import NO_CAVEAT, Caveat, defended, provided
from probata.core.messages import say

WORLD = ("0.0.0.0/0", "::/0")
_AZURE_WORLD = (*WORLD, "*", "internet", "any")
_ANY_PROTOCOL = ("-1", "all", "*")
_EVERY_PORT = f"0-{ports.LAST}"


def check(inventory: Inventory) -> None:
    for group in inventory.resources("aws_security_group", "aws_default_security_group"):
        for rule in group["ingress"]:
            _check_aws(group, rule)
    for resource in inventory.resources("aws_security_group_rule", "aws_vpc_security_group_ingress_rule"):
        if resource["type"].text in ("", "ingress"):
            _check_aws(resource, resource.body)
    for resource in inventory.resources("google_compute_firewall"):
        _check_google(resource)
    for group in inventory.resources("azurerm_network_security_group"):
        for rule in group["security_rule"]:
            _check_azure(group, rule)
    for resource in inventory.resources("azurerm_network_security_rule"):
        _check_azure(resource, resource.body)
    _check_databases(inventory)


def _check_aws(resource: Resource, rule: Value) -> None:
    source = _source(rule, ("cidr_blocks", "ipv6_cidr_blocks", "cidr_ipv4", "cidr_ipv6"), WORLD)
    protocol = rule["protocol"] or rule["ip_protocol"]
    first, last = rule["from_port"], rule["to_port"]
    if protocol.find(*_ANY_PROTOCOL):
        _claim(resource, source, [_EVERY_PORT], rule.caveat)
    elif protocol.find("tcp", "6"):
        _claim(resource, source, [f"{first.text}-{last.text}"], first.caveat | rule.caveat)


def _check_google(firewall: Resource) -> None:
    if firewall["direction"].find("egress"):
        return
    caveat = NO_CAVEAT
    if disabled := firewall["disabled"].find("true"):
        caveat = defended(disabled.path, disabled.key_line, say("the rule is disabled"))
    source = firewall["source_ranges"].find(*WORLD)
    allowed = [rule for rule in firewall["allow"] if rule["protocol"].find("tcp", "6", "all")]
    ranges = [each.text for rule in allowed for each in list(rule["ports"]) or [Value(_EVERY_PORT)]]
    for rule in allowed:
        caveat |= rule.caveat | rule["ports"].caveat
    _claim(firewall, source, ranges, caveat)


def _check_azure(resource: Resource, rule: Value) -> None:
    if (
        rule["direction"].find("inbound")
        and rule["access"].find("allow")
        and rule["protocol"].find("tcp", "*")
    ):
        source = _source(rule, ("source_address_prefix", "source_address_prefixes"), _AZURE_WORLD)
        listed = [*rule["destination_port_range"], *rule["destination_port_ranges"]]
        caveat = next((each.caveat for each in listed if each.assumed), rule.caveat)
        _claim(resource, source, [_EVERY_PORT if each.text == "*" else each.text for each in listed], caveat)


def _source(rule: Value, keys: Iterable[str], world: tuple[str, ...]) -> Value:
    return next(filter(None, (rule[key].find(*world) for key in keys)), UNSET)


def _claim(resource: Resource, source: Value, ranges: list[str], caveat: Caveat) -> None:
    names: dict[str, None] = {}
    for first, _, last in (text.partition("-") for text in ranges):
        names |= dict.fromkeys(ports.sensitive(ports.number(first), ports.number(last)))
    if source and names:
        is_all = len(names) == len(ports.SENSITIVE)
        detail = (
            say("Every port is open to every address.")
            if is_all
            else say("Open to every address: {code}.", code=", ".join(names))
        )
        resource.claim("terraform-open-port", source, ",".join(sorted(names)), caveat=caveat, detail=detail)


def _check_databases(inventory: Inventory) -> None:
    for database in inventory.resources("google_sql_database_instance"):
        for network in database["settings"]["ip_configuration"]["authorized_networks"]:
            if source := network["value"].find(*WORLD):
                database.claim("terraform-open-database", source, caveat=network.caveat)
    azure = (
        kind for kind in inventory.kinds if kind.startswith("azurerm_") and kind.endswith("_firewall_rule")
    )
    for rule in inventory.resources(*azure):
        first, last = rule["start_ip_address"] or rule["start_ip"], rule["end_ip_address"] or rule["end_ip"]
        if first.text == "0.0.0.0" and last.text == "255.255.255.255":
            rule.claim("terraform-open-database", last)
    kinds = ("aws_db_instance", "aws_rds_cluster_instance", "aws_redshift_cluster", "aws_mq_broker")
    for database in inventory.resources(
        *kinds, "aws_dms_replication_instance", "aws_redshiftserverless_workgroup"
    ):
        if switch := database["publicly_accessible"].find("true"):
            database.claim(
                "terraform-public-database",
                switch,
                caveat=provided(say("its security group lets outsiders in")),
            )
