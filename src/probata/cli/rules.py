"""`probata rules` and `probata explain`: the catalog's rules, as a list and one at a time."""

import json
import textwrap
from collections.abc import Iterator
from difflib import get_close_matches

import click

from probata.catalog.rule import Rule
from probata.cli.language import lang_option
from probata.cli.options import rules_option
from probata.cli.streams import show
from probata.core import cwe
from probata.core.errors import UsageError
from probata.reports import cells
from probata.translation import Wording, translated_rule

_LIST_VERSION = 1
_PUBLIC_FIELDS = ("id", "title", "category", "cwe", "severity", "why", "fix", "references")


@click.command()
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    help="Default: text.",
)
@lang_option
@rules_option
def rules(form: str, lang: str, rules: tuple[str, ...]) -> None:
    """List the rules."""
    listed = sorted(_load(lang, rules).values(), key=lambda rule: (-rule.severity.rank, rule.id))
    show(_as_json(listed) if form == "json" else _as_table(listed, Wording(lang)))


@click.command()
@click.argument("rule")
@lang_option
@rules_option
def explain(rule: str, lang: str, rules: tuple[str, ...]) -> None:
    """Explain a rule, with an example and its fix."""
    known = _load(lang, rules)
    name = rule.strip().lower().replace("_", "-")
    if name not in known:
        by_number = [each.id for each in known.values() if name in (f"cwe-{each.cwe}", str(each.cwe))]
        by_part = [each for each in known if name.replace("-", "") in each.replace("-", "")]
        close = by_number or by_part or get_close_matches(name, known, n=1)
        remedy = f"Did you mean {' or '.join(close[:3])}?" if close else "'probata rules' lists them."
        raise UsageError(f"{rule!r} is not a rule. {remedy}")
    show("\n\n".join(_paragraphs(known[name], Wording(lang))) + "\n")


def _load(lang: str, files: tuple[str, ...]) -> dict[str, Rule]:
    from probata.catalog import load_catalog
    from probata.targets.attachments import read_attachment

    catalog = load_catalog(tuple((name, read_attachment(name)) for name in files))
    return {name: translated_rule(rule, lang) for name, rule in catalog.rules.items()}


def _as_table(listed: list[Rule], say: Wording) -> str:
    rows = [(say("RULE"), say("SEVERITY"), say("CATEGORY"), "CWE", say("TITLE"))]
    rows += [(rule.id, rule.severity, rule.category, str(rule.cwe), rule.title) for rule in listed]
    widths = [max(map(cells.width, column)) for column in zip(*rows, strict=True)]
    return "".join("  ".join(map(cells.padded, row, widths)).rstrip() + "\n" for row in rows)


def _as_json(listed: list[Rule]) -> str:
    entries = [
        {field: getattr(rule, field) for field in _PUBLIC_FIELDS} | {"owasp": cwe.owasp(rule.cwe)}
        for rule in listed
    ]
    return json.dumps({"schema_version": _LIST_VERSION, "rules": entries}, indent=2) + "\n"


def _paragraphs(rule: Rule, say: Wording) -> Iterator[str]:
    owasp = cwe.owasp(rule.cwe)
    facts: dict[str, str] = {say("Severity"): rule.severity, say("Category"): rule.category}
    facts["CWE"] = f"CWE-{rule.cwe} {cwe.name(rule.cwe)}"
    if owasp:
        facts["OWASP"] = f"{owasp} {cwe.owasp_title(owasp)}"
    yield _under(
        f"{rule.id}: {rule.title}", "\n".join(cells.padded(label, 10) + fact for label, fact in facts.items())
    )
    yield _under(say("Why"), "\n".join(cells.wrapped(rule.why, 96)))
    yield _under(say("Fix"), "\n".join(cells.wrapped(rule.fix, 96)))
    for language, example in rule.examples.items():
        yield _under(say("Reported ({language})", language=language), example.bad)
        yield _under(say("Mended ({language})", language=language), example.good)
    if rule.references:
        yield _under(say("References"), "\n".join(rule.references))


def _under(heading: str, body: str) -> str:
    return f"{heading}\n{textwrap.indent(body.rstrip(), '  ')}"
