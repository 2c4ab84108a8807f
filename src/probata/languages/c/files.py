"""From the text of one C file to its module."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace
from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.errors import OtherLanguageError
from probata.core.messages import say
from probata.languages.c import assignments, calls, expressions, functions, statements
from probata.languages.c.lowering import Lowering
from probata.languages.c.names import PROGRAM, any_of
from probata.languages.c.parsing import blanked, errors, parse, parsed
from probata.languages.c.preprocessor import builds
from probata.languages.trees import children, own_lines, text

_TEST_PATH = lazy.pattern(r"(^|/)(tests?|testsuite|regress|fuzz)/|(^|/)test_[^/]*$|[-_]tests?\.[ch]$")
_NOT_C = lazy.pattern(
    r"(?m)^[ \t]*+(?:(?:inline )?namespace\b[\w :]*\s*+\{|using namespace\b|template\s*+<"
    r"|class \w[^;(){}\n]*+\s*+\{|@interface|@protocol)"
)
_EXPRESSIONS = {**expressions.EXPRESSIONS, **assignments.EXPRESSIONS, **calls.EXPRESSIONS}
_STATEMENTS = {**statements.STATEMENTS, **assignments.STATEMENTS, **functions.STATEMENTS}


def new_lowering(file_lines: Sequence[int]) -> Lowering:
    return Lowering(file_lines, _EXPRESSIONS, _STATEMENTS)


def lower(path: str, source: str) -> ir.Module:
    lowering = new_lowering(own_lines(f"{source}\n"))
    root = parsed(source)
    texts = list(builds(source)) if root.has_error or "#if 0" in source else []
    if texts and path.lower().endswith(".h") and _NOT_C.search(blanked(texts[0])):
        raise OtherLanguageError(say("the header is written in C++ or Objective-C"))
    roots = [*map(parse, texts)] or [root]
    if error := next(filter(_may_hide_code, errors(roots[0])), None):
        lowering.note_error(min(lowering.line(error), source.rstrip().count("\n") + 1))
    add_trees(lowering, roots)
    return build_module(lowering, path)


def add_trees(lowering: Lowering, roots: Iterable[Node]) -> None:
    """What several builds have in common is lowered once."""
    seen: set[tuple[int, str]] = set()
    for node in (node for root in roots for node in _top_level(root)):
        if (key := (node.start_point[0], text(node))) not in seen:
            seen.add(key)
            lowering.top.body += _joined(lowering, lowering.statements([node]))


def _top_level(root: Node) -> Iterator[Node]:
    pending = children(root)[::-1]
    while pending:
        if (node := pending.pop()).type in statements.CONDITIONALS:
            pending += [
                *filter(None, [node.child_by_field_name("alternative")]),
                *statements.contents(node)[::-1],
            ]
        elif node.is_error or node.type in ("linkage_specification", "declaration_list"):
            pending += children(node)[::-1]
        else:
            yield node


def _joined(lowering: Lowering, lowered: list[ir.Statement]) -> Iterator[ir.Statement]:
    """A variable that each branch of the preprocessor defines in its own way may hold any of those."""
    for statement in lowered:
        match statement:
            case ir.Assign((ir.Name(name) as variable,), value, line) if lowering.top.bound[name] > 1:
                yield ir.Assign((variable,), any_of([variable, value], line), line)
            case _:
                yield statement


def build_module(lowering: Lowering, path: str) -> ir.Module:
    top, late = lowering.top, []
    for name, meanings in lowering.meanings.items():
        if isinstance(first := meanings[0], ir.Closure):
            top.definitions[name] = first
        if meanings[1:] or name not in top.definitions:
            top.bound[name] += 2
            late.append(ir.Assign((ir.Name(name, 1),), any_of(meanings, 1), 1))
    top.body[:0] = late
    lowering.wildcards.append(ir.Import(PROGRAM, 1))
    module = lowering.finished(path, "c", lowering.module_variables())
    pairs = zip(module.functions, lowering.scopes, strict=True)
    return replace(
        module,
        functions=tuple([replace(one, rebinds=lowering.outputs.get(scope, ())) for one, scope in pairs]),
    )


def _may_hide_code(error: Node) -> bool:
    """A macro upsets the grammar for a word or two, and what stands around it is read all the same."""
    return text(error).count(";") > 1 or "{" in text(error) or error.type == "}"


def is_test(path: str) -> bool:
    return _TEST_PATH.search(path) is not None
