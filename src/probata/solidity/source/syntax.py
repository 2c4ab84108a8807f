"""Parses a Solidity file into its declarations."""

from functools import cache, lru_cache
from typing import Literal

from tree_sitter import Node, Parser

from probata.languages.trees import children, first_error, text
from probata.solidity.source.expressions import expression
from probata.solidity.source.model import Contract, File, Function, Variable
from probata.solidity.source.statements import block, variable
from probata.solidity.source.terms import Term, term

_KINDS: dict[str, Literal["contract", "interface", "library"]] = {
    "contract_declaration": "contract",
    "interface_declaration": "interface",
    "library_declaration": "library",
}
_FUNCTIONS = ("function_definition", "constructor_definition", "fallback_receive_definition")
_TYPES = ("struct_declaration", "enum_declaration", "event_definition", "error_declaration")


@cache
def _language() -> object:
    import warnings

    import tree_sitter_solidity
    from tree_sitter import Language

    with warnings.catch_warnings():
        # The wheel still hands over its grammar as a bare address.
        warnings.simplefilter("ignore", DeprecationWarning)
        return Language(tree_sitter_solidity.language())


@lru_cache(maxsize=1024)
def parse(path: str, source: str) -> File:
    """Raises `UnparsableError` for code that is nested too deeply. A syntax error costs only its own part."""
    root = Parser(_language()).parse(source.encode(errors="replace")).root_node  # type: ignore[arg-type]
    top = _members(root)
    imports = [node for node in top if node.type == "import_directive"]
    declarations = [node for node in top if node.type in _KINDS]
    members = [*top, *(one for node in declarations for one in _members(node.child_by_field_name("body")))]
    pragmas = (one for node in top for one in children(node) if one.type == "solidity_pragma_token")
    return File(
        path=path,
        pragmas=tuple(" ".join(text(one).removeprefix("solidity").split()) for one in pragmas),
        imports=tuple(text(node.child_by_field_name("source"))[1:-1] for node in imports),
        aliases={
            text(alias): text(alias.prev_named_sibling)
            for node in imports
            for alias in node.children_by_field_name("alias")
            if alias.prev_named_sibling and alias.prev_named_sibling.type == "identifier"
        },
        contracts=tuple(_contract(node, path) for node in declarations),
        functions=tuple(_function(node, "", path) for node in top if node.type in _FUNCTIONS),
        types=frozenset(_name(node) for node in members if node.type in _TYPES),
        error_line=first_error(root).start_point[0] + 1 if root.has_error else None,
    )


def _members(node: Node | None) -> list[Node]:
    """With those that a syntax error has swallowed."""
    return [one for child in children(node) for one in (children(child) if child.is_error else [child])]


def _name(node: Node) -> str:
    return text(node.child_by_field_name("name"))


def _contract(node: Node, path: str) -> Contract:
    name, members = _name(node), _members(node.child_by_field_name("body"))
    bases = (one.child_by_field_name("ancestor") for one in children(node))
    return Contract(
        name=name,
        kind="abstract" if node.children[0].type == "abstract" else _KINDS[node.type],
        path=path,
        line=node.start_point[0] + 1,
        bases=tuple(text(base).rpartition(".")[2] for base in bases if base),
        variables=tuple(variable(one) for one in members if one.type == "state_variable_declaration"),
        functions=tuple(_function(one, name, path) for one in members if one.type in _FUNCTIONS),
        modifiers=tuple(_function(one, name, path) for one in members if one.type == "modifier_definition"),
    )


def _function(node: Node, contract: str, path: str) -> Function:
    name, body = _name(node), node.child_by_field_name("body")
    if node.type == "constructor_definition" or (name and name == contract):
        name = "constructor"
    elif node.type == "fallback_receive_definition":
        name = "receive" if node.children[0].type == "receive" else "fallback"
    said = {child.type: text(child) for child in node.children if child is not body}
    modifiers = [_invocation(one) for one in children(node) if one.type == "modifier_invocation"]
    is_constant = any(one.called == "constant" for one in modifiers)
    return Function(
        name=name,
        contract=contract,
        path=path,
        line=node.start_point[0] + 1,
        end_line=node.end_point[0] + 1,
        parameters=_parameters(node),
        returns=_parameters(node.child_by_field_name("return_type")),
        modifiers=tuple(one for one in modifiers if one.called != "constant"),
        visibility=said.get("visibility", ""),
        mutability="constant" if is_constant else said.get("state_mutability", said.get("payable", "")),
        body=block(body) if body else None,
    )


def _parameters(node: Node | None) -> tuple[Variable, ...]:
    return tuple(variable(one) for one in children(node) if one.type == "parameter")


def _invocation(node: Node) -> Term:
    line = node.start_point[0] + 1
    names = [text(one) for one in children(node) if one.type == "identifier"] or [""]
    arguments = (expression(one) for one in children(node) if one.type == "call_argument")
    return term("call", "", (term("name", names[-1], (), line), *arguments), line)
