"""Finds the handlers that an OpenAPI document names, for the frameworks that route by one."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from probata.catalog.models import EntryModel, RouteModel
from probata.core.errors import UnparsableError
from probata.core.steps import Step
from probata.flow.domain.values import Registrar
from probata.flow.solve import entries
from probata.flow.solve.engine import Engine, Handler
from probata.program.entities import FunctionInfo

if TYPE_CHECKING:
    from probata.languages.yaml_tree import Node

_NARROW = ("integer", "number", "boolean")
_CONTROLLERS = ("x-openapi-router-controller", "x-swagger-router-controller")


def specified_handlers(engine: Engine, documents: Mapping[str, str]) -> Iterator[Handler]:
    modules = engine.program.modules.values()
    for entry in engine.program.libraries.entries.values():
        if entry.specified and any(entry.imports in module.libraries for module in modules):
            for path, text in documents.items():
                if path.endswith((".yaml", ".yml", ".json")) and "operationId" in text:
                    yield from _of_document(engine, entry, path, text)


def _of_document(engine: Engine, entry: EntryModel, path: str, text: str) -> Iterator[Handler]:
    from probata.languages.yaml_tree import read_yaml

    try:
        documents = read_yaml(text)
    except UnparsableError:
        return  # Then the framework cannot load it either.
    for document in documents:
        for address, item in document["paths"].entries.items():
            for operation in item.entries.values():
                places = (node[key].text for node in (operation, item) for key in _CONTROLLERS)
                name = f"{next(filter(None, places), '')}.{operation['operationId'].text}".lstrip(".")
                demands = operation["security"] if "security" in operation else document["security"]
                is_guarded = bool(list(demands)) and all(demand.entries for demand in demands)
                for function in _named(engine, name):
                    at = Step(function.module.path, function.code.line)
                    registrar = Registrar(RouteModel(entry=entry.id), (_typed(address, item, operation),), at)
                    callee = entries.as_called(engine.frame(function), function)
                    guard = Step(path, demands.key_line) if is_guarded else None
                    yield Handler(function, callee, entry, registrar, guard)


def _named(engine: Engine, name: str) -> Iterator[FunctionInfo]:
    """The document does not say which folder its names start from."""
    stem, _, last = name.replace(":", ".").rpartition(".")
    endings = tuple(f"/{stem.replace('.', '/')}{rest}." for rest in ("", "/__init__"))
    for module in engine.program.modules.values() if stem else ():
        if f"/{module.path.rpartition('.')[0]}.".endswith(endings):
            yield from (function for function in module.functions if function.code.name == last)


def _typed(address: str, *holders: "Node") -> str:
    """The address with each parameter that holds no free text written `{name:narrow}`, in it or after it."""
    for parameter in (parameter for holder in holders for parameter in holder["parameters"]):
        schema, name = parameter["schema"] or parameter, parameter["name"].text
        if schema["type"].text in _NARROW or "enum" in schema:
            plain, typed = f"{{{name}}}", f"{{{name}:narrow}}"
            address = address.replace(plain, typed) if plain in address else f"{address}?{typed}"
    return address
