"""Lowers the parts of a file that a patch shows, each inside the function that it implies."""

import re

from probata.core import ir, lazy
from probata.core.target import Fragment
from probata.languages.framing import Hunk, Unopened, framed
from probata.languages.go.files import add_trees, build_module, new_lowering
from probata.languages.go.names import define, package_name
from probata.languages.go.parsing import TOKENS, parse

_SIGNATURE = lazy.pattern(r"func\b.*\{$")
_STARTS_AT_THE_TOP = lazy.pattern(r"(?:\s*//.*)*\s*^(?:package|import|func|type|var|const)\b", re.MULTILINE)
_CASE = lazy.pattern(r"^\s*(case\b|default:)", re.MULTILINE)
_IMPORT = lazy.pattern(r'\A(?:\s*(?:[\w.]+ )?"[^"\n]*")*\s*\Z')
_USUAL_IMPORTS = (
    *(
        "archive/tar",
        "archive/zip",
        "bytes",
        "crypto/des",
        "crypto/md5",
        "crypto/rc4",
        "crypto/sha1",
        "crypto/tls",
    ),
    *("database/sql", "encoding/json", "errors", "fmt", "html", "html/template", "io", "io/ioutil", "log"),
    *("net/http", "net/url", "os", "os/exec", "path", "path/filepath", "regexp", "strconv", "strings"),
    *("github.com/gin-gonic/gin", "github.com/labstack/echo", "github.com/go-chi/chi", "gorm.io/gorm"),
)
"""A hunk seldom shows the imports, and these go by the same name nearly everywhere."""
_USUAL_PARAMETERS = {
    r"(?<![\w.])(r|req|request)\.(?:URL|Form|PostForm|PathValue|Body|Header|Cookie)": "*http.Request",
    r"(?<![\w.])(w|rw)(?:\.Write|\.Header\(|, )": "http.ResponseWriter",
    r"(?<![\w.])(c|ctx)\.(?:\w*(?:Query|PostForm|BindJSON|GetHeader)\(|Param\()": "*gin.Context",
    r"(?<![\w.])(c|ctx)\.(?:QueryParam|FormValue|Request\()": "echo.Context",
}


def lower_fragment(path: str, fragment: Fragment) -> ir.Module:
    pieces, file_lines = framed(fragment, TOKENS, _frame)
    lowering = new_lowering(file_lines + file_lines[-1:])
    add_trees(lowering, [parse(piece) for piece in pieces])
    for package in _USUAL_IMPORTS:
        name = package_name(package)
        if any(f"{name}." in piece for piece in pieces):
            define(lowering, name, ir.Import(package, 1))
            lowering.imports.update(dict.fromkeys((package, name)))
    return build_module(lowering, path)


def _frame(hunk: Hunk) -> tuple[str, str]:
    if hunk.starts_file or (not hunk.unopened and _STARTS_AT_THE_TOP.match(hunk.code)):
        return "", ""
    function = hunk.heading if _SIGNATURE.match(hunk.heading) else _usual_function(hunk.code)
    outermost = hunk.unopened[0] if hunk.unopened else None
    closes_the_top = outermost is not None and outermost.inside.endswith("\n")
    if outermost is None or not closes_the_top:
        return " ".join([function, *map(_head, hunk.unopened)]), "}"
    if outermost.opener == "(":
        function = "import (" if _IMPORT.match(outermost.inside) else "var ("
    elif hunk.heading.startswith(("type ", "var ")) and hunk.heading.endswith("{"):
        function = hunk.heading
    return " ".join([function, *map(_head, hunk.unopened[1:])]), ""


def _usual_function(code: str) -> str:
    """Git cuts a long heading short, so the parameters are told from how the hunk uses them."""
    found = {
        use[1]: kind for pattern, kind in _USUAL_PARAMETERS.items() for use in re.finditer(pattern, code)
    }
    return f"func _({', '.join(f'{name} {kind}' for name, kind in found.items())}) {{"


def _head(bracket: Unopened) -> str:
    if bracket.opener != "{":
        return "__(" if bracket.opener == "(" else "__["
    if bracket.inside.rstrip().endswith(","):
        return "_ = __{"
    if bracket.after.startswith((")", ",", "(")):
        return "func() {"
    return "switch __ { case __:" if _CASE.search(bracket.inside) else "if __() {"
