"""LINQ in both its forms, and the types that the base library's generic methods give."""

from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.ir import Form
from probata.languages.csharp import names
from probata.languages.csharp.lowering import ExpressionTable, Lowering, Site, Typed
from probata.languages.csharp.names import converted, declare
from probata.languages.csharp.parsing import identifier, name_of, parts, value_of
from probata.languages.csharp.types import NUMBER, TEXT, UNTYPED, Type, sequence_of

_GIVES_ONE = lazy.pattern(
    r"((First|Last|Single|ElementAt)(OrDefault)?|Find(Last)?|M(in|ax)By|Dequeue|Pop|Peek)(Async)?"
)
_KEEPS_A_QUERY = lazy.pattern(
    r"Where|(Order|Then)(By)?(Descending)?|Skip(While|Last)?|Take(While|Last)?|Distinct(By)?|Concat|Union|Except"
    r"|Intersect|Reverse|DefaultIfEmpty|Append|Prepend|(Then)?Include|As(NoTracking\w*|Tracking|\w+Query|Queryable)"
    r"|Ignore\w+|TagWith|FromSql\w*"
)
_LISTS = lazy.pattern(
    r"To(Immutable|Frozen)?(List|Array|HashSet|Set)(Async)?|As(Async)?Enumerable|FindAll|AsReadOnly"
)
_GIVES_ITS_TYPE = lazy.pattern(
    r"Get(Required)?(Keyed)?Service|Resolve|Create(Instance|Client)|Deserialize(Object|Async)?|ToObject|Map|Adapt"
    r"|(Read|Get)FromJsonAsync|Get(Value)?|Query(First|Single)(OrDefault)?(Async)?|ExecuteScalar(Async)?|Parse"
)
_LISTS_ITS_TYPE = lazy.pattern(r"OfType|Cast|Empty|GetServices|Query(Async)?|ProjectTo")
_GIVES_A_NUMBER = lazy.pattern(r"(Long)?Count(Async)?|(Last)?IndexOf|GetHashCode|To(U?Int\d+|Double|Decimal)")
_FILTERS = lazy.pattern(r"(Where|Any|All|(Long)?Count|(First|Last|Single)(OrDefault)?)(Async)?")
_MAKE_TEXT = ("Path", "String", "Environment", "Server")
_OF_TEXT_MAKERS = lazy.pattern(r"Combine|Join|Concat|Format|MapPath|Get\w*(Path|Name|Extension|Variable)")
OF_TEXT = frozenset(
    ("Contains", "StartsWith", "EndsWith", "Equals", "Replace", "Split", "Substring", "IndexOf", "ToString",
     "Trim", "TrimStart", "TrimEnd", "ToLower", "ToUpper", "ToLowerInvariant", "ToUpperInvariant")
)  # fmt: skip
COMMON = OF_TEXT | {"Add", "AddRange", "Any", "Append", "First", "Get", "Remove", "Select", "ToList", "Where"}
"""The base library has these for so many types that only a receiver's type shows an extension to be meant."""


def element_of(lowering: Lowering, kind: Type) -> Type:
    return next((one.element for one in lowering.project.lineage(kind) if one.element.name), UNTYPED)


def function_for(site: Site, element: Type) -> Type:
    """The type of a lambda that a library's method is given."""
    is_of_elements = not site.name.startswith(("Then", "Aggregate", "GetOr", "AddOr")) or "By" in site.name
    return Type("Func", (element if is_of_elements else UNTYPED, UNTYPED))


def result_of(site: Site, element: Type, last: Type) -> Type:
    """`last` is the type of its last argument."""
    name, receiver = site.name, site.receiver or Typed(ir.Unknown())
    kind, made = receiver.type.known, last.argument(-1) if last.simple == "Func" else UNTYPED
    if site.types and _GIVES_ITS_TYPE.fullmatch(name):
        return site.types[-1]
    if site.types and _LISTS_ITS_TYPE.fullmatch(name):
        return sequence_of(site.types[-1])
    if name == "Split" and kind.is_text:
        return sequence_of(TEXT)
    if receiver.path.endswith("ZipFile") and name.startswith("Open"):
        return Type("System.IO.Compression.ZipArchive")
    if receiver.path.rpartition(".")[2] in _MAKE_TEXT and _OF_TEXT_MAKERS.fullmatch(name):
        return TEXT
    if name == "ToString" or (kind.is_text and name.startswith(("Trim", "Replace", "Substring", "ToLower"))):
        return TEXT
    if _GIVES_A_NUMBER.fullmatch(name) or (name == "Parse" and Type(receiver.path).is_narrow):
        return NUMBER
    if name in ("Select", "SelectMany"):
        given = made if name == "Select" else made.element
        return Type("IQueryable", (given,)) if kind.is_query else sequence_of(given)
    if name == "GetValueOrDefault":
        return kind.argument(1) if kind.is_mapping else kind if kind.is_narrow else UNTYPED
    if name.startswith("ToDictionary"):
        return Type("Dictionary", (UNTYPED, made if site.arguments[1:] else element))
    if kind.is_query and _KEEPS_A_QUERY.fullmatch(name):
        return Type("IQueryable", (element,))
    if element.name and (_KEEPS_A_QUERY.fullmatch(name) or _LISTS.fullmatch(name)):
        return sequence_of(element)
    return element if _GIVES_ONE.fullmatch(name) else UNTYPED


def out_of(site: Site) -> Type:
    """The type of a library's `out` argument."""
    receiver = site.receiver or Typed(ir.Unknown())
    kind = receiver.type.known
    if site.types or site.name.startswith(("TryParse", "TryCreate")):
        return site.types[0] if site.types else Type(receiver.path)
    return kind.argument(1) if kind.is_mapping else kind.element


def on_a_query(lowering: Lowering, site: Site, query: Typed) -> Typed | None:
    """A database runs no lambda, so its condition is written in place, as in other languages' queries."""
    function = value_of(site.arguments[0]) if site.arguments else None
    if not (function and function.type == "lambda_expression" and _FILTERS.fullmatch(site.name)):
        return None
    row, body = function.child_by_field_name("parameters"), function.child_by_field_name("body")
    if row is None or body is None or body.type == "block":
        return None
    element = query.type.known.element
    lowering.scope.blocks.append({})
    _row(lowering, identifier(row) if not parts(row) else name_of(parts(row)[0]), element, site.line)
    call = _narrowed(query.value, site.name, lowering.expr(body), site.line, site.end_line)
    lowering.scope.blocks.pop()
    return Typed(call, result_of(site, element, UNTYPED), is_untold=True)


def _row(lowering: Lowering, name: str, kind: Type, line: int) -> None:
    lowering.emit(
        names.assignment(lowering, declare(lowering, name, kind, line), kind, Typed(ir.Unknown()), line)
    )


def _narrowed(query: ir.Expr, name: str, test: ir.Expr, line: int, end_line: int) -> ir.Call:
    tests = test.operands if isinstance(test, ir.Op) and test.operator == "and" else (test,)
    return ir.Call(ir.Field(query, name, line), tuple(map(ir.Argument, tests)), line, end_line)


def _query(lowering: Lowering, node: Node) -> Typed:
    clauses, line = parts(node), lowering.line(node)
    source = lowering.typed(value_of(clauses[0]))
    lowering.scope.blocks.append({})
    lowered = _in_a_database if source.type.known.is_query else _in_memory
    result = lowered(lowering, source, clauses, line)
    lowering.scope.blocks.pop()
    return result


def _in_a_database(lowering: Lowering, source: Typed, clauses: list[Node], line: int) -> Typed:
    query, result = source.value, UNTYPED
    _row(lowering, name_of(clauses[0]), source.type.known.element, line)
    for clause in clauses[1:]:
        at = lowering.line(clause)
        if clause.type == "where_clause":
            query = _narrowed(query, "Where", lowering.inner(clause), at, lowering.end_line(clause))
        elif clause.type == "select_clause":
            result = lowering.typed(value_of(clause)).type
        elif name := name_of(clause):
            given = lowering.typed(_range_of(clause)).type.known
            _row(lowering, name, given if clause.type == "let_clause" else given.element, at)
    return Typed(query, Type("IQueryable", (result,)))


def _in_memory(lowering: Lowering, source: Typed, clauses: list[Node], line: int) -> Typed:
    steps, result = _ranging(lowering, name_of(clauses[0]), source, line), Typed(ir.Unknown())
    for clause in clauses[1:]:
        at = lowering.line(clause)
        if clause.type == "where_clause":
            steps.append(ir.Clause(None, lowering.inner(clause)))
        elif clause.type in ("select_clause", "group_clause"):
            result = lowering.typed(next(iter(parts(clause)), None))
            result = result if clause.type == "select_clause" else _alone(result, at)
        elif clause.type == "identifier":  # `into`
            steps += _ranging(lowering, identifier(clause), _alone(result, at), at)
        elif name := name_of(clause):
            given = lowering.typed(_range_of(clause))
            steps += _ranging(lowering, name, _alone(given, at) if clause.type == "let_clause" else given, at)
    item = ir.Item(converted(result, line))
    return Typed(ir.Comprehension(Form.LIST, item, tuple(steps), line), sequence_of(result.type))


def _range_of(clause: Node) -> Node | None:
    named = clause.child_by_field_name("name")
    return next((one for one in parts(clause) if named and one.start_byte > named.start_byte), None)


def _alone(typed: Typed, line: int) -> Typed:
    return Typed(ir.Container(Form.LIST, (ir.Item(typed.value),), line), sequence_of(typed.type))


def _ranging(lowering: Lowering, name: str, source: Typed, line: int) -> list[ir.Clause]:
    kind = element_of(lowering, source.type.known)
    variable = declare(lowering, name, kind, line)
    typed = names.told(lowering, Typed(variable, kind, is_untold=True), line)
    again = [ir.Clause(variable, _alone(Typed(typed), line).value)] if typed is not variable else []
    return [ir.Clause(variable, source.value), *again]


EXPRESSIONS: ExpressionTable = {"query_expression": _query}
