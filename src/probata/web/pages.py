"""Renders the dashboard's page, the rows that it asks for later, and its downloads."""

import re
from collections.abc import Callable
from functools import cache, partial
from importlib.resources import files
from typing import NamedTuple

import msgspec
from starlette.requests import Request

from probata.core.report import Report
from probata.reports import html, render_json, render_markdown, render_sarif, render_text
from probata.translation.glossary import ENGLISH
from probata.web import limits
from probata.web.results import Query, Result

_environment = cache(html.environment)

_LANGUAGES = (ENGLISH, "zh")
_MEDIA = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}


class Format(NamedTuple):
    title: str
    media_type: str
    render: Callable[[Result, str], str]


def _html(result: Result, lang: str) -> str:
    return html.render_html(result.outcome.report, lang, result.outcome.excerpts, target=result.title)


def _plain(render: Callable[[Report, str], str]) -> Callable[[Result, str], str]:
    return lambda result, lang: render(result.outcome.report, lang)


FORMATS = {
    "html": Format("HTML", "text/html", _html),
    "md": Format("Markdown", "text/markdown", _plain(render_markdown)),
    "json": Format("JSON", "application/json", _plain(render_json)),
    "sarif": Format("SARIF", "application/sarif+json", _plain(render_sarif)),
    "txt": Format("TXT", "text/plain", _plain(partial(render_text, verbose=True))),
}


@cache
def assets() -> dict[str, tuple[str, str]]:
    """The text and media type of each, by name. No path is ever made from a request."""
    texts = {file.name: file.read_text("utf-8") for file in (files("probata.web") / "assets").iterdir()}
    texts["report.css"] = html.asset("report.css")
    return {
        name: (text, _MEDIA[ending])
        for name, text in texts.items()
        if (ending := name.split(".")[-1]) in _MEDIA
    }


def language_of(request: Request) -> str:
    """The visitor's choice, and else the first of the browser's that we have."""
    asked = (request.query_params.get("lang"), request.cookies.get("probata-lang"))
    accepted = re.findall(r"(?:^|,) *([a-z]+)", request.headers.get("accept-language", "").lower())
    return next((lang for lang in (*asked, *accepted) if lang and lang in _LANGUAGES), ENGLISH)


def start_page(lang: str, **facts: object) -> str:
    return _environment(lang).get_template("dashboard/start.html").render(facts)


def result_page(result: Result, name: str, lang: str) -> str:
    edition = result.edition(lang)
    return _with_rows("result", result, lang)(
        name=name,
        title=result.title,
        report=edition.report,
        outline=edition.outline,
        parts=edition.parts,
        seconds=result.outcome.seconds,
        files=msgspec.to_builtins(result.outcome.files),
        formats=FORMATS,
    )


def rows_page(result: Result, query: Query, lang: str) -> str:
    return _with_rows("more", result, lang)(query=query, rows=result.edition(lang).rows(query))


def _with_rows(page: str, result: Result, lang: str) -> Callable[..., str]:
    template = _environment(lang).get_template(f"dashboard/{page}.html")
    shared = {
        "excerpts": result.outcome.excerpts,
        "page_rows": limits.PAGE_ROWS,
        "open_rows": limits.OPEN_ROWS,
    }
    return lambda **facts: template.render(shared | facts)
