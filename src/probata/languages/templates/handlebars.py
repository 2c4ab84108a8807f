"""Parses Handlebars and Mustache, which escape with `{{ }}` and do not with `{{{ }}}`."""

import re

from msgspec.structs import replace

from probata.core import lazy, limits
from probata.languages.templates.expressions import within
from probata.languages.templates.nodes import (
    TOO_DEEP,
    Bind,
    Expression,
    Filter,
    Include,
    Node,
    Read,
    Template,
    Text,
)
from probata.languages.templates.scripted import printed

_TAG = lazy.pattern(r"\{\{~?(?:!--(?:[^-]|-(?!-~?\}\}))*+(?:--~?\}\})?|([{&#^/>!]?)([^{}]*+)\}?~?\}\})")
_WORD = lazy.pattern(r""""[^"]*"|'[^']*'|[^\s()|]+""")


def parse(path: str, text: str) -> Template:
    body: list[Node] = []
    contexts: list[Expression | None] = [None]
    """What names are looked up in, for each open block. None is the page's variables."""
    aliases: set[str] = set()
    position, line = 0, 1
    for tag in _TAG.finditer(text):
        body.append(Text(text[position : tag.start()]))
        line += text.count("\n", position, tag.start())
        sign, words = tag[1], _WORD.findall((tag[2] or "").strip("~"))
        values = [_value(word, contexts, aliases) for word in words]
        if sign in ("#", "^") and words:
            inner = values[1] if words[0] in ("each", "with") and values[1:] else contexts[-1]
            inner = within(inner, (None,)) if words[0] == "each" and inner else inner
            if "as" in words[2:3] and words[3:]:
                aliases.add(words[3])
                body.append(Bind(((words[3], inner or ()),)))
            contexts.append(inner)
        elif sign == "/" and contexts[1:]:
            contexts.pop()
        elif sign == ">" and words:
            body.append(Include(words[0].strip("\"'"), line))
        elif sign in ("", "{", "&") and words and words[0] != "else":
            helper = (Filter(words[0], path, line),)
            given = tuple(replace(read, filters=helper) for value in values[1:] for read in value)
            body.append(printed(given if values[1:] else values[0], path, line, escapes=not sign))
        line += tag[0].count("\n")
        position = tag.end()
    return Template(path, [*body, Text(text[position:])], {}, {})


def _value(word: str, contexts: list[Expression | None], aliases: set[str]) -> Expression:
    context = None if word.startswith("@root.") else contexts[max(0, len(contexts) - 1 - word.count("../"))]
    names = [name for name in re.split(r"[./]", word.removeprefix("@root.")) if name not in ("", "this")]
    if len(contexts) > limits.TEMPLATE_DEPTH:
        return (TOO_DEEP,)
    if not all(name.isidentifier() for name in names):
        return ()
    if context is None or (names and names[0] in aliases):
        return (Read(names[0], tuple(names[1:])),) if names else ()
    return within(context, tuple(names))
