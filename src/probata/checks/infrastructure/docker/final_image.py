"""Checks what only matters in the image that is shipped: its user, its permissions and what it keeps."""

import re

from probata.checks.infrastructure.docker.commands import commands_of
from probata.checks.infrastructure.docker.parsing import Instruction, Stage, settings
from probata.checks.infrastructure.ledger import NO_CAVEAT, Part, defended, provided
from probata.core import lazy
from probata.core.messages import say

_UNPRIVILEGED_BASE = lazy.pattern(
    r"non-?root|rootless|unprivileged|chainguard|cgr\.dev|bitnami|windows|\$|\{"
)
_DROPS_PRIVILEGES = lazy.pattern(r"\b(?:gosu|su-exec|setpriv|runuser|s6-setuidgid|chpst)\b")
_SECRET_NAME = lazy.pattern(
    r"(?:^|_)(?:PASSWORD|PASSWD|SECRET|TOKEN|(?:API|ACCESS|PRIVATE|SECRET|SSH)_?KEY)$"
)
_PUBLIC_NAME = lazy.pattern(r"PUBLIC|^(?:VITE|REACT_APP|USE|WITH|ENABLE)_")
_CREDENTIALS = lazy.pattern(
    r"(?:^|/)(?:id_(?:rsa|dsa|ecdsa|ed25519)|\.ssh/?|\.aws(?:/|/credentials)?|\.netrc|\.git-credentials|\.pypirc)$"
)
_WORLD_WRITABLE = lazy.pattern(
    r"\bchmod[ =](?:-\w+ )?(?:0?[67][67][67]|(?:a|o|ugo|go)[+=]r?w[xX]?) (?!/(?:var/)?tmp/?$)"
)


def check_final_image(scope: Part, final: Stage) -> None:
    lineage = final.lineage()
    instructions = [instruction for stage in lineage for instruction in stage.instructions]
    # A development container is its user's own workstation.
    if ".devcontainer/" not in scope.path:
        _check_user(scope, lineage, instructions)
        for stage in lineage:
            _check_permissions(scope, stage)
    for stage in lineage:
        _check_arguments(scope, stage)
    for instruction in instructions:
        if instruction.keyword in ("COPY", "ADD"):
            _check_copied(scope, instruction)


def _check_user(scope: Part, lineage: list[Stage], instructions: list[Instruction]) -> None:
    users = [each for each in instructions if each.keyword == "USER" and each.words]
    as_root = [user for user in users if user.words[0].partition(":")[0] in ("root", "0")]
    starts = [each for each in instructions if each.keyword in ("CMD", "ENTRYPOINT")]
    can_drop = any(_DROPS_PRIVILEGES.search(each.text) for each in instructions)
    if as_root:
        caveat = NO_CAVEAT
        if as_root[-1] is not users[-1]:
            caveat = defended(
                scope.path, users[-1].key_line, say("a later USER leaves root before the image is done")
            )
        elif dropping := next((each for each in starts if _DROPS_PRIVILEGES.search(each.text)), None):
            caveat = defended(
                scope.path, dropping.key_line, say("the start command switches to another user")
            )
        elif can_drop:
            caveat = provided(say("the start script does not switch to another user"))
        scope.claim("docker-root-user", as_root[-1], caveat=caveat, tried=say("No later USER leaves root."))
    elif starts and not users and not can_drop and not _UNPRIVILEGED_BASE.search(lineage[0].image):
        caveat = provided(say("neither the base image nor the deployment chooses another user"))
        scope.claim("docker-no-user", lineage[-1].start, caveat=caveat)


def _check_permissions(scope: Part, stage: Stage) -> None:
    for instruction in stage.instructions:
        if instruction.keyword in ("RUN", "COPY", "ADD"):
            for command in commands_of(instruction, stage):
                if _WORLD_WRITABLE.search(command.text):
                    scope.claim("docker-world-writable", command.at, command.text.split()[-1])
                if re.search(r"NOPASSWD: ?ALL", command.text):
                    scope.claim("docker-passwordless-sudo", command.at)


def _check_arguments(scope: Part, stage: Stage) -> None:
    for instruction in stage.instructions:
        if instruction.keyword == "ARG":
            for name, _ in settings(instruction):
                if _SECRET_NAME.search(name.upper()) and not _PUBLIC_NAME.search(name.upper()):
                    caveat = provided(say("a real secret is passed as this argument"))
                    scope.claim("docker-secret-argument", instruction, name, caveat=caveat)


def _check_copied(scope: Part, instruction: Instruction) -> None:
    for word in instruction.words[:-1]:
        if _CREDENTIALS.search(source := word.strip("[],")):
            caveat = provided(say("others can pull the image"))
            scope.claim("docker-copied-credentials", instruction, source, caveat=caveat)
