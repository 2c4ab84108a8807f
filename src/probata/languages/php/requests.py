"""Tells apart what the client sent from what the server filled in, where one array or object holds both."""

from probata.core import ir
from probata.languages.php.literals import text_of
from probata.languages.php.lowering import Lowering
from probata.languages.php.names import builtin_call, field_of, global_name

_OWN_URL = ("REQUEST_URI", "PHP_SELF")
_SENT = ("HTTP_", "QUERY_STRING", "PATH_INFO", "ORIG_PATH_INFO", "PHP_AUTH_", "CONTENT_TYPE", "REDIRECT_URL")
_BAGS = frozenset(("query", "request", "headers", "cookies", "files", "server", "attributes"))


def item(lowering: Lowering, base: ir.Expr, key: ir.Expr, line: int) -> ir.Expr:
    name = text_of(key)
    if isinstance(base, ir.Name) and base.name == "_SERVER" and name:
        if name in _OWN_URL:
            return global_name(lowering, "const", f"\\{name}", line)
        # A victim's browser sends the true host, whatever link it follows.
        if not name.startswith(_SENT) or name == "HTTP_HOST":
            return ir.Index(ir.Unknown(), key, line)
    if isinstance(base, ir.Name) and base.name == "_SERVER" and isinstance(key, ir.Name):
        return builtin_call(lowering, "server-entry", ir.Index(base, key, line), key, line=line)
    if name == "tmp_name" or (name in ("size", "error") and _is_an_upload(base)):
        return ir.Index(ir.Unknown(), key, line)
    return ir.Index(base, key, line)


def _is_an_upload(expr: ir.Expr) -> bool:
    while isinstance(expr, ir.Index):
        expr = expr.base
    return isinstance(expr, ir.Name) and expr.name == "_FILES"


def session_entry(place: ir.Expr) -> tuple[str, ...]:
    """The names under which to record a write to the session: its own, and the entry's or `*`."""
    key = None
    while isinstance(place, ir.Index | ir.Field):
        key, place = text_of(place.key) if isinstance(place, ir.Index) else None, place.base
    if isinstance(place, ir.Name) and place.name == "_SESSION":
        return place.name, f"{place.name}.{key or '*'}"
    return ()


def parameter(lowering: Lowering, base: ir.Expr, name: str, line: int) -> ir.Expr | None:
    """Laravel's request gives each parameter as a property too."""
    if name in _BAGS or not (isinstance(base, ir.Name) and base.name == "request"):
        return None
    if not any(imported.startswith(("Illuminate.", "App.Http.")) for imported in lowering.imports):
        return None
    return ir.Call(field_of(lowering, base, "input", line), (ir.Argument(ir.Const(name)),), line, line)
