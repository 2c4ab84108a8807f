"""What can be told of the stored records that a call works on."""

import re
from typing import NamedTuple

from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader
from probata.checks.reading.words import constant_text, name_of, words
from probata.core import ir, lazy
from probata.core.traversal import walk
from probata.program.entities import ClassInfo

_TABLE = lazy.pattern(r"(?is)\s*(?:SELECT\b.*?\bFROM|DELETE\s+FROM|UPDATE|INSERT\s+INTO)\s+[`\"]?(\w+)")
_STORE = lazy.pattern(r"(?i)^(db|database|mongo|prisma|collection|store)$|(repo|repository|dao|collection)$")


class Records(NamedTuple):
    name: str
    """In words, and singular."""
    model: ClassInfo | None = None
    columns: tuple[str, ...] = ()
    """Those of its `CREATE TABLE`, where it has no model."""

    @property
    def fields(self) -> list[str]:
        lineage = self.model.lineage if self.model else ()
        declared = (name for owner in lineage for name in (*owner.code.variables, *owner.code.declared))
        return [words(name) for name in (*declared, *self.columns)]


def records_of(reader: Reader, body: Body, call: ir.Call) -> Records | None:
    """From a model that the call or its receiver names, a table in its SQL, or a collection."""
    first = body.resolved(call.arguments[0].value) if call.arguments else None
    if first and (table := _TABLE.match(constant_text(first))):
        return Records(singular(table[1]), columns=reader.tables.get(table[1].lower(), ()))
    candidates = [*body.parts(call.callee), *([first] if isinstance(first, ir.Name | ir.Field) else [])]
    for part in candidates:
        if (
            isinstance(model := reader.meaning(body.function, part), ClassInfo)
            and model is not body.function.owner
        ):
            return Records(singular(model.code.name), model)
    chain = body.chain(call.callee)[:-1]
    if len(chain) > 1 and _STORE.search(chain[-2]) and chain[-1] not in ("session", "query"):
        return Records(singular(chain[-1]))
    if len(chain) == 1 and _is_a_table(reader, body, chain[0]):
        return Records(singular(re.sub(r"(?i)_?(db|data|store)$", "", chain[0])))
    if chain and _STORE.search(chain[-1]) and " " in words(chain[-1]):
        return Records(words(chain[-1]).rpartition(" ")[0])
    names = (name_of(node) for part in candidates for node in walk(part) if isinstance(node, ir.Name))
    named = next((name for name in names if name[:1].isupper() and not name.isupper()), None)
    return Records(singular(named)) if named else None


def _is_a_table(reader: Reader, body: Body, name: str) -> bool:
    """A mapping of the module's own that holds records."""
    values = reader.assigned(body.function.module.top_level, name) if body.function.parent else []
    tables = (value for value in values if isinstance(value, ir.Container) and value.form is ir.Form.MAP)
    return any(isinstance(item.value, ir.Container) for table in tables for item in table.items[:1])


def singular(name: str) -> str:
    return re.sub(r"(?<!s)s$| model$", "", words(name))
