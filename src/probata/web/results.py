"""A finished audit as the page reads it: in a language, part by part, and filtered."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from probata.core.report import Finding
from probata.reports import html
from probata.reports.outline import Outline
from probata.reports.search import SEARCH_CHARACTERS, searched_text
from probata.translation import worded
from probata.web.messages import Outcome


class Query(Struct, frozen=True):
    part: str = "findings"
    start: Annotated[int, Meta(ge=0)] = 0
    words: Annotated[str, Meta(max_length=SEARCH_CHARACTERS)] = ""
    severity: str = ""
    category: str = ""
    status: str = ""
    path: str = ""
    line: int = 0
    end_line: int = 0
    """With `line`, the function that was chosen in the tree."""

    def admits(self, finding: Finding[str]) -> bool:
        return (
            self.severity in ("", finding.severity)
            and self.category in ("", finding.category)
            and self.status in ("", finding.status)
            and self.path in ("", finding.path)
            and (not self.line or self.line <= finding.line <= self.end_line)
        )


class Edition:
    """A report in one language."""

    def __init__(self, outcome: Outcome, lang: str) -> None:
        self._lang, self._excerpts = lang, outcome.excerpts
        self.report = worded(outcome.report, lang)
        self.outline = Outline(self.report)
        self.parts: dict[str, Sequence[object]] = {
            "findings": self.outline.counted,
            "changed-routes": self.report.route_changes,
            "known": self.outline.known,
            "outside": self.outline.outside,
            "overruled": self.report.refuted,
            "suppressed": self.report.suppressed,
            "ignored": self.report.ignored_suppressions,
            "duplicates": self.report.duplicates,
            "routes": self.report.routes,
            "skipped": self.outline.skips,
        }

    def rows(self, query: Query) -> Sequence[object]:
        """All that match, whatever page is asked for."""
        if query.part != "findings":
            return self.parts.get(query.part, ())
        words = query.words.lower().split()
        return [
            finding
            for finding, text in zip(self.outline.counted, self._texts, strict=True)
            if query.admits(finding) and all(word in text for word in words)
        ]

    @cached_property
    def _texts(self) -> list[str]:
        titles = html.titles(self._lang)
        return [searched_text(one, titles.get(one.rule, ""), self._excerpts) for one in self.outline.counted]


class Result:
    def __init__(self, title: str | None, outcome: Outcome) -> None:
        self.title = title
        """The folder or link as it was typed. A pasted diff has none."""
        self.outcome = outcome
        self._editions: dict[str, Edition] = {}

    def edition(self, lang: str) -> Edition:
        if lang not in self._editions:
            self._editions[lang] = Edition(self.outcome, lang)
        return self._editions[lang]
