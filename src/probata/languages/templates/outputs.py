"""Walks a page through its parents, includes and macros, and lists what it prints."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from probata.core import limits
from probata.core.claims import HOLE
from probata.core.marks import HTML_SYNTAX, Mark, MarkKind, what_it_does
from probata.core.messages import say
from probata.core.steps import Step, StepKind
from probata.languages.templates import nodes
from probata.languages.templates.dialects import Dialect
from probata.languages.templates.filters import ESCAPES, FILTERS, Escaping
from probata.languages.templates.markup import Markup, Place
from probata.languages.templates.nodes import Bindings, Expression, Filter, Keys, Read, Template
from probata.languages.templates.shelf import Templates

_BY_DEFAULT = say("the template escapes it for HTML")


class Output(Struct, frozen=True, kw_only=True):
    """One of the page's variables, where it is printed."""

    path: str
    line: int
    keys: Keys
    """The variable's name, and then its members."""
    place: Place
    prefix: str
    marks: tuple[Mark, ...]
    is_escaped: bool
    is_waived: bool
    """The template itself says not to escape it."""
    unknown_filter: str | None
    steps: tuple[Step, ...]


class _Setting(NamedTuple):
    template: Template
    variables: dict[str, Expression]
    is_closed: bool = False
    """It cannot see the page's own variables."""
    escapes: bool | None = None
    """What a tag has said, in place of the environment's default."""
    filters: tuple[Filter, ...] = ()
    steps: tuple[Step, ...] = ()


class Page:
    def __init__(self, shelf: Templates | None, dialect: Dialect, escapes: str | None) -> None:
        """`escapes` is found in the paths that escape by default. With no shelf, no other file is read."""
        self._shelf, self._dialect, self._escapes = shelf, dialect, escapes
        self._markup = Markup()
        self._blocks: dict[str, tuple[Template, nodes.Block]] = {}
        self._macros: dict[str, tuple[Template, nodes.Macro]] = {}
        self._under_way: list[object] = []
        self._visited = 0
        self._outputs: dict[Output, None] = {}

    def outputs(self, template: Template) -> list[Output]:
        self._whole(_Setting(template, {}))
        return list(self._outputs)

    def _whole(self, setting: _Setting) -> None:
        template = setting.template
        self._macros |= {name: (template, macro) for name, macro in template.macros.items()}
        if template.extends and (parent := self._find(template.extends.name, template)):
            self._blocks = {name: (template, block) for name, block in template.blocks.items()} | self._blocks
            self._walk(
                [node for node in template.body if isinstance(node, nodes.Bind | nodes.Import)], setting
            )
            self._enter(parent, setting._replace(template=parent))
        else:
            self._walk(template.body, setting)

    def _enter(self, part: Template | nodes.Macro | nodes.Block, setting: _Setting) -> None:
        if len(self._under_way) >= limits.TEMPLATE_DEPTH:
            setting.template.is_cut_short = True
        elif not any(part is known for known in self._under_way):
            self._under_way.append(part)
            if isinstance(part, Template):
                self._whole(setting)
            else:
                self._walk(part.body, setting)
            self._under_way.pop()

    def _find(self, name: str, near: Template) -> Template | None:
        path = self._shelf.find(name, near.path, self._dialect) if self._shelf else None
        return self._shelf.template(path, self._dialect) if self._shelf and path else None

    def _walk(self, body: Iterable[nodes.Node], setting: _Setting) -> None:
        for node in body:
            self._visited += 1
            if self._visited > limits.TEMPLATE_NODES:
                setting.template.is_cut_short = True
                return
            if isinstance(node, nodes.Text):
                self._markup.feed(node.text)
            elif isinstance(node, nodes.Print):
                self._print(node, setting)
            elif isinstance(node, nodes.Bind):
                # It may stand in one branch only, so what the variable held before is still possible.
                for name, value in _bound(node.bindings, setting).items():
                    setting.variables[name] = (*setting.variables.get(name, ()), *value)[: limits.FLOWS]
            elif isinstance(node, nodes.Section):
                inner = setting._replace(
                    variables=setting.variables | _bound(node.bindings, setting),
                    escapes=setting.escapes if node.escapes is None else node.escapes,
                    filters=(*node.filters, *setting.filters),
                )
                self._walk(node.body, inner)
            elif isinstance(node, nodes.Block):
                template, block = self._blocks.get(node.name, (setting.template, node))
                self._enter(block, self._moved(setting, template))
            elif isinstance(node, nodes.Include | nodes.Import):
                self._refer(node, setting)
            elif self._shelf is None:
                self._enter(node, setting)  # No call of the macro will be seen.

    def _moved(self, setting: _Setting, template: Template) -> _Setting:
        keeps = template is setting.template or self._dialect.passes_escaping_on
        return setting._replace(template=template, escapes=setting.escapes if keeps else None)

    def _refer(self, node: nodes.Include | nodes.Import, setting: _Setting) -> None:
        if (other := self._find(node.name, setting.template)) is None:
            return
        if isinstance(node, nodes.Import):
            named = other.macros | {
                new: other.macros[old] for new, old in node.aliases if old in other.macros
            }
            self._macros |= {name: (other, macro) for name, macro in named.items()}
            return
        inner = self._moved(setting, other)._replace(
            variables=({} if node.is_isolated else setting.variables) | _bound(node.bindings, setting),
            is_closed=setting.is_closed or node.is_isolated,
            steps=(*setting.steps, Step(setting.template.path, node.line, StepKind.ONWARD)),
        )
        blocks, self._blocks = self._blocks, {}
        self._enter(other, inner)
        self._blocks = blocks

    def _print(self, node: nodes.Print, setting: _Setting) -> None:
        for written in node.value:
            name = str(written.keys[-1]) if written.keys else written.variable
            if written.arguments is not None and name in self._macros:
                self._call(*self._macros[name], written, node.line, setting)
            elif not written.arguments:
                for read in _resolved((written,), setting):
                    self._outputs[self._output(read, node.line, setting)] = None
        self._markup.feed(HOLE)

    def _call(self, template: Template, macro: nodes.Macro, call: Read, line: int, setting: _Setting) -> None:
        positions = iter(macro.parameters)
        given = tuple((keyword or next(positions, ""), value) for keyword, value in call.arguments or ())
        variables = dict.fromkeys(macro.parameters, Expression()) | _bound(given, setting)
        steps = (*setting.steps, Step(setting.template.path, line, StepKind.ONWARD))
        self._enter(macro, _Setting(template, variables, steps=steps))

    def _output(self, read: Read, line: int, setting: _Setting) -> Output:
        path, whole = setting.template.path, setting.template.setting
        marks: list[Mark] = []
        is_escaped = is_markup = False
        unknown = None
        for applied in (*read.filters, *setting.filters):
            if (does := FILTERS.get(applied.name)) is None:
                unknown = applied.name
                continue
            where, subject = (applied.path, applied.line), f"{applied.name}()"
            marks += [
                Mark(kind, *where, what_it_does(subject, does.note), detail) for kind, detail in does.marks
            ]
            if does.escaping is Escaping.FORCED or (does.escaping is Escaping.APPLIED and not is_markup):
                marks.append(Mark(MarkKind.ENTITIES, *where, what_it_does(subject, ESCAPES), HTML_SYNTAX))
                is_escaped = True
            is_markup |= does.escaping is not Escaping.UNCHANGED
        said = whole.escapes if whole and setting.escapes is None else setting.escapes
        by_default = self._escapes is not None and re.search(self._escapes, path) is not None
        by_default &= not any(path.endswith(suffix) for suffix, _ in self._dialect.unescaped)
        if not is_markup and (by_default if said is None else said):
            marks.append(Mark(MarkKind.ENTITIES, path, line, _BY_DEFAULT, HTML_SYNTAX))
            is_escaped = True
        place, prefix = self._markup.place()
        if place is Place.URL_START and read.follows_text:
            place, prefix = Place.TEXT, prefix + HOLE
        return Output(
            path=path,
            line=line,
            keys=(read.variable, *read.keys),
            place=place,
            prefix=prefix,
            marks=tuple(marks),
            is_escaped=is_escaped,
            is_waived=not is_escaped and (is_markup or said is False),
            unknown_filter=unknown,
            steps=setting.steps,
        )


def _bound(bindings: Bindings, setting: _Setting) -> dict[str, Expression]:
    return {name: _resolved(value, setting) for name, value in bindings}


def _resolved(value: Expression, setting: _Setting) -> Expression:
    """In terms of the page's own variables."""
    found: list[Read] = []
    for read in value:
        if read.variable == nodes.TOO_DEEP.variable:
            setting.template.is_cut_short = True
        elif read.variable not in setting.variables:
            found += [] if setting.is_closed else [read]
        found += [
            replace(
                held,
                keys=(*held.keys, *read.keys)[: limits.TEMPLATE_DEPTH],
                filters=(*held.filters, *read.filters)[-limits.TEMPLATE_DEPTH :],
                follows_text=held.follows_text or read.follows_text,
            )
            for held in setting.variables.get(read.variable, ())
        ]
    return tuple(found[: limits.FLOWS])
