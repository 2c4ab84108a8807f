"""Finds the model whose records a call fetches, and so the methods of a record whose type is not known."""

from probata.checks.protection.records import records_behind
from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader
from probata.checks.reading.words import Vocabulary, name_of, words
from probata.core import ir
from probata.program.entities import ClassInfo, FunctionInfo

FETCHES = Vocabulary(
    r"all|first|one( or none)?|get|values|filter( by)?|(get|first)( object)? or 404|fetch ?(all|one)",
    r"find( one| all| many| unique| by (id|pk))?|execute|query",
)


def model_of(reader: Reader, body: Body, call: ir.Call) -> ClassInfo | None:
    calls = (part for part in body.parts(call) if isinstance(part, ir.Call))
    found = (records_behind(reader, body, one) for one in calls if words(name_of(one)) in FETCHES)
    return next((records.model for records in found if records and records.model), None)


def helper_of(reader: Reader, body: Body, call: ir.Call) -> FunctionInfo | None:
    found = reader.meaning(body.function, call)
    if found is None and isinstance(call.callee, ir.Field) and reader.program.is_a_method(call.callee.name):
        record = collection(body, call.callee.base)
        model = model_of(reader, body, record) if isinstance(record, ir.Call) else None
        definer = model.definer(call.callee.name) if model else None
        found = definer.method(call.callee.name) if definer else None
    return found if isinstance(found, FunctionInfo) else None


def collection(body: Body, expr: ir.Expr) -> ir.Expr:
    """A loop's variable stands for what it runs over."""
    expr = body.resolved(expr)
    return (
        body.resolved(expr.base) if isinstance(expr, ir.Index) and isinstance(expr.key, ir.Unknown) else expr
    )
