"""Gives a controller the mappings of an interface that the build generates, and that is not in the tree."""

from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.errors import UnparsableError
from probata.languages import yaml_tree
from probata.languages.java.documents.project import Declared, Project
from probata.languages.java.documents.scripts import Script, literal
from probata.languages.java.parsing import annotations, name_of, simple_names
from probata.languages.trees import children, last_name

_ANNOTATIONS = "org.springframework.web.bind.annotation"
_CONTROLLERS = frozenset(("RestController", "Controller"))
_VERBS = ("get", "post", "put", "patch", "delete")
_PUNCTUATION = lazy.pattern(r"[\W_]")


class _Operation(NamedTuple):
    mapping: str
    patterns: dict[str, str]
    """What its parameters must match."""


def scripts(project: Project) -> Iterator[Script]:
    """Each is the controller's own file, with a mapping beside every `@Override` that lacks one."""
    classes = (one for named in project.classes.values() for one in named)
    orphans = [one for one in classes if one.code.bases and _implements_what_is_generated(one, project)]
    operations = dict(_operations(project)) if orphans else {}
    for declared in orphans:
        source = project.files[declared.module.path].encode(errors="replace")
        methods = [one for one in project.written_methods(declared) if _lacks_a_mapping(one)]
        described = [(one, operations[key]) for one in methods if (key := _key(name_of(one))) in operations]
        if not described and _is_a_controller(declared):
            inherited = {name for one in project.lineage(declared)[1:] for name in one.code.methods}
            unknown = _Operation(f"@{_ANNOTATIONS}.RequestMapping", {})
            described = [(one, unknown) for one in methods if name_of(one) not in inherited]
        for at, written in sorted((pair for one in described for pair in _insertions(*one)), reverse=True):
            source = source[:at] + f"{written} ".encode() + source[at:]
        if described:
            script = Script(declared.module.path)
            script.add(1, source.decode(errors="replace"))
            yield script


def _implements_what_is_generated(declared: Declared, project: Project) -> bool:
    """An interface that no file declares, though it is in the project's own packages."""
    for name in map(last_name, declared.code.bases):
        imported = declared.module.definitions.get(name)
        package = imported.name if isinstance(imported, ir.Import) else declared.name
        is_own = package.split(".")[:-1][:2] == declared.name.split(".")[:-1][:2]
        may_serve = name.endswith("Delegate") or (is_own and _is_a_controller(declared))
        if may_serve and not project.meant(name, declared.module):
            return True
    return False


def _is_a_controller(declared: Declared) -> bool:
    body = declared.module.functions[declared.code.body].body
    return any(isinstance(one, ir.Call) and last_name(one) in _CONTROLLERS for one in body)


def _lacks_a_mapping(method: Node) -> bool:
    said = simple_names(annotations(method))
    is_of_any_object = name_of(method) in ("toString", "equals", "hashCode")
    return "Override" in said and not is_of_any_object and not any(name.endswith("Mapping") for name in said)


def _insertions(method: Node, operation: _Operation) -> Iterator[tuple[int, str]]:
    yield method.start_byte, operation.mapping
    for parameter in children(method.child_by_field_name("parameters")):
        if pattern := operation.patterns.get(_key(name_of(parameter))):
            yield parameter.start_byte, f"@javax.validation.constraints.Pattern(regexp = {literal(pattern)})"


def _operations(project: Project) -> Iterator[tuple[str, _Operation]]:
    for path, text in project.documents.items():
        is_a_specification = path.endswith((".yaml", ".yml", ".json")) and "operationId" in text
        try:
            documents = yaml_tree.read_yaml(text) if is_a_specification else []
        except UnparsableError:
            continue  # Its controllers are still handlers, with no addresses.
        for address, item in (entry for one in documents for entry in one["paths"].entries.items()):
            for verb in (verb for verb in _VERBS if verb in item):
                parameters = (*item["parameters"], *item[verb]["parameters"])
                patterns = {
                    _key(one["name"].text): (one["schema"] or one)["pattern"].text for one in parameters
                }
                mapping = f"@{_ANNOTATIONS}.{verb.title()}Mapping({literal(address)})"
                yield _key(item[verb]["operationId"].text), _Operation(mapping, patterns)


def _key(name: str) -> str:
    """A generator writes `list-owners` as `listOwners`."""
    return _PUNCTUATION.sub("", name).lower()
