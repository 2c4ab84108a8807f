"""Which rows of two route tables are the same route, and when its protection has changed."""

import pytest

from probata.core.protection import ListedGuard, ListedRoute, Strength
from probata.triage.route_changes import route_changes


def guard(strength, *, conditional=False, name=None, path="app.py", line=1):
    return ListedGuard(Strength(strength), path, line, name, conditional)


LOGIN, ROLE, OWNER = map(guard, ("login", "role", "owner"))
AT_TIMES = guard("login", conditional=True)


def route(address, *guards, methods="GET", path="app.py", handler="view"):
    return ListedRoute(tuple(methods.split()), tuple(address.split()), path, 1, handler, guards, ())


def changes(base, head):
    return [(one.kind, head.index(one.route), one.guards_before) for one in route_changes(base, head)]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (route("/a", LOGIN), route("/a", LOGIN, path="moved.py", handler="renamed")),
        (route("/a", LOGIN), route("/b", LOGIN, methods="POST")),
        (route("/a /b", LOGIN), route("/b", LOGIN, handler="renamed")),
        (route("", LOGIN), route("", LOGIN, path="moved.py")),
        (route("", LOGIN, handler="<lambda>"), route("", LOGIN, handler="<lambda>")),
        (route("/a", LOGIN), route("/a", guard("login", name="signed_in", path="auth.py", line=9))),
        (route("/a", LOGIN, OWNER), route("/a", OWNER, LOGIN, OWNER)),
        (route("/a", LOGIN, AT_TIMES), route("/a", LOGIN)),
    ],
)
def test_the_same_route_with_the_same_demands_is_not_listed(before, after):
    assert changes([before], [after]) == []


@pytest.mark.parametrize("after", [(), (ROLE,), (AT_TIMES,), (LOGIN, OWNER), (guard("administrator"),)])
def test_other_demands_are_a_change_however_the_route_is_matched(after):
    for moved in (route("/a", *after, path="b.py", handler="other"), route("/b", *after)):
        assert changes([route("/a", LOGIN)], [moved]) == [("changed", 0, (LOGIN,))]


@pytest.mark.parametrize(
    "new",
    [
        route("/b"),
        route("/a", methods="DELETE", handler="remove"),
        route("/a", path="other_service.py"),
        route("", handler="other"),
    ],
)
def test_a_route_that_is_still_there_does_not_answer_for_a_new_one_too(new):
    old = route("/a", LOGIN)
    assert changes([old], [new, old]) == [("added", 0, ())]


def test_two_handlers_with_no_name_are_not_one():
    old, new = (route(address, handler="<anonymous>") for address in ("/a", "/b"))
    assert changes([old], [new]) == [("added", 0, ())]


def test_a_new_route_with_neither_a_name_nor_an_address_is_told_by_its_guards():
    old, new = route("", LOGIN, handler="<lambda>"), route("", handler="<lambda>")
    assert changes([old], [new, old]) == [("added", 0, ())]


def test_a_handler_that_is_split_by_method_adds_nothing_and_each_part_is_compared():
    parts = [route("/a", LOGIN, handler="show"), route("/a", methods="POST", handler="save")]
    assert changes([route("/a", LOGIN, methods="GET POST")], parts) == [("changed", 1, (LOGIN,))]


def test_handlers_that_are_joined_show_the_demand_that_one_of_them_lost():
    parts = [route("/a", LOGIN, handler="show"), route("/a", ROLE, methods="POST", handler="save")]
    assert changes(parts, [route("/a", LOGIN, methods="GET POST")]) == [("changed", 0, (ROLE,))]


def test_a_removed_route_is_not_listed():
    assert changes([route("/a", LOGIN)], []) == []


def test_a_lost_demand_comes_first_and_then_a_route_with_no_guard():
    base = [route("/stronger", AT_TIMES), route("/weaker", LOGIN)]
    head = [route("/stronger", LOGIN), route("/guarded", LOGIN), route("/open"), route("/weaker", AT_TIMES)]
    assert [at for _, at, _ in changes(base, head)] == [3, 2, 0, 1]
