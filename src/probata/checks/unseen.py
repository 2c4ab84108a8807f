"""Fills in what a fragment of a file leaves out: its imports, and its functions' other variables."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from probata.catalog.index import Libraries
from probata.core import ir
from probata.core.target import Fragment
from probata.core.traversal import walk
from probata.languages.registry import language_named


def completed(module: ir.Module, fragment: Fragment, libraries: Libraries) -> ir.Module:
    """A name that only a modelled library would bring in is taken for that; any other, for a parameter."""
    mentioned = {name for function in module.functions for name in function.mentions}
    definitions, imports = dict(module.definitions), list(module.imports)
    builtins = set(language_named(module.language).builtins)
    functions = []
    for function in module.functions:
        variables = {node.name for node in walk(function.body) if isinstance(node, ir.Name)}
        named = {parameter.name for parameter in function.parameters}
        free = variables.intersection(function.mentions) - named - module.variables - set(function.captures)
        unknown = []
        for name in sorted((free | named) - module.definitions.keys() - builtins):
            library, qualified = _likeliest(name, mentioned, libraries, is_parameter=name in named)
            imports += [library] if library else []
            if qualified:
                definitions[name] = ir.Import(qualified, 1)
            elif name in free and name.lstrip("_")[:1].islower():
                unknown.append(ir.Parameter(name, keyword_only=True))
        is_partial = function.line not in fragment.lines and function.parent is not None
        functions.append(
            replace(function, parameters=(*function.parameters, *unknown)) if is_partial else function
        )
    return replace(module, functions=tuple(functions), definitions=definitions, imports=tuple(imports))


def _likeliest(
    name: str, mentioned: Collection[str], libraries: Libraries, *, is_parameter: bool
) -> tuple[str | None, str | None]:
    """The library that a name speaks of, and what it imports, unless it is a parameter of a known type."""
    objects: list[tuple[str, str | None, str | None]] = [
        (row.type, row.imports, None) for row in libraries.parameters.get(name, ())
    ]
    for qualified in () if is_parameter else _ending_in(name, libraries.attributes):
        objects += [(row.type, qualified, qualified) for row in libraries.attributes[qualified] if row.type]

    def fit(kind: str) -> int:
        tables = (libraries.attributes, libraries.calls)
        owners = libraries.lineage(kind)
        return sum(
            any(f"{owner}.{member}" in table for owner in owners for table in tables) for member in mentioned
        )

    if objects:
        kind, library, qualified_name = max(reversed(objects), key=lambda candidate: fit(candidate[0]))
        return (library, qualified_name) if fit(kind) else (None, None)
    if is_parameter:
        return None, None
    if name in libraries.owners or any(owner.startswith(f"{name}.") for owner in libraries.owners):
        return name, name
    # `loads` may be anybody's, but `secure_filename` and `HttpResponse` are not.
    calls = list(_ending_in(name, libraries.calls))
    meanings = {frozenset(rule for row in libraries.calls[call] for rule in row.sink) for call in calls}
    is_telling = len(meanings) == 1 and ("_" in name or not name.islower() or len(calls) > 1)
    return (calls[0], calls[0]) if is_telling else (None, None)


def _ending_in(name: str, table: Collection[str]) -> Iterator[str]:
    """Members of modules, not of types."""
    return (known for known in table if known.endswith(f".{name}") and known.rpartition(".")[0].islower())
