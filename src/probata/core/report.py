"""The result of an audit. Its JSON form is these records, field for field, once they are worded."""

from enum import StrEnum
from typing import Generic, Literal

from msgspec import Struct

from probata.core.messages import Prose
from probata.core.proof import Proof
from probata.core.protection import ListedGuard, ListedRoute

SCHEMA_VERSION = 1


class Category(StrEnum):
    INJECTION = "injection"
    XSS = "xss"
    SECRET_LEAK = "secret_leak"
    AUTH_BYPASS = "auth_bypass"
    CRYPTO_WEAK = "crypto_weak"
    CVE_DEPENDENCY = "cve_dependency"
    IAC_MISCONFIG = "iac_misconfig"
    DATA_LEAK = "data_leak"
    MISCONFIG = "misconfig"
    COMPLIANCE = "compliance"
    GUARDRAIL = "guardrail"
    CONTRACT = "contract"


class Severity(StrEnum):
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"

    @property
    def rank(self) -> int:
        """Larger is worse."""
        return ("low", "medium", "high").index(self)


class Status(StrEnum):
    CONFIRMED = "CONFIRMED"
    PARTIAL = "PARTIAL"
    UNVERIFIABLE = "UNVERIFIABLE"
    REFUTED = "REFUTED"


class Evidence(StrEnum):
    MATCHED = "matched"
    TRACED = "traced"
    REASONED = "reasoned"
    EXECUTED = "executed"


class Verdict(StrEnum):
    PASS = "pass"
    WARN = "warn"
    BLOCK = "block"


class ShownStep(Struct, Generic[Prose], frozen=True):
    """One place on the way from a source to a sink."""

    path: str
    line: int
    note: Prose


class Refutation(Struct, Generic[Prose], frozen=True):
    """What was tried against a claim. The place is that of the defence, whether it held or not."""

    reason: Prose
    path: str | None = None
    line: int | None = None
    code: str | None = None


class Suppression(Struct, Generic[Prose], frozen=True, order=True):
    """A comment that asks for a rule to be silent on one statement, or a decision on one finding."""

    path: str
    line: int
    rule: str
    reason: str
    problem: Prose | None = None
    """A sentence on why it has no effect."""


class SetAside(StrEnum):
    """Why a finding's status does not follow a model's dissent."""

    NO_LINE = "no_line"
    PROVED = "proved"
    UNTRUSTED = "untrusted"
    ADDRESSED = "addressed"
    UNSEEN = "unseen"


class Opinion(Struct, frozen=True):
    """How a model ruled on a finding."""

    status: Status
    reason: str
    """In the model's own words."""
    set_aside: SetAside | None = None


class Finding(Struct, Generic[Prose], frozen=True, kw_only=True):
    fingerprint: str
    rule: str
    category: Category
    cwe: int
    owasp: str
    severity: Severity
    status: Status
    evidence: Evidence
    in_scope: bool = True
    """False if the change did not introduce it, or the baseline knows it."""
    baselined: bool = False
    test_code: bool = False
    path: str
    line: int
    end_line: int
    function: str | None
    commit: str | None = None
    """For a secret that the head no longer has, the commit in which its path, lines and code are."""
    code: str
    why: Prose
    fix: Prose
    references: tuple[str, ...] = ()
    trace: tuple[ShownStep[Prose], ...] = ()
    """The worst flow: its first step is the source and its last the sink. Empty for a matched finding."""
    changed: ShownStep[Prose] | None = None
    """In a diff, the changed line that lies on its way, or nearest to it."""
    flows: tuple[str, ...] = ()
    """A digest, free of line numbers, of each flow from an entry point to this sink."""
    refutation: Refutation[Prose]
    suppression: Suppression[Prose] | None = None
    proof: Proof[Prose] | None = None
    opinion: Opinion | None = None
    same_cause_as: str | None = None
    """The fingerprint of the finding under which a model's reporter merged it."""


class Copy(Struct, frozen=True, order=True):
    path: str
    line: int
    end_line: int
    function: str


class Cluster(Struct, frozen=True):
    """Functions that are copies of one another."""

    kind: Literal["exact", "near"]
    functions: tuple[Copy, ...]
    reason: str | None = None
    """If it took a model to confirm them, its words."""


class SkipKind(StrEnum):
    SYNTAX_ERROR = "syntax_error"
    BINARY = "binary"
    MINIFIED = "minified"
    OVERSIZED = "oversized"
    VENDORED = "vendored"
    EXCLUDED = "excluded"
    SPECIAL_FILE = "special_file"
    NOT_LOOKED_UP = "not_looked_up"
    UNSEEN = "unseen"
    NOT_REVIEWED = "not_reviewed"
    DISCARDED = "discarded"
    CHANGED_AND_UNAUDITED = "changed_and_unaudited"
    UNREADABLE = "unreadable"
    CRASHED = "crashed"
    DEADLINE = "deadline"
    MODEL_FAILED = "model_failed"


_FAILURES = (
    SkipKind.CHANGED_AND_UNAUDITED,
    SkipKind.UNREADABLE,
    SkipKind.CRASHED,
    SkipKind.DEADLINE,
    SkipKind.MODEL_FAILED,
)


class Skip(Struct, Generic[Prose], frozen=True, order=True):
    """Something that was not audited, or only in part."""

    path: str
    reason: Prose
    kind: SkipKind

    @property
    def leaves_audit_unfinished(self) -> bool:
        return self.kind in _FAILURES


class GapKind(StrEnum):
    FORMAT = "format"
    FRAMEWORK = "framework"
    SYNTAX = "syntax"
    MINIFIED = "minified"
    OVERSIZED = "oversized"
    BINARY = "binary"
    SUBMODULE = "submodule"
    NOT_LOOKED_UP = "not_looked_up"
    NO_CODE = "no_code"
    HISTORY = "history"
    MEMORY_SAFETY = "memory_safety"


class Gap(Struct, Generic[Prose], frozen=True):
    """Code in scope that the verdict does not cover."""

    kind: GapKind
    name: Prose
    """Of the language, format or framework, if it has one that is known."""
    paths: tuple[str, ...] = ()


class Widening(Struct, frozen=True, order=True):
    """A function in which the analysis reached bounds, and so merged what it could no longer tell apart."""

    path: str
    line: int
    function: str
    bounds: tuple[str, ...]


class Coverage(Struct, Generic[Prose], frozen=True):
    files: int = 0
    lines: int = 0
    categories: tuple[Category, ...] = ()
    redacted_count: int = 0
    not_analysed: dict[str, int] = {}
    """Files that no check reads, counted by language or format."""
    widened: dict[str, int] = {}
    """In how many functions each of the engine's bounds was reached."""
    sources: tuple[Prose, ...] = ()
    """A line on each body of outside data that the audit rested on, with its age."""
    gaps: tuple[Gap[Prose], ...] = ()
    widenings: tuple[Widening, ...] = ()


class SkipReason(StrEnum):
    """Why a change had nothing to audit."""

    DIFF_EMPTY = "diff_empty"
    NO_CODE_CHANGES = "no_code_changes"
    TEST_ONLY = "test_only_changes_skipped"


class Change(Struct, frozen=True):
    """What a diff compared. Each side is a commit, or a word such as `working tree` or `patch`."""

    base: str
    head: str
    paths: tuple[str, ...]


class RouteChangeKind(StrEnum):
    ADDED = "added"
    CHANGED = "changed"


class RouteChange(Struct, frozen=True):
    """A route that a change adds, or whose guards demand something else than they did."""

    kind: RouteChangeKind
    route: ListedRoute
    """As the head has it."""
    guards_before: tuple[ListedGuard, ...] = ()
    """With their places in the base."""


class Role(StrEnum):
    FINDER = "finder"
    VERIFIER = "verifier"
    REPORTER = "reporter"


class Usage(Struct, frozen=True):
    """What one role asked of its model. A recorded response counts as it did when it was new."""

    role: Role
    model: str
    requests: int = 0
    tool_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None
    """In dollars. Null if the model's price is not known."""
    estimated: bool = False
    """It comes from a dry run."""


class Report(Struct, Generic[Prose], frozen=True, kw_only=True):
    schema_version: int = SCHEMA_VERSION
    verdict: Verdict
    complete: bool
    skip_reason: SkipReason | None = None
    change: Change | None = None
    findings: tuple[Finding[Prose], ...] = ()
    refuted: tuple[Finding[Prose], ...] = ()
    suppressed: tuple[Finding[Prose], ...] = ()
    ignored_suppressions: tuple[Suppression[Prose], ...] = ()
    duplicates: tuple[Cluster, ...] = ()
    skipped: tuple[Skip[Prose], ...] = ()
    coverage: Coverage[Prose]
    target_settings: tuple[str, ...] = ()
    """Each setting that the audited tree chose for itself, as `file: name = value`."""
    repository_prefix: str = ""
    """The folder that paths are relative to, seen from the repository's root. Empty at the root."""
    summary: str | None = None
    """A model's account of the findings, in plain words. The verdict does not rest on it."""
    usage: tuple[Usage, ...] = ()
    routes: tuple[ListedRoute, ...] = ()
    """A scan's route table. Empty in a diff."""
    route_changes: tuple[RouteChange, ...] = ()
    """Empty in a scan, and for a bare patch. The verdict does not rest on them."""

    @property
    def exit_code(self) -> int:
        if not self.complete:
            return 3
        return 1 if self.verdict is Verdict.BLOCK else 0
