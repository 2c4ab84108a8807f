"""The Java in a JSP is the body of a servlet. What its tags and `${}` print is read as a template."""

import re
from collections.abc import Iterator

from probata.core import lazy
from probata.core.claims import HOLE
from probata.languages.java.documents.scripts import Script, literal
from probata.languages.templates.jsp import PIECES, attributes_of
from probata.languages.templates.markup import Markup

SUFFIXES = (".jsp", ".jspf")
_CODE = lazy.pattern(r"<%(?![@-])")
_IN_A_TAG = lazy.pattern(r"<%=(.*?)%>", re.DOTALL)
_IMPLICIT = ("javax.servlet.*", "javax.servlet.http.*", "javax.servlet.jsp.*")
_SERVICE = (
    "@javax.servlet.jsp.Page void service(HttpServletRequest request, HttpServletResponse response,"
    " JspWriter out, HttpSession session, ServletContext application) {"
)


def scripts(path: str, text: str) -> Iterator[Script]:
    if not _CODE.search(text):
        return
    imports, members, body = list(_IMPLICIT), list[tuple[int, str]](), list[tuple[int, str]]()
    markup, position, line = Markup(), 0, 1
    for piece in PIECES.finditer(text):
        markup.feed(text[position : piece.start()])
        line += text.count("\n", position, piece.start())
        sign, code = piece["sign"], piece["code"]
        if sign == "@":
            listed = re.findall(r"""\bimport\s*=\s*["']([^"']*)""", code)
            imports += (name for names in listed for name in re.findall(r"[\w.*]+", names))
            if kind := attributes_of(code).get("contentType"):
                body.append((line, f"response.setContentType({literal(kind)});"))
        elif sign == "=":
            body.append((line, f"out.print({literal(markup.place()[1])} + ({code}));"))
        elif code is not None:
            (members if sign else body).append((line, code))
        elif piece["tag"]:
            body += [(line, f"Object $ = {inner};") for inner in _IN_A_TAG.findall(piece[0])]
        if sign == "=" or piece["expression"]:
            markup.feed(HOLE)
        line, position = line + piece[0].count("\n"), piece.end()
    script = Script(path)
    script.add(1, "".join(f"import {name}; " for name in imports) + "class Page {")
    for at, code in (*members, (1, _SERVICE), *body, (line, "} }")):
        script.add(at, code)
    yield script
