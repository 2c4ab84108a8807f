"""How bad a vulnerability is, by CVSS or by its database's own word."""

from collections.abc import Sequence

from msgspec import Struct

from probata.advisories.advisory import Advisory
from probata.core.report import Severity

_HIGH_SCORE = 7.0
_MEDIUM_SCORE = 4.0

_LABELS = {
    **dict.fromkeys(("critical", "high", "important"), Severity.HIGH),
    **dict.fromkeys(("moderate", "medium"), Severity.MEDIUM),
    **dict.fromkeys(("low", "negligible", "unmaintained", "unsound", "notice"), Severity.LOW),
}


class Rating(Struct, frozen=True):
    severity: Severity
    score: float | None = None
    label: str | None = None
    malicious: bool = False

    @property
    def rank(self) -> tuple[bool, int, float]:
        """Larger is worse."""
        return self.malicious, self.severity.rank, self.score or 0


def rate(advisories: Sequence[Advisory]) -> Rating:
    """Where the records of one vulnerability disagree, the worst counts. One that nobody rated is medium."""
    if any(advisory.malicious for advisory in advisories):
        return Rating(Severity.HIGH, malicious=True)
    if scores := [score for advisory in advisories if (score := _score(advisory)) is not None]:
        worst = max(scores)
        if worst >= _HIGH_SCORE:
            return Rating(Severity.HIGH, worst)
        return Rating(Severity.MEDIUM if worst >= _MEDIUM_SCORE else Severity.LOW, worst)
    labelled = [Rating(_LABELS[each.label], label=each.label) for each in advisories if each.label in _LABELS]
    return max(labelled, key=lambda rating: rating.rank, default=Rating(Severity.MEDIUM))


def _score(advisory: Advisory) -> float | None:
    """The base score in the newest version of CVSS that the record has a valid vector for."""
    from cvss import CVSS2, CVSS3, CVSS4, CVSSError

    for prefix, scheme in (("CVSS:4", CVSS4), ("CVSS:3", CVSS3), ("", CVSS2)):
        scores = []
        for vector in advisory.vectors:
            try:
                if vector.startswith(prefix):
                    scores.append(float(scheme(vector.removeprefix("CVSS:2.0/").strip("()/ ")).base_score))
            except CVSSError:
                continue
        if scores:
            return max(scores)
    return None
