"""From the text of one PHP file to its module."""

from collections.abc import Container, Iterator, Sequence
from pathlib import PurePosixPath

from msgspec.structs import replace
from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.traversal import walk
from probata.languages.php import assignments, blade, calls, definitions, expressions, statements
from probata.languages.php.lowering import Lowering
from probata.languages.php.names import VARIABLE
from probata.languages.php.operators import called
from probata.languages.php.parsing import parse
from probata.languages.php.tags import TOKENS, plain_code
from probata.languages.realigning import realigned
from probata.languages.trees import first_error, own_lines

_TEST_PATH = lazy.pattern(r"(^|/)([Tt]ests?/|[^/]*[a-z0-9](Test|Cest|Spec)\.php$)")
_EXPRESSIONS = {
    **expressions.EXPRESSIONS,
    **assignments.EXPRESSIONS,
    **calls.EXPRESSIONS,
    **definitions.EXPRESSIONS,
}
_STATEMENTS = {**statements.STATEMENTS, **definitions.STATEMENTS}


def new_lowering(file_lines: Sequence[int], code: str) -> Lowering:
    return Lowering(file_lines, code, _EXPRESSIONS, _STATEMENTS)


def add_tree(lowering: Lowering, root: Node) -> None:
    lowered = lowering.block(root)
    lowering.scope.body += lowered


def build_module(lowering: Lowering, path: str) -> ir.Module:
    top = lowering.scope
    written = {name for scope in lowering.scopes for name in scope.globals}
    top.body = list(_reloading_globals(lowering, top.body)) if written else top.body
    # A script takes the variables that it does not set from whatever includes it, and leaves it the rest.
    top.captures = set(lowering.locals.free) - written
    own = frozenset(name for name in top.bound if not name.startswith("<"))
    shared = {**lowering.by_reference, top: sorted(own)}
    return ir.Module(
        path,
        "php",
        tuple(
            replace(scope.function(), rebinds=(*sorted(scope.nonlocals), *shared.get(scope, ())))
            for scope in lowering.scopes
        ),
        tuple(lowering.classes),
        lowering.definitions,
        own | written,
        (),
        tuple(lowering.imports),
        frozenset(lowering.mutated | written),
        lowering.error_line,
        lowering.is_too_deep,
    )


def _reloading_globals(lowering: Lowering, body: list[ir.Statement]) -> Iterator[ir.Statement]:
    """After it calls one of its own functions, a script has what that left in global variables."""
    writers = {scope.name.lower(): scope.globals for scope in lowering.scopes if scope.globals}
    for statement in body:
        yield statement
        for call in walk(statement):
            if isinstance(call, ir.Call):
                for name in sorted(writers.get(called(call), ())):
                    line = call.line
                    yield ir.Assign((ir.Name(name, line),), ir.Import(VARIABLE + name, line), line)


def lower(path: str, source: str) -> ir.Module:
    is_template = path.lower().endswith(blade.SUFFIX)
    code = plain_code(blade.page_of(source) if is_template else source)
    lowering, root = new_lowering(own_lines(source), code), parse(code)
    # Only some of a template's directives are read, so what is left need not be whole.
    if root.has_error and not is_template:
        lowering.note_error(lowering.line(first_error(root)))
        root = realigned(root, code, TOKENS, parse)
    add_tree(lowering, root)
    return build_module(lowering, path)


def is_test(path: str) -> bool:
    return _TEST_PATH.search(path) is not None


def is_served(path: str, paths: Container[str]) -> bool:
    """A folder with an `index.php` is a server's, and every page below it has an address."""
    indexes = ((folder / "index.php").as_posix() for folder in PurePosixPath(path).parents)
    return any(index in paths and not is_test(index) for index in indexes)
