"""Runs another file's top-level code where it is included, as a call that shares the caller's variables."""

from collections.abc import Mapping

from probata.core.claims import Origin
from probata.flow.domain.taint import Key, Source
from probata.flow.domain.values import UNKNOWN, Value, all_flows
from probata.flow.interpret import calls, names
from probata.flow.interpret.frame import Arguments, Frame
from probata.program.entities import ModuleInfo, Namespace, Variable


def include(frame: Frame, operands: list[Value], line: int) -> Value:
    """The file sees the variables that it reads, and leaves behind those that it sets."""
    module = _module(frame, operands[0])
    if module is None:
        return UNKNOWN
    before = dict(frame.state.variables)
    left, returns = _run(frame, module, before, line)
    _hand_on(frame, module, {name: value for name, value in before.items() if name not in left}, line)
    for name, value in left.items():
        frame.set_variable(name, value)
    for name in sorted(module.code.mutated & module.code.variables):
        frame.set_variable(name, names.value_of(frame, Variable(module, name), line))
    frame.state.ended |= not returns
    return UNKNOWN


def render(frame: Frame, operands: list[Value], line: int) -> Value:
    """The file is a template, which sees the items of these mappings and leaves nothing behind."""
    if module := _module(frame, operands[0]):
        given = {
            name: frame.item(mapping, name)
            for name in module.top_level.code.captures
            for mapping in operands[1:]
            if name in (mapping.fields or ())
        }
        if not frame.function.is_callable:  # A template hands its own variables to those that it includes.
            given = frame.state.variables | given
        _run(frame, module, given, line)
        listed = {str(key): value for one in operands[1:] for key, value in (one.fields or {}).items()}
        _hand_on(frame, module, listed, line)
    return UNKNOWN


def _module(frame: Frame, file: Value) -> ModuleInfo | None:
    found = (frame.program.module_of(kind) for kind in file.types if isinstance(kind, Namespace))
    return next((module for module in found if module is not frame.module), None)


def _run(
    frame: Frame, module: ModuleInfo, variables: Mapping[str, Value], line: int
) -> tuple[dict[str, Value], bool]:
    """The variables that the file sets, and whether it ever comes back."""
    script = module.top_level
    seen: dict[Key, Value] = {name: variables[name] for name in script.code.captures if name in variables}
    invocation = calls.invoke(frame, script, Value(fields=seen), None, Arguments(line, line))
    invocation.run()
    summary = invocation.summary
    left = {name: value for name, value in summary.scope.items() if name not in script.code.captures}
    left |= {name: invocation.value(value) for name, value in summary.rebinds.items()}
    return {name: frame.as_known(value) for name, value in left.items()}, summary.returns


def _hand_on(frame: Frame, module: ModuleInfo, variables: Mapping[str, Value], line: int) -> None:
    """What the file includes in turn may read input that the file itself never names."""
    inputs = {name for name, value in variables.items() if _holds_remote_input(value)}
    inputs.difference_update(module.top_level.code.captures, module.top_level.code.rebinds)
    reached = [module] if inputs else []
    for includer in reached:
        for other in frame.program.included_by(includer):
            if other not in reached and other is not frame.module:
                reached.append(other)
                if not inputs.isdisjoint(other.top_level.code.captures):
                    _run(frame, other, {name: variables[name] for name in inputs}, line)


def _holds_remote_input(value: Value) -> bool:
    return any(
        not isinstance(flow.root, Source) or flow.root.origin is Origin.REMOTE for flow in all_flows(value)
    )
