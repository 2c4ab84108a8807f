"""Opens a program's functions for reading, finds their callees, and knows a request when it sees one."""

import re
from collections.abc import Iterator
from functools import cache, cached_property

from probata.checks.reading.bodies import Body, Chain
from probata.checks.reading.tables import tables_in
from probata.checks.reading.texts import Accept, Texts
from probata.checks.reading.words import Vocabulary, name_of, wording, words
from probata.core import ir, lazy
from probata.core.claims import Claim
from probata.core.marks import Mark, MarkKind
from probata.core.messages import Message
from probata.core.report import Evidence
from probata.core.target import Target
from probata.core.traversal import walk
from probata.flow.solve.engine import Engine, Handler
from probata.flow.solve.extractors import is_sent
from probata.flow.solve.observation import Labeller, Observation, observe
from probata.program.entities import ClassInfo, FunctionInfo, Meaning, ModuleInfo, Namespace, Variable

_REQUEST = lazy.pattern(r"(?i)(^|_|http|servlet)req(uest)?$|^(ctx|context|c|r)$")
_RECEIVER = ("self", "this", "cls")
_SUPPLIED = lazy.pattern(r"depends|security|inject|principal|current|session|request|response|context|model")
_LOOKS_UP = lazy.pattern(r"execute|fetch|query|filter|first|find_one|open|len$|min$|max$|abs$")
_HOPS = 2


class Reader:
    def __init__(self, engine: Engine, target: Target) -> None:
        self.program, self._lookup, self._engine = engine.program, engine.lookup, engine
        self._observed: dict[tuple[FunctionInfo, Labeller], Observation] = {}
        self.modules = [module for module in self.program.modules.values() if not module.is_test]
        self.handlers: dict[FunctionInfo, list[Handler]] = {}
        for handler in engine.routes.values():
            if handler.entry.rest != "local" and not handler.function.module.is_test:
                self.handlers.setdefault(handler.function, []).append(handler)
        self.files, self.documents = target.files, target.documents
        self.file_holds = cache(lambda path, word: word in target.files[path])
        self.texts = Texts(self.modules, target.files)
        self._bodies: dict[FunctionInfo, Body] = {}
        self._decorators: dict[FunctionInfo, dict[FunctionInfo, list[ir.Op]]] = {}
        self._called: dict[FunctionInfo, list[FunctionInfo]] = {}

    def mind_the_time(self) -> None:
        """Ends all the finders once the time limit has passed."""
        if self._engine.is_out_of_time():
            raise TimeoutError

    def body(self, function: FunctionInfo) -> Body:
        if function not in self._bodies:
            self.mind_the_time()
            body = self._bodies[function] = Body(function)
            for parameter in function.code.parameters if function in self.handlers else ():
                body.declared[parameter.name] = wording(*self.declaration(function, parameter))
        return self._bodies[function]

    def observed(
        self, function: FunctionInfo, labeller: Labeller, around: Observation | None = None
    ) -> Observation:
        if (function, labeller) not in self._observed:
            self.mind_the_time()
            handler = next(iter(self.handlers.get(function, ())), None)
            self._observed[function, labeller] = observe(self._lookup, function, labeller, handler, around)
        return self._observed[function, labeller]

    def bodies_with(self, *clues: str, accept: Accept | None = None) -> Iterator[Body]:
        return map(self.body, self.texts.functions_with(*clues, accept=accept))

    def uses(self, vocabulary: Vocabulary, *clues: str) -> bool:
        """Whether any code has such a name, key or import. A comment that speaks of one does not count."""
        functions = self.texts.functions_with(*clues, accept=lambda name: vocabulary.occurs_in(words(name)))
        return any(
            any(vocabulary.occurs_in(words(name)) for name in function.module.code.imports)
            or vocabulary.occurs_in(self.body(function).wording)
            for function in functions
        )

    def declaration(self, function: FunctionInfo, parameter: ir.Parameter) -> list[ir.Expr]:
        """Its type and its default. `Member = Annotated[User, Depends(load)]` says more than its name."""
        written = [expr for expr in (parameter.declared, parameter.default) if expr]
        aliases = (self.resolve(function, expr) for expr in written if isinstance(expr, ir.Name | ir.Field))
        return written + [
            value
            for alias in aliases
            if isinstance(alias, Variable)
            for value in self.assigned(alias.module.top_level, alias.name)
        ]

    def assigned(self, function: FunctionInfo, name: str) -> list[ir.Expr]:
        """All that it assigns to a variable."""
        return [one.value for one in self.body(function).assignments if name_of(one.targets[0]) == name]

    def decorators(self, function: FunctionInfo) -> list[ir.Op]:
        """Of a function, or of the class whose body it is, the outermost first."""
        parent = function.parent
        if parent and parent not in self._decorators:
            found = self._decorators[parent] = {}
            for node in self.body(parent).decorations:
                if subject := _subject(parent.module, node):
                    found.setdefault(subject, []).append(node)
        return self._decorators[parent].get(function, []) if parent else []

    def meaning(self, function: FunctionInfo, expr: ir.Expr) -> FunctionInfo | ClassInfo | None:
        """The project's own function or class that a name, or a call of it, stands for."""
        found = self.resolve(function, expr.callee if isinstance(expr, ir.Call) else expr)
        return found if isinstance(found, FunctionInfo | ClassInfo) else None

    def near(self, body: Body) -> list[Body]:
        """It, and the project's functions that it calls or makes, a few calls deep."""
        found = {body.function: None}
        for _ in range(_HOPS):
            found |= {callee: None for function in found for callee in self.callees(function)}
        return [self.body(function) for function in found]

    def callees(self, function: FunctionInfo) -> list[FunctionInfo]:
        if function not in self._called:
            body = self.body(function)
            uses: list[ir.Expr] = [*body.closures, *body.calls]
            meanings = (self.meaning(function, expr) for expr in uses)
            self._called[function] = [meaning for meaning in meanings if isinstance(meaning, FunctionInfo)]
        return self._called[function]

    def in_request(self, body: Body, expr: ir.Expr) -> Chain | None:
        """If the client chose this value, where in the request it stands: `cookies`, `get`, `role`."""
        chain = body.chain(expr)
        if not chain:
            return None
        if chain[0] in self.route_variables(body.function):
            return ("route", *chain)
        if chain[0].lstrip("$").startswith("_") and chain[0] in self._remote_members:
            return chain
        for position, name in enumerate(chain[1:4], 1):
            holder = chain[position - 1]
            is_own = (
                holder in _RECEIVER
                and body.function in self.handlers
                and name not in ("data", "args", "path")
            )
            if name in self._remote_members and (is_own or _REQUEST.search(holder)):
                return chain[position:]
        return ("query", *chain) if self._is_parsed_by_hand(body, expr) else None

    def _is_parsed_by_hand(self, body: Body, expr: ir.Expr) -> bool:
        """The standard library's server hands over the address and the body as they came."""
        if not any(one.entry.id == "http-server" for one in self.handlers.get(body.function, ())):
            return False
        parts = list(body.parts(expr))
        calls = (part for part in parts if isinstance(part, ir.Call))
        is_computed = any(_LOOKS_UP.match(name_of(one)) or self.meaning(body.function, one) for one in calls)
        raw = (("self", "path"), ("self", "rfile"))
        return not is_computed and any(body.chain(part) in raw for part in parts)

    def route_variables(self, function: FunctionInfo) -> list[str]:
        """The parameters that a framework fills from the request."""
        handler = next((one for one in self.handlers.get(function, ()) if one.entry.rest), None)
        if handler is None:
            return []
        parameters = function.code.parameters[function.takes_receiver + len(handler.entry.takes) :]
        if parameters and self._is_handed_in(handler, parameters[0].name):
            parameters = parameters[1:]
        return [parameter.name for parameter in parameters if not self.is_supplied(function, parameter)]

    def _is_handed_in(self, handler: Handler, name: str) -> bool:
        """By a second decorator, as the signed-in user often is: no path has a variable of that name."""
        registrar, function = handler.registrar, handler.function
        if handler.entry.validated or not registrar or registrar.at.path != function.module.path:
            return False
        paths = [path for one in self.handlers[function] if one.registrar for path in one.registrar.paths]
        is_in_a_path = any(re.search(rf"[<:{{]{re.escape(name)}\b", path) for path in paths)
        return bool(paths) and not is_in_a_path and len(self.decorators(function)) > len(paths)

    def declared_model(self, function: FunctionInfo, name: str) -> ClassInfo | None:
        """The project's class into which a framework parses the request for this parameter."""
        parameters = function.code.parameters if function in self.handlers else ()
        declared = next((one.declared for one in parameters if one.name == name), None)
        model = self.meaning(function, declared) if declared else None
        return model if isinstance(model, ClassInfo) and name in self.route_variables(function) else None

    def is_supplied(self, function: FunctionInfo, parameter: ir.Parameter) -> bool:
        """By a dependency or a decorator, and not by the client."""
        if typed := [one for one in self.handlers.get(function, ()) if one.entry.extractors]:
            return not any(
                is_sent(self._lookup, function, parameter, one.entry, one.registrar) for one in typed
            )
        declared = [node for part in (parameter.declared, parameter.default) if part for node in walk(part)]
        aliased = [self.resolve(function, node) for node in declared if isinstance(node, ir.Name)]
        return any(isinstance(meaning, Variable) for meaning in aliased) or any(
            _SUPPLIED.search(words(name)) for name in (parameter.name, *map(name_of, declared))
        )

    @cached_property
    def tables(self) -> dict[str, tuple[str, ...]]:
        """The columns of each table that the program, or a file of SQL beside it, creates."""
        code = dict.fromkeys(self.files[one.module.path] for one in self.texts.mentions("create table"))
        schemas = (text for path, text in self.documents.items() if path.endswith(".sql"))
        return {name: columns for text in (*schemas, *code) for name, columns in tables_in(text)}

    @cached_property
    def _remote_members(self) -> frozenset[str]:
        libraries = self.program.libraries
        return frozenset(
            name.rpartition(".")[2]
            for table in (libraries.attributes, libraries.calls)
            for name, rows in table.items()
            if any(row.source == "remote" for row in rows)
        )

    def resolve(self, function: FunctionInfo, expr: ir.Expr) -> Meaning | None:
        found: Meaning | None = None
        if isinstance(expr, ir.Closure):
            found = function.module.functions[expr.function]
        elif isinstance(expr, ir.Name):
            is_own = expr.name in _RECEIVER and function.owner
            found = function.owner if is_own else self.program.name(function.module, expr.name)
        elif isinstance(expr, ir.Field):
            base = self.meaning(function, expr.base) or self.resolve(function, expr.base)
            if isinstance(base, Namespace):
                found = self.program.member(base, expr.name)
            elif isinstance(base, ClassInfo) and (definer := base.definer(expr.name)):
                found = definer.method(expr.name)
        if isinstance(found, Variable):  # A decorated function or class.
            defined = found.module.code.definitions.get(found.name)
            if isinstance(defined, ir.Closure):
                return found.module.functions[defined.function]
            if isinstance(defined, ir.ClassValue):
                return found.module.classes[defined.index]
        return found


def claim(rule: str, function: FunctionInfo, line: int, end_line: int | None = None) -> Claim:
    return Claim(
        rule=rule,
        evidence=Evidence.MATCHED,
        path=function.module.path,
        line=line,
        end_line=end_line or line,
        function=function.code.name if function.parent else None,
        in_test=function.module.is_test,
    )


def defence(function: FunctionInfo, line: int, note: Message) -> Mark:
    return Mark(MarkKind.SAFE, function.module.path, line, note)


def _subject(module: ModuleInfo, node: ir.Expr) -> FunctionInfo | None:
    while isinstance(node, ir.Op) and node.operator == "decorate":
        node = node.operands[1]
    if isinstance(node, ir.ClassValue):
        return module.classes[node.index].body
    return module.functions[node.function] if isinstance(node, ir.Closure) else None
