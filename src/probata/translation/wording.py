"""The words that a format puts around a report: headings, counts and the like."""

from probata.translation.glossary import ENGLISH, glossary


class Wording:
    def __init__(self, lang: str) -> None:
        self._words = {} if lang == ENGLISH else glossary(lang).words

    def __call__(self, english: str, /, **slots: object) -> str:
        """`english` is a literal of ours, never audited text. Numbers get their separators."""
        shown = {name: f"{value:,}" if isinstance(value, int) else value for name, value in slots.items()}
        return self._words.get(english, english).format_map(shown)

    def count(self, plural: str, n: int) -> str:
        """For words such as `{n} files`, whose English singular drops the last letter."""
        return self(plural[:-1] if n == 1 and plural not in self._words else plural, n=n)

    def sentences(self, *sentences: str) -> str:
        spaced = (text if text.endswith("。") else f"{text} " for text in sentences if text)
        return "".join(spaced).rstrip()
