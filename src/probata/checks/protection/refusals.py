"""Tells code that turns a request away: it answers 401 or 403, or calls what always does."""

from collections.abc import Iterable

from probata.catalog.access_words import access_words
from probata.checks.protection.identity import Identities
from probata.checks.reading.words import name_of
from probata.core import ir
from probata.core.protection import Strength
from probata.core.traversal import walk
from probata.program.entities import ClassInfo, FunctionInfo, Variable

_STATUSES = {401: Strength.LOGIN, 403: Strength.ROLE}
_STRONGEST_FIRST = (Strength.ADMINISTRATOR, Strength.OWNER, Strength.ROLE, Strength.LOGIN)


def strongest(strengths: Iterable[Strength | None]) -> Strength | None:
    found = set(strengths)
    return next((one for one in _STRONGEST_FIRST if one in found), None)


def status_of(node: ir.Node) -> Strength | None:
    return _STATUSES.get(node.value) if isinstance(node, ir.Const) and type(node.value) is int else None


def leaves(block: ir.Block) -> bool:
    last = block[-1] if block else None
    if isinstance(last, ir.If):
        return leaves(last.otherwise) and all(leaves(arm.body) for arm in last.arms)
    is_an_exit = isinstance(last, ir.Call) and (
        name_of(last) in ("abort", "exit", "die") or any(map(status_of, walk(last)))
    )
    return is_an_exit or isinstance(last, ir.Return | ir.Throw)


def _only_throws(function: FunctionInfo) -> bool:
    body = function.code.body
    return (
        bool(body)
        and isinstance(body[-1], ir.Throw)
        and not any(type(one) is ir.Return for one in walk(body))
    )


class Refusals:
    """Each answer is what the request lacked."""

    def __init__(self, identities: Identities) -> None:
        self._identities, self._reader, self._words = identities, identities.reader, access_words()
        self._always: dict[FunctionInfo, Strength | None] = {}
        self._variants: dict[tuple[ClassInfo, str], Strength | None] = {}

    def in_block(self, function: FunctionInfo, block: ir.Block) -> Strength | None:
        """If it turns the request away, whatever happens in it."""
        for statement in block:
            if isinstance(statement, ir.If):
                ways = (*(arm.body for arm in statement.arms), statement.otherwise)
                if leaves(block) and (found := strongest(self.in_block(function, way) for way in ways)):
                    return found
                continue
            nodes = () if isinstance(statement, ir.Loop | ir.Try) else walk(statement)
            if found := next(filter(None, (self._in_node(function, one) for one in nodes)), None):
                return found
        return None

    def ends_the_request(self, function: FunctionInfo, block: ir.Block) -> bool:
        return self.leaves(function, block) or self.in_block(function, block[-1:]) is not None

    def leaves(self, function: FunctionInfo, block: ir.Block) -> bool:
        """By itself, or by a call of what does nothing but throw."""
        last = block[-1] if block else None
        callees = self._identities.callees(function, last) if isinstance(last, ir.Call) else []
        return leaves(block) or (bool(callees) and all(map(_only_throws, callees)))

    def _in_node(self, function: FunctionInfo, node: ir.Node) -> Strength | None:
        if isinstance(node, ir.Call):
            return strongest(map(self._of_callee, self._identities.meanings(function, node)))
        if isinstance(node, ir.Name | ir.Field) and self._words.refusal.occur_in(node.name):
            return Strength.LOGIN if self._words.stranger.occur_in(node.name) else Strength.ROLE
        if isinstance(node, ir.Field) and node.name[:1].isupper():
            owner = (
                self._reader.meaning(function, node.base)
                if isinstance(node.base, ir.Name | ir.Field)
                else None
            )
            return self._of_variant(owner, node.name) if isinstance(owner, ClassInfo) else None
        if isinstance(node, ir.Name) and isinstance(kept := self._reader.resolve(function, node), Variable):
            values = self._reader.assigned(kept.module.top_level, kept.name)  # An error that is made once.
            calls = (one for one in values if isinstance(one, ir.Call))
            return strongest(status_of(one.value) for call in calls for one in call.arguments)
        return status_of(node)

    def _of_variant(self, errors: ClassInfo, name: str) -> Strength | None:
        """What the method that turns an error into a response makes of this kind of it."""
        if (errors, name) not in self._variants:
            self._variants[errors, name] = None  # Ends a recursion.
            answering = (
                one
                for owner in errors.lineage
                for one in owner.code.methods
                if self._words.answers.are_all_of(one)
            )
            methods = (definer.method(one) for one in answering if (definer := errors.definer(one)))
            self._variants[errors, name] = strongest(
                self.in_block(method, arm.body)
                for method in filter(None, methods)
                for fork in walk(method.code.body)
                if isinstance(fork, ir.If)
                for arm in fork.arms
                if name in map(name_of, walk(arm.test))
            )
        return self._variants[errors, name]

    def _of_callee(self, meaning: FunctionInfo | ClassInfo) -> Strength | None:
        if isinstance(meaning, ClassInfo):
            is_one = any(map(self._words.refusal.occur_in, meaning.library_lineage))
            return strongest(map(status_of, walk(meaning.body.code.body))) or (
                Strength.ROLE if is_one else None
            )
        if meaning not in self._always:
            self._always[meaning] = None  # Ends a recursion.
            body = meaning.code.body
            forks = [one for one in body if isinstance(one, ir.If | ir.Loop | ir.Try)]
            # One fork may choose how to refuse, but not whether.
            arms = [arm.body for one in forks if isinstance(one, ir.If) for arm in one.arms]
            if len(forks) < 2 and all(self.in_block(meaning, arm) for arm in arms if leaves(arm)):
                self._always[meaning] = self.in_block(meaning, tuple(one for one in body if one not in forks))
        return self._always[meaning]
