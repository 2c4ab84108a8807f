"""Finds the habits that hide failures, or that leak state from one call into the next."""

from probata.core.claims import Claim, Found
from probata.core.report import Evidence
from probata.finders.guardrails.defaults import changed_defaults
from probata.finders.guardrails.handlers import careless_handlers
from probata.finders.subject import Subject
from probata.languages.registry import language_named


def find(subject: Subject) -> Found:
    return Found(
        tuple(
            Claim(
                rule=rule,
                evidence=Evidence.MATCHED,
                path=module.path,
                line=line,
                end_line=line,
                function=function.name if function.parent is not None else None,
                tried=tried,
            )
            for module in subject.modules
            if subject.target.asks_for(module.path)
            and not language_named(module.language).is_test(module.path)
            for function in module.functions
            for rule, line, tried in (*careless_handlers(function), *changed_defaults(function, module))
        )
    )
