"""Checks the settings that are a flaw by their value alone. One that is left out is never reported."""

import re

from msgspec import Struct

from probata.checks.infrastructure.cloud.firewalls import WORLD
from probata.checks.infrastructure.cloud.resources import Inventory


class Switch(Struct, frozen=True):
    kinds: str
    """A pattern for resource types."""
    paths: str
    """Attributes, apart by spaces, each with the blocks that lead to it."""
    values: tuple[str, ...]


_OFF, _ON = ("false",), ("true",)
_OLD_TLS = (
    "1.0",
    "1.1",
    "TLS1_0",
    "TLS1_1",
    "TLS_1_0",
    "TLS_1_1",
    "TLSv1",
    "TLSv1_2016",
    "TLSv1.1_2016",
    "SSLv3",
)
_OLD_POLICIES = (
    "ELBSecurityPolicy-TLS-1-0-2015-04",
    "ELBSecurityPolicy-TLS-1-1-2017-01",
    "ELBSecurityPolicy-2015-05",
)

_SWITCHES = {
    "terraform-unencrypted-storage": (
        Switch("aws_(db_instance|(rds|docdb|neptune)_cluster)", "storage_encrypted", _OFF),
        Switch("aws_(ebs_volume|efs_file_system|redshift_cluster)", "encrypted", _OFF),
        Switch(
            "aws_(instance|launch_configuration)",
            "root_block_device.encrypted ebs_block_device.encrypted",
            _OFF,
        ),
        Switch("aws_launch_template", "block_device_mappings.ebs.encrypted", _OFF),
        Switch("aws_elasticache_replication_group", "at_rest_encryption_enabled", _OFF),
        Switch("aws_(open|elastic)search_domain", "encrypt_at_rest.enabled", _OFF),
        Switch("aws_ebs_encryption_by_default", "enabled", _OFF),
        Switch("azurerm_mssql_database", "transparent_data_encryption_enabled", _OFF),
    ),
    "terraform-cleartext-transport": (
        Switch(
            "aws_cloudfront_distribution", "default_cache_behavior.viewer_protocol_policy", ("allow-all",)
        ),
        Switch("aws_elasticache_replication_group", "transit_encryption_enabled", _OFF),
        Switch("aws_(open|elastic)search_domain", "domain_endpoint_options.enforce_https", _OFF),
        Switch(
            "aws_msk_cluster",
            "encryption_info.encryption_in_transit.client_broker",
            ("PLAINTEXT", "TLS_PLAINTEXT"),
        ),
        Switch("google_sql_database_instance", "settings.ip_configuration.require_ssl", _OFF),
        Switch(
            "google_sql_database_instance",
            "settings.ip_configuration.ssl_mode",
            ("ALLOW_UNENCRYPTED_AND_ENCRYPTED",),
        ),
        Switch("azurerm_storage_account", "enable_https_traffic_only https_traffic_only_enabled", _OFF),
        Switch(r"azurerm_\w*(app_service|web_app|function_app)", "https_only", _OFF),
        Switch("azurerm_(mysql|postgresql|mariadb)_server", "ssl_enforcement_enabled", _OFF),
        Switch("azurerm_redis_cache", "enable_non_ssl_port non_ssl_port_enabled", _ON),
    ),
    "terraform-old-tls": (
        Switch("aws_a?lb_listener", "ssl_policy", _OLD_POLICIES),
        Switch("aws_cloudfront_distribution", "viewer_certificate.minimum_protocol_version", _OLD_TLS),
        Switch("aws_api_gateway_domain_name", "security_policy", _OLD_TLS),
        Switch("google_compute_(region_)?ssl_policy", "min_tls_version", _OLD_TLS),
        Switch(
            r"azurerm_(storage_account|redis_cache|mssql_\w+|\w+_app|app_service|\w+_namespace)",
            "min_tls_version minimum_tls_version site_config.min_tls_version site_config.minimum_tls_version",
            _OLD_TLS,
        ),
    ),
    "terraform-open-metadata": (
        Switch(
            "aws_(instance|launch_template|launch_configuration)",
            "metadata_options.http_tokens",
            ("optional",),
        ),
        Switch(
            "google_container_(cluster|node_pool)",
            "node_config.workload_metadata_config.mode",
            ("GCE_METADATA",),
        ),
    ),
    "terraform-public-cluster-api": (
        Switch("aws_eks_cluster", "vpc_config.public_access_cidrs", WORLD),
        Switch("google_container_cluster", "master_authorized_networks_config.cidr_blocks.cidr_block", WORLD),
        Switch("azurerm_kubernetes_cluster", "api_server_access_profile.authorized_ip_ranges", WORLD),
    ),
    "terraform-cluster-without-rbac": (
        Switch("google_container_cluster", "enable_legacy_abac", _ON),
        Switch(
            "azurerm_kubernetes_cluster",
            "role_based_access_control_enabled role_based_access_control.enabled",
            _OFF,
        ),
    ),
    "terraform-public-snapshot": (
        Switch("aws_db_(cluster_)?snapshot", "shared_accounts", ("all",)),
        Switch("aws_snapshot_create_volume_permission", "account_id", ("all",)),
    ),
    "terraform-audit-log-off": (
        Switch("aws_cloudtrail", "enable_logging", _OFF),
        Switch("google_container_cluster", "logging_service", ("none",)),
    ),
}


def check(inventory: Inventory) -> None:
    for rule, switches in _SWITCHES.items():
        for switch in switches:
            for resource in inventory.resources(*filter(re.compile(switch.kinds).fullmatch, inventory.kinds)):
                for path in switch.paths.split():
                    found = [resource.body]
                    for step in path.split("."):
                        found = [each for holder in found for each in holder[step]]
                    for value in found:
                        if value.find(*switch.values):
                            resource.claim(rule, value, path)
