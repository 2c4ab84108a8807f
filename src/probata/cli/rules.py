"""`probata rules` and `probata explain`: the catalog's rules, as a list and one at a time."""

import json
import textwrap
from collections.abc import Iterator
from difflib import get_close_matches

import click

from probata.catalog.rule import Rule
from probata.cli.streams import show
from probata.core import cwe
from probata.core.errors import UsageError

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
def rules(form: str) -> None:
    """List the rules."""
    listed = sorted(_load().values(), key=lambda rule: (-rule.severity.rank, rule.id))
    show(_as_json(listed) if form == "json" else _as_table(listed))


@click.command()
@click.argument("rule")
def explain(rule: str) -> None:
    """Explain a rule, with an example and its fix."""
    known = _load()
    name = rule.strip().lower().replace("_", "-")
    if name not in known:
        by_number = [each.id for each in known.values() if name in (f"cwe-{each.cwe}", str(each.cwe))]
        by_part = [each for each in known if name.replace("-", "") in each.replace("-", "")]
        close = by_number or by_part or get_close_matches(name, known, n=1)
        remedy = f"Did you mean {' or '.join(close[:3])}?" if close else "'probata rules' lists them."
        raise UsageError(f"{rule!r} is not a rule. {remedy}")
    show("\n\n".join(_paragraphs(known[name])) + "\n")


def _load() -> dict[str, Rule]:
    from probata.catalog import load_catalog

    return load_catalog().rules


def _as_table(listed: list[Rule]) -> str:
    rows = [("RULE", "SEVERITY", "CATEGORY", "CWE", "TITLE")]
    rows += [(rule.id, rule.severity, rule.category, str(rule.cwe), rule.title) for rule in listed]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "".join("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in rows)


def _as_json(listed: list[Rule]) -> str:
    entries = [
        {field: getattr(rule, field) for field in _PUBLIC_FIELDS} | {"owasp": cwe.owasp(rule.cwe)}
        for rule in listed
    ]
    return json.dumps({"schema_version": _LIST_VERSION, "rules": entries}, indent=2) + "\n"


def _paragraphs(rule: Rule) -> Iterator[str]:
    owasp = cwe.owasp(rule.cwe)
    facts = [f"Severity  {rule.severity}", f"Category  {rule.category}"]
    facts.append(f"CWE       CWE-{rule.cwe} {cwe.name(rule.cwe)}")
    if owasp:
        facts.append(f"OWASP     {owasp} {cwe.owasp_title(owasp)}")
    yield _under(f"{rule.id}: {rule.title}", "\n".join(facts))
    yield _under("Why", textwrap.fill(rule.why, 96))
    yield _under("Fix", textwrap.fill(rule.fix, 96))
    for language, example in rule.examples.items():
        yield _under(f"Reported ({language})", example.bad)
        yield _under(f"Mended ({language})", example.good)
    if rule.references:
        yield _under("References", "\n".join(rule.references))


def _under(heading: str, body: str) -> str:
    return f"{heading}\n{textwrap.indent(body.rstrip(), '  ')}"
