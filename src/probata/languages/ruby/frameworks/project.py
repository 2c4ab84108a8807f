"""The program's classes as a framework sees them: their ancestors, their methods and what they declare."""

from collections.abc import Collection, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from msgspec.structs import replace

from probata.core import ir
from probata.languages.ruby.files import is_test
from probata.languages.ruby.frameworks.drafts import Draft
from probata.languages.ruby.linker import RubyLinker
from probata.languages.ruby.literals import text_of
from probata.languages.ruby.names import SELF
from probata.languages.trees import last_name


class Method(NamedTuple):
    draft: Draft
    at: int

    @property
    def code(self) -> ir.Function:
        return self.draft.functions[self.at]


class Owner(NamedTuple):
    """A class or a module."""

    draft: Draft
    at: int

    @property
    def code(self) -> ir.Class:
        return self.draft.classes[self.at]

    @property
    def body(self) -> ir.Function:
        return self.draft.functions[self.code.body]

    @property
    def methods(self) -> dict[str, Method]:
        return {name: Method(self.draft, index) for name, index in self.code.methods.items()}

    def add_method(self, key: str, name: str, body: ir.Block, line: int) -> Method:
        code = ir.Function(
            f"{self.code.name}.{name}",
            ir.FunctionKind.METHOD,
            (ir.Parameter(SELF),),
            ir.packed(()),
            line,
            line,
        )
        method = Method(self.draft, self.draft.add_method(self.at, key, code))
        self.draft.set_body(method.at, body)
        return method

    def is_under(self, folder: str) -> bool:
        return f"/{folder}/" in f"/{self.draft.path}"


class Declaration(NamedTuple):
    """A call in a class's body."""

    owner: Owner
    call: ir.Call
    around: tuple[ir.Expr, ...]
    """The tests that it stands under, and the calls whose blocks it is in."""

    @property
    def name(self) -> str:
        return last_name(self.call)

    @property
    def values(self) -> list[ir.Expr]:
        return [one.value for one in self.call.arguments if not one.keyword]

    @property
    def options(self) -> dict[str, ir.Expr]:
        shared = (one for one in self.around if isinstance(one, ir.Call) and last_name(one) == "with_options")
        return {
            one.keyword: one.value for call in (*shared, self.call) for one in call.arguments if one.keyword
        }


class Project:
    def __init__(self, modules: Collection[ir.Module]) -> None:
        self._modules = {one.path: one for one in sorted(modules, key=lambda one: one.path)}
        self._linker = RubyLinker(modules)
        self.drafts = {path: Draft(module) for path, module in self._modules.items()}
        self.production = [draft for path, draft in self.drafts.items() if not is_test(path)]
        self.owners = [Owner(draft, at) for draft in self.production for at in range(len(draft.classes))]
        self.bases, self.lineage = cache(self._bases), cache(self._lineage)
        self.declarations = cache(lambda owner: list(self._declarations(owner, set())))

    def meaning(self, path: str, expr: ir.Expr) -> Owner | str | None:
        """Of a constant: a class of the program's, or else a library's name."""
        imported = self._modules[path].definitions.get(expr.name) if isinstance(expr, ir.Name) else None
        if not isinstance(imported, ir.Import):
            return None
        link = self._linker.link(path, imported.name)
        made = self._modules[link.namespace].definitions.get(link.members[0]) if link else None
        if link and isinstance(made, ir.ClassValue):
            return Owner(self.drafts[link.namespace], made.index)
        return imported.name.lstrip(".")

    def _bases(self, owner: Owner) -> list[Owner | str]:
        path = owner.draft.path
        written = self._modules[path].classes[owner.at].bases
        return [found for base in written if (found := self.meaning(path, base)) and found != owner]

    def _lineage(self, owner: Owner) -> list[Owner]:
        """Itself, and then its ancestors in the order in which they are asked."""
        found, pending = dict[Owner, None](), [owner]
        while pending:
            if (one := pending.pop()) not in found:
                found[one] = None
                pending += reversed([base for base in self.bases(one) if isinstance(base, Owner)])
        return list(found)

    def libraries(self, owner: Owner) -> list[str]:
        """Its ancestors that are not the program's."""
        return [base for one in self.lineage(owner) for base in self.bases(one) if isinstance(base, str)]

    def method(self, owner: Owner, name: str) -> Method | None:
        definer = next((one for one in self.lineage(owner) if name in one.code.methods), None)
        return definer and Method(definer.draft, definer.code.methods[name])

    @cached_property
    def method_names(self) -> frozenset[str]:
        functions = (one for module in self._modules.values() for one in module.functions)
        keys = (name for owner in self.owners for name in owner.code.methods)
        return frozenset((*keys, *(one.name for one in functions)))

    def _declarations(self, owner: Owner, seen: set[Owner]) -> Iterator[Declaration]:
        """As they take effect: a superclass's first, and a concern's where it is included."""
        if owner in seen:
            return
        seen.add(owner)
        own = [Declaration(owner, call, around) for call, around in _calls_in(owner.body.body, ())]
        included = {
            id(one): [self.meaning(owner.draft.path, value) for value in one.values]
            for one in own
            if one.name in ("include", "prepend")
        }
        for base in self.bases(owner):
            if isinstance(base, Owner) and not any(base in mixins for mixins in included.values()):
                yield from self._declarations(base, seen)
        for one in own:
            for mixin in included.get(id(one), ()):
                yield from self._declarations(mixin, seen) if isinstance(mixin, Owner) else ()
            yield one
            yield from self._expanded(one)

    def _expanded(self, declared: Declaration) -> Iterator[Declaration]:
        """What a class's own method declares, where it is called with these arguments."""
        macro = self.method(declared.owner, ir.CLASS_SIDE + declared.name)
        for call, around in _calls_in(macro.code.body, declared.around) if macro else ():
            given = [
                handed
                for one in call.arguments
                for handed in ([one] if not one.spread else _handed_on(one.spread, declared.call))
                if not isinstance(handed.value, ir.Closure) or handed in declared.call.arguments
            ]
            yield Declaration(
                declared.owner, replace(call, arguments=tuple(given), line=declared.call.line), around
            )

    def texts(self, path: str, expr: ir.Expr) -> list[str] | None:
        """Of a text, a list of them, or a constant of this file that is either. None for anything else."""
        if isinstance(expr, ir.Name):
            assignments = (one for one in self._modules[path].functions[0].body if isinstance(one, ir.Assign))
            wanted = expr.name.lstrip(":")
            expr = next((one.value for one in assignments if last_name(one.targets[0]) == wanted), expr)
        values = [one.value for one in expr.items] if isinstance(expr, ir.Container) else [expr]
        found = [text for one in values if (text := text_of(one)) is not None]
        return found if len(found) == len(values) else None


def _handed_on(spread: ir.Spread, call: ir.Call) -> list[ir.Argument]:
    return [one for one in call.arguments if bool(one.keyword) == (spread is ir.Spread.ENTRIES)]


def _calls_in(block: ir.Block, around: tuple[ir.Expr, ...]) -> Iterator[tuple[ir.Call, tuple[ir.Expr, ...]]]:
    for statement in block:
        statement = statement.value if isinstance(statement, ir.Return) else statement
        if isinstance(statement, ir.Call):
            yield statement, around
        elif isinstance(statement, ir.If):
            for arm in statement.arms:
                yield from _calls_in(arm.body, (*around, arm.test))
            yield from _calls_in(statement.otherwise, (*around, ir.Unknown()))
