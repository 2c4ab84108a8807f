"""A copy of a solver that is between two queries. Its parts are copied as they are needed."""

from probata.flow.solve.fixpoint import Answer, Node, Problem, Query, Solver


class Trial(Solver[Query, Answer]):
    def __init__(self, problem: Problem[Query, Answer], real: Solver[Query, Answer]) -> None:
        super().__init__(problem)
        self._real = real._nodes
        self._undrafted: dict[Node[Query, Answer], Node[Query, Answer]] = {}

    def _new_node(self, query: Query) -> Node[Query, Answer]:
        node = super()._new_node(query)
        if real := self._real.get(query):
            node.answer, node.draft, node.told = real.answer, real.draft, real.told
            node.version, node.redrafts, node.place = real.version, real.redrafts, real.place
            node.is_outdated, node.was_solved = real.is_outdated, real.was_solved
            self._undrafted[node] = real
        return node

    def _draft(self, node: Node[Query, Answer]) -> None:
        if real := self._undrafted.pop(node, None):
            for used, version in real.uses.items():
                own = self._nodes.get(used.query) or self._new_node(used.query)
                node.uses[own], own.users[node] = version, None
        super()._draft(node)
