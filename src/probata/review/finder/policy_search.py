"""The policies that code is judged against, and the search for those nearest to a piece of it."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from probata.catalog import load_catalog
from probata.catalog.rule import Rule
from probata.core.settings import Settings
from probata.review.llm import limits
from probata.solidity.layout import is_solidity

_FOLDER = files(__package__) / "policies"
_GROUPS = {"security": 2 * limits.POLICIES, "compliance": limits.POLICIES, "guardrails": limits.POLICIES}
_CONTRACTS = {"contracts": 2 * limits.POLICIES}
_OWN = "the project's own"
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[\u4e00-\u9fff]")
_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|e|s)$")
_TELLING = 10
"""The score of a text that has three or four of a policy's rarer words."""

Similarities = Callable[[Sequence[str], Sequence[str]], list[list[float]]]


class _Entry(Struct, frozen=True, forbid_unknown_fields=True):
    rule: str
    says: str
    clues: str


class _Group(Struct, frozen=True, forbid_unknown_fields=True):
    version: Literal[1]
    policies: tuple[_Entry, ...]


class Policy(NamedTuple):
    rule: Rule
    group: str
    says: str
    clues: str


@cache
def policy_rules() -> tuple[str, str]:
    """The name and text of the rules that only a model can check, as one of a catalog's extensions."""
    return "policies/rules.yaml", (_FOLDER / "rules.yaml").read_text(encoding="utf-8")


class PolicySearch:
    def __init__(self, settings: Settings, similarities: Similarities | None) -> None:
        """The settings' extensions hold `policy_rules()`."""
        self._settings, self._similarities = settings, similarities
        self.policies = list(_policies(settings))
        self._words = [_words(policy.clues) for policy in self.policies]
        uses = Counter(word for words in self._words for word in words)
        self._weights = {word: math.log(1 + len(self._words) / count) for word, count in uses.items()}

    def nearest(self, text: str, path: str) -> list[Policy]:
        """A few of each group. Among equals the earlier wins, so each file starts with its most general."""
        scores = self._scores(text)
        if self._similarities:
            cosines = self._similarities([text], [f"{one.says} {one.clues}" for one in self.policies])[0]
            # A small model misses what one rare name gives away, so the words keep a say.
            scores = [cosine + _bounded(score) / 2 for cosine, score in zip(cosines, scores, strict=True)]
        room, chosen = Counter((_CONTRACTS if is_solidity(path) else _GROUPS) | {_OWN: limits.POLICIES}), []
        for at in sorted(range(len(scores)), key=lambda at: -scores[at]):
            policy = self.policies[at]
            if room[policy.group] and self._settings.reports(policy.rule.id, policy.rule.category, path):
                room[policy.group] -= 1
                chosen.append(policy)
        return chosen

    def concern(self, text: str) -> float:
        """From 0 to 1: how much its words have to do with any one policy."""
        return _bounded(max(self._scores(text)))

    def _scores(self, text: str) -> list[float]:
        words = _words(text)
        return [math.fsum(self._weights[word] for word in own & words) for own in self._words]


def _bounded(score: float) -> float:
    return score / (score + _TELLING)


def _policies(settings: Settings) -> Iterator[Policy]:
    rules, ours = load_catalog(settings.extensions).rules, load_catalog((policy_rules(),)).rules
    for group in _GROUPS | _CONTRACTS:
        for entry in msgspec.yaml.decode((_FOLDER / f"{group}.yaml").read_bytes(), type=_Group).policies:
            yield Policy(rules[entry.rule], group, entry.says, entry.clues)
    for rule in rules.values():
        if rule.id not in ours:
            says = f"{rule.title}. {rule.why} {rule.fix}"
            yield Policy(rule, _OWN, says, says)


def _words(text: str) -> frozenset[str]:
    return frozenset(map(_stem, set(_WORD.findall(text))))


@lru_cache(maxsize=65536)
def _stem(word: str) -> str:
    return _ENDING.sub("", word.lower())
