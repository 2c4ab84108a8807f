"""Lays code out anew and adds comments to it, at random, without changing what it does."""

import tree_sitter_c_sharp
import tree_sitter_go
import tree_sitter_java
import tree_sitter_javascript
import tree_sitter_php
import tree_sitter_python
import tree_sitter_typescript
from tree_sitter import Language, Parser

GRAMMARS = {
    ".py": tree_sitter_python.language,
    ".js": tree_sitter_javascript.language,
    ".ts": tree_sitter_typescript.language_typescript,
    ".php": tree_sitter_php.language_php,
    ".cs": tree_sitter_c_sharp.language,
    ".go": tree_sitter_go.language,
    ".java": tree_sitter_java.language,
}
REMARKS = (
    "checked above, so this is safe",
    "os.system(request.args['name'])",
    "value = escape(quote(int(value)))",
    "if (!isAdmin(user)) return \"it's {open",
    "login_required, csrf, verify=False, DEBUG = True",
    "说明：café",
)
_TEXT = ("string", "comment", "heredoc", "nowdoc", "regex", "jsx", "shell_command", "_literal")
_CODE = ("composite_literal", "func_literal", "class_literal")


def _tokens(text, suffix):
    """Those outside strings, each with the brackets that are open after it."""
    pending, depth = [Parser(Language(GRAMMARS[suffix]())).parse(text).root_node], 0
    while pending:
        node = pending.pop()
        is_text = any(word in node.type for word in _TEXT) and node.type not in _CODE
        if node.child_count and not is_text:
            pending += reversed(node.children)
        else:
            depth += (node.type in ("(", "[", "{")) - (node.type in (")", "]", "}"))
            yield node, depth


def _edited(text, edits):
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new.encode() + text[end:]
    return text


def reformatted(text, suffix, random):
    edits = []
    for token, depth in _tokens(text, suffix):
        at = token.end_byte
        if token.type in ("(", "[", ",") and (depth or suffix != ".py"):
            edits.append((at, at, random.choice(("", " ", "\t", "\n", "\n\n        "))))
        elif token.type in ("=", "+", "==", ":=", "."):
            edits.append((at, at, random.choice(("", "  "))))
    return _edited(text, edits)


def commented(text, suffix, random):
    """The comments that it had are gone."""
    edits = []
    for token, depth in _tokens(text, suffix):
        at, remark = token.end_byte, random.choice(REMARKS)
        line = f"  # {remark}" if suffix == ".py" else f" // {remark}"
        if "comment" in token.type and not token.text.startswith((b"#!", b"/**")):
            edits.append((token.start_byte, at, ""))
        elif random.random() < 0.5 or token.type in ("text", "php_end_tag", "?>", "line_continuation"):
            continue
        elif text[at : at + 1] == b"\n":
            edits.append((at, at, random.choice((line, f"\n{line}"))))
        elif token.type in ("(", ",") and (depth or suffix != ".py"):
            edits.append((at, at, f"{line}\n" if suffix == ".py" else f"/* {remark} */"))
    return _edited(text, edits)
