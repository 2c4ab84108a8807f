"""One file of code, as the checks of settings need it: what its names stand for, and where a word stands."""

import re
from functools import cached_property

from probata.core import ir, lazy
from probata.core.traversal import walk

_SETTINGS_PATH = lazy.pattern(r"(?i)(^|[/_])(settings|configs?|conf|configuration)([/_.])")
_ONLY_IN_SETTINGS = ("INSTALLED_APPS", "ROOT_URLCONF", "ALLOWED_HOSTS", "MIDDLEWARE")


class File:
    def __init__(self, module: ir.Module, text: str, *, is_web: bool) -> None:
        self.module, self.path, self.text = module, module.path, text
        self.is_web = is_web
        self.libraries = frozenset(name.partition(".")[0] for name in module.imports)
        self.holds_settings = not module.variables.isdisjoint(_ONLY_IN_SETTINGS) or (
            is_web and (_SETTINGS_PATH.search(module.path) is not None or "from_object(__name__)" in text)
        )
        self._assigned: dict[int, dict[str, list[ir.Expr]]] = {}

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    def line_of(self, word: str, start: int) -> int:
        """A keyword or a key has no line of its own in the IR."""
        pattern = re.compile(rf"^[^#]*?{re.escape(word)}['\"]?\s*[=:,]")
        found = (at for at in range(start, len(self._lines) + 1) if pattern.match(self._lines[at - 1]))
        return next(found, start)

    def holds(self, text: str, line: int) -> bool:
        return any(f"{quote}{text}{quote}" in self._lines[line - 1] for quote in "'\"")

    def value_of(self, name: str, function: ir.Function) -> ir.Expr | None:
        """What a variable holds, if it is assigned only once."""
        if any(parameter.name == name for parameter in function.parameters):
            return None
        values = self._assignments(function).get(name) or self._assignments(self.module.functions[0]).get(
            name
        )
        return values[0] if values and len(values) == 1 else None

    def _assignments(self, function: ir.Function) -> dict[str, list[ir.Expr]]:
        if id(function) not in self._assigned:
            found = self._assigned[id(function)] = {}
            for node in walk(function.body):
                if isinstance(node, ir.Assign) and isinstance(target := node.targets[0], ir.Name):
                    found.setdefault(target.name, []).append(node.value)
        return self._assigned[id(function)]

    def dotted(self, expr: ir.Expr) -> str:
        """A name with its members, and with an import's full name in place of its own."""
        if isinstance(expr, ir.Field):
            return f"{self.dotted(expr.base)}.{expr.name}"
        if isinstance(expr, ir.Name):
            imported = self.module.definitions.get(expr.name)
            return imported.name if isinstance(imported, ir.Import) else expr.name
        return self.dotted(expr.callee) if isinstance(expr, ir.Call) else ""


def words_of(node: ir.Node) -> str:
    """Its names and its strings."""
    return " ".join(
        inner.name if isinstance(inner, ir.Name | ir.Field) else str(inner.value)
        for inner in walk(node)
        if isinstance(inner, ir.Name | ir.Field | ir.Const)
    )
