"""One file of code, as the checks of settings need it: what its names stand for, and where a word stands."""

import re
from functools import cached_property

from probata.checks.reading.reader import Reader
from probata.core import ir, lazy
from probata.core.traversal import walk

_SETTINGS_PATH = lazy.pattern(r"(?i)(^|[/_])(settings|configs?|conf|configuration)([/_.])")
_ONLY_IN_SETTINGS = ("INSTALLED_APPS", "ROOT_URLCONF", "ALLOWED_HOSTS", "MIDDLEWARE")


class File:
    def __init__(self, module: ir.Module, reader: Reader, *, is_web: bool) -> None:
        self.module, self.path, self.text = module, module.path, reader.files[module.path]
        self.reader, self.is_web = reader, is_web
        self.libraries = frozenset(name.partition(".")[0] for name in module.imports)
        self.holds_settings = not module.variables.isdisjoint(_ONLY_IN_SETTINGS) or (
            is_web
            and (_SETTINGS_PATH.search(module.path) is not None or "from_object(__name__)" in self.text)
        )

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    def line_of(self, word: str, start: int) -> int:
        """A keyword or a key has no line of its own in the IR."""
        pattern = re.compile(rf"^(?!\s*(?://|/?\*\s|\|\s))[^#]*?{re.escape(word)}['\"]?\s*[=:,]")
        found = (at for at in range(start, len(self._lines) + 1) if pattern.match(self._lines[at - 1]))
        return next(found, start)


def dotted(module: ir.Module, expr: ir.Expr) -> str:
    """A name with its members, and with an import's full name in place of its own."""
    if isinstance(expr, ir.Field):
        return f"{dotted(module, expr.base)}.{expr.name}"
    if isinstance(expr, ir.Name):
        imported = module.definitions.get(expr.name)
        return imported.name if isinstance(imported, ir.Import) else expr.name
    return dotted(module, expr.callee) if isinstance(expr, ir.Call) else ""


def words_of(node: ir.Node) -> str:
    """Its names and its strings."""
    return " ".join(
        inner.name if isinstance(inner, ir.Name | ir.Field) else str(inner.value)
        for inner in walk(node)
        if isinstance(inner, ir.Name | ir.Field | ir.Const)
    )
