"""What a read of an environment variable gives when the variable is not set."""

from probata.catalog.names import lexicon
from probata.checks.configuration.files import dotted
from probata.checks.configuration.folding import TRUTHS, is_known
from probata.core import ir
from probata.core.claims import Origin
from probata.flow.domain.taint import Source
from probata.flow.domain.values import Instance, Value, constant, texts_of, typed
from probata.flow.solve.observation import Observation

_ENVIRONMENT = Instance("<environment>")
_LOOKUPS = ("get", "setdefault", "pop")


def when_unset(frame: Observation, expr: ir.Expr, value: Value) -> Value | None:
    """None, if it is no such read."""
    if isinstance(expr, ir.Call):
        return _of_call(frame, expr, value)
    if isinstance(expr, ir.Index):
        # Python raises an error instead.
        is_read = _is_the_environment(frame, expr.base) and frame.module.code.language != "python"
        return constant(None) if is_read else None
    return (
        typed(_ENVIRONMENT) if any(name in frame.libraries.attributes for name in _sources(value)) else None
    )


def _of_call(frame: Observation, call: ir.Call, value: Value) -> Value | None:
    callee = call.callee
    defaults = (one.value for one in call.arguments[1:] if one.keyword in (None, "default"))
    default = next(map(frame.value_of, defaults), None)
    if isinstance(callee, ir.Field) and _is_the_environment(frame, callee.base):
        return (default or constant(None)) if callee.name in _LOOKUPS else None
    if _sources(value) and not frame.runs_own_code(call):
        return default or constant(None)
    if not (default and lexicon().environment.occur_in(dotted(frame.module.code, callee))):
        return None
    # A wrapper reads "false" as false. Given no default, it may raise an error or have one of its own.
    texts = texts_of(default) if is_known(default) else ()
    return constant(TRUTHS.get(texts[0].lower(), texts[0])) if texts else default


def _is_the_environment(frame: Observation, expr: ir.Expr) -> bool:
    return frame.value_of(expr).types == (_ENVIRONMENT,)


def _sources(value: Value) -> list[str]:
    """The catalog's names for the environment, if the value is just what one of them gives."""
    roots = (flow.root for flow in value.flows if flow.exact and not flow.path)
    local = (root.name for root in roots if isinstance(root, Source) and root.origin is Origin.LOCAL)
    return [name for name in local if lexicon().environment.occur_in(name.partition("@")[0])]
