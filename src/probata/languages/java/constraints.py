"""Turns Bean Validation's annotations into the tests that a framework makes before a method's body runs.

A constraint is a call of its annotation's `<admits>`, so the catalog says what each one rules out.
"""

import re
from collections.abc import Iterator
from itertools import zip_longest

from tree_sitter import Node

from probata.core import ir, lazy
from probata.languages.java.lowering import Lowering
from probata.languages.java.names import type_at, type_named
from probata.languages.java.parsing import annotations, name_of, simple_names
from probata.languages.methods import without_receiver
from probata.languages.trees import children, text

ADMITS = "<admits>"
MEETS = "<constraints>"
"""The method of a class that tests its fields."""

_CASCADES = frozenset(("Valid", "Validated"))
_INTERCEPTED = frozenset(("Validated", "Path"))
"""On a class, these have the parameters of its methods checked."""
_HANDLES = lazy.pattern(r"\w+Mapping|GET|POST|PUT|PATCH|DELETE")
_VERDICTS = ("BindingResult", "Errors")


def on_entry(lowering: Lowering, method: Node, around: list[Node]) -> Iterator[ir.Statement]:
    """`around` is the annotations of its class."""
    parameters = children(method.child_by_field_name("parameters"))
    if not any(map(annotations, parameters)):
        return
    is_intercepted = not _INTERCEPTED.isdisjoint(simple_names(around))
    is_handler = any(map(_HANDLES.fullmatch, simple_names(annotations(method))))
    for parameter, following in (
        zip_longest(parameters, parameters[1:]) if is_intercepted or is_handler else ()
    ):
        line = lowering.line(parameter)
        value = ir.Name(name_of(parameter), line)
        tests = list(
            tests_of(lowering, parameter, value, is_sure=is_intercepted and not _calls_itself(method))
        )
        if not tests or (_cascades(parameter) and _calls_itself(method)):
            continue
        lowering.scope.methods.update((ADMITS, MEETS))
        if following and type_at(lowering, following).simple in _VERDICTS:
            lowering.scope.verdicts[name_of(following)] = all_of(tests, line)
        else:
            refusal = ir.Op("not", (all_of(tests, line),), line)
            yield ir.If((ir.Arm(refusal, (ir.Throw(ir.Unknown()),), line),))


def tests_of(
    lowering: Lowering, declaration: Node, value: ir.Expr, *, is_sure: bool = True
) -> Iterator[ir.Expr]:
    """Of a parameter or a field. A model is told by the keyword `perhaps` that the test may not be made."""
    for mark in annotations(declaration):
        line = lowering.line(mark)
        if _is_a_constraint(lowering, name_of(mark)):
            pairs = (
                one
                for one in children(mark.child_by_field_name("arguments"))
                if one.type == "element_value_pair"
            )
            elements = [
                ir.Argument(lowering.part(one, "value"), text(one.child_by_field_name("key")))
                for one in pairs
            ]
            elements += [] if is_sure else [ir.Argument(ir.Const(True), "perhaps")]
            test = without_receiver(ir.Field(type_named(lowering, name_of(mark), line), ADMITS, line), line)
            yield ir.Call(test, (ir.Argument(value), *elements), line, line)
    if _cascades(declaration) and type_at(lowering, declaration).class_name:
        line = lowering.line(declaration)
        yield ir.Call(ir.Field(value, MEETS, line), (), line, line)


def all_of(tests: list[ir.Expr], line: int) -> ir.Expr:
    return ir.Op("and", tuple(tests), line) if tests[1:] else tests[0]


def _cascades(declaration: Node) -> bool:
    """With groups, it asks for other constraints than the usual ones."""
    plain = (mark for mark in annotations(declaration) if not children(mark.child_by_field_name("arguments")))
    return not _CASCADES.isdisjoint(simple_names(plain))


def _is_a_constraint(lowering: Lowering, name: str) -> bool:
    imported = lowering.definitions.get(name)
    if isinstance(imported, ir.Import) or "." in name:
        return ".constraints." in (imported.name if isinstance(imported, ir.Import) else name)
    return any(package.name.endswith(".constraints") for package in lowering.wildcards)


def _calls_itself(method: Node) -> bool:
    """Whether its own class calls it, which passes the framework by."""
    name = re.escape(name_of(method))
    calls = rf"(?:(?<![\w.])|\bthis\.){name}\s*\(|\bthis::{name}\b"
    return len(re.findall(calls, text(method.parent))) > 1
