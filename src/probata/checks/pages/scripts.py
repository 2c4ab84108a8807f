"""Follows the address of a page, and what it fetches, through the scripts that are written in it."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from probata.checks.subject import Subject
from probata.core import lazy
from probata.core.claims import Found
from probata.core.deadline import Deadline
from probata.core.ir import Module
from probata.core.report import Skip
from probata.languages.worker import lower_file

_LANGUAGE = "javascript"
_RULES = ("xss", "open-redirect", "code-injection")
_READS_INPUT = lazy.pattern(
    r"location(\.(hash|search|href|pathname)|\s*+\))|document\.(URL|documentURI|referrer)"
    r"|window\.name|\bonmessage\b|Listener\(\s*+.message\b"
)
_FETCHES = lazy.pattern(r"\bfetch\(|\$\.(get|getJSON|post|ajax)\(|\baxios\.|\bXMLHttpRequest\b")
_WRITES_MARKUP = lazy.pattern(r"innerHTML|insertAdjacentHTML|\.(html|append)\(")
_OPENING = lazy.pattern(r"(?i)<!--|<script\b([^<>]*+)>")
_CLOSING = lazy.pattern(r"(?i)</script")
_HOLDS_DATA = lazy.pattern(r"""(?i)\btype\s*=\s*+(?!["']?(module|\w+/(java|ecma)script))""")
_TEMPLATE_TAG = lazy.pattern(
    r"(\{\{\{[^{}\n]*+\}\}\}|\{\{[^{}\n]*+\}\}|<%[=-][^%\n]*+%>)|[{<]%[^%\n]*+%[}>]|\{#[^#\n]*+#\}"
)


def find(subject: Subject, pages: Mapping[str, str]) -> Found:
    codes = {path: _code_of(text) for path, text in pages.items() if _takes_input(text)}
    if not codes:
        return Found()
    # Most projects have no such page, and need not load the engine here.
    from probata.checks.flows.program import find_flows

    lowered = [lower_file(path, code, _LANGUAGE) for path, code in codes.items()]
    modules = tuple(one for one in lowered if isinstance(one, Module))
    target = replace(subject.target, files=codes, documents={})
    found = find_flows(Subject(target, modules, subject.settings), _LANGUAGE, Deadline(None), lambda: None)
    claims = tuple(one for one in found.claims if one.rule in _RULES and one.traces)
    return replace(found, claims=claims) + Found(
        skipped=tuple(one for one in lowered if isinstance(one, Skip))
    )


def _takes_input(page: str) -> bool:
    return bool(_READS_INPUT.search(page) or (_WRITES_MARKUP.search(page) and _FETCHES.search(page)))


def _code_of(page: str) -> str:
    """Its scripts, each on the lines where it stands. What the server fills in becomes a name."""
    pieces, done = [], 0
    for start, end in _scripts(page):
        code = _TEMPLATE_TAG.sub(lambda tag: "_" if tag[1] else "", page[start:end])
        pieces += [";", "\n" * page.count("\n", done, start), code]
        done = end
    return "".join(pieces) + "\n"


def _scripts(page: str) -> Iterator[tuple[int, int]]:
    position = 0
    while opening := _OPENING.search(page, position):
        if opening[1] is None:
            position = page.find("-->", opening.end())
        else:
            closing = _CLOSING.search(page, opening.end())
            position = closing.start() if closing else -1
            if closing and not _HOLDS_DATA.search(opening[1]):
                yield opening.end(), position
        if position < 0:
            return
