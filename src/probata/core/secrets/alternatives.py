"""Finds every literal that an expression may stand for: both arms of a choice, or each entry of a list."""

from collections.abc import Iterator

from probata.core import lazy
from probata.core.secrets.literals import Literal, literal_at

_TOKEN = lazy.pattern(
    r"""(?x) [ \t]*+ (?: (?P<quote> [bru]?["'`] )
    | (?P<lookup> [\w.:$]{0,40}(?i:env|environ\.get|env\.fetch|getProperty) \(["'][\w.-]{1,80}["'], )
    | (?P<list>  (?:array|set|frozenset|tuple|list|listOf|setOf|arrayOf|(?:List|Set|Stream)\.of|Arrays\.asList
                   |new\ Set|\[\]string|new\ String\[\]\ ?)? [(\[{] )
    | (?P<close> [)\]}] ) | (?P<break> \n\s{0,120}+ )
    | (?P<word>  [\w$.]++ | \|\| | \?\? | \?: | \?\.| :: | [=!]==? | [-=]> | [^\n] ) )"""
)
_CHOICES = frozenset(("else", "or", "||", "??", "?:", "?"))
_ENDS_A_VALUE = lazy.pattern(r"\)?\s*+(?:[,;)\]}:#]|//|if\b|else\b|or\b|\|\||\?[?:]|$)|[ \t]*\n")
_GOES_ON = lazy.pattern(r"\s{0,120}+(?:\?|:(?!:)|\|\|)")
_IS_A_KEY = lazy.pattern(r" ?(?::|=>)")
_CHARACTERS = 1200
_DEPTH = 5
_WORDS = 40
"""With these bounds, a hostile line costs little for each name in it."""


def alternatives(
    text: str, at: int, *, is_compared: bool = False, in_lists: bool = False
) -> Iterator[Literal]:
    """Of the expression that starts at `at`. A call's arguments and the operands of a test are none."""
    # For each open bracket, whether it groups or lists values, and does not call or index.
    brackets: list[bool] = []
    is_due, choices, words = True, 0, 0
    end = min(len(text), at + _CHARACTERS)
    while len(brackets) < _DEPTH and words < _WORDS and (token := _TOKEN.match(text, at, end)):
        kind, word, at = token.lastgroup, token[0].strip(" \t"), token.end()
        if kind == "quote":
            if (literal := literal_at(text, token.start("quote"))) is None:
                return
            at = literal.after
            is_a_key = not choices and _IS_A_KEY.match(text, at) and brackets
            if is_due and all(brackets) and _ENDS_A_VALUE.match(text, at, end) and not is_a_key:
                yield literal
        elif kind in ("list", "lookup"):
            is_allowed = in_lists or kind == "lookup" or word == "("
            brackets.append(is_due and is_allowed)
        elif kind == "close":
            if not brackets:
                return
            brackets.pop()
        elif kind == "break":
            if not (brackets or is_due or _GOES_ON.match(text, at)):
                return
            continue
        elif (
            word in ("#", "/", ";", "=")
            or (word == "," and not brackets)
            or (is_compared and not brackets and not (word == "or" and text.startswith((' "', " '"), at)))
        ):
            return
        words += kind == "word" and word != ","
        is_an_arm = word == ":" and choices > 0
        choices += (word == "?") - is_an_arm
        is_due = (
            kind in ("list", "lookup") or word in _CHOICES or is_an_arm or (in_lists and word in (",", ":"))
        )


_LIST = r"""[(\[{]\s*+(?:(?:"[^"\n]*+"|'[^'\n]*+')\s*+,?\s*+)++[)\]}]\)?"""
_ASKED = lazy.pattern(rf"{_LIST}\.(?:includes|contains|Contains|indexOf|has|include\?)\([\w.$]*$")


def list_asked(before: str) -> int | None:
    """Where the list starts, if this much of a line is `["…", "…"].includes(`."""
    found = _ASKED.search(before) if "(" in before and "." in before else None
    return found.start() if found else None
