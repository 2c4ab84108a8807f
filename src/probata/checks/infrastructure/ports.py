"""The ports of services that should never face the internet."""

import re

SENSITIVE = {
    22: "SSH",
    23: "Telnet",
    135: "Windows RPC",
    445: "SMB",
    1433: "SQL Server",
    1521: "Oracle",
    2049: "NFS",
    2375: "Docker",
    2376: "Docker",
    2379: "etcd",
    3306: "MySQL",
    3389: "RDP",
    5432: "PostgreSQL",
    5439: "Redshift",
    5900: "VNC",
    5984: "CouchDB",
    5985: "WinRM",
    5986: "WinRM",
    6379: "Redis",
    9042: "Cassandra",
    9200: "Elasticsearch",
    10250: "kubelet",
    11211: "Memcached",
    27017: "MongoDB",
}
LAST = 65535


def number(text: str) -> int | None:
    """A program that writes JSON may give 22 as `22.0`."""
    whole = re.fullmatch(r"([0-9]{1,5})(?:\.0+)?", text)
    return int(whole[1]) if whole else None


def sensitive(first: int | None, last: int | None = None) -> list[str]:
    """Those in a range, each as `22 (SSH)`."""
    if first is None:
        return []
    return [f"{port} ({name})" for port, name in SENSITIVE.items() if first <= port <= (last or first)]
