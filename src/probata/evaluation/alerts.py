"""What a tool said about a corpus, in the one form that is scored, whichever tool it was."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from probata.evaluation.corpus import Place


class Stage(StrEnum):
    FOUND = "found"
    SURVIVED = "survived"
    PROVED = "proved"


class Alert(Struct, frozen=True, order=True):
    place: Place
    rule: str
    cwes: tuple[int, ...]
    reached: Stage = Stage.SURVIVED
    refutation: str = ""
    """Why an alert that was only found went no further."""
    advisory: bool = False
    """It is advice on the project's safeguards, which RealVuln's score leaves out."""
    is_low: bool = False

    def __str__(self) -> str:
        cwes = ", ".join(f"CWE-{cwe}" for cwe in self.cwes) or "no CWE"
        return f"{self.rule} ({cwes}) at {self.place}"

    def stands_after(self, stage: Stage) -> bool:
        order = list(Stage)
        return order.index(self.reached) >= order.index(stage)


class Unfinished(Struct, frozen=True, order=True):
    """A file, or a whole folder, that the tool did not get through."""

    path: str
    reason: str


class Tool(Struct, frozen=True):
    name: str
    version: str
    commit: str | None = None

    def __str__(self) -> str:
        return f"{self.name} {self.version}".strip() + (f" ({self.commit})" if self.commit else "")


class Testimony(Struct, frozen=True, kw_only=True):
    """One pass of one tool. Paths are relative to the corpus's root."""

    tool: Tool
    settings: tuple[str, ...] = ()
    stages: tuple[Stage, ...]
    """The stages that this tool tells apart."""
    alerts: tuple[Alert, ...]
    unfinished: tuple[Unfinished, ...] = ()

    def without_low(self) -> "Testimony":
        alerts = tuple(alert for alert in self.alerts if not alert.is_low)
        return replace(self, alerts=alerts, settings=(*self.settings, "--ignore-low"))
