"""Runs the finders that need no flow analysis."""

from importlib import import_module

from probata.checks.subject import Subject
from probata.core.claims import Found
from probata.core.errors import UsageError
from probata.core.messages import say
from probata.core.report import Category, Skip, SkipKind

_FINDERS: dict[str, tuple[Category, ...]] = {
    "secrets": (Category.SECRET_LEAK,),
    "dependencies": (Category.CVE_DEPENDENCY,),
    "infrastructure": (Category.IAC_MISCONFIG,),
    "pages": (Category.XSS, Category.DATA_LEAK),
    "guardrails": (Category.GUARDRAIL,),
    "contracts": (Category.CONTRACT,),
    "duplicates": tuple(Category),
}
"""Each package with a `find(subject)`, and the categories for which it is imported and run."""
_ELSEWHERE = {"contracts": "probata.solidity.checks"}


def find_standalone(subject: Subject) -> Found:
    found = Found()
    for name, categories in _FINDERS.items():
        if any(map(subject.settings.wants, categories)) and not (subject.is_base and name == "duplicates"):
            try:
                found += import_module(_ELSEWHERE.get(name, f"probata.checks.{name}")).find(subject)
            except UsageError:
                raise
            except Exception as error:  # One finder's crash must not lose what the others found.
                reason = say(
                    "the check for {name} failed with {error}", name=name, error=type(error).__name__
                )
                found += Found(skipped=(Skip(subject.target.base, reason, SkipKind.CRASHED),))
    return found
