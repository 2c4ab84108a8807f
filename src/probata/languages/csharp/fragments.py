"""Lowers the parts of a file that a patch shows, each inside the class and the method that it implies."""

from probata.core import ir, lazy
from probata.core.target import Fragment
from probata.languages.csharp import razor
from probata.languages.csharp.aspnet.application import Application
from probata.languages.csharp.declarations import Unit
from probata.languages.csharp.files import IS_A_FRAGMENT, add_tree, build_module, lower, new_lowering
from probata.languages.csharp.parsing import TOKENS, parse
from probata.languages.csharp.project import Project
from probata.languages.framing import framed, in_a_class

_MEMBER = lazy.pattern(r"(?m)^[ \t]*(?:\[[A-Z]\w*(?:\(.*\))?[],]|(?:public|protected|private|internal)\b)")
_TOP = lazy.pattern(
    r"(?m)^(?:namespace\b|(?:global )?using [\w.]+;)"
    r"|^[ \t]*(?:\w+ )*(?:class|interface|enum|record|struct) \w"
)
# A hunk seldom shows its file's `using`s or its class's base, and those of most handlers are these.
_CLASS = "class __ : Microsoft.AspNetCore.Mvc.Controller {"
_USUAL = (
    *(f"System.{last}" for last in ("Diagnostics", "Net", "Web", "Text", "Xml", "DirectoryServices")),
    *("System.Text.RegularExpressions", "System.Runtime.Serialization.Formatters.Binary", "System.Data"),
    *("System.Security.Cryptography", "Microsoft.Data.SqlClient", "Microsoft.AspNetCore.Mvc", "Npgsql"),
)


def lower_fragment(path: str, fragment: Fragment) -> ir.Module:
    if path.lower().endswith(razor.SUFFIXES):
        return lower(
            path, "\n".join(fragment.lines.get(at + 1, "") for at in range(max(fragment.lines, default=0)))
        )
    pieces, file_lines = framed(
        fragment, TOKENS, lambda hunk: in_a_class(hunk, _TOP, _MEMBER, _CLASS, "void __() {")
    )
    lowering = new_lowering(file_lines)
    for piece in pieces:
        unit = Unit(path, root := parse(piece)[0])
        add_tree(lowering, root, unit, Application(Project([unit], {})))
    lowering.definitions[IS_A_FRAGMENT] = ir.Closure(0)
    return build_module(lowering, path, _USUAL)
