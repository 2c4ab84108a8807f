"""Tells a user which optional part a command lacks."""

from importlib.util import find_spec

from probata.core.errors import UsageError


def require_extra(extra: str, *modules: str) -> None:
    if missing := [module for module in modules if find_spec(module) is None]:
        raise UsageError(
            f"This command needs {' and '.join(missing)}. In Probata's folder, run: pip install '.[{extra}]'"
        )
