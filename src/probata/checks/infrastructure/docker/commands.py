"""Checks what a stage downloads and runs. A build stage counts too, since it makes what is shipped."""

import posixpath
import re
from collections.abc import Iterator

from msgspec import Struct

from probata.checks.infrastructure.docker.parsing import CONTINUED, Instruction, Stage, expand, settings
from probata.checks.infrastructure.ledger import NO_CAVEAT, Lines, Part, defended
from probata.checks.infrastructure.limits import DOCKER_CHECKS
from probata.core import lazy, linear
from probata.core.messages import say
from probata.core.report import Severity

_SEPARATOR = lazy.pattern(r"(&&|\|\||;|\n)")
_URL = lazy.pattern(r"\b(?:https?|ftp)://[^\s|)`]+")
_LOCAL = lazy.pattern(r"\w+://(?:localhost|127\.0\.0\.1)\b")
_FETCH = r"(?:^|[\s(`/])(?:curl|wget)\s"
_INTERPRETER = r"(?:\S*/)?(?:(?:ba|z|da|a)?sh|python[\d.]*|perl|ruby|php|node)"
_FETCHES = linear.pattern(_FETCH)
_RUNS_AT_ONCE = linear.pattern(
    rf"{_FETCH}.*\|\s*(?:(?:sudo|env|-\w+|\w+=\S*)\s+)*{_INTERPRETER}(?:\s*$|\s+(?:[^-\s]|-[^cm]|-$))"
    rf"|(?:^|\s){_INTERPRETER}\s+(?:-\w+\s+)*[$<]\((?:curl|wget)\s"
)
_NOT_A_PROGRAM = lazy.pattern(
    r"\.(?:asc|sig|gpg|key|pub|pem|crt|json|txt|md|ya?ml|toml|list|repo|conf|csv|sha\d*(?:sum)?|[ot]tf|git)$"
    r"|gpg|/keys?\b|checksums?|sha\w*sums?|\.git#|//api\.",
    re.I,
)
_VERIFIES = linear.pattern(
    r"(?i)\b(?:sha\d+sum|shasum|b2sum|openssl dgst|gpgv|minisign|cosign verify|Get-FileHash)\b"
    r"|\bgpg2?\s.*--verify|\brpm\s+(?:-K|--checksig)"
)
_ONLY_PRINTS = lazy.pattern(r"(?:sha\d+sum|shasum|b2sum)(?: (?!-\w*c|--check)[^\s|<>]++)*+")
_SAVED_AS = lazy.pattern(r"(?:\s-[a-zA-Z]*[oO]|--output(?:-document)?|>)[ =]?(\S+)")
_SWITCHES = {
    "docker-tls-disabled": linear.pattern(
        r"\bcurl\s(?:[^|]*\s)?(-[fsSLOvJ]*k[a-zA-Z]*|--insecure)(?:\s|$)|(--no-check-certificate|--trusted-host)\b"
        r"|(?i:(strict-ssl|sslverify|ssl_verify|Verify-Peer)[ =]+(?:false|0|no)\b)"
        r"|\b(GIT_SSL_NO_VERIFY)=(?:1|true)|\b(NODE_TLS_REJECT_UNAUTHORIZED|PYTHONHTTPSVERIFY)=0"
    ),
    "docker-unsigned-packages": linear.pattern(
        r"(--allow-unauthenticated|--allow-untrusted|--nogpgcheck|--no-gpg-checks|--nosignature"
        r"|\btrusted=yes|\bgpgcheck=0|--allow-insecure-repositories)\b"
    ),
}


class Command(Struct, frozen=True):
    """One pipeline of a script, on one line, with known variables filled in."""

    text: str
    at: Lines


def commands_of(instruction: Instruction, stage: Stage) -> Iterator[Command]:
    line = instruction.key_line
    for piece in _SEPARATOR.split(instruction.text):
        if piece.strip() and not _SEPARATOR.fullmatch(piece):
            first = line + piece[: len(piece) - len(piece.lstrip())].count(CONTINUED)
            text = " ".join(expand(piece, stage.variables).split())
            yield Command(text, Lines(first, first + piece.strip().count(CONTINUED)))
        line += piece.count(CONTINUED) + piece.count("\n")


def check_commands(scope: Part, stage: Stage) -> None:
    checks: list[Command] = []
    downloads: list[tuple[Command, list[Command]]] = []
    # Backwards, so that the checks after each download are at hand.
    for instruction in reversed(stage.instructions):
        if instruction.keyword == "ENV":
            for name, value in settings(instruction):
                _check_switches(
                    scope, Command(f"{name}={value}", Lines(instruction.key_line, instruction.end_line))
                )
        elif instruction.keyword == "ADD" and "--checksum=" not in instruction.text:
            at = Lines(instruction.key_line, instruction.end_line)
            downloads.append((Command(" ".join(instruction.words), at), checks))
        elif instruction.keyword == "RUN":
            for command in reversed(list(commands_of(instruction, stage))):
                _check_switches(scope, command)
                if _VERIFIES.search(command.text) and not _ONLY_PRINTS.fullmatch(command.text):
                    checks = [command, *checks[: DOCKER_CHECKS - 1]]
                if _FETCHES.search(command.text) and not command.text.startswith(("echo ", "printf ")):
                    downloads.append((command, checks))
    programs = {name for command, _ in downloads for name in _programs(command)}
    for command, later in downloads:
        covering = (check for check in later if _covers(check, _programs(command), programs))
        _check_download(scope, command, next((check.at.key_line for check in covering), None))


def _programs(download: Command) -> set[str]:
    """The names that it may leave a program under."""
    names = (*_URL.findall(download.text), *_SAVED_AS.findall(download.text))
    return {_file_name(name) for name in names if not _NOT_A_PROGRAM.search(name)} - {"", "-"}


def _covers(check: Command, own: set[str], programs: set[str]) -> bool:
    """One that names no download reads a list of sums, which may hold any."""
    words = {_file_name(word) for word in check.text.split()}
    named = programs & (words | {posixpath.splitext(word)[0] for word in words})
    return not named or not named.isdisjoint(own)


def _file_name(word: str) -> str:
    return posixpath.basename(word.strip("\"'()*").partition("?")[0])


def _check_switches(scope: Part, command: Command) -> None:
    for rule, pattern in _SWITCHES.items():
        if match := pattern.search(command.text):
            switch = next(filter(None, match.groups()))
            scope.claim(
                rule, command.at, switch, detail=say("The check is turned off by {code}.", code=switch)
            )


def _check_download(scope: Part, command: Command, verified_at: int | None) -> None:
    urls = [url for url in _URL.findall(command.text) if not _LOCAL.match(url)]
    if not urls:
        return
    # The address may hold a password or a token, and is quoted with the code anyway.
    about = re.sub(r"\d+", "", urls[0])
    severity = None if urls[0].startswith("https:") else Severity.MEDIUM
    detail = say("The download is not encrypted.") if severity else None
    if _RUNS_AT_ONCE.search(command.text):
        tried = say("The script is run as it arrives, so no later check can cover it.")
        scope.claim("docker-piped-script", command.at, about, detail=detail, severity=severity, tried=tried)
    elif not _NOT_A_PROGRAM.search(urls[0]) and not re.search(r"\| ?(?:gpg|apt-key|jq|grep)\b", command.text):
        caveat = NO_CAVEAT
        if verified_at:
            caveat = defended(
                scope.path, verified_at, say("a checksum or a signature is checked after the download")
            )
        scope.claim(
            "docker-unverified-download",
            command.at,
            about,
            detail=detail,
            severity=severity,
            caveat=caveat,
            tried=say("No later command in the stage checks a checksum or a signature."),
        )
