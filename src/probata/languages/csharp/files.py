"""From the text of C# files to their modules.

What a name means depends on the other files. So each is lowered twice: alone, for the checks that read one
file, and again with the declarations of them all, for the flow engine.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import FunctionKind
from probata.core.target import Target
from probata.languages import control
from probata.languages.csharp import (
    calls,
    expressions,
    functions,
    linq,
    names,
    objects,
    patterns,
    razor,
    statements,
)
from probata.languages.csharp.aspnet import authorization, endpoints, services, views
from probata.languages.csharp.aspnet.application import Application
from probata.languages.csharp.classes import class_, type_declaration
from probata.languages.csharp.declarations import Unit, is_loose, top_level
from probata.languages.csharp.lowering import ClassScope, Lowering, Tables, Typed
from probata.languages.csharp.parsing import TYPES, parse, value_of
from probata.languages.csharp.project import Project
from probata.languages.csharp.types import TEXT, sequence_of
from probata.languages.language import Companion
from probata.languages.trees import own_lines

IS_A_FRAGMENT = "<fragment>"
"""Among a module's definitions, it says that only a part of the file was seen."""
_IMPLICIT = (
    *(f"System{rest}" for rest in ("", ".IO", ".Linq", ".Net.Http", ".Threading", ".Threading.Tasks")),
    *(f"Microsoft.AspNetCore.{last}" for last in ("Builder", "Hosting", "Http", "Routing")),
    *(f"Microsoft.Extensions.{last}" for last in ("Configuration", "DependencyInjection", "Logging")),
)
"""The namespaces that the SDK opens in every file."""
_TABLES = Tables(
    {
        **expressions.EXPRESSIONS, **calls.EXPRESSIONS, **objects.EXPRESSIONS, **patterns.EXPRESSIONS,
        **linq.EXPRESSIONS, **functions.EXPRESSIONS,
    },
    {**control.STATEMENTS, **statements.STATEMENTS, **patterns.STATEMENTS},
    {**calls.CALLS, **endpoints.CALLS, **services.CALLS, **views.CALLS},
)  # fmt: skip


def new_lowering(file_lines: Sequence[int]) -> Lowering:
    return Lowering(file_lines, _TABLES)


def add_tree(lowering: Lowering, root: Node, unit: Unit, application: Application) -> None:
    lowering.application, lowering.project, lowering.owner = (
        application,
        application.project,
        ClassScope(unit.top),
    )
    nodes = [node for node, _ in top_level(root)]
    for node in (one for one in nodes if one.type in TYPES):
        type_declaration(lowering, node)
    if loose := list(filter(is_loose, nodes)):
        class_(lowering, root, unit.top, loose)
    if program := [one for one in nodes if one.type.endswith("_statement")]:
        _main(lowering, program)
    if not unit.path.lower().endswith(razor.SUFFIXES):
        authorization.declare_defaults(lowering, unit)
    _open_namespaces(lowering, unit)


def _main(lowering: Lowering, nodes: list[Node]) -> None:
    line = lowering.line(nodes[0])
    with lowering.function("Main", FunctionKind.FUNCTION, line, lowering.end_line(nodes[-1])):
        given = Typed(names.library_call(lowering, "System.Environment.GetCommandLineArgs", line))
        lowering.emit(
            ir.Assign((names.declare(lowering, "args", sequence_of(TEXT), line),), given.value, line)
        )
        inner = (value_of(one) if one.type == "global_statement" else one for one in nodes)
        statements.sequence(lowering, list(filter(None, inner)))


def _open_namespaces(lowering: Lowering, unit: Unit) -> None:
    """The members of a library's base class need no qualifier, so it is opened as a namespace is."""
    project = lowering.project
    for whole in dict.fromkeys(project.class_of[one] for one in unit.declarations.values()):
        for ancestor in filter(None, (one.own for one in project.lineage(whole.type))):
            for base, part in (pair for pair in project.bases(ancestor) if not pair[0].own):
                around = _namespaces(project, part.unit)
                lowering.opened_bases.update(
                    dict.fromkeys((base.name, *(f"{it}.{base.name}" for it in around)))
                )
        lowering.imports.update(
            dict.fromkeys(it for part in whole.parts for it in _namespaces(project, part.unit))
        )
    lowering.imports.update(dict.fromkeys(_namespaces(project, unit)))


def _namespaces(project: Project, unit: Unit) -> list[str]:
    return [one.name for one in project.usings(unit) if one.name and not one.alias]


def build_module(lowering: Lowering, path: str, assumed: Sequence[str] = ()) -> ir.Module:
    """`assumed` are namespaces that the file may open where it is not seen."""
    opened = dict.fromkeys((*lowering.opened_bases, *lowering.imports, *_IMPLICIT, *assumed))
    wildcards = [ir.Import(name, 1) for name in reversed(opened)]  # The last is searched first.
    return lowering.module(path, "csharp", wildcards, (*lowering.imports, *lowering.aliases))


def _parsed(path: str, source: str) -> tuple[Node, Sequence[int], int | None]:
    """The tree, the line of each of its rows, and that of the first error."""
    code, lines = (
        razor.as_code(path, source) if path.lower().endswith(razor.SUFFIXES) else (source, own_lines(source))
    )
    root, error_row = parse(code)
    return root, lines, None if error_row is None else lines[error_row]


def _lowered(path: str, source: str, application: Application | None = None) -> ir.Module:
    root, lines, error_line = _parsed(path, source)
    lowering = new_lowering(lines)
    if error_line is not None:
        lowering.note_error(error_line)
    if application is None:
        application = Application(Project([Unit(path, root)], {}))
    add_tree(lowering, root, application.project.units[path], application)
    return build_module(lowering, path)


def lower(path: str, source: str) -> ir.Module:
    return _lowered(path, source)


@lru_cache(maxsize=16384)
def _unit(path: str, source: str) -> Unit:
    return Unit(path, _parsed(path, source)[0])


def lower_together(target: Target, modules: Collection[ir.Module]) -> Iterator[Companion]:
    """What a patch shows of a file stays as it is."""
    paths = [one.path for one in modules if IS_A_FRAGMENT not in one.definitions]
    application = Application(Project([_unit(path, target.files[path]) for path in paths], target.documents))
    for path in paths:
        yield Companion(_lowered(path, target.files[path], application), target.files[path])
