"""Finds the text that looks random. Any of it may be a secret, whether or not anything around it says so."""

from collections.abc import Iterator
from functools import lru_cache

from probata.core import lazy
from probata.core.secrets.randomness import is_drawn

_RUN = lazy.pattern(r"(?:(?<!\\)|(?![nrtux]))[A-Za-z0-9][A-Za-z0-9+/_=~-]{11,}+")
_SEGMENT = lazy.pattern(r"[A-Za-z0-9]+")
_WORD = lazy.pattern(r"[A-Z]?[a-z]{2,15}|[A-Z]{3,15}|v[0-9]|sha[0-9]+|md5")
_UUID = lazy.pattern(r"(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_HEX = lazy.pattern(r"[0-9a-fA-F]+")
_NUMBER = lazy.pattern(r"0x[0-9a-fA-F]{1,16}[uUlL]*|0x[0-9a-fA-F]{40}|[0-9]+(?:T[0-9]+Z?|[eE][0-9]+)?")
"""With a contract's address, and a date."""
_PUBLISHED = lazy.pattern(r"(?:sha(?:1|256|384|512)[-:=]|md5[-:=]|/(?:commit|blob|tree)/|[\w./]@)$")
"""What stands before a checksum or a pinned commit, which a finding may be about."""
_ALGORITHM = lazy.pattern(r"\w{0,12}(?:PBKDF|PKCS|Hmac|ECDSA|SHA[1-5]|[Ww]ith[A-Z]{3}|X509)\w{0,24}")
"""Such names have few vowels, and a finding may be about one."""
_CHECKSUM = lazy.pattern(r"sha(?:1|256|384|512)-[A-Za-z0-9+/]{27,86}={0,2}")

_TYPED = lazy.pattern(
    r"""(?x) (?<=["'`]) [^\s"'`]{8,128}+ (?=["'`])
    | (?<![^\s=:,"'`]) [\w!@#$%^&*?+~-]{8,128}+ (?![^\s,;"'`\\])"""
)
_SHORT_BASE64 = lazy.pattern(r"[A-Za-z0-9]++(?:[-_+/][A-Za-z0-9]*+)?=*")
_SYMBOL = lazy.pattern(r"[!@#$%^&*?]")
_SYNTAX = lazy.pattern(
    r"""(?x) a-[zf] | A-[ZF] | 0-9 | \\[dwsxrn.] | \(\?: | \.\*\?  # a pattern
    | :// | [?&][a-z_]{3,}= | %20 | (?:%(?:[YmdHMS]|[0-9A-F]{2}).*){3}  # an address or a date's format
    | [a-z]{4}[(\[] | \{[a-z]{3} | \$\{[A-Z_]{3} | </[a-z]+>  # code or a template
    """
)
_SHORT_SYNTAX = lazy.pattern(
    r"""(?x) \\ | \(\? | \.[*+] | \{[\w,.]*\} | \$\{ | (?:%[-\#0-9.]*[a-zA-Z].*){2}  # a pattern or a format
    | \w\(\) | </?[a-z]+ | &\#?\w+; | ^\#[0-9a-fA-F]+$ | ^[$@!]+[A-Za-z_]+[0-9]*$  # code or markup
    | ^[\w.+-]*@[\w/.-]+\.\w+$ | [?&]\w+= | %[2-7][0-9A-F]  # an address
    """
)
"""A long key holds some of these by chance."""
_SHORTEST_RUN = 12
_SHORTEST_UNMIXED = 16
_SHORTEST_BASE64 = 16


def random_spans(text: str) -> list[tuple[int, int]]:
    """In order, and with none overlapping."""
    spans: list[tuple[int, int]] = []
    for start, end in sorted((*_runs(text), *_passwords(text))):
        if spans and start <= spans[-1][1]:
            start, last = spans.pop()
            end = max(end, last)
        spans.append((start, end))
    return spans


def _runs(text: str) -> Iterator[tuple[int, int]]:
    """Keys in Base64, hexadecimal and the like, wherever they stand."""
    for run in _RUN.finditer(text):
        if (span := _random_part(run[0])) and not text.startswith("(", run.end()):
            start, end = run.start() + span[0], run.start() + span[1]
            is_published = _HEX.fullmatch(text, start, end) and _PUBLISHED.search(
                text, max(0, start - 8), start
            )
            if not is_published:
                yield start, end


@lru_cache(maxsize=4096)
def _random_part(run: str) -> tuple[int, int] | None:
    """Without the words at its ends, as in `/hooks/…` and `session=…`."""
    segments = [segment for segment in _SEGMENT.finditer(run) if not _is_name(segment[0])]
    uuid = _UUID.search(run)
    if not segments or _CHECKSUM.fullmatch(run):
        return None
    start, end = segments[0].start(), segments[-1].end()
    if uuid and is_drawn(uuid[0]):
        return min(start, uuid.start()), max(end, uuid.end())
    if run.endswith("=") and not run[end:].strip("+/="):
        end = len(run)
    if any(_is_key(segment[0]) for segment in segments):
        return start, end
    # Base64 may break into short segments, though not as often as a path or a name does.
    joined = "".join(_SEGMENT.findall(run, start, end))
    is_dense = len(joined) >= max(_SHORTEST_BASE64, (end - start) * 0.85)
    has_both_cases = sum(map(str.isupper, joined)) > len(joined) / 5 < sum(map(str.islower, joined))
    return (start, end) if is_dense and has_both_cases and is_drawn(joined) else None


def _is_name(segment: str) -> bool:
    return bool(_WORD.fullmatch(segment) or _ALGORITHM.fullmatch(segment))


def _is_key(segment: str) -> bool:
    shortest = _SHORTEST_UNMIXED if _HEX.fullmatch(segment) or segment.isalpha() else _SHORTEST_RUN
    return (
        len(segment) >= shortest and not _NUMBER.fullmatch(segment) and is_drawn(segment.removeprefix("0x"))
    )


def _passwords(text: str) -> Iterator[tuple[int, int]]:
    """Shorter ones, which mix digits, cases and symbols, and are a whole string or a whole word."""
    for word in _TYPED.finditer(text):
        if _is_mixed(word[0], is_quoted=text.startswith(('"', "'", "`"), word.end())):
            yield word.span()


def _is_mixed(word: str, *, is_quoted: bool) -> bool:
    digit, lower, upper = (any(map(test, word)) for test in (str.isdigit, str.islower, str.isupper))
    if digit + lower + upper < 2 or not word.isascii() or _ALGORITHM.fullmatch(word):
        return False
    if word.isalnum():
        return is_quoted and digit and lower and upper and is_drawn(word) and not _NUMBER.fullmatch(word)
    symbols = bool(_SYMBOL.search(word))
    if not symbols and not (is_quoted and digit and lower and upper and _SHORT_BASE64.fullmatch(word)):
        return False
    if _SYNTAX.search(word):
        return False
    if len(word) >= _SHORTEST_BASE64 and digit:
        return is_drawn(word)
    if _SHORT_SYNTAX.search(word):
        return False
    letters = "".join(_SEGMENT.findall(word))
    is_plain = not any(sign in word for sign in "()[]{}<>/=,;:|")
    return (symbols and digit and lower and upper and is_plain) or (
        (digit or is_plain) and is_drawn(word if is_plain and digit else letters)
    )
