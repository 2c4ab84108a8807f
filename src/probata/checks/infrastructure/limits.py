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

TERRAFORM_COUNT = 100
"""Instances of a resource that are told apart by `count.index`. Of more, the index is unknown."""

TERRAFORM_CALLS = 2_000
"""Uses of local modules under one folder. Modules that each call the next twice would otherwise never end."""

TERRAFORM_CALL_DEPTH = 20
"""Modules that call one another in a row. Real ones are three or four."""

TERRAFORM_CALL_STEPS = 5_000_000
"""Values worked out in all those uses together."""

CLOUDFORMATION_STEPS = 1_000_000
"""Values worked out or copied in one template. Nested loops and joins multiply them."""

CLOUDFORMATION_DEPTH = 200
"""Levels of nesting and conditions that one value is followed through."""

CLOUDFORMATION_CHOICES = 128
"""Ways in which the undecided conditions of one resource may fall that are each read."""
