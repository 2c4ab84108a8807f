"""What passes between the server and an audit's process, as lines of JSON."""

from typing import Literal

from msgspec import Struct

from probata.core.messages import Message
from probata.core.report import Report
from probata.reports.excerpts import Excerpts
from probata.targets.links.address import Link
from probata.web.limits import Caps

Step = Literal["fetch", "index", "find", "refute", "prove", "report"]


class Job(Struct, frozen=True, kw_only=True):
    """One of `folder`, `link` and `patch` is given."""

    folder: str | None = None
    link: Link | None = None
    patch: str | None = None
    library: bool = False
    prove: bool = False
    model: str | None = None
    max_cost: str | None = None
    api_key: str | None = None
    lang: str
    caps: Caps
    public: bool


class Function(Struct, frozen=True):
    name: str
    line: int
    end_line: int
    findings: int = 0


class File(Struct, frozen=True, omit_defaults=True):
    path: str
    functions: tuple[Function, ...] = ()
    findings: int = 0
    severity: str = ""
    """That of its worst finding."""


class Advance(Struct, frozen=True, tag="advance"):
    step: Step
    done: int = 0
    total: int = 0


class Tree(Struct, frozen=True, tag="tree"):
    files: tuple[File, ...]


class Failure(Struct, frozen=True, tag="failure"):
    message: Message
    about: Literal["input", "key"] | None = None
    """What was refused, if the visitor can mend it."""


class Outcome(Struct, frozen=True, tag="outcome"):
    report: Report
    excerpts: Excerpts
    files: tuple[File, ...]
    seconds: dict[Step, float]
    """What each step that ran took."""


Reply = Advance | Tree | Failure | Outcome
