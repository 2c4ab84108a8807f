"""The laws of the join, on values that are made at random. `SEEDS=20` tries harder."""

import os
from functools import reduce
from random import Random

import pytest

from probata.core.claims import Origin
from probata.core.marks import Mark, MarkKind
from probata.core.messages import say
from probata.flow.domain.taint import ANY_INPUT, ANY_SOURCE, LEAD, Flow, Source, meaning
from probata.flow.domain.union import union
from probata.flow.domain.values import NOTHING, Value, constant, each_flow, join, with_fields
from probata.program.entities import Symbol

SEEDS = range(4 * int(os.environ.get("SEEDS", 1)))
ROOTS = [0, 1, Source(Origin.REMOTE, "args"), Source(Origin.REMOTE, "form")]
MARKS = [Mark(MarkKind.EXCLUDES, "app.py", 1, say("it is empty on this branch"), (it,)) for it in "<'"]


def flow(random):
    return Flow(
        random.choice(ROOTS),
        tuple(random.choices("ab", k=random.randrange(3))),
        exact=False,
        prefix=random.choice(["", "ls ", "ls -l ", "<p>"]),
        marks=tuple(mark for mark in MARKS if random.random() < 0.2),
        guesses=random.choice([0, 0, 0, 1, 2, LEAD]),
        is_remote=True,
    )


def value(random, flows, depth=2):
    if random.random() < 0.2:
        return constant(random.choice(["a", "b", 2]))
    own = union((), [flow(random) for _ in range(random.randint(0, flows))])
    made = Value(own, tuple(map(Symbol, random.sample("xyz", random.randrange(3)))))
    keys = random.sample("abc", random.randrange(3)) if depth and not own else []
    return with_fields(made, {key: value(random, flows, depth - 1) for key in keys}) if keys else made


def said(value):
    """All that a verdict can depend on. The order of things, and which way a trace shows, are left out."""
    flows = {(it.root, it.path, it.prefix, frozenset(meaning(it.marks)), it.guesses) for it in value.flows}
    fields = {key: said(inner) for key, inner in (value.fields or {}).items()}
    return flows, set(value.types), set(value.consts), value.firm, value.text, fields


def holds(flows, flow):
    """Whether one of them stands for the flow's input, and claims no defence that the flow lacks."""
    roots = (flow.root, ANY_INPUT if isinstance(flow.root, int) else ANY_SOURCE)
    return any(
        it.root in roots
        and it.path == flow.path[: len(it.path)]
        and set(meaning(it.marks)) <= set(meaning(flow.marks))
        for it in flows
    )


def samples(seed, count, flows):
    random = Random(seed)
    return [[value(random, flows) for _ in range(count)] for _ in range(400)]


@pytest.mark.parametrize("seed", SEEDS)
def test_joining_a_value_with_itself_or_with_nothing_gives_it_back(seed):
    for (one,) in samples(seed, 1, 30):
        assert join(one, one) is join(one, NOTHING) is join(NOTHING, one) is one


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("flows", [2, 30], ids=["within the bounds", "beyond them"])
def test_the_join_is_commutative(seed, flows):
    for one, other in samples(seed, 2, flows):
        assert said(join(one, other)) == said(join(other, one))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_join_is_associative_within_the_bounds(seed):
    random = Random(seed)
    for _ in range(400):
        one, other, third = (Value((flow(random),)) for _ in range(3))
        if len({(it.flows[0].root, it.flows[0].path) for it in (one, other, third)}) > 1:
            assert said(join(join(one, other), third)) == said(join(one, join(other, third)))


@pytest.mark.parametrize("seed", SEEDS)
def test_beyond_the_bounds_it_loses_no_remote_input_and_no_type_and_makes_up_no_defence(seed):
    for values in samples(seed, 4, 30)[:100]:
        joined = reduce(join, values)
        assert set(joined.types) == {kind for one in values for kind in one.types}
        assert all(holds(each_flow(joined), flow) for one in values for flow in each_flow(one))
