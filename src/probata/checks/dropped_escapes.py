"""Claims each escape that a change takes off a value whose origin the engine could not follow.

That someone escaped it says that it may be hostile.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from probata.catalog.names import lexicon
from probata.checks.reading.words import name_of
from probata.checks.subject import Subject
from probata.core import ir
from probata.core.claims import Claim
from probata.core.messages import say
from probata.core.report import Evidence
from probata.core.traversal import children, walk
from probata.languages.registry import language_of


def dropped_escapes(
    base: Subject, head: Subject, earlier: Sequence[Claim], later: Sequence[Claim]
) -> Iterator[Claim]:
    """`earlier` and `later` are what has been claimed of each side."""
    before, after = _changed_functions(base), _changed_functions(head)
    for rule in lexicon().escapers:
        then, now = ({key: _Uses(one, rule) for key, one in side.items()} for side in (before, after))
        # An escape that appears elsewhere in the change may be the same one, moved.
        if any(one.escapes > (then[key].escapes if key in then else 0) for key, one in now.items()):
            continue
        for key in (one for one in then if one in now and now[one].escapes < then[one].escapes):
            path = key[0]
            old, new = then[key], now[key]
            bared = [one for one in old.escaped - new.escaped if len(new.bare(one)) > len(old.bare(one))]
            flows = (
                _flows_through(earlier, rule, path, before[key]),
                _flows_through(later, rule, path, after[key]),
            )
            if bared and flows[0] == flows[1]:  # Where they differ, the engine has judged the change itself.
                is_test = language_of(path, head.target.files[path]).is_test(path)
                yield replace(_claim(rule, path, after[key], bared[0], old, new), in_test=is_test)


def _claim(rule: str, path: str, function: ir.Function, value: str, old: "_Uses", new: "_Uses") -> Claim:
    was, escaper = old.places[value]
    line = min(new.bare(value), key=lambda one: abs(one - was))
    return Claim(
        rule=rule,
        evidence=Evidence.MATCHED,
        path=path,
        line=line,
        end_line=line,
        function=function.name if function.parent is not None else None,
        detail=say("The change no longer passes `{value}` through `{name}()`.", value=value, name=escaper),
        precondition=say("a client must be able to choose the value, and nothing else must escape it"),
        tried=say("No such escape was added anywhere else in the change."),
        identity=f"dropped escape {value}",
    )


def _changed_functions(subject: Subject) -> dict[tuple[str, str, int], ir.Function]:
    """By file, name, and place among their namesakes."""
    found: dict[tuple[str, str, int], ir.Function] = {}
    seen = Counter[tuple[str, str]]()
    for module in (one for one in subject.modules if subject.target.asks_for(one.path)):
        for function in module.functions:
            seen[module.path, function.name] += 1
            found[module.path, function.name, seen[module.path, function.name]] = function
    return found


def _flows_through(claims: Sequence[Claim], rule: str, path: str, function: ir.Function) -> set[object]:
    traces = (trace for one in claims if one.rule == rule for trace in one.traces)
    return {
        (one.source, tuple(mark.kind for mark in one.marks))
        for one in traces
        if any(step.path == path and function.line <= step.line <= function.end_line for step in one.steps)
    }


class _Uses:
    """Which values a function escapes for one rule, and where it uses each without."""

    def __init__(self, function: ir.Function, rule: str) -> None:
        self._escapers = lexicon().escapers[rule]
        self.escapes, self.escaped = 0, Counter[str]()
        self.places: dict[str, tuple[int, str]] = {}
        """The line and the name of each value's escape."""
        self._bare: dict[str, list[int]] = {}
        self._held: dict[str, set[str]] = {}
        """The unescaped values that each variable was last given."""
        self._run(function.body)

    def bare(self, value: str) -> list[int]:
        return self._bare.get(value, [])

    def _run(self, block: ir.Block) -> None:
        for statement in block:
            if isinstance(statement, ir.If):  # A test uses nothing.
                for inner in (*(arm.body for arm in statement.arms), statement.otherwise):
                    self._run(inner)
            elif isinstance(statement, ir.Loop | ir.Try):
                self._run(statement.body)
            elif isinstance(statement, ir.Assign) and isinstance(target := statement.targets[0], ir.Name):
                self._held[target.name] = self._values_in(statement.value, is_used=False)
            else:
                self._values_in(statement, is_used=True)

    def _values_in(self, node: ir.Node, *, is_used: bool) -> set[str]:
        """Those that it holds unescaped. To be joined to text is a use, wherever the text then goes."""
        if isinstance(node, ir.Call) and self._escapers.are_all_of(name_of(node)):
            self._note_escape(node)
            return set()
        if (spelled := _spelled(node)) and isinstance(node, ir.Name | ir.Field | ir.Index):
            held = self._held.get(spelled.partition(".")[0])
            values = {spelled} if held is None else held and held | {spelled}
            for value in values if is_used else ():
                self._bare.setdefault(value, []).append(node.line)
            return values
        is_used |= isinstance(node, ir.Concat) or (isinstance(node, ir.Op) and node.operator in ("+", "%"))
        parts = (node.then, node.otherwise) if isinstance(node, ir.Choice) else children(node)
        return {value for part in parts for value in self._values_in(part, is_used=is_used)}

    def _note_escape(self, call: ir.Call) -> None:
        self.escapes += 1
        inner = {id(one.base) for one in walk(call) if isinstance(one, ir.Field | ir.Index)}
        given = (one for argument in call.arguments for one in walk(argument.value) if id(one) not in inner)
        for value in filter(None, map(_spelled, given)):
            self.escaped[value] += 1
            self.places.setdefault(value, (call.line, name_of(call)))


def _spelled(node: ir.Node) -> str:
    """A variable, or a member of one, as it is written."""
    if isinstance(node, ir.Field | ir.Index) and (base := _spelled(node.base)) and name_of(node):
        return f"{base}.{name_of(node)}"
    return node.name if isinstance(node, ir.Name) else ""
