"""Bounds on infrastructure files, each with its reason. A file beyond one is listed as skipped."""

DOCKER_STAGES = 500
"""In one Dockerfile, each of which may build on all before it. Large builds have about a hundred."""

WORKFLOW_PARTS = 1_000
"""Jobs in a workflow, and steps in a job. Each is weighed against those before it."""

WORKFLOW_DEFINITIONS = 200
"""Variables and outputs that one expression is followed through. Real ones take a handful."""

HCL_BLANKS = 200
"""White space in a row that is parsed as it stands. The grammar's time grows with the square of it."""

DOCKER_CHECKS = 50
"""Checks of sums and signatures after one download, among which its own is looked for."""
