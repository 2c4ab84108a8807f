"""Finds the habits that hide failures, or that leak state from one call into the next."""

from itertools import chain

from probata.checks.by_file import by_file
from probata.checks.guardrails.defaults import changed_defaults
from probata.checks.guardrails.handlers import careless_handlers
from probata.checks.subject import Subject
from probata.core.claims import Claim, Found
from probata.core.ir import Module
from probata.core.report import Evidence
from probata.languages.registry import language_named


def find(subject: Subject) -> Found:
    modules = {
        module.path: module
        for module in subject.modules
        if subject.target.asks_for(module.path) and not language_named(module.language).is_test(module.path)
    }
    paths = dict.fromkeys(modules, "")
    found = by_file(subject, "guardrails", paths, lambda path: _claims(modules[path]), Claim)
    return Found(tuple(chain.from_iterable(found.values())))


def _claims(module: Module) -> list[Claim]:
    return [
        Claim(
            rule=rule,
            evidence=Evidence.MATCHED,
            path=module.path,
            line=line,
            end_line=line,
            function=function.name if function.parent is not None else None,
            tried=tried,
        )
        for function in module.functions
        for rule, line, tried in (*careless_handlers(function), *changed_defaults(function, module))
    ]
