"""Follows one route through what it calls: the records that it reaches, and the checks before each."""

from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from probata.catalog.access_words import access_words
from probata.checks.protection.events import (
    NONE,
    USER,
    Branches,
    Event,
    Fields,
    How,
    Inputs,
    Invocation,
    Member,
    Operation,
    Sent,
    Setting,
    Test,
    Use,
    member_of,
    overlapping,
    with_few_parts,
)
from probata.checks.protection.generic import GenericView
from probata.checks.protection.records import Records, noun_in
from probata.checks.protection.stories import Stories
from probata.core import limits
from probata.core.protection import Effect, Guard
from probata.core.steps import Step
from probata.program.entities import FunctionInfo

_OF_THE_FRAME = (int, Event)
"""The inputs whose meaning each frame gives anew."""


@dataclass(eq=False, kw_only=True)
class Access:
    """One effect on one kind of record."""

    effect: Effect
    records: Records
    at: Step
    line: int
    """Of the handler, from which it is reached."""
    branches: Branches = ()
    order: int = 0
    conditions: set[object] = field(default_factory=set)
    keys: set[object] = field(default_factory=set)
    """Among those, the ones that name one record."""
    alternatives: set[Sent] = field(default_factory=set)
    """Where it is found by its key alone, each part of the request from which that may come."""
    columns: list[str] = field(default_factory=list)
    of: "Access | None" = None
    """For a change, the look-up or the query that found its records."""
    is_fetched: bool = False
    """It is no longer a query that can be narrowed."""
    is_shown: bool = False
    stored: Inputs = NONE
    """What goes into a record that it creates or writes."""

    @property
    def sent_keys(self) -> set[Sent]:
        return {one for one in self.keys if isinstance(one, Sent)}

    @property
    def is_the_clients_doing(self) -> bool:
        """The client says which record or what goes into it, or the change is of them all."""
        if self.effect is Effect.CREATES:
            return any(isinstance(one, Sent) for one in self.stored)
        is_of_all = not (self.conditions or self.columns) and (
            self.effect is not Effect.WRITES or not self.of
        )
        return is_of_all or any(isinstance(one, Sent) for one in self.conditions)

    @property
    def changes(self) -> bool:
        return self.effect in (Effect.WRITES, Effect.DELETES)


class Check(NamedTuple):
    at: Step
    line: int
    """Of the handler, from which it is reached."""
    branches: Branches
    order: int
    guard: Guard | None
    """None for a test that ties something to the user and turns nobody away by it, and for a query."""
    vouches_for: Inputs
    """The records and the keys that it ties to the user."""
    is_a_query: bool = False
    is_a_mixture: bool = False
    """What it tests was made of many things that were sent, so it may be about any one of them."""

    def precedes(self, access: Access) -> bool:
        """On every path. What is only read may be checked afterwards, before it is shown."""
        is_around = set(self.branches) <= set(access.branches)
        return is_around and (self.order <= access.order or access.effect is Effect.READS)

    def may_refuse(self, access: Access) -> bool:
        """A callee that only returns has turned nobody away from what comes after it."""
        calls = {one for one in self.branches if _is_a_plain_call(one[0])}
        return self.guard is not None and calls <= set(access.branches) and self.may_precede(access)

    def may_precede(self, access: Access) -> bool:
        taken = dict(access.branches)
        is_in_time = self.order <= access.order or access.effect is Effect.READS
        # What an arm that leaves the handler has checked holds for nothing after it.
        return is_in_time and all(taken.get(fork, abs(arm)) == arm for fork, arm in self.branches)


class _Frame(NamedTuple):
    inputs: dict[object, Inputs]
    """What each parameter and each event so far stands for."""
    branches: Branches
    line: int | None
    """Of the handler's call that led here."""
    callers: tuple[FunctionInfo, ...]


class Conduct:
    def __init__(self, stories: Stories, variables: list[str]) -> None:
        """`variables` are those of the route's address."""
        self._variables = variables
        self._stories, self._words = stories, access_words().records
        self.accesses: list[Access] = []
        self.checks: list[Check] = []
        self.takes_a_proof = False
        """It reads a password, a token or the like from the request."""
        self.is_whole = True
        self._theirs: set[object] = {USER}
        self._set: list[Access] = []
        self._calls = self._order = 0
        self._overlapping = cache(overlapping)

    def follow(self, handler: FunctionInfo, given: dict[object, Inputs]) -> None:
        """`given` is what the framework passes, by position."""
        self._show(self._run(handler, _Frame(given, (), None, (handler,))))
        for own in (one for one in given.get(0, NONE) if isinstance(one, Fields)):  # Its view reads them.
            self._show(NONE.union(*own.held.values()))

    def follow_view(self, view: GenericView, at: Step) -> None:
        for chooser in view.choosers:
            self.follow(chooser, {})
        found = next(iter(self.accesses), None)
        for effect in view.effects:
            keys: set[object] = {Sent(("pk",))} if view.takes_a_key and not view.is_narrowed else set()
            access = Access(
                effect=effect, records=view.records, at=at, line=at.line, order=self._order, of=found
            )
            access.conditions, access.keys, access.is_shown = keys, keys, True
            self.accesses.append(access)

    def bound(self, records: Records, key: str, at: Step) -> Inputs:
        """A record that the framework looks up for the handler, by a variable of the address."""
        access = Access(effect=Effect.READS, records=records, at=at, line=at.line, is_fetched=True)
        access.conditions, access.keys = {Sent((key,))}, {Sent((key,))}
        self.accesses.append(access)
        return frozenset([access])

    def checks_of(self, access: Access) -> list[Check]:
        """Those that may tie its records to the user."""
        records = {access, access.of, *(one for one in access.conditions if isinstance(one, Access))}

        keys, alternatives = access.sent_keys, access.alternatives

        def is_about_it(check: Check) -> bool:
            if not records.isdisjoint(check.vouches_for):
                return True
            overlaps = self._overlapping(check.vouches_for)
            return any(map(overlaps, keys)) and all(map(overlaps, alternatives))

        return [one for one in self.checks if is_about_it(one) and one.may_precede(access)]

    def _run(self, function: FunctionInfo, frame: _Frame) -> Inputs:
        story, verdicts = self._stories.of(function), set[Check]()
        for event in story.events:
            self._order += 1
            if isinstance(event, Operation):
                frame.inputs[event] = self._operate(event, frame)
            elif isinstance(event, Invocation):
                frame.inputs[event] = self._invoke(event, frame)
                if event.is_demanded:
                    verdicts.update(self._demand(event, frame))
            elif isinstance(event, Test):
                verdicts.update(self._test(event, frame))
            elif isinstance(event, Setting):
                self._assign(event, frame)
            elif isinstance(event, Use):
                self._use(event, frame)
        return _meant(story.result, frame) | _distinct(verdicts)

    def _assign(self, setting: Setting, frame: _Frame) -> None:
        value = _meant(setting.value, frame)
        if USER in value:  # What the client sent there has been replaced.
            self._theirs.update(one for one in _meant(setting.field, frame) if isinstance(one, Sent))
        for member in (one for one in setting.field if isinstance(one, Member) and not one.names[1:]):
            for own in (one for one in frame.inputs.get(member.whole, NONE) if isinstance(one, Fields)):
                own.held[member.names[0]] = own.held.get(member.names[0], NONE) | value

    def _invoke(self, call: Invocation, frame: _Frame) -> Inputs:
        receiver = _meant(call.receiver, frame)
        given = [(keyword, _meant(inputs, frame)) for keyword, inputs in call.arguments]
        passed = receiver.union(*(inputs for _, inputs in given))
        callees = call.callees
        if call.is_by_name:
            models = (one.records.model for one in _records_in(receiver) if one.records.model)
            definers = [model.definer(callees[0].code.name.rpartition(".")[2]) for model in models]
            callees = [one for one in callees if one.owner in definers][:1]
            if not callees:
                return passed
        self._calls += 1
        if len(frame.callers) > limits.ROUTE_CALL_DEPTH or self._calls > limits.ROUTE_CALLS:
            self.is_whole &= not passed
            return passed
        result = NONE
        for choice, callee in enumerate(one for one in callees if one not in frame.callers):
            names = [one.name for one in callee.code.parameters]
            inputs: dict[object, Inputs] = {0: receiver} if callee.takes_receiver else {}
            for position, (keyword, value) in enumerate(given, callee.takes_receiver):
                at = names.index(keyword) if keyword in names else min(position, len(names) - 1)
                inputs[at] = inputs.get(at, NONE) | value
            branches = (*_under(call, frame), (call, choice))
            result |= self._run(
                callee, _Frame(inputs, branches, frame.line or call.line, (*frame.callers, callee))
            )
        return result

    def _demand(self, call: Invocation, frame: _Frame) -> list[Check]:
        """What the callee has checked holds from here on, and for a caller that demands as much in turn."""
        line, branches = frame.line or call.line, _under(call, frame)
        verdicts = (one for one in frame.inputs[call] if isinstance(one, Check))
        here = (
            one._replace(line=line, branches=(*branches, *_within(call, one)), order=self._order)
            for one in sorted(verdicts, key=lambda one: (one.order, one.at.path, one.at.line))
        )
        found = list(dict.fromkeys(here))
        frame.inputs[call] = frozenset(one for one in frame.inputs[call] if not isinstance(one, Check))
        self.checks += found
        return found

    def _test(self, test: Test, frame: _Frame) -> list[Check]:
        """Gives the check if it holds for the caller only where that tests the result."""
        sides, branches = [_asked_about(_meant(one, frame)) for one in test.tested], _under(test, frame)
        if not test.only_returns:  # What throws ends its callers too.
            branches = tuple(one for one in branches if not _is_a_plain_call(one[0]))
        verdicts = [one for side in sides for one in side if isinstance(one, Check)]
        subjects = {one for side in sides for one in self._tied_by(side, is_demanded=test.leaves)}
        here = (
            one._replace(line=frame.line or test.line, branches=branches, order=self._order)
            for one in verdicts
        )
        found = list(dict.fromkeys(here))
        if subjects or test.guard:
            found.append(
                Check(
                    _place(test),
                    frame.line or test.line,
                    branches,
                    self._order,
                    test.guard,
                    frozenset(subjects),
                    is_a_mixture=sum(isinstance(one, Sent) for one in subjects) > limits.CHECKED_KEYS,
                )
            )
        self._theirs.update(it for one in found for it in one.vouches_for if isinstance(it, Access))
        self.checks += found
        return found if test.only_returns else []

    def _tied_by(self, tested: Inputs, *, is_demanded: bool) -> set[object]:
        theirs = self._theirs & tested
        subjects: set[object] = {one for one in tested if isinstance(one, Access | Sent) and theirs - {one}}
        # To find that the user has such a record says that what it was looked up by is theirs too.
        subjects.update(
            it for one in theirs if isinstance(one, Access) and is_demanded for it in one.conditions
        )
        return subjects.union(*(one.keys for one in subjects if isinstance(one, Access)))

    def _use(self, use: Use, frame: _Frame) -> None:
        inputs = _meant(use.inputs, frame)
        if use.how is How.SHOWN:
            self._show(inputs)
        elif use.how is How.AS_A_PROOF:
            is_handed_in = frame.line is None and not inputs  # As a framework's form for logging in is.
            self.takes_a_proof |= is_handed_in or any(isinstance(one, Sent) for one in inputs)
        elif use.how is How.SET:
            self._set += (one for one in _records_in(inputs) if one.is_fetched)
        else:
            for record in dict.fromkeys(self._set):
                self._add(Effect.WRITES, record.records, use, frame, record)

    def _show(self, inputs: Inputs) -> None:
        for access in _records_in(inputs):
            access.is_shown = True

    def _operate(self, call: Operation, frame: _Frame) -> Inputs:
        receiver, arguments = _meant(call.receiver, frame), _meant(call.arguments, frame)
        held = [] if call.is_sql else _records_in(receiver)
        if call.effect is Effect.READS:
            queries = [one for one in held if not one.is_fetched]
            found = queries or (
                [self._add(call.effect, call.records, call, frame)] if call.records and not held else []
            )
        else:
            # To take a record out of one of the user's lists is not to delete it.
            given = _records_in(arguments) if self._theirs.isdisjoint(receiver) else []
            given = [one for one in given if one.is_fetched or not call.records]
            targets = held or [one for one in given if not call.records or one.records == call.records]
            # `removeLabel` removes no record but a label.
            is_of_another = noun_in(call.name) not in ("", *(one.records.name for one in targets))
            targets = [] if call.effect is Effect.CREATES or call.is_sql or is_of_another else targets
            found = [self._add(call.effect, one.records, call, frame, one) for one in targets]
            found = found or ([self._add(call.effect, call.records, call, frame)] if call.records else [])
        conditions, keys = _meant(call.conditions, frame), _meant(call.keys, frame)
        for access in found:
            if call.effect in (Effect.CREATES, Effect.WRITES):
                access.stored = frozenset(
                    USER if one in self._theirs else one for one in receiver | arguments
                )
            if call.effect is not Effect.CREATES and not (access.of and access.of.is_fetched):
                self._narrow(access, call, conditions | (receiver - set(held)), keys)
        if self._words.withholding.start(call.name):
            return NONE
        return frozenset(found if call.effect is Effect.READS else ()) or receiver | arguments

    def _narrow(self, access: Access, call: Operation, conditions: Inputs, keys: Inputs) -> None:
        is_by_name = access.records.are_accounts and any(
            map(self._words.account_keys.are_all_of, call.columns)
        )
        access.conditions |= conditions
        access.keys |= conditions if is_by_name else keys
        access.columns += call.columns
        if not (call.is_sql or call.columns):
            access.alternatives.update(one for one in keys if isinstance(one, Sent))
        access.is_fetched |= call.is_sql or self._words.one.occur_in(call.name)
        if access.is_fetched or access.changes:
            access.keys.update(
                one for one in access.conditions if type(one) is Sent and self._names_a_key(one, access)
            )
        if call.follows_an_unread_call:
            self.checks.append(
                Check(_place(call), access.line, ((call, 0),), access.order, None, frozenset([access]))
            )
        if not self._theirs.isdisjoint(conditions):
            self._theirs.add(access)
            branches = tuple(one for one in access.branches if not _is_a_plain_call(one[0]))
            own = Check(
                _place(call), access.line, branches, access.order, None, frozenset([access]), is_a_query=True
            )
            # Whether it vouches for more depends on what is done if it finds nothing.
            others = frozenset(access.conditions - self._theirs)
            is_by_key = bool(access.keys) and not self._theirs.issuperset(access.keys)
            self.checks += [
                own,
                own._replace(vouches_for=others, branches=branches if is_by_key else (*branches, (call, 0))),
            ]

    def _names_a_key(self, sent: Sent, access: Access) -> bool:
        """`id` or `orderId`, for an order, or whatever the address calls it."""
        if len(sent.names) == 1 and sent.names[0] in self._variables:
            return True
        keys, name = self._words.keys, sent.names[-1]
        return keys.end(name) and access.records.name.endswith(
            keys.without_end(name).removeprefix("get").strip()
        )

    def _add(
        self, effect: Effect, records: Records, event: Event, frame: _Frame, of: Access | None = None
    ) -> Access:
        access = Access(
            effect=effect,
            records=records,
            at=_place(event),
            line=frame.line or event.line,
            branches=_under(event, frame),
            order=self._order,
            conditions=set(of.conditions if of else ()),
            keys=set(of.keys if of else ()),
            alternatives=set(of.alternatives if of else ()),
            columns=list(of.columns if of else ()),
            of=of,
        )
        self.accesses.append(access)
        return access


def _under(event: Event, frame: _Frame) -> Branches:
    """To leave a callee is not to leave the route."""
    is_a_callee = len(frame.callers) > 1
    return (
        *frame.branches,
        *((fork, ~arm if arm < 0 and is_a_callee else arm) for fork, arm in event.branches),
    )


def _distinct(verdicts: set[Check]) -> Inputs:
    """Of a check that is handed on by several tests, the one under the fewest conditions."""
    firmest_last = sorted(verdicts, key=lambda one: (-len(one.branches), -one.order))
    return frozenset({(one.at, one.guard, one.vouches_for): one for one in firmest_last}.values())


def _within(call: Invocation, check: Check) -> Branches:
    """The conditions in a callee under which it makes the check."""
    forks = [fork for fork, _ in check.branches]
    inside = check.branches[forks.index(call) + 1 :] if call in forks else ()
    return tuple(one for one in inside if not _is_a_plain_call(one[0]))


def _is_a_plain_call(fork: object) -> bool:
    return isinstance(fork, Invocation) and (fork.is_by_name or len(fork.callees) == 1)


def _place(event: Event) -> Step:
    return Step(event.function.module.path, event.line)


def _meant(inputs: Inputs, frame: _Frame) -> Inputs:
    if not inputs:
        return inputs
    found = set[object]()
    for one in inputs:
        if type(one) is Member and isinstance(one.whole, _OF_THE_FRAME):
            for whole in frame.inputs.get(one.whole, NONE):
                found.update(
                    whole.read(one.names) if type(whole) is Fields else [member_of(whole, one.names)]
                )
        else:
            found.update(frame.inputs.get(one, NONE) if isinstance(one, _OF_THE_FRAME) else [one])
    return with_few_parts(frozenset(found))


def _asked_about(inputs: Inputs) -> Inputs:
    return frozenset(one.whole if isinstance(one, Member) else one for one in inputs)


def _records_in(inputs: Inputs) -> list[Access]:
    return sorted((one for one in inputs if isinstance(one, Access)), key=lambda one: one.order)
