"""Which pages a program renders, and what each prints."""

import posixpath
from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from probata.core import lazy
from probata.core.report import Skip
from probata.core.target import Target
from probata.flow.domain.summary import Rendering
from probata.flow.domain.taint import Key
from probata.flow.solve.engine import Engine
from probata.languages.templates import jsp
from probata.languages.templates.dialects import DIALECTS, Dialect
from probata.languages.templates.outputs import Output, Page
from probata.languages.templates.shelf import Templates

_HTML_NAME = lazy.pattern(r"(?i)\.(x?html?|svg)\b")
_HTML_TEXT = lazy.pattern(
    r"(?i)</?(a|abbr|article|aside|audio|b|blockquote|body|br|button|canvas|caption|center|cite|code|d[dlt]"
    r"|details|dialog|div|em|fieldset|figcaption|figure|font|footer|form|h[1-6]|head|header|hr|html|i|iframe"
    r"|img|input|label|legend|li|link|main|mark|meta|nav|[ou]l|optgroup|option|p|pre|script|section|select"
    r"|small|span|strong|style|su[bp]|summary|svg|table|tbody|t[dhr]|textarea|tfoot|thead|title|u|video)[\s/>]"
)
_VIEW_NAME = lazy.pattern(r"(^|/)[^./]+\.(ejs|hbs|handlebars|mustache|njk|twig|jsp|ftlh)$")
"""With no suffix before the engine's, as `mail.txt.ejs` has, a view is sent as HTML."""
_ALWAYS_MARKUP = (".pug", ".jade")
_PART_OF_A_PAGE = lazy.pattern(r"\{%-?\s*extends\b")


class Site:
    def __init__(self, engine: Engine, target: Target) -> None:
        self._shelf = Templates(target.documents)
        self.supplied: dict[Rendering, set[Key]] = {}
        """Every rendering, with the variables that it is seen to supply."""
        self._unescaped: set[str] = set()
        for function, summary in engine.summaries():
            for rendering, variables in summary.renderings.items():
                self.supplied.setdefault(rendering, set()).update(variables)
            if not function.module.is_test:
                self._unescaped |= summary.unescaped
        rows = (row for rows in engine.program.libraries.calls.values() for row in rows)
        self._models = list(dict.fromkeys(row.render for row in rows if row.render))
        self.requests = list(dict.fromkeys(model.request for model in self._models if model.request))
        """The types that a template's own `request` may have."""
        self._dialects = {
            name: _as_set_up(DIALECTS[name], target)
            for name in dict.fromkeys(one.dialect for one in self._models)
        }
        self._outputs: dict[tuple[str, str, str | None], list[Output]] = {}

    @property
    def has_escaping_off(self) -> bool:
        return bool(self._unescaped)

    def is_passed(self, path: str, parameter: object) -> bool:
        """A page that includes this one, which no address leads to, sets that parameter of the request."""
        return "WEB-INF/" in path and (posixpath.basename(path), parameter) in self._passed

    @cached_property
    def _passed(self) -> set[tuple[str, str]]:
        pages = (text for path, text in self._shelf.documents.items() if ".jsp" in path)
        return {one for text in pages for one in jsp.parameters_passed(text)}

    def pages(self, rendering: Rendering) -> list[str]:
        """The paths of its templates, without those of mail, settings and other text."""
        names = () if rendering.model.is_text else rendering.names
        near, dialect = rendering.function.module.path, DIALECTS[rendering.model.dialect]
        paths = (self._shelf.find(name, near, dialect) for name in names)
        return [
            path
            for path in filter(None, paths)
            if _HTML_NAME.search(path) or _VIEW_NAME.search(path) or self.has_markup(path)
        ]

    def outputs(self, rendering: Rendering) -> Iterator[Output]:
        model = rendering.model
        dialect = self._dialects.get(model.dialect, DIALECTS[model.dialect])
        escapes = None if model.environment in self._unescaped else model.escapes
        for text in rendering.names if model.is_text else ():
            template = dialect.parse(rendering.function.module.path, text)
            for output in Page(self._shelf, dialect, escapes).outputs(template):
                yield _at_the_call(output, rendering) if output.path == template.path else output
        for path in self.pages(rendering):
            if (key := (path, model.dialect, escapes)) not in self._outputs:
                page = Page(self._shelf, dialect, escapes)
                self._outputs[key] = page.outputs(self._shelf.template(path, dialect))
            yield from self._outputs[key]

    def outputs_by_file(self) -> Iterator[Output]:
        """Of each template on its own, as if escaping were the default."""
        for dialect in self._dialects.values():
            for path, text in self._shelf.documents.items() if dialect.suffixes else ():
                is_telling = path.endswith(dialect.suffixes) and any(sign in text for sign in dialect.signs)
                if is_telling and self.has_markup(path):
                    yield from Page(None, dialect, "").outputs(self._shelf.template(path, dialect))

    def skipped(self) -> list[Skip]:
        return self._shelf.skipped()

    def has_markup(self, path: str) -> bool:
        """The text of a mail or a chat message is often kept in a file that is named as a page."""
        text = self._shelf.documents[path]
        if path.endswith(_ALWAYS_MARKUP):
            return True
        return bool(_HTML_TEXT.search(text) or (_HTML_NAME.search(path) and _PART_OF_A_PAGE.search(text)))


def _as_set_up(dialect: Dialect, target: Target) -> Dialect:
    """A setting in the code, or in a file of settings, may turn escaping on for all the files of a kind."""
    if not any(words for _, words in dialect.unescaped):
        return dialect
    settings = (text for path, text in target.documents.items() if not path.endswith(dialect.suffixes))
    texts = [*target.files.values(), *settings]
    unescaped = tuple(
        (suffix, words)
        for suffix, words in dialect.unescaped
        if not any(word in text for word in words.split() for text in texts)
    )
    return dialect._replace(unescaped=unescaped)


def _at_the_call(output: Output, rendering: Rendering) -> Output:
    """A template in a string has no lines of its own in the file."""
    line = rendering.line
    return replace(
        output, line=line, marks=tuple(replace(mark, line=line) for mark in output.marks), steps=()
    )
