"""Finds code that is kept to some users while all go on, as in `if user.is_admin: post.publish()`."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from probata.checks.protection.calls import change_in
from probata.checks.protection.conditions import Conditions
from probata.checks.protection.syntax import statements
from probata.checks.reading.bodies import Body
from probata.checks.reading.words import name_of
from probata.core import ir
from probata.core.protection import Guard


class Deed(NamedTuple):
    """A statement that is there for its effect."""

    subject: str
    line: int


def deeds_in(block: ir.Block) -> Iterator[Deed]:
    for statement, _, _ in statements(block):
        if isinstance(statement, ir.Call):
            yield Deed(f"does {name_of(statement)}", statement.line)
        elif isinstance(statement, ir.Assign) and isinstance(statement.targets[0], ir.Field):
            yield Deed(f"sets {name_of(statement.targets[0])}", statement.line)


def enclosures_in(body: Body, conditions: Conditions) -> Iterator[Guard]:
    """Each is put on a deed that it encloses, and is sure to protect something if that changes data."""
    forks = (one.statement for one in statements(body.function.code.body))
    for arm in (arm for fork in forks if isinstance(fork, ir.If) for arm in fork.arms):
        deeds = list(deeds_in(arm.body))
        if deeds and (guard := conditions.of_enclosure(body.function, arm)):
            change = change_in(body, arm.body)
            changing = [one for one in deeds if change and one.line == change.call.line]
            yield replace(guard, subject=(changing or deeds)[0].subject, is_sure=bool(changing))
