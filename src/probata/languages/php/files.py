"""From the text of one PHP file to its module."""

from collections.abc import Container, Iterator
from pathlib import PurePosixPath

from msgspec.structs import replace
from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.traversal import walk
from probata.languages.php import blade
from probata.languages.php.definitions import DefinitionLowering
from probata.languages.php.names import VARIABLE
from probata.languages.php.operators import called
from probata.languages.php.parsing import parse
from probata.languages.php.tags import TOKENS, plain_code
from probata.languages.realigning import realigned
from probata.languages.trees import first_error, own_lines

_TEST_PATH = lazy.pattern(r"(^|/)([Tt]ests?/|[^/]*[a-z0-9](Test|Cest|Spec)\.php$)")


class FileLowering(DefinitionLowering):
    def add(self, root: Node) -> None:
        lowered = self.block(root)
        self.scope.body += lowered

    def module(self, path: str) -> ir.Module:
        top = self.scope
        written = {name for scope in self.scopes for name in scope.globals}
        top.body = list(self._seeing_globals(top.body)) if written else top.body
        # A script takes the variables that it does not set from whatever includes it, and leaves it the rest.
        top.captures = set(self.locals.inherited) - written
        own = frozenset(name for name in top.bound if not name.startswith("<"))
        shared = {**self.by_reference, top: sorted(own)}
        return ir.Module(
            path,
            "php",
            tuple(
                replace(scope.function(), rebinds=(*sorted(scope.nonlocals), *shared.get(scope, ())))
                for scope in self.scopes
            ),
            tuple(self.classes),
            self.definitions,
            own | written,
            (),
            tuple(self.imports),
            frozenset(self.mutated | written),
            self.error_line,
            self.is_too_deep,
        )

    def _seeing_globals(self, statements: list[ir.Statement]) -> Iterator[ir.Statement]:
        """After it calls one of its own functions, a script has what that left in global variables."""
        writers = {scope.name.lower(): scope.globals for scope in self.scopes if scope.globals}
        for statement in statements:
            yield statement
            for call in walk(statement):
                if isinstance(call, ir.Call):
                    for name in sorted(writers.get(called(call), ())):
                        line = call.line
                        yield ir.Assign((ir.Name(name, line),), ir.Import(VARIABLE + name, line), line)


def lower(path: str, source: str) -> ir.Module:
    is_template = path.lower().endswith(blade.SUFFIX)
    code = plain_code(blade.page_of(source) if is_template else source)
    lowering, root = FileLowering(own_lines(source), code), parse(code)
    # Only some of a template's directives are read, so what is left need not be whole.
    if root.has_error and not is_template:
        lowering.note_error(lowering.line(first_error(root)))
        root = realigned(root, code, TOKENS, parse)
    lowering.add(root)
    return lowering.module(path)


def is_test(path: str) -> bool:
    return _TEST_PATH.search(path) is not None


def is_served(path: str, paths: Container[str]) -> bool:
    """A folder with an `index.php` is a server's, and every page below it has an address."""
    indexes = ((folder / "index.php").as_posix() for folder in PurePosixPath(path).parents)
    return any(index in paths and not is_test(index) for index in indexes)
