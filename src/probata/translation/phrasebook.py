"""Translates prose sentence by sentence, with the templates that account for the most of it."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from probata.core import lazy
from probata.translation.template import Template

_QUOTE_OR_BREAK = lazy.pattern(r"`[^`]*`|(?<=\.) ")
_REQUIRED = "phrase"
"""Starts the name of a slot that always holds a phrase, so that one with no translation is noticed."""
_DEPTH = 6
"""Phrases within phrases. The deepest are a list of four strings in a failed defence."""
_SENTENCES = 6
"""Sentences in one phrase, with those that its slots hold."""


class Rendering(NamedTuple):
    text: str
    known: int = 0
    """Characters of the English that templates account for."""
    left: tuple[str, ...] = ()
    """The sentences and phrases that stay English."""


class Phrasebook:
    def __init__(self, phrases: Mapping[str, str]) -> None:
        self._by_initial: defaultdict[str, list[Template]] = defaultdict(list)
        for english, other in phrases.items():
            template = Template(english, other)
            self._by_initial[template.head[:1].lower()].append(template)
        # A report repeats its sentences, and the readings of one sentence share their parts.
        self._phrase = lru_cache(maxsize=4096)(self._best)

    def prose(self, text: str) -> Rendering:
        if not text:
            return Rendering("")
        breaks = [found.start() for found in _QUOTE_OR_BREAK.finditer(text) if found[0] == " "]
        starts, ends = [0, *(at + 1 for at in breaks)], [*breaks, len(text)]
        # For each sentence, from the last: the best score from there on, its first phrase, and what follows.
        best = {len(starts): (0, Rendering(""), 0)}
        for first in reversed(range(len(starts))):
            choices = []
            for last in range(first, min(first + _SENTENCES, len(starts))):
                rendering = self._sentence(text[starts[first] : ends[last]])
                choices.append((rendering.known + best[last + 1][0], rendering, last + 1))
            best[first] = max(choices, key=lambda choice: choice[0])
        chosen, position = [], 0
        while position < len(starts):
            _, rendering, position = best[position]
            chosen.append(rendering)
        spaced = [each.text if each.text.endswith("。") else f"{each.text} " for each in chosen[:-1]]
        left = tuple(english for each in chosen for english in each.left)
        return Rendering("".join([*spaced, chosen[-1].text]), best[0][0], left)

    def note_or_code(self, text: str) -> str:
        """For text that may be quoted code. Only a template with a fixed start can tell that it is not."""
        found = self._among(self._by_initial.get(text[:1].lower(), []), text, _DEPTH)
        return text if found.left else found.text

    def _sentence(self, text: str) -> Rendering:
        if not text.endswith(".") or text.endswith((" .", "..")):
            return self._phrase(text, _DEPTH)
        found = self._phrase(text[:-1], _DEPTH)
        return found._replace(text=f"{found.text}。") if found.known else Rendering(text, left=(text,))

    def _best(self, text: str, depth: int) -> Rendering:
        # Of two equal readings the first wins, so a closing clause takes a whole phrase and not its end.
        templates = [*self._by_initial.get("", []), *self._by_initial.get(text[:1].lower(), [])]
        return self._among(templates if depth else [], text, depth)

    def _among(self, templates: list[Template], text: str, depth: int) -> Rendering:
        best = Rendering(text, left=(text,))
        for template in templates:
            if (held := template.match(text)) is not None:
                best = max(best, self._filled(template, held, depth), key=lambda each: each.known)
        return best

    def _filled(self, template: Template, held: dict[str, str], depth: int) -> Rendering:
        known = template.weight
        left: list[str] = []
        for slot, text in held.items():
            is_required = slot.startswith(_REQUIRED)
            # A single word is far more likely a name from the audited code than a phrase.
            if slot in template.verbatim or not (is_required or " " in text):
                continue
            inner = self._phrase(text, depth - 1)
            if is_required or not inner.left:
                held[slot], known = inner.text, known + inner.known
                left += inner.left
        return Rendering(template.fill(held), known, tuple(left))
