"""What an audit was asked to do."""

from typing import Literal

from msgspec import Struct

from probata.core.report import Category, Severity

FailOn = Literal["high", "medium", "low", "never"]

NEEDING_A_MODEL = ("finder_model", "verifier_model", "reporter_model", "single_agent", "replay", "dry_run")
"""Whoever gives one of these and no model would be misled by an audit that went on without."""


class Settings(Struct, frozen=True, kw_only=True):
    fail_on: FailOn = "high"
    only: tuple[Category, ...] = ()
    skip: tuple[Category, ...] = ()
    exclude: tuple[str, ...] = ()
    disable: tuple[str, ...] = ()
    """Rules that are turned off, by id."""
    library: bool = False
    untrusted: bool = False
    osv: str | None = None
    """A folder or zip of OSV records, in place of the installed snapshot."""
    baseline: str | None = None
    """The path of a file of known findings."""
    triage: str | None = None
    """The path of a file of decisions on findings."""
    decisions: str = ""
    """Its text, once it has been read."""
    severity: dict[str, Severity] = {}
    """By a rule's id, what holds in place of its own."""
    rules: tuple[str, ...] = ()
    """The paths of the user's own rules and library models."""
    extensions: tuple[tuple[str, str], ...] = ()
    """The name and text of each of those, once it has been read."""
    allow_new_suppressions: bool = False
    history: bool = False
    """A scan also searches every commit for secrets."""
    prove: bool = False
    python: str | None = None
    """The interpreter that has the target's dependencies."""
    proof_setup: str | None = None
    """The path of a file that says how to start the target, where that cannot be guessed."""
    cache: bool = True
    jobs: int | None = None
    timeout: float | None = None
    lang: str = "en"
    """The language in which a model writes."""
    model: str | None = None
    """`PROVIDER:ID`, which turns the model roles on. Its key is no setting, since settings are stored."""
    finder_model: str | None = None
    verifier_model: str | None = None
    reporter_model: str | None = None
    base_url: str | None = None
    max_cost: float | None = None
    max_tokens: int | None = None
    price: tuple[float, float] | None = None
    """Dollars for a million tokens in, and out."""
    requests_per_minute: int | None = None
    embeddings: str | None = None
    """An embedding model: a folder, or a name on the Hugging Face Hub."""
    single_agent: bool = False
    allow_model_refutations: bool = False
    responses: str | None = None
    """The folder of recorded responses, in place of the one in the cache."""
    replay: bool = False
    trace: str | None = None
    dry_run: bool = False
    folders: dict[str, "Settings"] = {}
    """What holds instead in each folder that has settings of its own, by its path from the target's root."""

    def at(self, path: str) -> "Settings":
        while self.folders and path:
            path = path.rpartition("/")[0]
            if path in self.folders:
                return self.folders[path]
        return self

    def wants(self, category: Category) -> bool:
        """Here, or in any of its folders."""
        own = category not in self.skip and (not self.only or category in self.only)
        return own or any(inner.wants(category) for inner in self.folders.values())

    def reports(self, rule: str, category: Category, path: str) -> bool:
        here = self.at(path)
        return (
            rule not in here.disable and category not in here.skip and category in (here.only or (category,))
        )
