"""What the declarations in a form's or a model's class make sure of its fields."""

from probata.core import ir
from probata.core.marks import Mark
from probata.flow.domain.taint import Key
from probata.flow.domain.values import UNKNOWN, Instance, Value, all_flows, join_all, marked, with_fields
from probata.flow.interpret.frame import Frame
from probata.flow.models import declared
from probata.program.entities import ClassInfo


def validated_fields(frame: Frame, form: Value) -> Value:
    """A form's data, in which a field declared as a number or a choice is no longer free text."""
    data = Value(tuple([flow.copied() for flow in all_flows(form)]))
    owners = (kind.of for kind in form.types if isinstance(kind, Instance) and isinstance(kind.of, ClassInfo))
    nearest = {
        (ancestor, name): None
        for owner in owners
        for ancestor in owner.lineage
        for name in sorted(ancestor.code.variables)
        if owner.definer(name) is ancestor
    }
    marks: dict[str, list[Mark | None]] = {}
    for ancestor, name in nearest:
        field = frame.lookup.variable(ancestor.body, name)
        marks.setdefault(name, []).append(declaration_mark(frame, ancestor, name, field or UNKNOWN))
    fields: dict[Key, Value] = {}
    for name, each in marks.items():
        if all(each):
            fields[name] = join_all(marked(frame.item(data, name), mark) for mark in each if mark)
    return with_fields(data, fields) if fields else data


def declaration_mark(frame: Frame, owner: ClassInfo, name: str, *declarations: Value) -> Mark | None:
    assignments = (node for node in owner.body.code.body if isinstance(node, ir.Assign))
    named = (node.line for node in assignments if node.targets[0] == ir.Name(name, node.line))
    line = next(named, None) or getattr(owner.code.declared.get(name), "line", owner.body.code.line)
    return declared.mark_of(frame.libraries, name, owner.module.path, line, *declarations)
