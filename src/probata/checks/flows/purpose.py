"""Tells whether security rests on a digest or a random number, by where in its function the value goes."""

from collections.abc import Iterable, Iterator

from probata.core import ir, lazy
from probata.core.traversal import children, walk
from probata.core.words import spoken

_PASSWORDS = r"\w*pass(word|wd|phrase|code)s?|^pass$|pwd?|pin|credentials?|secrets?"
_PASSWORD = lazy.pattern(rf"\b({_PASSWORDS})\b")
_SECURITY = lazy.pattern(
    rf"\b({_PASSWORDS}|tokens?|\w*session(s|id)?|\w*cookies?|auth(?!ors?\b)\w*|nonce|salt|[th]?otp|mfa"
    r"|[cx]srf|sign|signatures?|login|captcha|(en|de)crypt\w*|(de)?cipher\w*|apikey|iv"
    r"|(api|access|private|signing) keys?|(reset|verification|activation|invite|recovery) (code|link|key))\b"
    r"(?! (count|length|size|duration|timeout|index|ttl|interval)\b)"
)
_WAITING = lazy.pattern(r"\b(delay|sleep|jitter|backoff)\b")
_MAKER = lazy.pattern(r"rand|uniqid|\b(md|sha)\b|hash|digest")
_VAGUE = lazy.pattern(
    r"(u?u?id|key|code|val(ue)?|data|text|body|content|message|payload|state|hash|digest|url|link|result|number|)"
)
"""As the name of a field, these leave it to the record to say what the value is."""
_MAKES = lazy.pattern(r"(?:gen\w*|make|create|new|issue|reset|forgot) (?:(?!for |from |with )\w+ )*(\w+)")
"""Any field that such a function fills may be what it is named for."""
_ALL_SECRET = lazy.pattern(r"\b(tokens|secrets|passwords)$")
_NAME_OF_AN_ENTRY = lazy.pattern(r"\b((?<!user )name|filename|etag|cache (key|id))$")
_STORE = lazy.pattern(r"\b(cache|session|redis|memcached?)\b")
_ACCESS = lazy.pattern(r"(get|set|put|has|add|remember|forget|delete|remove|pop|pull|fetch|exists|cache)\b")
_LABEL = lazy.pattern(r"(\w+(?: \w+)?)(?:=|: ?| is )['\"]?(?:%s|\{|$)")
_ORDERINGS = ("<", ">", "<=", ">=")

_Names = tuple[str, ...]


def protects_something(module: ir.Module, function: ir.Function, line: int, *, is_digest: bool) -> bool:
    calls = [node for node in walk(function.body) if isinstance(node, ir.Call) and node.line == line]
    makers = [call for call in calls if any(map(_MAKER.search, _names(call.callee)))]
    if not calls:
        return bool(_SECURITY.search(spoken(function.name)))
    ways = _Ways(module, function, is_digest=is_digest)
    ways.follow([(call, ways.inputs_of(call)) for call in makers or calls])
    names = [name for name in ways.names if not (ways.tells_requests_apart and "nonce" in name.split())]
    return any(map(_SECURITY.search, names))


class _Ways:
    """Gathers what a value is called, and what takes it.

    A variable or a field that holds the value always counts. The names that it only passes by are hints. They
    count at the end of its way, unless that end shows it to be a chance, a delay, an entry's name or a field.
    """

    def __init__(self, module: ir.Module, function: ir.Function, *, is_digest: bool) -> None:
        self.module, self.function, self.is_digest = module, function, is_digest
        self.names: set[str] = set()
        self.tells_requests_apart = False
        self._nodes = list(walk(function.body))
        self._parents = {id(child): node for node in self._nodes for child in children(node)}
        self._uses: dict[str, list[ir.Name]] = {}
        for node in self._nodes:
            if isinstance(node, ir.Name) and node.name not in ("self", "this") and not self._is_written(node):
                self._uses.setdefault(node.name, []).append(node)

    def follow(self, pending: list[tuple[ir.Node, _Names]]) -> None:
        seen = set()
        while pending:
            node, hints = pending.pop()
            hints = tuple(sorted(set(filter(_SECURITY.search, hints))))
            # One hint that speaks of security is as good as any number of them.
            state = id(node), bool(hints)
            if state not in seen:
                seen.add(state)
                pending += self._step(node, hints)

    def inputs_of(self, call: ir.Call) -> _Names:
        """The digest of a password or a secret is open to guessing, wherever it is kept."""
        names = _names(*(argument.value for argument in call.arguments))
        names += tuple(spoken(argument.keyword or "") for argument in call.arguments)
        self.names.update(filter(_PASSWORD.search, names if self.is_digest else ()))
        return names + _names(call.callee)

    def _step(self, node: ir.Node, hints: _Names) -> Iterable[tuple[ir.Node, _Names]]:
        parent = self._parents.get(id(node))
        match parent:
            case ir.Assign(targets=targets, value=value):
                return self._kept(targets, hints) if node is value else ()
            case ir.Loop(target=ir.Node() as target, subject=subject) if node is subject:
                return self._kept((target,), hints)
            case ir.Return() | ir.Yield():
                self._returned(hints)
            case ir.Call():
                return self._passed(node, parent, hints)
            case ir.Container(items=items):
                key = next((item.key for item in items if item.value is node), None)
                name = _field(key)
                # With the time beside it, a nonce lets a server refuse a repeat, and may be easy to guess.
                if "nonce" in name and any("timestamp" in _field(item.key) for item in items):
                    self.tells_requests_apart = True
                holder = self._parents.get(id(parent))
                holder = self._parents.get(id(holder)) if isinstance(holder, ir.Op) else holder
                if isinstance(holder, ir.Assign):
                    self.names.update(filter(_ALL_SECRET.search, _names(*holder.targets)))
                return [(parent, hints)] if self._leaves_open(name) else ()
            case ir.Index(base=base, key=key) if node is key:
                if not self.is_digest:
                    self.names.update(_names(base))
                    return [(parent, hints)]
            case ir.Op(operator=operator) if operator in _ORDERINGS:
                pass
            case ir.Choice(test=test) if node is test and not self.is_digest:
                pass
            case ir.Op() | ir.Concat():
                return [(parent, hints + _names(*(one for one in children(parent) if one is not node)))]
            case None | ir.If() | ir.Loop() | ir.Try():
                self._ends(hints)
            case _:
                return [(parent, hints)]
        return ()

    def _kept(self, targets: Iterable[ir.Expr], hints: _Names) -> Iterator[tuple[ir.Node, _Names]]:
        for target in targets:
            if isinstance(target, ir.Field | ir.Index):
                field = spoken(target.name) if isinstance(target, ir.Field) else _field(target.key)
                owner = _names(target.base)
                # A digest is often merely kept in the session, where a random number may be what guards it.
                self.names.update(() if self.is_digest else owner)
                if self._leaves_open(field):
                    self._ends(hints + tuple(name for name in owner if name != "session"))
                    yield from self._reads(target.base, hints)
                continue
            names = _names(target)
            self.names.update(names)
            if not any(map(self._is_harmless, names)):
                reads = self._reads(target, hints)
                yield from reads
                if not reads:
                    self._ends(hints)

    def _passed(self, node: ir.Node, call: ir.Call, hints: _Names) -> Iterator[tuple[ir.Node, _Names]]:
        if node is call.callee:
            yield call, hints + self.inputs_of(call)
            return
        callee = _names(call.callee)
        keyword = next((argument.keyword for argument in call.arguments if argument.value is node), None)
        is_first = call.arguments[0].value is node
        names_an_entry = is_first and any(map(_STORE.search, callee)) and any(map(_ACCESS.match, callee))
        if any(map(_WAITING.search, callee)) or (self.is_digest and names_an_entry):
            return
        if self._leaves_open(spoken(keyword or "")) or "format" in callee:
            labels = (one.value for one in call.arguments if not one.keyword and one.value is not node)
            hints += callee + _names(*labels)
            yield call, hints
            if isinstance(call.callee, ir.Field) and self._is_a_statement(call):
                yield from self._reads(call.callee.base, hints)

    def _returned(self, hints: _Names) -> None:
        """A callback's result goes on in the function that wrote it."""
        if self._is_harmless(spoken(self.function.name)):
            return
        self._ends(hints)
        if self.function.parent is not None and "<" in self.function.name.rpartition(".")[2]:
            outer = _Ways(self.module, self.module.functions[self.function.parent], is_digest=self.is_digest)
            made = (node for node in outer._nodes if isinstance(node, ir.Closure))
            outer.follow([(one, ()) for one in made if self.module.functions[one.function] is self.function])
            self.names |= outer.names

    def _ends(self, hints: _Names) -> None:
        self.names.update((*hints, spoken(self.function.name)))

    def _leaves_open(self, field: str) -> bool:
        """Notes the name of a field that holds the value, and tells whether that name says too little."""
        made = _MAKES.fullmatch(spoken(self.function.name.rpartition(".")[2]))
        self.names.update((field, made[1] if made else ""))
        return bool(_VAGUE.fullmatch(field))

    def _is_harmless(self, name: str) -> bool:
        return bool((_NAME_OF_AN_ENTRY if self.is_digest else _WAITING).search(name))

    def _is_a_statement(self, call: ir.Call) -> bool:
        return isinstance(self._parents.get(id(call)), ir.If | ir.Loop | ir.Try | None)

    def _reads(self, target: ir.Expr, hints: _Names) -> list[tuple[ir.Node, _Names]]:
        held = (node.name for node in walk(target) if isinstance(node, ir.Name | ir.Global))
        return [(node, hints) for name in held for node in self._uses.get(name, ())]

    def _is_written(self, node: ir.Name) -> bool:
        parent = self._parents.get(id(node))
        return isinstance(parent, ir.Assign) and node is not parent.value


def _field(key: ir.Expr | None) -> str:
    return spoken(key.value) if isinstance(key, ir.Const) and isinstance(key.value, str) else ""


def _names(*roots: ir.Node) -> _Names:
    """In words. Of a sentence, only what stands before a blank to be filled in is a name."""
    names = []
    for node in walk(roots):  # type: ignore[arg-type]  # any tuple of nodes can be walked
        if isinstance(node, ir.Name | ir.Field | ir.Global | ir.Import):
            names.append(node.name)
        elif isinstance(node, ir.Const) and isinstance(node.value, str):
            names += _LABEL.findall(node.value[:2000]) if " " in node.value else [node.value]
    return tuple(map(spoken, names))
