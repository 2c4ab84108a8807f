"""What a client may set: the declarations that a change touches, and the fields that it adds to them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from probata.checks.subject import Subject
from probata.core.protection import ListedRoute
from probata.core.settable import Declaration

if TYPE_CHECKING:
    from probata.checks.reading.reader import Reader
    from probata.flow.solve.engine import Engine


def settable_in(
    subject: Subject, reader: "Reader", engine: "Engine", rows: Sequence[ListedRoute]
) -> tuple[Declaration, ...]:
    """Nothing, on a scan."""
    if not (paths := subject.wants_guards_of(engine.program.language.name)):
        return ()
    from probata.checks.settable.declarations import declarations_in

    return declarations_in(paths, reader, engine, rows)
