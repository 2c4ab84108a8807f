"""Follows the label `identity`: who sent the request."""

from collections.abc import Iterator
from functools import cache
from typing import TypeVar

from msgspec.structs import replace

from probata.catalog.access_words import access_words
from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader
from probata.checks.reading.words import name_of, text_of
from probata.core import ir
from probata.core.claims import Origin
from probata.core.protection import Strength
from probata.core.traversal import walk
from probata.flow.domain.taint import Source, label_from
from probata.flow.domain.values import UNKNOWN, Bound, Instance, Value
from probata.flow.solve.observation import Observation
from probata.program.entities import ClassInfo, FunctionInfo, Symbol

_Row = TypeVar("_Row")
_USER = Source(Origin.STORED, "user", label="identity", kind="user")
_NAMED = (ir.Name, ir.Field, ir.Index, ir.Call)


class Identities:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self._tells: dict[FunctionInfo, bool] = {}
        self._left: dict[tuple[ClassInfo, str], bool] = {}
        self._sent = set[int]()
        self._seen: dict[FunctionInfo, Observation] = {}
        self._names_in = cache(self._in_extractors)
        self.libraries = reader.program.libraries
        self._has_extractors = any(entry.extractors for entry in self.libraries.entries.values())

    def __call__(self, frame: Observation, expr: ir.Expr, value: Value) -> Value:
        if any(flow.is_remote and not flow.guesses for flow in value.flows):
            self._sent.add(id(expr))
        if isinstance(expr, ir.Op) and expr.operator == "|" and _declares_the_user(expr.operands[0]):
            return Value((label_from(_USER, frame.step(expr.line)),), value.types)
        if not isinstance(expr, _NAMED) or (value.flows and any(flow.root is _USER for flow in value.flows)):
            return value
        said = (name_of(expr), self.reader.body(frame.function).phrase(expr))
        if self.is_an_own_field(frame.function, expr):
            is_named = access_words().identity.end(said[0]) or self._is_left_the_user(frame.function, said[0])
        else:
            is_named = any(map(access_words().identity.end, said))
        is_named = is_named or bool(self.declared(self.libraries.identity, frame.function, expr, value))
        is_named = is_named or (isinstance(expr, ir.Name) and self._is_extracted(frame.function, expr, value))
        if is_named or (isinstance(expr, ir.Call) and any(map(self._gives_the_user, frame.callees_of(expr)))):
            return replace(value, flows=(label_from(_USER, frame.step(expr.line)),), consts=(), firm=False)
        return value

    def serves_one_request(self, function: FunctionInfo) -> bool:
        """It is a method of an object that is made for each."""
        owner, kinds = function.owner, self.libraries.transient
        return bool(
            kinds and owner and function.takes_receiver and not kinds.isdisjoint(owner.library_mixins)
        )

    def is_an_own_field(self, function: FunctionInfo, expr: ir.Expr) -> bool:
        """Of such an object, whose fields the program alone sets."""
        while function.is_nested and function.parent:
            function = function.parent
        holder = expr.base.name if isinstance(expr, ir.Field) and isinstance(expr.base, ir.Name) else None
        return self.serves_one_request(function) and holder == function.code.parameters[0].name

    def _is_left_the_user(self, function: FunctionInfo, field: str) -> bool:
        """The nearest class that sets the field gives it the user, or a record that the session names."""
        while function.is_nested and function.parent:
            function = function.parent
        owner = function.owner
        users = (
            (*owner.lineage, *(it for one in owner.descendants[:1] for it in one.lineage)) if owner else ()
        )
        setter = next((one for one in users if field in one.code.writers), None)
        if setter and (setter, field) not in self._left:
            bodies = (self.reader.body(setter.module.functions[one]) for one in setter.code.writers[field])
            self._left[setter, field] = any(
                _gives_whoever_is_signed_in(body, one.value)
                for body in bodies
                for one in body.assignments
                if name_of(one.targets[0]) == field
            )
        return bool(setter and self._left[setter, field])

    def seen(self, function: FunctionInfo) -> Observation:
        if function not in self._seen:
            around = self.seen(function.parent) if function.is_nested and function.parent else None
            self._seen[function] = self.reader.observed(function, self, around)
        return self._seen[function]

    def is_the_user(self, function: FunctionInfo, expr: ir.Expr) -> bool:
        """Or something of theirs, or a helper's verdict on them. A record looked up by them is not."""
        return any(not (flow.guesses or flow.prefix) for flow in self.seen(function).labels_in(expr))

    def is_itself_the_user(self, function: FunctionInfo, expr: ir.Expr) -> bool:
        """And not an object that has them in a field."""
        return any(not (flow.guesses or flow.prefix) for flow in self.seen(function).value_of(expr).flows)

    def is_sent(self, function: FunctionInfo, expr: ir.Expr) -> bool:
        """The client chose it, and it is read from the request just here."""
        self.seen(function)
        return id(expr) in self._sent

    def declared(
        self, rows: dict[str, _Row], function: FunctionInfo, expr: ir.Expr, value: Value = UNKNOWN
    ) -> _Row | None:
        """The row that names it, by the whole of its qualified name or by an end of that."""
        if not rows or not (written := name_of(expr)):
            return None
        callee = expr.callee if isinstance(expr, ir.Call) else expr
        names = [".".join(self.reader.body(function).chain(callee)), text_of(expr) or written]
        for meaning in (self.reader.resolve(function, callee), *value.types):
            if isinstance(meaning, Symbol):
                names.append(meaning.name)
            elif isinstance(meaning, FunctionInfo | ClassInfo):
                names.append(
                    f"{meaning.module.path.rpartition('.')[0].replace('/', '.')}.{meaning.code.name}"
                )
        endings = (name.split(".", start)[-1] for name in names for start in range(name.count(".") + 1))
        return next(filter(None, map(rows.get, endings)), None)

    def declared_guard(self, function: FunctionInfo, expr: ir.Expr) -> Strength | None:
        row = self.declared(self.libraries.guards, function, expr)
        return row.demands if row else None

    def rests_on_the_user(self, function: FunctionInfo, expr: ir.Expr) -> bool:
        return any(map(self.seen(function).labels_in, self.reader.body(function).parts(expr)))

    def callees(self, function: FunctionInfo, call: ir.Call) -> list[FunctionInfo]:
        """The project's functions that a call runs, but for those that it is handed to call back."""
        seen = self.seen(function)
        given = (kind for one in call.arguments for kind in seen.value_of(one.value).types)
        callbacks = {one.function if isinstance(one, Bound) else one for one in given}
        run = (one for one in seen.callees_of(call) if not (one.code.is_a_statement or one.code.is_a_view))
        return [one for one in run if one not in callbacks]

    def meanings(self, function: FunctionInfo, expr: ir.Expr) -> list[FunctionInfo | ClassInfo]:
        """The project's functions and classes that a name stands for, or that a call runs."""
        seen = self.seen(function)
        if isinstance(expr, ir.Call):
            return [*self.callees(function, expr)] or self.meanings(function, expr.callee)
        if found := self.reader.meaning(function, expr):
            return [found]
        kinds = (one.function if isinstance(one, Bound) else one for one in seen.value_of(expr).types)
        return [one for one in kinds if isinstance(one, FunctionInfo | ClassInfo)]

    def _is_extracted(self, function: FunctionInfo, variable: ir.Name, value: Value) -> bool:
        """It is a parameter that holds the user because of its type, as a framework first made it."""
        if not (value.types and self._has_extractors):
            return False
        parameters = [one for one in function.code.parameters if one.name == variable.name]
        owners = [
            kind.of for kind in value.types if type(kind) is Instance and isinstance(kind.of, ClassInfo)
        ]
        if function in self.reader.handlers:
            parameters = [one for one in parameters if self.reader.is_supplied(function, one)]
        else:  # The type of every account may be given another's.
            owners = [one for one in owners if not access_words().records.accounts.are_all_of(one.code.name)]
        return bool(parameters) and variable.name != "self" and any(map(self._is_a_user, owners))

    def _is_a_user(self, owner: ClassInfo) -> bool:
        said, name = access_words(), owner.code.name
        return said.users.are_all_of(name) or said.identity.end(name) or self.can_refuse(owner)

    def can_refuse(self, owner: ClassInfo) -> bool:
        """The code by which it makes itself from a request has a refusal in it."""
        return any(map(access_words().refusal.occur_in, self._names_in(owner)))

    def reads_the_address(self, owner: ClassInfo) -> bool:
        return any(map(access_words().addresses.are_all_of, self._names_in(owner)))

    def _in_extractors(self, owner: ClassInfo) -> set[str]:
        bodies = (body for one in extractors_of(owner) for body in self.reader.near(self.reader.body(one)))
        return {name_of(node) for body in bodies for node in walk(body.function.code.body)}

    def _gives_the_user(self, function: FunctionInfo) -> bool:
        """By itself, and not by being handed them."""
        if function not in self._tells:
            self._tells[function] = False  # Ends a recursion.
            results = [one.value for one in self.reader.body(function).returns]
            parts = (node for result in results for node in _outermost(result))
            self._tells[function] = bool(results) and any(self.is_the_user(function, one) for one in parts)
        return self._tells[function]


def extractors_of(owner: ClassInfo) -> Iterator[FunctionInfo]:
    """The methods by which it makes itself from a request."""
    for ancestor in owner.lineage:
        names = filter(access_words().extractors.are_all_of, ancestor.code.methods)
        yield from filter(None, map(ancestor.method, names))


def _declares_the_user(decorator: ir.Expr) -> bool:
    """A parameter's."""
    return isinstance(decorator, ir.Call) and access_words().users.occur_in(name_of(decorator))


def _gives_whoever_is_signed_in(body: Body, value: ir.Expr) -> bool:
    words, chain = access_words(), body.chain(value)
    is_an_account = any(map(words.records.accounts.are_all_of, chain[:1]))
    is_by_the_session = is_an_account and any(
        words.sessions.are_all_of(name_of(one)) for one in body.parts(value)
    )
    return is_by_the_session or words.identity.end(name_of(body.resolved(value)))


def _outermost(result: ir.Expr) -> list[ir.Expr]:
    """A result, or the sides of the comparisons that it is made of."""
    if not isinstance(result, ir.Op):
        return [result]
    return [node for node in walk(result) if isinstance(node, _NAMED)]
