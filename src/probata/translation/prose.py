"""Finds the prose in a report, and leaves its code, names and enumerated values alone."""

from msgspec.structs import replace

from probata.catalog import load_catalog
from probata.catalog.rule import Rule
from probata.core.report import Finding, Gap, Report, Step, Suppression
from probata.translation.glossary import ENGLISH, glossary


def translated(report: Report, lang: str) -> Report:
    """A sentence that has no translation stays as it is."""
    return report if lang == ENGLISH else _Translator(lang).report(report)


def untranslated(report: Report, lang: str = "zh") -> list[str]:
    """The sentences and phrases of an English report that have no translation."""
    translator = _Translator(lang)
    translator.report(report)
    return sorted(translator.left)


def translated_rule(rule: Rule, lang: str) -> Rule:
    prose = None if lang == ENGLISH else glossary(lang).rules.get(rule.id)
    return replace(rule, title=prose.title, why=prose.why, fix=prose.fix) if prose else rule


class _Translator:
    def __init__(self, lang: str) -> None:
        self._glossary = glossary(lang)
        self._rules = load_catalog().rules
        self.left: set[str] = set()

    def report(self, report: Report) -> Report:
        return replace(
            report,
            findings=tuple(map(self._finding, report.findings)),
            refuted=tuple(map(self._finding, report.refuted)),
            suppressed=tuple(map(self._finding, report.suppressed)),
            ignored_suppressions=tuple(map(self._suppression, report.ignored_suppressions)),
            skipped=tuple(replace(skip, reason=self._prose(skip.reason)) for skip in report.skipped),
            coverage=replace(
                report.coverage,
                sources=tuple(map(self._prose, report.coverage.sources)),
                gaps=tuple(map(self._gap, report.coverage.gaps)),
            ),
        )

    def _gap(self, gap: Gap) -> Gap:
        """Most names are those of products, which stay as they are."""
        return replace(gap, name=self._glossary.phrases.prose(gap.name).text) if " " in gap.name else gap

    def _finding(self, finding: Finding) -> Finding:
        rule, prose = self._rules.get(finding.rule), self._glossary.rules.get(finding.rule)
        if rule and prose:
            why = self._ending_with(finding.why, rule.why, prose.why)
            fix = self._ending_with(finding.fix, rule.fix, prose.fix)
        else:
            why, fix = self._prose(finding.why), self._prose(finding.fix)
        return replace(
            finding,
            why=why,
            fix=fix,
            trace=tuple(self._step(step, is_source=not at) for at, step in enumerate(finding.trace)),
            refutation=replace(finding.refutation, reason=self._prose(finding.refutation.reason)),
            proof=finding.proof and replace(finding.proof, reason=self._prose(finding.proof.reason)),
            suppression=finding.suppression and self._suppression(finding.suppression),
        )

    def _step(self, step: Step, *, is_source: bool) -> Step:
        note = self._glossary.phrases.note_or_code(step.note) if is_source else self._prose(step.note)
        return replace(step, note=note)

    def _suppression(self, suppression: Suppression) -> Suppression:
        """Its reason is in its author's own words."""
        return replace(suppression, problem=suppression.problem and self._prose(suppression.problem))

    def _ending_with(self, text: str, english: str, other: str) -> str:
        """Sentences on the case stand before the rule's own."""
        if not text.endswith(english):
            return self._prose(text)
        case = self._prose(text.removesuffix(english).rstrip())
        return case + other if not case or case.endswith("。") else f"{case} {other}"

    def _prose(self, text: str) -> str:
        rendering = self._glossary.phrases.prose(text)
        self.left.update(rendering.left)
        return rendering.text
