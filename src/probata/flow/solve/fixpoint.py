"""Answers queries that depend on one another, whatever order they are asked in.

A query is worked out when it is first asked, by a pure function of the answers that it asks for in turn.
Only a cycle could make the order matter, so the members of a cycle never see each other's work in progress.
They go in turns: each reads what the others had at the end of the last turn, until a turn adds nothing.
Cycles are found on the way, as in Tarjan's algorithm.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Set
from concurrent.futures import Future
from threading import Thread
from typing import Generic, Protocol, TypeVar

from probata.core import limits
from probata.core.runtime import with_room_to_work

Query = TypeVar("Query", bound=Hashable)
Answer = TypeVar("Answer")
_Item = TypeVar("_Item")
_Asked = TypeVar("_Asked", bound=Hashable, contravariant=True)

_UNSOLVED, _SOLVED = -2, -1


class Problem(Protocol[_Asked, Answer]):
    least: Answer
    """It claims nothing, and is what a cycle starts from."""

    def work_out(self, query: _Asked, /) -> Answer: ...

    def cost(self, answer: Answer, /) -> int:
        """One of a few classes, by how much work it took."""

    def redrafts(self, query: _Asked, cost: int, /) -> float:
        """How often a query of that class may be redone."""

    def outline(self, answer: Answer, /, *, in_detail: bool) -> Set[object]:
        """What others depend on. Without the detail there are only so many such things, so a cycle ends."""


class Node(Generic[Query, Answer]):
    __slots__ = (
        "answer",
        "draft",
        "is_outdated",
        "low",
        "place",
        "query",
        "redrafts",
        "told",
        "users",
        "uses",
        "version",
        "was_solved",
    )

    def __init__(self, query: Query, least: Answer) -> None:
        self.query = query
        self.answer = self.draft = least
        """What others are told, and what it has worked out in this turn."""
        self.version = 0
        """How often others have been told something new."""
        self.told: Set[object] | None = None
        """The outline of that, where it has been needed."""
        self.uses: dict[Node[Query, Answer], int] = {}
        """What its draft rests on, in the order of asking, each with the version that it read."""
        self.users: dict[Node[Query, Answer], None] = {}
        self.is_outdated = True
        """Its draft must be redone, even if nothing that it uses has changed."""
        self.was_solved = False
        """Before the solver started over. From then on, answers only grow."""
        self.place = _UNSOLVED
        """Its position among the open nodes, while it is one."""
        self.redrafts = 0
        self.low = 0
        """The position of the first open node that it leads to."""


class Solver(Generic[Query, Answer]):
    def __init__(self, problem: Problem[Query, Answer]) -> None:
        self._problem = problem
        self._nodes: dict[Query, Node[Query, Answer]] = {}
        self._open: list[Node[Query, Answer]] = []
        self._asker: Node[Query, Answer] | None = None
        self._roots: list[Node[Query, Answer]] = []
        """Asked from outside, and not yet among the answers."""
        self._answers: dict[Query, Answer] = {}
        self.unsettled: set[Query] = set()
        """Too costly to be redone as often as what they used has changed."""
        self._depth = 0
        self._failure: BaseException | None = None
        """The solver's own, or an interruption. It ends every query under way, whoever catches it."""

    def ask(self, query: Query) -> Answer:
        node = self._nodes.get(query) or self._new_node(query)
        if node.place == _UNSOLVED:
            self._depth += 1
            try:
                (self._solve if self._depth % limits.QUERIES_PER_STACK else self._solve_on_a_new_stack)(node)
            except BaseException as error:
                self._failure = error
                raise
            self._depth -= 1
        if (asker := self._asker) is None:
            self._roots.append(node)
        elif node not in asker.uses:
            asker.uses[node], node.users[asker] = node.version, None
            if node.place != _SOLVED and node.low < asker.low:
                asker.low = node.low
        return node.answer

    def answered(self) -> dict[Query, Answer]:
        """What was asked from outside, and all that its answers rest on. Abandoned drafts asked for more."""
        answers, pending = self._answers, self._roots[::-1]
        while pending:
            if (node := pending.pop()).query not in answers:
                answers[node.query] = node.answer
                pending += reversed(node.uses)
        self._roots = []
        return answers

    def leading_to(self, queries: Iterable[Query], *, through: Callable[[Query], bool]) -> list[Query]:
        """These, and all whose answers rest on theirs."""
        starts = (self._nodes[query] for query in queries)
        found = _reached(starts, lambda node: (user for user in node.users if through(user.query)))
        return [node.query for node in found]

    def start_over(self, changed: Iterable[Query]) -> bool:
        """Tells whether any of these was asked for. If so, everything is to be asked from outside again."""
        outdated = [self._nodes[query] for query in changed if query in self._nodes]
        for node in outdated:
            node.is_outdated = True
        for node in _reached(outdated, lambda node: node.users):
            node.place = _UNSOLVED
        if outdated:
            self._roots, self._answers = [], {}
        return bool(outdated)

    def _new_node(self, query: Query) -> Node[Query, Answer]:
        node = self._nodes[query] = Node(query, self._problem.least)
        return node

    def _solve(self, node: Node[Query, Answer]) -> None:
        start = node.place = node.low = len(self._open)
        self._open.append(node)
        self._draft(node)
        if node.low == start and self._open[-1] is node and node not in node.uses:
            if node.was_solved:
                self._publish(node)
        else:
            self._take_turns(node)
        if node.low == start:  # Otherwise it is part of a larger cycle, whose turns it now takes.
            for member in self._open[start:]:
                member.answer, member.place, member.told = member.draft, _SOLVED, None
                member.was_solved = True
            del self._open[start:]

    def _take_turns(self, head: Node[Query, Answer]) -> None:
        """Costly members wait until the others have settled, so that each is redone once for many causes."""
        start, waiting = head.place, dict[Node[Query, Answer], int]()
        drafted = self._open[start:] if head.low == start else []
        for member in drafted:  # Those that waited in a smaller cycle.
            if any(used.version != version for used, version in member.uses.items()):
                waiting[member] = self._problem.cost(member.draft)
        while drafted and head.low == start:
            for member in drafted:
                for reader in member.users if self._publish(member) else ():
                    if reader.place >= start:
                        waiting[reader] = self._problem.cost(reader.draft)
            cheapest, known = min(waiting.values(), default=0), len(self._open)
            drafted = [member for member, cost in waiting.items() if cost == cheapest]
            for member in drafted:
                del waiting[member]
                self._draft(member)
                head.low = min(head.low, member.low)
            drafted += self._open[known:]

    def _draft(self, node: Node[Query, Answer]) -> None:
        asker, self._asker = self._asker, node
        if node.is_outdated or not self._still_holds(node):
            self._forget_uses(node)
            node.redrafts += not node.is_outdated
            node.draft, node.is_outdated = self._problem.work_out(node.query), False
        self._asker = asker
        if self._failure:
            raise self._failure

    def _still_holds(self, node: Node[Query, Answer]) -> bool:
        """Asks what its draft asked, in the same order, up to the first answer that has changed."""
        may_be_redone = node.redrafts < self._problem.redrafts(node.query, self._problem.cost(node.draft))
        for used, version in self._forget_uses(node).items():
            self.ask(used.query)
            if used.version != version:
                if may_be_redone:
                    return False
                self.unsettled.add(node.query)
        return True

    def _forget_uses(self, node: Node[Query, Answer]) -> dict[Node[Query, Answer], int]:
        uses, node.uses = node.uses, {}
        for used in uses:
            del used.users[node]
        return uses

    def _publish(self, node: Node[Query, Answer]) -> bool:
        """Lets the others see its draft, if that would tell them something new."""
        if node.draft is node.answer:
            return False
        if node.told is None:
            node.told = self._problem.outline(node.answer, in_detail=True)
        in_detail = node.version < limits.DETAILED_REVISIONS and not node.was_solved
        outline = self._problem.outline(node.draft, in_detail=in_detail)
        if outline == node.told if in_detail else outline <= node.told:
            return False
        node.answer, node.told = node.draft, outline if in_detail else outline | node.told
        node.version += 1
        return True

    def _solve_on_a_new_stack(self, node: Node[Query, Answer]) -> None:
        """A chain of calls may be of any length, and a thread's stack is not."""
        done = Future[None]()

        def run() -> None:
            try:
                done.set_result(_roomily(self._solve, node))
            except BaseException as error:
                done.set_exception(error)

        Thread(target=run, daemon=True).start()
        done.result()


@with_room_to_work
def _roomily(work: Callable[[_Item], None], item: _Item) -> None:
    work(item)


def _reached(starts: Iterable[_Item], onward: Callable[[_Item], Iterable[_Item]]) -> list[_Item]:
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for known in found:
        for other in onward(known):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found
