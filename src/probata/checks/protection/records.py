"""The kinds of stored record: which one a call works on, and what its model says of it."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from probata.catalog.access_words import access_words
from probata.checks.protection.identity import Identities
from probata.checks.protection.syntax import bare
from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader
from probata.checks.reading.words import constant_text, name_of, text_of, words
from probata.core import ir, lazy
from probata.core.traversal import walk
from probata.flow.domain.values import Instance
from probata.program.entities import ClassInfo, FunctionInfo, Symbol, Variable

_TABLE = lazy.pattern(
    r"(?is)\s*(?:(?:WITH|SELECT)\b.*?\bFROM|DELETE\s+FROM|UPDATE|(?:INSERT|REPLACE)\s+(?:OR \w+ )?INTO"
    r"|DROP\s+TABLE(?:\s+IF\s+EXISTS)?|TRUNCATE(?:\s+TABLE)?)\s+[`\"]?(\w+)"
)


class Records(NamedTuple):
    name: str
    """In words, and singular."""
    model: ClassInfo | None = None
    columns: tuple[str, ...] = ()
    """Those of its `CREATE TABLE`, or the keys of its schema, where it has no class."""

    @property
    def fields(self) -> list[str]:
        lineage = self.model.lineage if self.model else ()
        declared = (name for owner in lineage for name in (*owner.code.variables, *owner.code.declared))
        return [words(name) for name in (*declared, *self.columns)]

    @property
    def are_accounts(self) -> bool:
        said, bases = access_words().records, self.model.library_lineage if self.model else ()
        is_derived = any(said.account_bases.are_all_of(base.rpartition(".")[2]) for base in bases)
        return is_derived or said.accounts.are_all_of(self.name)


EVERYTHING = Records("database")


def records_behind(reader: Reader, body: Body, call: ir.Call) -> Records | None:
    """From a table in its SQL, or a model that it or anything behind its receiver names."""
    first = body.resolved(call.arguments[0].value) if call.arguments else None
    if first and (table := _TABLE.match(constant_text(first))):
        return Records(singular(table[1]), columns=reader.tables.get(table[1].lower(), ()))
    parts = [*body.parts(call.callee), *([first] if isinstance(first, ir.Name | ir.Field) else [])]
    for model in (reader.meaning(body.function, part) for part in parts):
        if isinstance(model, ClassInfo) and model is not body.function.owner:
            return Records(singular(model.code.name), model)
    chain = body.chain(call.callee)[:-1]
    if (
        len(chain) > 1
        and access_words().records.stores.end(chain[-2])
        and chain[-1] not in ("session", "query")
    ):
        return Records(singular(chain[-1]))
    names = (part.name for part in parts if isinstance(part, ir.Name))
    return next(
        (Records(singular(name)) for name in names if name[:1].isupper() and not name.isupper()), None
    )


def singular(name: str) -> str:
    return re.sub(r"(?<!s)s$| (model|entity)$", "", re.sub("ies$", "y", words(name)))


class Kinds:
    def __init__(self, identities: Identities) -> None:
        self._identities, self._reader, self._words = identities, identities.reader, access_words().records
        self.named, self.owner_field = cache(self._named), cache(self._owner_field)

    def of(self, function: FunctionInfo, call: ir.Call, sql: str = "") -> Records | None:
        """From a table in its SQL, a model that it names, or the store that it is called on."""
        if table := _TABLE.match(sql):
            return self.named(singular(table[1]))
        body = self._reader.body(function)
        chain = list(_receivers(body, call))
        if table_name := self._table_in(call):
            return self.named(singular(table_name))
        given = [bare(one.value) for one in call.arguments[:1]]
        if self._words.of_collections.start(name_of(call)) and not any(
            self._words.stores.end(name_of(one)) for one in chain
        ):
            given = []
        if models := [
            found for one in (*chain, *given) if (found := self._model(function, one, one in chain))
        ]:
            return models[0]
        names = [name_of(one) for one in chain]
        if any(self._words.others.are_all_of(name) for name in names[:1]):
            return None
        found = self._of_store(function, call, chain) if chain else None
        return found if found and found.name else None

    def _table_in(self, call: ir.Call) -> str:
        """A schema's module for one table, in `posts::table.find(id)` or `delete(posts::table.find(id))`."""
        for one in (call.callee, *(given.value for given in call.arguments[:1])):
            while isinstance(one, ir.Call | ir.Field):
                base = one.callee if isinstance(one, ir.Call) else one.base
                if (
                    isinstance(one, ir.Field)
                    and self._words.tables.are_all_of(one.name)
                    and isinstance(base, ir.Name)
                ):
                    module, separator, _ = base.name.rpartition("::")
                    return module.rpartition("::")[2] if separator else ""
                one = base
        return ""

    def _model(self, function: FunctionInfo, expr: ir.Expr, is_called_on: bool) -> Records | None:
        name = name_of(expr)
        if not isinstance(expr, ir.Name | ir.Field | ir.Call) or self._words.others.are_all_of(name):
            return None
        meaning = self._reader.resolve(function, expr.callee if isinstance(expr, ir.Call) else expr)
        if isinstance(meaning, ClassInfo):
            is_itself = meaning is function.owner and not _is_on_the_class_side(function, expr)
            is_a_model = not is_itself and (meaning.library_lineage or not is_called_on)
            return Records(singular(meaning.code.name), meaning) if is_a_model else None
        if isinstance(expr, ir.Call) and expr.may_read and name in self._associations:
            return self._associations[name]
        is_a_class = name[:1].isupper() and not name.isupper() and not isinstance(expr, ir.Call)
        if (
            not is_a_class
            or self._words.stores.are_all_of(name)
            or self._reader.program.language.capitalises_members
        ):
            return None
        if isinstance(meaning, Symbol) and self._identities.libraries.is_modelled(meaning.name):
            return None
        if isinstance(meaning, Variable) and (keys := self._keys_of(meaning)):
            return Records(singular(name), columns=keys)
        return self.named(singular(self._words.repositories.without_end(name) or name))

    def _of_store(self, function: FunctionInfo, call: ir.Call, chain: list[ir.Expr]) -> Records | None:
        said, receiver, name = self._words, chain[0], name_of(call)
        for link in chain:
            member = link.value if isinstance(link, ir.Assign) else link  # That says its type.
            if isinstance(member, ir.Field) and any(
                map(said.sets.are_all_of, self._type_names(function, link))
            ):
                return self.named(singular(member.name))
        types = self._type_names(function, receiver)
        for held in (*types, name_of(receiver)):
            if said.repositories.end(held) and (kind := said.repositories.without_end(held)):
                return self.named(singular(kind))
        noun = noun_in(name)
        if any(said.stores.end(one) for one in (*types, name_of(receiver))):
            table = (
                text_of(call.arguments[0].value) if call.arguments and said.tables.are_all_of(name) else None
            )
            if said.wipes.are_all_of(name):
                return EVERYTHING
            return self.named(singular(table or noun)) if table or noun else self._filled(function, call)
        is_a_member = isinstance(receiver, ir.Field) and any(
            said.stores.end(name_of(one)) for one in chain[1:2]
        )
        if self._is_a_table(function, receiver):
            kept = self._reader.resolve(function, receiver)
            columns = self._keys_of(kept) if isinstance(kept, Variable) else ()
            return Records(
                singular(said.stores.without_end(name_of(receiver)) or name_of(receiver)), columns=columns
            )
        if is_a_member:
            return self.named(singular(name_of(receiver)))
        if self._is_of_a_library(function, receiver) or isinstance(receiver, ir.Call):
            return (
                self._filled(function, call) if any(said.stores.end(name_of(one)) for one in chain) else None
            )
        if said.unmistakable.are_all_of(name):
            table = text_of(call.arguments[0].value) if call.arguments[1:] else None
            return self.named(singular(table or noun or next(iter(types), name_of(receiver))))
        is_lasting = isinstance(receiver, ir.Field) or name_of(receiver) not in _locals_of(
            self._reader.body(function)
        )
        is_a_change = is_lasting and not said.reads.start(name)
        return self.named(singular(noun)) if noun and is_a_change else None

    def _filled(self, function: FunctionInfo, call: ir.Call) -> Records | None:
        """By the class of the object that it is to fill or to store."""
        values = (self._identities.seen(function).value_of(one.value) for one in call.arguments[:1])
        owners = (kind.of for value in values for kind in value.types if isinstance(kind, Instance))
        return next(
            (Records(singular(one.code.name), one) for one in owners if isinstance(one, ClassInfo)), None
        )

    def _type_names(self, function: FunctionInfo, expr: ir.Expr) -> list[str]:
        kinds = (
            one.of for one in self._identities.seen(function).value_of(expr).types if type(one) is Instance
        )
        names = [(one.code.name if isinstance(one, ClassInfo) else one).rpartition(".")[2] for one in kinds]
        declared = function.owner.declared_fields.get(name_of(expr)) if function.owner else None
        return [*names, *([name_of(declared[1])] if declared else [])]

    def _is_of_a_library(self, function: FunctionInfo, expr: ir.Expr) -> bool:
        value = self._identities.seen(function).value_of(expr)
        names = (one.of if isinstance(one, Instance) else getattr(one, "name", None) for one in value.types)
        is_modelled = self._identities.libraries.is_modelled
        return bool(value.form) or any(isinstance(name, str) and is_modelled(name) for name in names)

    def _is_a_table(self, function: FunctionInfo, expr: ir.Expr) -> bool:
        """A mapping of the module's own that holds records."""
        meaning = self._reader.resolve(function, expr) if isinstance(expr, ir.Name) else None
        values = (
            self._reader.assigned(meaning.module.top_level, meaning.name) if type(meaning) is Variable else []
        )
        tables = (value for value in values if isinstance(value, ir.Container) and value.form is ir.Form.MAP)
        return any(isinstance(item.value, ir.Container) for table in tables for item in table.items[:1])

    def _keys_of(self, model: Variable) -> tuple[str, ...]:
        """A model that is made by a call is given its fields as a mapping."""
        body = self._reader.body(model.module.top_level)
        made = self._reader.assigned(model.module.top_level, model.name)
        given = filter(None, map(body.given, body.parts(*made)))
        tables = (node for part in (*made, *given) for node in walk(part) if isinstance(node, ir.Container))
        return tuple(
            dict.fromkeys(key for table in tables for item in table.items if (key := text_of(item.key)))
        )

    def _named(self, name: str) -> Records:
        columns = next((found for table, found in self._reader.tables.items() if singular(table) == name), ())
        return Records(name, self._classes.get(name), columns)

    @cached_property
    def _classes(self) -> dict[str, ClassInfo]:
        owners = (owner for module in self._reader.modules for owner in module.classes)
        fullest_last = sorted(owners, key=lambda one: (len(Records("", one).fields), one.module.path))
        return {singular(owner.code.name): owner for owner in fullest_last}

    @cached_property
    def _associations(self) -> dict[str, Records]:
        """The members by which some model has many records of another, where all agree on which."""
        found: dict[str, set[ClassInfo]] = {}
        owners = (
            one for module in self._reader.modules for one in module.classes if one.code.has_a_class_side
        )
        for owner in owners:
            for one in self._reader.body(owner.body).assignments:
                model = self._reader.resolve(owner.body, one.value)
                if isinstance(model, ClassInfo) and model.library_lineage:
                    found.setdefault(name_of(one.targets[0]), set()).add(model)
        return {
            name: Records(singular(one.code.name), one)
            for name, (one, *others) in found.items()
            if not others
        }

    def _owner_field(self, records: Records) -> str | None:
        """The field of its model that says whose a record is: by what it refers to, or by its name."""
        for owner in records.model.lineage if records.model else ():
            declared = [*owner.code.declared.items()]
            declared += [
                (name_of(one.targets[0]), one.value) for one in self._reader.body(owner.body).assignments
            ]
            if found := next(
                (name for name, expr in declared if self._refers_to_accounts(owner, expr)), None
            ):
                return found
        return next(filter(self._words.owners.are_all_of, records.fields), None)

    def _refers_to_accounts(self, owner: ClassInfo, declared: ir.Expr) -> bool:
        targets = [
            one.arguments[0].value for one in walk(declared) if isinstance(one, ir.Call) and one.arguments
        ]
        for target in targets or [declared]:
            model = self._reader.meaning(owner.body, target)
            if isinstance(model, ClassInfo) and Records(singular(model.code.name), model).are_accounts:
                return True
            if targets and self._words.account_references.are_all_of(
                name_of(target) or constant_text(target)
            ):
                return True
        return False


def _is_on_the_class_side(function: FunctionInfo, expr: ir.Expr) -> bool:
    """Where a class has its records' queries, its own methods make them too."""
    if not (function.owner and function.owner.code.has_a_class_side):
        return False
    return function.code.kind is ir.FunctionKind.CLASS_METHOD or name_of(expr).lstrip(":")[:1].isupper()


def _receivers(body: Body, call: ir.Call) -> Iterator[ir.Expr]:
    """`a.b()`, `a.b` and `a`, for `a.b().c()`."""
    node = call.callee
    while isinstance(node, ir.Field):
        yield (node := bare(node.base))
        node = node.callee if isinstance(node, ir.Call) else node


def _locals_of(body: Body) -> set[str]:
    assigned = (name_of(target) for one in body.assignments for target in one.targets)
    return {*assigned, *(one.name for one in body.function.code.parameters)}


def noun_in(name: str) -> str:
    """`user`, in `DeleteUser` or `findUserByEmail`."""
    said = access_words().records
    if not (
        said.reads.start(name) or any(verb.start(name) for verb in (said.writes, said.creates, said.deletes))
    ):
        return ""
    noun = re.split(r"\b(?:by|for|with|or|and|where|from|in)\b", words(name).partition(" ")[2])[0]
    noun = said.fillers.without_end(noun)
    return "" if said.others.occur_in(noun) else noun
