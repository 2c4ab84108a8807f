"""Fills in the prompts, which are files beside the role that they are for."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from probata.review.llm import limits

_LANGUAGES = {"en": "English", "zh": "Simplified Chinese"}


def prompt(package: str, name: str, /, *, lang: str = "en", **facts: object) -> str:
    return _prompts_of(package).get_template(f"{name}.txt").render(language=_LANGUAGES[lang], **facts).strip()


def prose(text: str, size: int = limits.PROSE_CHARACTERS) -> str:
    """A model's words as one line of a report."""
    line = " ".join(text.split())
    return line if len(line) <= size else f"{line[: size - 1]}…"


@cache
def _prompts_of(package: str) -> Environment:
    return Environment(
        loader=PackageLoader(package, "prompts"),
        autoescape=select_autoescape(),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
