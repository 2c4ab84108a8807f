"""Claims each privileged field that a change lets a client set. A declaration that only moves is quiet."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from probata.catalog.settable_words import Sense, key_of, sense_of, settable_words
from probata.checks.subject import Subject
from probata.core.claims import Claim
from probata.core.messages import Message, say, sentences
from probata.core.protection import Effect, ListedRoute, Strength
from probata.core.report import Evidence
from probata.core.settable import UNREAD, Declaration, Place, Shape, Use
from probata.core.target import Target

RULE = "privileged-field-added"
_EVERY_FIELD = "*"
_NAMED_ROUTES = 4
_ALIKE = 0.5
"""The share of their fields that two declarations must have in common to be one under two names."""
_SAFE_METHODS = frozenset(("GET", "HEAD", "OPTIONS"))
_MEANINGS: dict[Sense | None, Message] = {
    "privilege": say("By its name, it confers a privilege."),
    "owner": say("By its name, it says whose the record is."),
    "verified": say("By its name, it says that the account was verified."),
    "balance": say("By its name, it holds a balance."),
}


class _Addition(NamedTuple):
    field: str
    before: Declaration
    after: Declaration
    uses: list[Use]
    """Those that now take it."""
    replaces: str = ""
    """A field of its kind that the change takes out."""


def added_fields(
    base: Sequence[Declaration], head: Sequence[Declaration], earlier: Subject, later: Subject
) -> Iterator[Claim]:
    """One claim for each field and line, of the declaration for which it is surest."""
    edits, claims = (
        _Edits(earlier.target, later.target),
        dict[tuple[Place, str], tuple[tuple[bool, bool], Claim]](),
    )
    for addition in (one for pair in _paired(base, head) for one in _additions(*pair)):
        place = edits.place_of(addition)
        claim = _claim(addition, place, edits)
        rank, key = (claim.precondition is not None, not addition.uses), (place, key_of(addition.field))
        if key not in claims or rank < claims[key][0]:
            claims[key] = rank, claim
    return (claims[key][1] for key in sorted(claims))


def _paired(
    base: Sequence[Declaration], head: Sequence[Declaration]
) -> Iterator[tuple[Declaration, Declaration]]:
    """The most alike are paired first, so that a new neighbour does not take an old declaration's place."""
    by_name: dict[tuple[str, str | None, str], list[int]] = {}
    for n, one in enumerate(base):
        by_name.setdefault(_name(one), []).append(n)
    old, new = dict(enumerate(base)), dict(enumerate(head))
    for is_by_name in (True, False):
        pairs = [
            (-likeness, abs(old[n].at.line - now.at.line), n, m)
            for m, now in new.items()
            for n in (by_name.get(_name(now), ()) if is_by_name else old)
            if (likeness := _likeness(old[n], now, is_by_name=is_by_name)) is not None
        ]
        for *_, n, m in sorted(pairs):
            if n in old and m in new:
                yield old.pop(n), new.pop(m)


def _name(one: Declaration) -> tuple[str, str | None, str]:
    return one.at.path, one.function, one.name


def _likeness(then: Declaration, now: Declaration, *, is_by_name: bool) -> float | None:
    """None, if they are not the same declaration."""
    old, new = ({*one.shape.fields, *one.shape.withheld} for one in (then, now))
    share = len(old & new) / len(old | new) if old | new else 1.0
    if is_by_name:
        is_anonymous = not now.name and (now.function is None or now.function.endswith(">"))
        return None if is_anonymous and not share else share
    is_near = then.at.path == now.at.path or bool(now.name and then.name == now.name)
    is_grown = len(old) > 1 and old <= new
    return share if old and share >= _ALIKE and (is_near or is_grown) else None


def _additions(then: Declaration, now: Declaration) -> Iterator[_Addition]:
    lists = [
        *(it.shape for it in (now, then)),
        *filter(None, (use.narrowed for it in (now, then) for use in it.uses)),
    ]
    named = dict.fromkeys(name for one in lists for name in (*one.fields, *one.withheld))
    gone = [name for name in then.shape.fields if not now.shape.takes(name)]
    for field in (name for name in named if sense_of(name) and now.shape.takes(name)):
        uses = [use for use in now.uses if _takes(use, field)]
        if then.shape.takes(field):
            uses = [use for use in uses if _was_narrower(use, then, field)]
        elif key_of(field) in map(key_of, gone):
            continue  # It is only spelled in another way.
        is_unplaced = now.may_have_other_uses and not now.uses and not then.shape.takes(field)
        if uses or is_unplaced:
            replaced = next((name for name in gone if sense_of(name) == sense_of(field)), "")
            yield _Addition(field, then, now, uses, replaced)
    if now.shape.is_open and not then.shape.is_open and then.shape.fields:
        uses = [use for use in now.uses if _takes(use, _EVERY_FIELD) and use.fate.is_kept_whole]
        if uses or (now.may_have_other_uses and not now.uses):
            yield _Addition(_EVERY_FIELD, then, now, uses)


def _takes(use: Use, field: str) -> bool:
    """What only a request for reading is given is a filter, and sets nothing."""
    only_reads = not use.is_generic and bool(use.routes) and all(map(_only_reads, use.routes))
    return not only_reads and (use.narrowed is None or use.narrowed.takes(field))


def _only_reads(route: ListedRoute) -> bool:
    return bool(route.methods) and _SAFE_METHODS.issuperset(route.methods) and not _writes(route)


def _writes(route: ListedRoute) -> bool:
    return bool(set(route.effects) - {Effect.READS})


def _was_narrower(use: Use, then: Declaration, field: str) -> bool:
    same = [one for one in then.uses if (one.at.path, one.function) == (use.at.path, use.function)]
    return bool(same) and all(one.narrowed is not None and not one.narrowed.takes(field) for one in same)


class _Edits:
    def __init__(self, earlier: Target, later: Target) -> None:
        self._earlier, self._later = earlier, later
        self._added = cache(self._added_to)

    def _added_to(self, path: str) -> frozenset[int]:
        old, new = (side.files.get(path, "") for side in (self._earlier, self._later))
        if old == new:
            return frozenset()
        blocks = SequenceMatcher(None, old.split("\n"), new.split("\n")).get_opcodes()
        return frozenset(
            n + 1 for tag, _, _, start, end in blocks if tag != "equal" for n in range(start, end)
        )

    def place_of(self, addition: _Addition) -> Place:
        """The line that adds it. Where a deleted line did, the nearest thing in a changed file."""
        shapes = [addition.after.shape, *filter(None, (use.narrowed for use in addition.uses))]
        if addition.before.shape.takes(addition.field):
            shapes.reverse()
        places = [at for one in shapes for at in one.fields.get(addition.field, ())]
        places += [*(at for one in shapes for at in one.lists), addition.after.at]
        return min(
            places, key=lambda at: (at.line not in self._added(at.path), not self._later.asks_for(at.path))
        )

    def text(self, at: Place) -> str:
        return _line(self._later, at)

    def withholding(self, addition: _Addition) -> Message | None:
        shapes = [addition.before.shape, *(use.narrowed or Shape() for use in addition.before.uses)]
        at = next((at for one in shapes for at in one.withheld.get(addition.field, ())), None)
        return say("Before the change, line {line} kept it out.", line=at.line) if at else None


def _line(side: Target, at: Place) -> str:
    return "".join(side.files.get(at.path, "").split("\n")[at.line - 1 : at.line])


def _claim(addition: _Addition, place: Place, edits: _Edits) -> Claim:
    field, _, now, uses, replaced = addition
    doubts = [_doubt(use, field) for use in uses] or [
        say("it must be given a client's input, and no such use was found")
    ]
    sure = [use for use, doubt in zip(uses, doubts, strict=False) if doubt is None]
    sense = sense_of(field)
    is_plain = sense in _MEANINGS or (sense == "on_a_record" and now.is_of_a_model)
    precondition = None if sure else doubts[0]
    if field == _EVERY_FIELD:
        precondition = say("the record must have a field that the client should not set")
    elif _is_uncertain(addition):
        precondition = precondition or say(
            "a list of fields that could not be read must make no difference to it"
        )
    elif replaced:
        precondition = precondition or say(
            "it must confer more than `{field}`, whose place it takes", field=replaced
        )
    elif not is_plain or (sense == "privilege" and _has_plain_choices(edits.text(place))):
        precondition = precondition or say("the field must confer a privilege, or say whose the record is")
    return Claim(
        rule=RULE,
        evidence=Evidence.MATCHED,
        path=place.path,
        line=place.line,
        end_line=place.line,
        function=now.function if place.path == now.at.path else None,
        precondition=precondition,
        detail=sentences(
            _what(field, now), _MEANINGS.get(sense), edits.withholding(addition), _where(sure or uses)
        ),
        tried=say("It is not read-only, and no check of it or of a role was found on the way."),
        identity=field,
    )


def _is_uncertain(addition: _Addition) -> bool:
    """A list that could not be read may withhold it now, or may have had it before."""
    then, now = (
        [one.shape, *filter(None, (use.narrowed for use in uses))]
        for one, uses in ((addition.before, addition.before.uses), (addition.after, addition.uses))
    )
    was_unread, is_unread = (any(UNREAD in one.fields for one in side) for side in (then, now))
    return any(UNREAD in one.withheld for one in now) or (was_unread and not is_unread)


def _has_plain_choices(line: str) -> bool:
    """The line spells out the field's values, and none is named like a privilege."""
    listed = re.search(settable_words().choices, line)
    is_spelled_out = listed is not None and any(quote in listed[0] for quote in "'\"")
    return is_spelled_out and "privilege" not in map(
        sense_of, re.findall(r"\w+", listed[0] if listed else "")
    )


def _what(field: str, now: Declaration) -> Message:
    if field == _EVERY_FIELD:
        return say("The change lets a client set any field, where a list stood.")
    if now.name and now.function is None:
        return say("The change lets a client set `{field}` through `{name}`.", field=field, name=now.name)
    return say("The change lets a client set `{field}`.", field=field)


def _where(uses: list[Use]) -> Message | None:
    titles = list(dict.fromkeys(title for use in uses for title in _titles(use)))
    named, more = ", ".join(f"`{one}`" for one in titles[:_NAMED_ROUTES]), len(titles) - _NAMED_ROUTES
    if more > 0:
        return say("It is taken by {routes} and {n} more.", routes=named, n=more)
    return say("It is taken by {routes}.", routes=named) if titles else None


def _titles(use: Use) -> list[str]:
    if use.is_generic or not use.routes:
        return [use.function]
    routes = [one for one in use.routes if not _only_reads(one)]
    return [
        " ".join((*it.methods, it.addresses[0])) if any(it.addresses) else f"{it.handler}()" for it in routes
    ]


def _doubt(use: Use, field: str) -> Message | None:
    key, routes = key_of(field), [one for one in use.routes if use.is_generic or not _only_reads(one)]
    if routes and all(map(_demands_a_role, routes)):
        return say("a user with the role that its routes demand must not be meant to set it")
    if key in use.fate.controls:
        return say("the code that tests or sets this field must let a client's value through")
    if use.fate.doubt:
        return use.fate.doubt
    if not (use.fate.is_kept_whole or key in use.fate.reads):
        return say("the field must be stored, and no code that reads it was found")
    if not (routes or use.is_generic):
        return say("a route must lead to the code that takes it, and none was found")
    if not (use.is_generic or any(_writes(one) for one in routes if not _demands_a_role(one))):
        return say("the route must store what it is sent")
    return None


def _demands_a_role(route: ListedRoute) -> bool:
    return any(
        one.strength in (Strength.ROLE, Strength.ADMINISTRATOR) and not one.conditional
        for one in route.guards
    )
