"""Audits Dockerfiles."""

import posixpath

from probata.checks.infrastructure.docker.commands import check_commands
from probata.checks.infrastructure.docker.final_image import check_final_image
from probata.checks.infrastructure.docker.parsing import read_stages
from probata.checks.infrastructure.formats import is_template
from probata.checks.infrastructure.images import check_tag
from probata.checks.infrastructure.ledger import Ledger, Part
from probata.core.errors import UnparsableError
from probata.core.target import Target


def audit(paths: list[str], target: Target, ledger: Ledger) -> None:
    for path in paths:
        text = target.text(path)
        try:
            stages = read_stages(text, lenient=is_template(text))
        except UnparsableError as error:
            # Under any other name it is more likely a page or a program about Dockerfiles.
            if posixpath.basename(path).lower().endswith(("dockerfile", "containerfile")):
                ledger.unparsable(path, error)
            continue
        scope = Part(ledger, path)
        for stage in stages:
            if stage.parent is None:
                check_tag(scope, stage.start, stage.image)
            check_commands(scope.inside(stage.name) if stage.name else scope, stage)
        if stages:
            check_final_image(scope, stages[-1])
