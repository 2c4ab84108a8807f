"""The bounds on a fleet, each with its reason. Processes and networks cannot be bounded in steps."""

LIST_BYTES = 10_000_000
"""A file of targets: room for some 100,000."""

NAME_CHARACTERS = 60
"""Of a target's name in those of its reports. A digest tells them apart."""

TRIES = 2
"""Processes started for one target. One may die by chance; a second dies of the target."""

GRACE_SECONDS = 60.0
"""That a process gets beyond the time limits of its fetch and its audit, before it is ended."""

CONNECT_SECONDS = 10.0
"""To reach a scheduler."""

UNMANNED_SECONDS = 300.0
"""That a cluster may be without workers. One that grows on demand needs some minutes to start a machine."""

GLANCE_SECONDS = 0.1
"""Between two looks at whether an audit is still wanted."""
