"""Lowers the parts of a file that a patch shows, each inside the function that it implies."""

from probata.core import ir, lazy
from probata.core.target import Fragment
from probata.languages.framing import Hunk, Unopened, framed
from probata.languages.rust.files import build_module, new_lowering
from probata.languages.rust.parsing import TOKENS, parse

_FUNCTION = r"(?:pub(?:\([\w ]+\))? )?(?:(?:async|const|unsafe) )*fn (\w+)"
_HEADING = lazy.pattern(_FUNCTION)
_STARTS_WITH_AN_ITEM = lazy.pattern(
    rf"(?:\s*+(?://.*+|#\[.*+))*+\s*+(?:{_FUNCTION}|(?:pub\S* )?(?:use|mod|struct|enum|impl|trait)\b)"
)
_ENDS_A_SIGNATURE = lazy.pattern(r"\s*(?:->|\{|where\b)")
_ARM = lazy.pattern(r"(?m)^[^\n{}]*=>")
_USUAL_IMPORTS = (
    *("std::fs", "std::fs::File", "std::fs::OpenOptions", "std::path::PathBuf", "std::process::Command"),
    *("axum::Json", "axum::Form", "axum::extract::Query", "axum::response::Html", "axum::response::Redirect"),
    *("actix_web::web", "actix_web::HttpRequest", "actix_web::HttpResponse", "sqlx::QueryBuilder"),
)
"""A hunk seldom shows the imports, and these go by the same name nearly everywhere."""


def lower_fragment(path: str, fragment: Fragment) -> ir.Module:
    pieces, file_lines = framed(fragment, TOKENS, _frame)
    lowering = new_lowering(file_lines + file_lines[-1:])
    is_an_extractor = any("Path<" in piece for piece in pieces)
    for written in (*_USUAL_IMPORTS, "axum::extract::Path" if is_an_extractor else "std::path::Path"):
        lowering.items.uses[written.rpartition("::")[2]] = tuple(written.split("::"))
    return build_module(lowering, [parse(piece) for piece in pieces], path)


def _frame(hunk: Hunk) -> tuple[str, str]:
    if hunk.starts_file or (not hunk.unopened and _STARTS_WITH_AN_ITEM.match(hunk.code)):
        return "", ""
    named = _HEADING.match(hunk.heading)
    start = f"fn {named[1] if named else '__'}("
    function = hunk.heading if named and hunk.heading.endswith("{") else f"{start}) {{"
    heads = list(map(_head, hunk.unopened))
    for position, bracket in enumerate(hunk.unopened):
        if bracket.opener == "(" and _ENDS_A_SIGNATURE.match(bracket.after):
            return " ".join(["impl __ {"] * position + [start]), ""
    if hunk.unopened and hunk.unopened[0].opener == "{" and hunk.unopened[0].inside.endswith("\n"):
        # It closes an item at the top of the file: a function, or else the block that holds one.
        outer = [function] if named or not heads[1:] else ["impl __ {", function]
        return " ".join([*outer, *heads[len(outer) :]]), ""
    return " ".join([function, *heads]), "}"


def _head(bracket: Unopened) -> str:
    if bracket.opener != "{":
        return "__(" if bracket.opener == "(" else "["
    if _ARM.search(bracket.inside):
        return "match __ {"
    return "__ {" if bracket.inside.rstrip().endswith(",") else "if __() {"
