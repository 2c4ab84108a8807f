"""Resolves an expression's names, and notes what evaluating it does."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence

from probata.solidity.source.course import Course, Frame
from probata.solidity.source.events import RECOVER, SAFE_RECOVER, UNSEEN
from probata.solidity.source.lineage import Lineage
from probata.solidity.source.logic import COMPARISONS
from probata.solidity.source.model import Function
from probata.solidity.source.statements import YUL
from probata.solidity.source.terms import CALLER, NOTHING, ZERO, Term, bounded, mixed, term

_ELEMENTARY = re.compile(r"(u?int|bytes)\d*|byte|bool|string|payable|address( payable)?")
_BUILT_IN = re.compile(r"keccak256|sha3|sha256|ripemd160|addmod|mulmod|type|new .*|yul:.*")
_GLOBALS = {"now": "block.timestamp", "this": "this"}
_LOW_LEVEL = {
    "call": "call",
    "delegatecall": "delegatecall",
    "callcode": "delegatecall",
    "staticcall": "staticcall",
}
_CHECKED_SUMS = {"add": "+", "sub": "-", "mul": "*", "div": "/", "mod": "%"}
"""What such a method means where its library is not at hand."""
_STIPEND = re.compile(r"2_?300|\d{1,3}")
_MEMORY = "<memory>"
"""Stands, among a function's locals, for all that its assembly has stored."""
_ONE = term("number", "1")


class Evaluator(ABC):
    def __init__(self, entry: Function, lineage: Lineage) -> None:
        self.lineage, self.course = lineage, Course(entry)

    @abstractmethod
    def enter(self, function: Function, arguments: Sequence[Term]) -> Term:
        """Reads an internal call, and gives what it returns."""

    def value(self, written: Term, frame: Frame, *, is_statement: bool = False) -> Term:
        kind, text, line = written.kind, written.text, written.line
        if kind == "name":
            return self._named(written, frame)
        if not written.parts:
            return written
        first = written.parts[0]
        if kind == "call":
            return bounded(self._call(written, frame, is_statement))
        if kind == "assign":
            return self._assign(first, text, self.value(written.parts[1], frame), frame)
        if kind == "unary" and text in ("++", "--", "delete"):
            operator, operand = ("=", ZERO) if text == "delete" else (f"{text[0]}=", _ONE)
            return self._assign(first, operator, operand, frame)
        if (
            kind == "member"
            and first.key in ("na:msg", "na:block", "na:tx")
            and first.text not in frame.values
        ):
            return term("global", f"{first.text}.{text}", (), line)
        parts = tuple(self.value(part, frame) for part in written.parts)
        if kind == "binary":
            return self._operate(text, parts, frame, line)
        if kind == "choice":
            self.course.note("branch", subject=parts[0])
        return bounded(term(kind, text, parts, line))

    def spread(self, value: Term, count: int) -> Sequence[Term]:
        """Its parts, for an assignment to several places."""
        if count == 1:
            return [value]
        if value.kind == "tuple" and len(value.parts) == count:
            return value.parts
        if value.kind == "mix" and all(one.kind == "tuple" for one in value.parts) and value.parts:
            return [
                mixed(*column)
                for column in zip(*(self.spread(one, count) for one in value.parts), strict=True)
            ]
        rest = term("result", f"{value.text} data", value.parts) if value.kind == "result" else value
        return [value, *[rest] * (count - 1)]

    def _named(self, written: Term, frame: Frame) -> Term:
        name = written.text
        if name in frame.values:
            return frame.values[name]
        if name in self.lineage.variables:
            return term("state", name, (), written.line)
        return term("global", _GLOBALS[name], (), written.line) if name in _GLOBALS else written

    def _operate(self, operator: str, parts: tuple[Term, ...], frame: Frame, line: int) -> Term:
        result = term("binary", operator, parts, line)
        # A comparison is kept whole, or nothing could be learnt from it.
        result = result if operator in COMPARISONS and parts[0].text not in COMPARISONS else bounded(result)
        if operator in ("+", "-", "*") and (self.lineage.wraps or frame.is_unchecked):
            self.course.note("sum", how=operator, subject=result, arguments=parts)
            return result
        if operator in ("+", "-", "*"):
            self.course.note("checked", how=operator, subject=result, arguments=parts)
        if operator == "-":
            self.course.assume(term("binary", ">=", parts, line))
        return result

    def _assign(self, written: Term, operator: str, value: Term, frame: Frame) -> Term:
        if written.kind == "tuple":
            for place, part in zip(written.parts, self.spread(value, len(written.parts)), strict=False):
                self._assign(place, operator, part, frame)
            return value
        target, root = self.value(written, frame), written
        while root.kind in ("member", "index"):
            root = root.parts[0]
        result = (
            value if operator == "=" else self._operate(operator[:-1], (target, value), frame, written.line)
        )
        local = frame.declared.get(root.text) if root.kind == "name" else None
        if local and root is written:
            frame.values[root.text] = result
        elif local and (local.location == "memory" or not target.variable):
            frame.values[root.text] = mixed(frame.values.get(root.text, result), result)
        elif target.variable:
            if operator == "=" and value.kind == "binary" and value.text in ("+", "-"):
                left, right = value.parts
                if left.key == target.key or (value.text == "+" and right.key == target.key):
                    operator, value = f"{value.text}=", right if left.key == target.key else left
            self.course.note("write", how=operator, subject=target, value=value)
        return result

    def _call(self, written: Term, frame: Frame, is_statement: bool) -> Term:
        callee, options = written.parts[0], dict[str, Term]()
        while True:
            if callee.kind == "options":
                options |= zip(callee.text.split(), callee.parts[1:], strict=False)
                callee = callee.parts[0]
            elif callee.called in ("value", "gas") and callee.parts[0].kind == "member" and callee.parts[1:]:
                options[callee.called] = callee.parts[1]
                callee = callee.parts[0].parts[0]
            else:
                break
        arguments = tuple(self.value(one, frame) for one in written.parts[1:])
        kinds = [self._type_of(one, frame) for one in written.parts[1:]]
        if callee.kind != "member":
            return self._plain(callee, arguments, kinds, frame, is_statement)
        options = {name: self.value(one, frame) for name, one in options.items()}
        return self._method(callee, arguments, kinds, options, frame)

    def _plain(
        self, callee: Term, arguments: tuple[Term, ...], kinds: list[str], frame: Frame, is_statement: bool
    ) -> Term:
        name, line, course, lineage = callee.text, callee.line, self.course, self.lineage
        whole = term("call", "", (callee, *arguments), line)
        is_library = frame.function.contract not in (one.name for one in lineage.order)
        within = frame.function.contract if is_library else ""
        if name in ("require", "assert") and arguments:
            course.note("require", subject=arguments[0])
            course.assume(arguments[0])
        elif name.removeprefix(YUL) in ("selfdestruct", "suicide") and arguments:
            course.note("destroy", subject=arguments[0])
        elif name == RECOVER:
            course.note("recover", subject=whole)
        elif name in ("blockhash", "gasleft"):
            return term("global", name, arguments, line)
        elif name.startswith(YUL) and (how := _LOW_LEVEL.get(name.removeprefix(YUL))) and len(arguments) > 2:
            options = {"value": arguments[2]} if how == "call" else {}
            data = term("global", "msg.data") if how == "delegatecall" else frame.values.get(_MEMORY, NOTHING)
            return self._external(how, arguments[1], (data,), {"gas": arguments[0], **options})
        elif name == f"{YUL}mstore" and arguments:
            frame.values[_MEMORY] = mixed(frame.values.get(_MEMORY, ZERO), arguments[-1])
        elif name == f"{YUL}keccak256":
            return term(
                "call", "", (term("name", "keccak256"), frame.values.get(_MEMORY, ZERO), *arguments), line
            )
        elif function := lineage.function(name, kinds, within=within):
            return self.enter(function, arguments)
        elif len(arguments) == 1 and (_ELEMENTARY.fullmatch(name) or name in lineage.declared):
            return arguments[0]
        elif name in lineage.types or _BUILT_IN.fullmatch(name):
            return whole
        elif name == "_msgSender":
            return CALLER
        elif name[:1].isupper():
            return arguments[0] if len(arguments) == 1 else whole
        else:
            whole = term("call", "", (term("name", UNSEEN + name), *arguments), line)
            course.note("output", subject=whole)
            if is_statement and len(arguments) < 2:
                course.assume(whole)
        return whole

    def _method(
        self,
        callee: Term,
        arguments: tuple[Term, ...],
        kinds: list[str],
        options: dict[str, Term],
        frame: Frame,
    ) -> Term:
        name, holder, lineage, count = callee.text, callee.parts[0], self.lineage, len(arguments)
        whole = term("call", "", (term("name", name), *arguments), callee.line)
        receiver = self.value(holder, frame)
        if receiver.kind == "name":
            # `abi`, `block`, `super`, or a library.
            if name == "blockhash":
                return term("global", name, arguments, callee.line)
            after = frame.function.contract if holder.text == "super" else ""
            is_known = bool(after) or holder.text in lineage.declared
            if is_known and (function := lineage.function(name, kinds, within=holder.text, after=after)):
                return self.enter(function, arguments)
            if name == SAFE_RECOVER:
                self.course.note("recover", subject=whole)
            elif holder.text != "abi" and not is_known:
                self.course.note("output", subject=whole)
            return arguments[0] if name in ("wrap", "unwrap") and arguments else whole
        if name in _LOW_LEVEL:
            return self._external(_LOW_LEVEL[name], receiver, arguments, options)
        if name in ("transfer", "send") and count == 1:
            return self._external(name, receiver, (), {"value": arguments[0]})
        if name in ("push", "pop") and receiver.variable:
            self.course.note("write", how=name, subject=receiver, value=mixed(*arguments or [NOTHING]))
            return whole
        foreign = lineage.elsewhere(name, count, in_library=False)
        attached = [
            one for one in lineage.elsewhere(name, count + 1, in_library=True) if one.body is not None
        ]
        kind = self._type_of(holder, frame)
        exact = [one for one in attached if one.parameters[0].type == kind]
        if exact or (attached and not (foreign and kind in lineage.declared)):
            return self.enter((exact or attached)[0], (receiver, *arguments))
        if not foreign and name in _CHECKED_SUMS and arguments:
            if name == "sub":
                self.course.assume(term("binary", ">=", (receiver, arguments[0])))
            return term("binary", _CHECKED_SUMS[name], (receiver, arguments[0]), callee.line)
        if not foreign and (name == SAFE_RECOVER or receiver.kind == "call"):
            whole = term("call", "", (term("name", name), receiver, *arguments), callee.line)
            if name == SAFE_RECOVER:
                self.course.note("recover", subject=whole)
            return whole
        is_getter = not foreign and kind in lineage.declared
        only_reads = is_getter or (bool(foreign) and all(one.only_reads for one in foreign))
        return self._external("view" if only_reads else "method", receiver, arguments, options, name)

    def _external(
        self, how: str, target: Term, arguments: tuple[Term, ...], options: dict[str, Term], name: str = ""
    ) -> Term:
        if how == "call" and "gas" in options and _STIPEND.fullmatch(options["gas"].text):
            how = "send"
        amount = options.get("value", NOTHING)
        event = self.course.note(
            "call", how=how, subject=target, value=amount, arguments=arguments, name=name
        )
        return term("result", str(event.number), (target, *arguments), event.place.line)

    def _type_of(self, written: Term, frame: Frame) -> str:
        if written.kind == "call":
            return written.called
        variable = frame.declared.get(written.text) or self.lineage.variables.get(written.text)
        return variable.type if variable and written.kind == "name" else ""
