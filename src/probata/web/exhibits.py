"""What the page shows of the code besides the report: its files and functions, and lines around findings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from probata.core import ir
from probata.core.limits import QUOTED_CHARACTERS
from probata.core.report import Finding, Report
from probata.core.secrets import redact
from probata.core.secrets.masking import Known, known_values
from probata.core.target import Target
from probata.languages.worker import lower_file
from probata.reports.excerpts import SHOWN_COPIES, Excerpts, around, opening
from probata.reports.outline import Outline
from probata.triage.quoting import Quoter
from probata.web import limits
from probata.web.messages import File, Function

_BODIES = (ir.FunctionKind.MODULE, ir.FunctionKind.CLASS)


def tree_of(target: Target) -> tuple[File, ...]:
    # If there is not room for all, it is the tests that go without.
    paths = sorted(filter(target.asks_for, target.files), key=lambda path: "test" in path.lower())
    return tuple(sorted(_files(target, paths[: limits.TREE_FILES]), key=lambda file: file.path))


def with_findings(tree: Iterable[File], target: Target, report: Report[str]) -> tuple[File, ...]:
    found: defaultdict[str, list[Finding[str]]] = defaultdict(list)
    for finding in Outline(report).counted:
        found[finding.path].append(finding)
    files = {file.path: file for file in tree}
    bare = (target.own(path) for path in found if path not in files or not files[path].functions)
    files |= {file.path: file for file in _files(target, bare)}
    for path, findings in found.items():
        functions = tuple(
            replace(one, findings=sum(one.line <= finding.line <= one.end_line for finding in findings))
            for one in files.get(path, File(path)).functions
        )
        files[path] = File(path, functions, len(findings), findings[0].severity.value)
    return tuple(files[path] for path in sorted(files))


def _files(target: Target, paths: Iterable[str]) -> Iterator[File]:
    room = limits.TREE_CHARACTERS
    for path in paths:
        text, functions = target.files.get(path, ""), list[Function]()
        if 0 < len(text) <= room:
            room -= len(text)
            if isinstance(module := lower_file(path, text), ir.Module):
                named = (one for one in module.functions if one.kind not in _BODIES and "<" not in one.name)
                functions = [Function(one.name, one.line, one.end_line) for one in named]
        functions = sorted(functions, key=lambda one: one.line)[: limits.TREE_FUNCTIONS]
        # A method may be named by a string.
        hidden = (
            one if one.name.isidentifier() else replace(one, name=redact(one.name)) for one in functions
        )
        yield File(redact(target.shown(path)), tuple(hidden))


def excerpts_of(target: Target, report: Report[str]) -> Excerpts:
    wanted: defaultdict[str, set[int]] = defaultdict(set)
    for finding in (*report.findings, *report.refuted, *report.suppressed):
        wanted[finding.path].update(around(finding))
        for step in finding.trace:
            wanted[step.path].add(step.line)
    for copy in (copy for cluster in report.duplicates for copy in cluster.functions[:SHOWN_COPIES]):
        wanted[copy.path].update(opening(copy))

    texts = target.files.keys() | target.documents.keys()
    paths = {shown: target.own(shown) for shown in wanted if target.own(shown) in texts}
    paths = dict(islice(paths.items(), limits.EXCERPT_FILES))
    # One file may repeat bare what another shows to be a secret.
    known = Known(
        pair for path in paths.values() for pair in known_values(target.text(path), path, quotes="")
    )
    quoter, lines = Quoter(target), {}
    for shown, path in paths.items():
        rows = ((n, row) for n in sorted(wanted[shown]) for row in quoter.lines(path, n, n))
        # One line of a notebook may hold a whole cell.
        lines[shown] = {n: _cut(known.hidden_in(row)) for n, row in rows if "\n" not in row}
    return Excerpts(lines)


def _cut(line: str) -> str:
    return line if len(line) <= QUOTED_CHARACTERS else f"{line[:QUOTED_CHARACTERS]}…"
