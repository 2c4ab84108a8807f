"""From the text of one Ruby file, or of a template, to its module."""

from collections.abc import Sequence

from msgspec.structs import replace
from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.ir import FunctionKind, Spread
from probata.languages.ruby import (
    assignments,
    calls,
    declarations,
    functions,
    literals,
    names,
    operators,
    statements,
)
from probata.languages.ruby.lowering import Lowering, drop
from probata.languages.ruby.parsing import parse
from probata.languages.ruby.templates import is_a_template, page_of
from probata.languages.ruby.templates.pages import Page
from probata.languages.trees import children, first_error, own_lines, text

_TEST_PATH = lazy.pattern(
    r"(^|/)(tests?/|specs?/|features/(step_definitions|support)/|[^/]*_(test|spec)\.rb$)"
)
_DEFINITION = lazy.pattern(r"\bdef\s+(?:self\.)?(\w+[?!]?)")
_CLASSIC_ROUTE = lazy.pattern(r"""(get|post|put|patch|delete)[ (]\s*(["']/|%r|/)""")
_EXPRESSIONS = {
    **literals.EXPRESSIONS,
    **operators.EXPRESSIONS,
    **assignments.EXPRESSIONS,
    **calls.EXPRESSIONS,
}
_STATEMENTS = {**statements.STATEMENTS, **calls.STATEMENTS, **declarations.STATEMENTS}


def new_lowering(file_lines: Sequence[int]) -> Lowering:
    return Lowering(file_lines, _EXPRESSIONS, _STATEMENTS)


def add_tree(lowering: Lowering, root: Node, code: str, path: str) -> None:
    lowering.own_methods = frozenset(_DEFINITION.findall(code))
    lowering.documents = literals.documents_in(root) if "<<" in code else {}
    lowering.reads_matches = any(one in code for one in ("$1", "$2", "$~", "$&"))
    if is_a_template(path):
        _add_view(lowering, root, path)
    elif any(_is_a_classic_route(one) for one in children(root)):
        above = names.constant(lowering, names.SINATRA, 1)
        with declarations.class_body(lowering, f"<application {path}>".replace(".", " "), root, above):
            lowering.run(root, drop)
    else:
        own = (text(one.child_by_field_name("name")) for one in children(root) if one.type == "method")
        lowering.functions = frozenset(own)
        lowering.run(root, drop)


def _is_a_classic_route(node: Node) -> bool:
    """Sinatra takes the whole of such a file for the body of its application."""
    return bool(
        node.type == "call" and node.child_by_field_name("block") and _CLASSIC_ROUTE.match(text(node))
    )


def _add_view(lowering: Lowering, root: Node, path: str) -> None:
    """A template is the one method of a class, to which its framework gives helpers and locals."""
    with declarations.class_body(lowering, "view", root, None) as own:
        with functions.inside(lowering, "render", FunctionKind.METHOD, root) as view:
            lowering.run(root, drop)
        own.scope.definitions[names.RENDER] = ir.Closure(view.index)
    view.line, view.public = 1, False
    lowering.views.add(view.index)
    del lowering.scopes[0].definitions[names.class_key("view")]


def build_module(lowering: Lowering, path: str) -> ir.Module:
    module = lowering.finished(path, "ruby", lowering.module_variables())
    return replace(
        module,
        functions=tuple(_finished(lowering, *numbered) for numbered in enumerate(module.functions)),
        classes=tuple(replace(one, has_a_class_side=True) for one in module.classes),
    )


def _finished(lowering: Lowering, index: int, function: ir.Function) -> ir.Function:
    own = [one for one in function.parameters if one.name != names.BLOCK]
    takes_keywords = any(one.keyword_only or one.gathers is Spread.ENTRIES for one in own)
    is_a_view = index in lowering.views
    return replace(
        function,
        is_object=index in lowering.lambdas,
        is_a_view=is_a_view,
        packs_keywords=not (takes_keywords or is_a_view),
    )


def lower(path: str, source: str) -> ir.Module:
    page = page_of(path, source) or Page(source, own_lines(source))
    lowering, root = new_lowering(page.file_lines), parse(page.code)
    lowering.outputs = page.outputs
    if root.has_error:
        lowering.note_error(lowering.line(first_error(root)))
    add_tree(lowering, root, page.code, path)
    return build_module(lowering, path)


def is_test(path: str) -> bool:
    found = _TEST_PATH.search(path)
    return found is not None and "/app/" not in f"/{path[: found.start()]}/"  # All in there is loaded.
