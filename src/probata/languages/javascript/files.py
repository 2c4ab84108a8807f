"""From the text of one JavaScript or TypeScript file to its module."""

from collections.abc import Container, Sequence

from msgspec import msgpack
from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.errors import MinifiedError
from probata.core.ir import Module
from probata.core.messages import say
from probata.languages.javascript import components, conventions, declarations, expressions, statements
from probata.languages.javascript.functions import widen_shared_variables
from probata.languages.javascript.lowering import Handlers, LateFacts, Lowering
from probata.languages.javascript.minified import is_minified
from probata.languages.javascript.parsing import parse
from probata.languages.javascript.public import exported_functions
from probata.languages.javascript.releases import release_in
from probata.languages.trees import children, own_lines

_TEST_PATH = lazy.pattern(
    r"(^|/)((tests?|__tests__|__mocks__|spec|e2e|cypress|js_tests)/|([^/]*[.-])?(test|spec|cy|stories)\.\w+$)"
)
_ROUTED = lazy.pattern(r"(?P<project>(.*?/)?)(app/(.*/)?(route|page|layout)\.\w+|pages/.*)")
_ONLY_TYPES = lazy.pattern(r"\.d\.[cm]?ts$")
_HANDLERS = Handlers(
    expressions.EXPRESSIONS,
    statements.STATEMENTS,
    {**expressions.DEFINITIONS, **declarations.DEFINITIONS},
    statements.hoist,
)


def lower(path: str, text: str) -> Module:
    if _ONLY_TYPES.search(path):
        return lower_trees(path, [], own_lines(text), None)
    text = components.script_of(text) if path.lower().endswith(components.SUFFIXES) else text
    if release := release_in(text):
        raise MinifiedError(
            say(
                "it is a copy of {name} {version}, and counts as a dependency",
                name=release.package,
                version=release.version,
            )
        )
    if is_minified(text):
        raise MinifiedError(say("it is minified; audit the source that it was made from"))
    root, error_row = parse(path, text)
    return lower_trees(path, [root], own_lines(text), error_row)


def lower_trees(path: str, roots: Sequence[Node], file_lines: Sequence[int], error_row: int | None) -> Module:
    lowering = Lowering(path, file_lines, LateFacts(), _HANDLERS)
    _add_trees(lowering, roots)
    if lowering.learnt != LateFacts():
        lowering = Lowering(path, file_lines, lowering.learnt, _HANDLERS)
        _add_trees(lowering, roots)
    if error_row is not None:
        lowering.note_error(file_lines[error_row])
    # Cases that fall through and patterns use a node in several places, and readers tell nodes by identity.
    return msgpack.decode(msgpack.encode(_build_module(lowering)), type=Module)


def _add_trees(lowering: Lowering, roots: Sequence[Node]) -> None:
    body = [statement for root in roots for statement in lowering.statements(children(root))]
    lowering.scope.body += [*body, *lowering.epilogue, *conventions.registrations(lowering)]
    lowering.learnt.clashes = lowering.aliases & lowering.free


def _build_module(lowering: Lowering) -> Module:
    widen_shared_variables(lowering.scope)
    for index in exported_functions(lowering):
        lowering.scopes[index].public = True
    _propagate_captures(lowering)
    _resolve_export_aliases(lowering)
    return lowering.finished(lowering.path, "javascript", lowering.module_variables())


def _resolve_export_aliases(lowering: Lowering) -> None:
    """An export that is another name for a definition is that definition."""
    top, variables = lowering.scope, lowering.module_variables()
    for name, values in lowering.exports.items():
        match values:
            case [ir.Name(name=own)] if name in lowering.aliases and own in top.definitions:
                top.definitions[name] = top.definitions[own]
                top.decorated.update([name] if own in variables else [])


def _propagate_captures(lowering: Lowering) -> None:
    """A function that names an inner function makes its closure, and so needs all that it captures."""
    pending = lowering.scopes
    while pending:
        for scope in pending:
            scope.capture_free_names()
        pending = []
        for scope, named in lowering.refers_to.items():
            wanted = {name for function in named for name in function.captures}
            if not wanted <= scope.used:
                scope.used |= wanted
                pending.append(scope)
    # What an inner function assigns, it assigns in each function that calls it on the way out.
    for scope in reversed(lowering.scopes):
        if scope.parent:
            scope.parent.nonlocals |= scope.nonlocals & scope.parent.captures


def is_test(path: str) -> bool:
    return _TEST_PATH.search(path) is not None


def is_served(path: str, paths: Container[str]) -> bool:
    """Next.js takes every folder under `app` and `pages` for a part of an address."""
    routed = _ROUTED.fullmatch(path)
    return routed is not None and not is_test(routed["project"])
