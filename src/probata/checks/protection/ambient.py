"""Guards that are set for a whole application, and on no router: settings, filters and lists of rules."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from pathlib import PurePosixPath
from typing import NamedTuple

from probata.catalog.access_words import access_words
from probata.checks.protection.layers import Layer, Layers
from probata.checks.protection.syntax import links_of, outermost_calls
from probata.checks.reading.words import name_of, text_of, words
from probata.core import ir
from probata.core.protection import Guard, Strength
from probata.core.traversal import walk
from probata.program.entities import ClassInfo, FunctionInfo

_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")


class _Rule(NamedTuple):
    """A row of Spring Security's list."""

    methods: frozenset[str]
    patterns: tuple[str, ...] | None
    """None where they are not written out."""
    layer: Layer

    def holds_for(self, methods: frozenset[str], address: str) -> bool:
        is_its_method = not self.methods or not self.methods.isdisjoint(methods)
        return is_its_method and any(_matches(pattern, address) for pattern in self.patterns or ())


class Ambient:
    def __init__(self, layers: Layers) -> None:
        self._layers, self._reader, self._words = layers, layers.reader, access_words().routers

    def before(
        self, function: FunctionInfo, methods: frozenset[str], address: str, own: list[Layer]
    ) -> list[Layer]:
        """Those that stand before one handler, which has the layers `own`."""
        lineage = function.owner.lineage if function.owner else []
        libraries = function.module.libraries.union(*(one.module.libraries for one in lineage))
        takes_defaults = self._words.defaults_of in libraries and (
            bool(lineage and lineage[0].library_lineage) or any("api view" in one.wording for one in own)
        )
        is_overridden = any(self._words.overriding.are_all_of(one.setting) for one in own)
        defaults = self._defaults if takes_defaults and not is_overridden else []
        ruled = [list(_ruled(rules, methods, address)) for rules in self._nearest(function)]
        return [
            *defaults,
            *self._middleware,
            *self._filters,
            *self._by_convention,
            *(layer if all(ruled) else layer.doubted() for found in ruled for layer in found),
        ]

    @cached_property
    def _settings(self) -> list[tuple[FunctionInfo, str, ir.Expr, int]]:
        """Each setting or key, with its value and its line, in the functions that may have one of these."""
        found = []
        for body in self._reader.bodies_with(*self._words.settings_clues):
            function = body.function
            found += [(function, name, value, line) for name, value, line in body.settings()]
            found += [
                (function, name_of(it), one.value, it.line) for it in body.calls for one in it.arguments
            ]
            for table in (one for one in walk(function.code.body) if isinstance(one, ir.Container)):
                found += [(function, text_of(one.key) or "", one.value, table.line) for one in table.items]
        return found

    @cached_property
    def _defaults(self) -> list[Layer]:
        settings = (one for one in self._settings if self._words.defaults.are_all_of(one[1]))
        return list(dict.fromkeys(layer for one in settings for layer in self._named_in(one[0], *one[2:])))

    @cached_property
    def _middleware(self) -> list[Layer]:
        found: list[Layer] = []
        for function, name, value, line in self._settings:
            if name.isupper() and self._words.middleware.are_all_of(name):
                listed = self._named_in(function, value, line)
                found += (
                    one
                    for one in listed
                    if (one.own and self._layers.demands.of_code(one.own))
                    or self._words.required.occur_in(one.wording)
                )
            elif self._words.installs.are_all_of(name):
                found += self._layers.of(function, value, line)
        # The project's own mostly exempts some routes, in ways that only it knows.
        return list(dict.fromkeys(one.doubted() if one.own else one for one in found if one.guard))

    def _named_in(self, function: FunctionInfo, value: ir.Expr, line: int) -> Iterator[Layer]:
        """Classes by their dotted names."""
        for text in filter(None, (text_of(one) for one in walk(value) if isinstance(one, ir.Const))):
            own, name = self._reader.program.imported(function.module, text), text.rpartition(".")[2]
            meanings = [own] if isinstance(own, ClassInfo | FunctionInfo) else []
            guard = self._layers.demands.of_mention(function, ir.Const(name), meanings)
            yield Layer(function.module.path, line, words(name), guard, next(iter(meanings), None))

    @cached_property
    def _filters(self) -> list[Layer]:
        owners = (owner for module in self._reader.modules for owner in module.classes)
        return [
            Layer(owner.module.path, guard.line, words(owner.code.name), guard, owner).doubted()
            for owner in owners
            if any(self._words.filters.are_all_of(base.rpartition(".")[2]) for base in owner.library_lineage)
            and (guard := self._layers.demands.of_code(owner))
        ]

    @cached_property
    def _by_convention(self) -> list[Layer]:
        """A function that has the name of its file, where that is such a setting's."""
        named = (
            function
            for module in self._reader.modules
            if self._words.middleware.are_all_of(stem := PurePosixPath(module.path).stem)
            for function in module.functions
            if function.code.name == stem
        )
        guards = ((one, self._layers.demands.of_code(one)) for one in named)
        return [
            Layer(one.module.path, guard.line, "", guard, one).doubted() for one, guard in guards if guard
        ]

    def _nearest(self, function: FunctionInfo) -> list[list[_Rule]]:
        """Of several applications in one tree, each has its list beside its own code."""
        folders = function.module.path.split("/")

        def shared(rules: list[_Rule]) -> int:
            pairs = zip(folders, rules[0].layer.path.split("/"), strict=False)
            return next((count for count, (one, other) in enumerate(pairs) if one != other), len(folders))

        most = max(map(shared, self._lists), default=0)
        return [rules for rules in self._lists if shared(rules) == most]

    @cached_property
    def _lists(self) -> list[list[_Rule]]:
        by_method: dict[FunctionInfo, list[_Rule]] = {}
        for function in self._reader.texts.functions_with(*self._words.rules_clues):
            method = function
            while method.is_nested and method.parent:
                method = method.parent
            by_method.setdefault(method, []).extend(self._rules_in(function))
        return [sorted(rules, key=lambda one: one.layer.line) for rules in by_method.values() if rules]

    def _rules_in(self, function: FunctionInfo) -> Iterator[_Rule]:
        for call in (one for statement in function.code.body for one in outermost_calls(statement)):
            links = list(links_of(call))[::-1]
            for matcher, rule in pairwise(links):
                is_any = self._words.any_other.are_all_of(name_of(matcher))
                is_listed = is_any or self._words.matchers.are_all_of(name_of(matcher))
                if is_listed and self._words.rules.are_all_of(name_of(rule)):
                    given = [one.value for one in matcher.arguments]
                    methods = frozenset(name_of(one) for one in given if name_of(one) in _METHODS)
                    texts = [text_of(one) for one in given if name_of(one) not in _METHODS] or ["/**"]
                    patterns = tuple(filter(None, texts)) if all(texts) else None
                    yield _Rule(methods, patterns, self._demanded(function, rule))

    def _demanded(self, function: FunctionInfo, rule: ir.Call) -> Layer:
        name, line = name_of(rule), getattr(rule.callee, "line", rule.line)
        guard = self._layers.demands.of_mention(function, rule, [])
        if not (guard or access_words().public.occur_in(name)):
            guard = Guard(line=line, strength=Strength.ROLE, terms=(name,), name=name)
        return Layer(function.module.path, line, words(name), guard)


def _ruled(rules: list[_Rule], methods: frozenset[str], address: str) -> Iterator[Layer]:
    """The first rule that holds decides. One whose addresses are not known may have come before it."""
    for position, rule in enumerate(rules):
        if rule.holds_for(methods, address):
            is_sure = all(one.patterns is not None for one in rules[:position])
            yield rule.layer if is_sure else rule.layer.doubted()
            return


def _matches(pattern: str, address: str) -> bool:
    pieces = re.split(r"(/\*\*|\*|\{[^/]*\})", pattern)
    wild = (
        re.escape(one) if not at % 2 else "(/.*)?" if one == "/**" else "[^/]*"
        for at, one in enumerate(pieces)
    )
    return len(pieces) < 12 and re.fullmatch("".join(wild), f"/{address.lstrip('/')}") is not None
