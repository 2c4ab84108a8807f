"""Lists the declarations whose fields may depend on the changed files."""

from collections.abc import Iterator, Sequence

from probata.checks.reading.reader import Reader
from probata.checks.settable import form_uses
from probata.checks.settable.code import Code
from probata.checks.settable.laravel import Laravel
from probata.checks.settable.schemas import Schemas
from probata.checks.settable.typed import TypedClasses
from probata.core import ir
from probata.core.protection import ListedRoute
from probata.core.settable import Declaration
from probata.flow.solve.engine import Engine
from probata.program.entities import ClassInfo, ModuleInfo


def declarations_in(
    paths: Sequence[str], reader: Reader, engine: Engine, rows: Sequence[ListedRoute]
) -> tuple[Declaration, ...]:
    code, wanted = Code(reader, engine, rows), set(paths)
    changed = [module for module in reader.modules if module.path in wanted]
    users = (user for module in changed for user in engine.program.importers.get(module, ()))
    near = list(dict.fromkeys((*changed, *(one for one in users if not one.is_test))))
    language = engine.program.language.name
    if language == "python":
        return tuple(one for owner in _classes(near) for one in form_uses.declarations(code, owner))
    if language == "php":
        return tuple(_of_laravel(Laravel(code), changed, near))
    if language not in code.words.typed:
        return ()
    schemas = Schemas(code).declarations(changed) if language == "javascript" else ()
    return (*_typed(TypedClasses(code, reader.files), changed, near), *schemas)


def _classes(modules: list[ModuleInfo]) -> list[ClassInfo]:
    """Theirs, and whatever inherits from those."""
    own = (one for module in modules for owner in module.classes for one in (owner, *owner.descendants))
    return [one for one in dict.fromkeys(own) if not one.module.is_test]


def _of_laravel(laravel: Laravel, changed: list[ModuleInfo], near: list[ModuleInfo]) -> Iterator[Declaration]:
    for owner in _classes(changed):
        yield from laravel.of_class(owner)
    for function in (one for module in near for one in module.functions):
        yield from laravel.of_function(function)


def _typed(typed: TypedClasses, changed: list[ModuleInfo], near: list[ModuleInfo]) -> Iterator[Declaration]:
    mapped = (
        one for it in near for one in it.classes if any(isinstance(base, ir.Call) for base in one.code.bases)
    )
    bound = (one for module in changed for function in module.functions for one in typed.bound_in(function))
    for owner in dict.fromkeys((*_classes(changed), *mapped, *bound)):
        yield from typed.declarations(owner)
