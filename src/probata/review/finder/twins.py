"""Puts to the model the pairs of functions that are nearly, but not surely, copies."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from probata.checks.duplicates.specimens import specimens_of
from probata.checks.subject import Subject
from probata.core import limits as engine_limits
from probata.core.claims import Found
from probata.core.messages import say
from probata.core.report import Cluster, Copy, Role, Skip, SkipKind
from probata.review.finder.policy_search import Similarities
from probata.review.llm import limits
from probata.review.llm.conversation import Task, Unanswered
from probata.review.llm.prompts import prompt, prose
from probata.review.llm.reading.codebase import Codebase, Passage, passage_of
from probata.review.llm.reading.tools import Desk
from probata.review.llm.session import DRY_RUN, Session

_Pair = tuple[Passage, Passage]
_TOO_MANY = Unanswered(say("there were too many"), SkipKind.NOT_REVIEWED)


class SubmitComparison(Struct, frozen=True):
    """Ends the comparison."""

    reason: Annotated[str, Meta(min_length=1)]
    duplicates: bool


class Twins:
    def __init__(self, subject: Subject, codebase: Codebase, is_asked: Callable[[Passage], bool]) -> None:
        self._subject, self._codebase, self._is_asked = subject, codebase, is_asked

    def confirmed(
        self, known: Sequence[Cluster], session: Session, similarities: Similarities | None
    ) -> Found:
        shingles, skipped = self._shingles(known), []
        scores = dict(self._borderline(shingles))
        if similarities:
            scores |= dict(self._rewrites(list(shingles)[: limits.EMBEDDED], similarities))
            if len(shingles) > limits.EMBEDDED:
                reason = say("only {n} functions were compared by embeddings", n=limits.EMBEDDED)
                skipped.append(Skip(self._subject.target.base, reason, SkipKind.NOT_REVIEWED))
        tests = self._codebase.survey.tests if scores else ()
        pairs = sorted(
            filter(self._is_open, scores), key=lambda pair: (pair[0].path in tests, -scores[pair], pair)
        )
        answers = session.run(Role.FINDER, pairs[: limits.PAIRS], self._task, share=limits.VERIFIER_SHARE)
        clusters = []
        for pair, answer in zip(pairs, [*answers, *[_TOO_MANY] * (len(pairs) - len(answers))], strict=True):
            if answer is DRY_RUN:
                continue
            if isinstance(answer, Unanswered):
                path = next(filter(self._is_asked, pair)).path
                reason = say("possible copies were not compared: {phrase}", phrase=answer.reason)
                skipped.append(Skip(path, reason, answer.kind))
            elif answer.duplicates:
                clusters.append(Cluster("near", tuple(map(self._copy, pair)), prose(answer.reason)))
        return Found(skipped=tuple(skipped), duplicates=tuple(clusters))

    def _shingles(self, known: Sequence[Cluster]) -> dict[Passage, frozenset[int]]:
        """Those that were asked for come first. One function stands for each known cluster."""
        covered = {copy for cluster in known for copy in cluster.functions[1:]}
        found = {
            passage_of(one.module.path, one.function): one.shingles for one in specimens_of(self._subject)
        }
        kept = (passage for passage in found if self._copy(passage) not in covered)
        return {one: found[one] for one in sorted(kept, key=lambda one: not self._is_asked(one))}

    def _borderline(self, shingles: dict[Passage, frozenset[int]]) -> Iterator[tuple[_Pair, float]]:
        index = defaultdict(list)
        for passage, own in shingles.items():
            for shingle in own:
                index[shingle].append(passage)
        for passage in filter(self._is_asked, shingles):
            own = shingles[passage]
            rows = (index[shingle] for shingle in sorted(own))
            votes = Counter(
                one for row in rows if len(row) <= engine_limits.DUPLICATE_POSTINGS for one in row
            )
            for other, _ in votes.most_common(1 + engine_limits.DUPLICATE_TRIES):
                if (score := len(own & shingles[other]) / len(own | shingles[other])) >= limits.BORDERLINE:
                    yield (min(passage, other), max(passage, other)), score

    def _rewrites(self, passages: list[Passage], similarities: Similarities) -> Iterator[tuple[_Pair, float]]:
        texts = {
            one: "\n".join(self._codebase.lines(one.path)[one.line - 1 : one.end_line]) for one in passages
        }
        asked = list(filter(self._is_asked, passages))
        for one, row in zip(
            asked, similarities([texts[one] for one in asked], [*texts.values()]), strict=True
        ):
            for other, cosine in zip(passages, row, strict=True):
                if cosine >= limits.REWRITE:
                    yield (min(one, other), max(one, other)), cosine

    @staticmethod
    def _is_open(pair: _Pair) -> bool:
        """A function is no copy of itself, or of the one around it."""
        first, second = pair
        return not (first.holds(second.path, second.line) or second.holds(first.path, first.line))

    def _task(self, pair: _Pair) -> Task[SubmitComparison]:
        return Task(
            label=" and ".join(one.label for one in pair),
            system=prompt(__package__, "twins", lang=self._subject.settings.lang),
            opening="\n\n".join(map(Desk(self._codebase, comments=False).show, pair)),
            answer=SubmitComparison,
        )

    def _copy(self, passage: Passage) -> Copy:
        return Copy(
            self._subject.target.shown(passage.path), passage.line, passage.end_line, passage.function or ""
        )
