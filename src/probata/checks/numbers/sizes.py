"""A number from a request that sets how much memory or time the server spends."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from probata.catalog.names import lexicon
from probata.checks.numbers.labels import numbers_in, unbounded
from probata.checks.reading.reader import Reader
from probata.checks.reading.words import name_of, text_of
from probata.core import ir
from probata.core.claims import Claim
from probata.core.marks import MarkKind
from probata.core.report import Severity
from probata.core.traversal import walk
from probata.flow.models.numbers import is_negated, is_numeric, library_names
from probata.flow.solve.observation import Observation
from probata.languages.numbers import ANY_NUMBER
from probata.program.entities import FunctionInfo, Symbol


class Size(NamedTuple):
    """As far as the syntax tells."""

    line: int
    expr: ir.Expr
    start: Sequence[ir.Expr] = ()
    """Where a count starts. If the client chose that too, it is one page of a long list."""
    call: ir.Call | None = None
    names: Collection[str] = ()
    """The call must be of one of these."""
    must_be_numeric: bool = False
    is_slight: bool = False


def claim_on(observation: Observation, size: Size) -> Claim | None:
    # One that is subtracted is an offset into something that has a size of its own.
    grows = (flow for flow in numbers_in(observation, size.expr) if not is_negated(flow))
    flows = tuple([flow for flow in grows if is_numeric(flow) or not size.must_be_numeric])
    if not flows or any(numbers_in(observation, one) for one in size.start):
        return None
    if size.call and not any(name in size.names for name in _library_names(observation, size.call)):
        return None
    found = unbounded("unbounded-size", observation, size.line, flows, MarkKind.CEILING)
    return replace(found, severity=Severity.LOW) if size.is_slight else found


def _library_names(observation: Observation, call: ir.Call) -> list[str]:
    subject = call.callee.base if isinstance(call.callee, ir.Field) else call.callee
    names = library_names(observation, call.callee, observation.value_of(subject))
    return [] if observation.runs_own_code(call) else names


def sizes_in(reader: Reader, function: FunctionInfo) -> list[Size]:
    sizes = (size for node in walk(function.code.body) for size in _sizes(reader, function, node))
    return [size for size in sizes if not _is_the_programs(reader, function, size.expr)]


def _is_the_programs(reader: Reader, function: FunctionInfo, size: ir.Expr) -> bool:
    """A constant, or the length of something that is there already."""
    if isinstance(size, ir.Call) and isinstance(size.callee, ir.Name):
        callee = reader.program.name(function.module, size.callee.name)
        rows = reader.program.libraries.calls.get(callee.name, ()) if isinstance(callee, Symbol) else ()
        return any(row.op == "length" for row in rows)
    if isinstance(size, ir.Op):
        return size.operator == "length" or (size.operator == "last" and size.operands[-1] == ANY_NUMBER)
    return isinstance(size, ir.Const | ir.Container)


def _sizes(reader: Reader, function: FunctionInfo, node: ir.Node) -> Iterator[Size]:
    match node:
        case ir.Loop():
            yield from _turns(node.subject, node.line)
        case ir.Comprehension():
            for clause in (clause for clause in node.clauses if clause.target):
                yield from _turns(clause.value, node.line)
        case ir.Call():
            yield from _arguments(node)
        case ir.Op(operator="allocate"):
            yield from (Size(node.line, size) for size in node.operands[:-1])
        case ir.Op(operator="**") if _has_long_integers(reader, function):
            yield Size(node.line, node.operands[-1], must_be_numeric=True)
        case ir.Op(operator="*") if any(
            text_of(one) or isinstance(one, ir.Container) for one in node.operands
        ):
            yield from (Size(node.line, times) for times in node.operands)


def _arguments(call: ir.Call) -> Iterator[Size]:
    # Java's static methods are lowered inside an assignment to nothing.
    for name in _named(name_of(call.callee.value if isinstance(call.callee, ir.Assign) else call)):
        size = lexicon().numbers.sizes[name]
        for given in (argument.value for argument in call.arguments[size.argument :][:1]):
            items = given.items if isinstance(given, ir.Container) and given.form is ir.Form.TUPLE else ()
            for side in [item.value for item in items] or [given]:
                yield Size(call.line, side, (), call, (name,), size.or_data, size.is_slight)


@cache
def _named(written: str) -> list[str]:
    """The library's calls that end so. PHP's are written in any case, and lowered with brackets."""
    last = written.strip("\\()").lower()
    return [name for name in lexicon().numbers.sizes if name.rpartition(".")[2].lower() == last]


def _has_long_integers(reader: Reader, function: FunctionInfo) -> bool:
    """A power of a float soon overflows, and costs nothing."""
    return function.module.code.language == "python" and not reader.texts.says(function, "float", "rate")


def _turns(subject: ir.Expr, line: int) -> Iterator[Size]:
    ranges = lexicon().numbers.ranges
    if isinstance(subject, ir.Op) and subject.operator in ("<", "<="):
        yield Size(line, subject.operands[-1], subject.operands[:-1])
    elif isinstance(subject, ir.Call) and any(name.endswith(f".{name_of(subject)}") for name in ranges):
        ends = [argument.value for argument in subject.arguments[:2]]
        yield from (Size(line, end, ends[:-1], subject, ranges) for end in ends[-1:])
