"""Turns the calls that are flaws in themselves into claims."""

from collections.abc import Iterator

from probata.checks.flows.purpose import protects_something
from probata.core import ir, lazy
from probata.core.claims import Claim
from probata.core.marks import Mark
from probata.core.messages import say
from probata.core.report import Evidence, Severity
from probata.core.traversal import walk
from probata.core.words import spoken
from probata.flow.domain.summary import Sink
from probata.flow.solve.engine import Engine
from probata.program.entities import FunctionInfo

_VERIFICATION = ("unverified-tls", "unverified-host-key")
_SWITCH = lazy.pattern(
    r"\b(insecure|unsafe|(un|no)?verif\w+|unauthorized|self signed"
    r"|(validate|check|ignore|skip|strict|trust|allow|disable) (\w+ )?(ssl|tls|cert\w*|host\w*))\b"
)
_OPTED_INTO = say("a caller or a setting must ask for it")


def matched_claims(engine: Engine) -> Iterator[Claim]:
    flags: dict[Sink, Mark | None] = {}
    for _, summary in engine.summaries():
        for at, defence in summary.flags.items():
            flags[at] = defence and flags.get(at, defence)
    for at, defence in flags.items():
        function = at.function
        is_incidental = engine.rules[at.rule].by_purpose and not protects_something(
            function.module.code, function.code, at.line, is_digest=at.rule == "weak-hash"
        )
        if is_incidental and at.seldom:
            continue
        is_opted_into = at.rule in _VERIFICATION and _is_asked_for(function, at.line)
        yield Claim(
            rule=at.rule,
            evidence=Evidence.MATCHED,
            path=function.module.path,
            line=at.line,
            end_line=at.end_line,
            function=function.code.name if function.code.parent is not None else None,
            defence=defence,
            precondition=at.given or (_OPTED_INTO if is_opted_into else None),
            severity=Severity.LOW if is_opted_into or (at.seldom and at.given) else None,
            in_test=function.module.is_test,
            incidental=is_incidental,
        )


def _is_asked_for(function: FunctionInfo, line: int) -> bool:
    """Whether the call stands under a test of a switch that is named for turning verification off or on."""
    choices = (
        node for statement in function.code.body for node in walk(statement) if isinstance(node, ir.If)
    )
    for choice in choices:
        if any(isinstance(node, ir.Call | ir.Assign) and node.line == line for node in walk(choice)):
            names = (_name(node) for arm in choice.arms if arm.line <= line for node in walk(arm.test))
            if any(_SWITCH.search(spoken(name)) for name in names):
                return True
    return False


def _name(node: ir.Node) -> str:
    if isinstance(node, ir.Call):
        return ",".join(argument.keyword or "" for argument in node.arguments)
    if isinstance(node, ir.Const) and isinstance(node.value, str) and " " not in node.value:
        return node.value
    return node.name if isinstance(node, ir.Name | ir.Field | ir.Global) else ""
