"""The report as one HTML file, which loads nothing and lets nothing run but its own filter."""

import base64
import hashlib
import re
from importlib.resources import files
from typing import TYPE_CHECKING

from probata.catalog import load_catalog
from probata.core import cwe
from probata.core.messages import Prose
from probata.core.report import Report
from probata.reports import routes
from probata.reports.excerpts import SHOWN_COPIES, Excerpts, differing, opening
from probata.reports.outline import (
    Outline,
    a_few,
    by_severity,
    compared,
    gap_title,
    not_checked,
    nothing_to_audit,
)
from probata.reports.printable import printable
from probata.reports.search import SEARCH_CHARACTERS, searched_text
from probata.translation import Wording, translated_rule, worded

if TYPE_CHECKING:
    from jinja2 import Environment


def render_html(
    audit: Report[Prose], lang: str = "en", excerpts: Excerpts | None = None, *, target: str | None = None
) -> str:
    """`target` is the name of what was audited, for the heading."""
    from markupsafe import Markup

    report = worded(audit, lang)
    style, script = asset("report.css"), asset("filter.js")
    policy = (
        f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'; "
        "base-uri 'none'; form-action 'none'"
    )
    page = environment(lang).get_template("report.html")
    return page.render(
        report=report,
        outline=Outline(report),
        excerpts=excerpts or Excerpts(),
        target=target,
        policy=policy,
        style=Markup(style),
        script=Markup(script),
    )


def environment(lang: str) -> "Environment":
    """All that the macros in `templates/views.html` need, for any page that shows a report."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    from probata.reports.highlighting import highlighted

    templates = Environment(
        loader=PackageLoader("probata.reports"),
        autoescape=True,
        finalize=_visible,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.globals |= {
        "lang": "zh-Hans" if lang == "zh" else lang,
        "say": Wording(lang),
        "titles": titles(lang),
        "cwe": cwe,
        "route_words": routes,
        "by_severity": by_severity,
        "compared": compared,
        "gap_title": gap_title,
        "not_checked": not_checked,
        "a_few": a_few,
        "nothing_to_audit": nothing_to_audit,
        "highlighted": highlighted,
        "differing": differing,
        "searched_text": searched_text,
        "search_characters": SEARCH_CHARACTERS,
        "opening": opening,
        "shown_copies": SHOWN_COPIES,
        "split_at_backticks": re.compile("`([^`]+)`").split,
    }
    return templates


def titles(lang: str) -> dict[str, str]:
    """By id, of the built-in rules and of those that only a model checks."""
    from probata.review.finder.policy_search import policy_rules

    rules = load_catalog((policy_rules(),)).rules
    return {name: translated_rule(rule, lang).title for name, rule in rules.items()}


def _visible(value: object) -> object:
    """Escaping leaves direction marks and controls as they are. Markup is our own."""
    return printable(value) if type(value) is str else value


def asset(name: str) -> str:
    return (files("probata.reports") / "templates" / name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"
