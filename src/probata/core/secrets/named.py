"""Finds the literals that are assigned to, or compared with, a secret's name."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from probata.core import lazy
from probata.core.secrets.alternatives import alternatives, list_asked
from probata.core.secrets.bare import bare_secret
from probata.core.secrets.calls import argument_start
from probata.core.secrets.literals import Literal, line_before, literal_at, open_quote
from probata.core.secrets.names import Role, role_of, words_of
from probata.core.secrets.nesting import section_of
from probata.core.secrets.randomness import is_random
from probata.core.secrets.secret import Form, Secret, Standing
from probata.core.secrets.syntax import Syntax
from probata.core.secrets.values import standing_of
from probata.core.secrets.variables import Variables

_NAME_CHARACTERS = 80
_NAME_PART = lazy.pattern(r"\w{0,80}+(?:[.-](?![eE]quals|strip\(|trim\()\w{1,80}+){0,6}+", re.ASCII)
_NAME_ALPHABET = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"

_GAP = r"[ \t]{0,80}+"
_BREAK = r"\s{0,120}+"
_QUOTE = r"""\\?["']"""
_CLOSE = rf"""(?:{_QUOTE})?(?:,\ ?(?:""|'')(?=\)))?[\])]{{0,2}}(?:\(\))?(?:\.(?:strip|trim)\(\))?"""
_TYPE = r"(?::\ ?(?:[A-Za-z&][\w.\[\]|&'<>?\ ]{0,50}?(?=\ )|str)|\ (?:string|As\ String)|\[\d{0,4}\])"
_EQUALS = r"(?:[=!]==?|<>|-eq|-ne|(?:not\ )?in\ (?=[(\[{])\[?)"
_OPTIONS = rf"""(?:(?!default)\w{{1,12}}=(?:\w{{1,20}}|"[^"\n]{{0,120}}"),{_BREAK}){{0,4}}"""
_LINK = lazy.pattern(
    rf"""(?x)
      (?P<compared> {_CLOSE} (?: {_BREAK} {_EQUALS} | \.[eE]quals\w{{0,10}}\( ) {_BREAK} )
    | (?P<fallback> {_CLOSE} {_BREAK} (?:or\b|\|\|=?|\?\?=?|\?:|\.unwrap_or\() {_BREAK} )
    | (?P<assigned> (?:{_QUOTE})?\]? {_TYPE}? {_GAP} (?:=>|[:?]?=(?![=~])|<-) {_GAP} )
    | (?P<entry>    (?:{_QUOTE})? {_GAP} :(?!:) {_GAP} )
    | (?P<paired>   {_QUOTE}, {_BREAK} (?:{_OPTIONS} default(?:_?[vV]alue)?\ ?[=:]\ ?)? )
    | (?P<called>   \( {_BREAK} (?=["'bu]) )
    | (?P<field>    (?:{_QUOTE})? ,? (?:\ \{{[^{{}}]{{0,200}}?)? \s{{1,120}}+
                    (?:{_QUOTE})? (?:value|default) (?:{_QUOTE})? {_GAP} [=:] {_GAP} )
    | (?P<element>  (?:{_QUOTE}|</key>{_BREAK}<string)?> {_BREAK} (?=[^<\s][^<\n]{{0,512}}+{_BREAK}</) )
    | (?P<spaced>   [ \t]{{1,40}}+ )
    """
)
_EARLIER_TARGETS = lazy.pattern(r"\s*+(?:[\w.]++, )+")
_NEXT_LINE = lazy.pattern(r"\\?\n[ \t]{1,80}+")
_LOOKED_UP = lazy.pattern(
    r"""(?x) (?:[\w.:$]{0,40}(?i:env|environ\.get|env\.fetch|config|getProperty)
        \(\s{0,80}+["'][\w.-]{1,80}["'] (?:,\s{0,80}+(?:default=)? | \)\ (?:or|\?\?|\?:)\ )
      | [\w.$]{1,60}+\ (?:or|\|\||\?\?)\ )"""
)
_TAKES_A_PAIR = lazy.pattern(
    r"""(?ix) (?:env\w*|get\w*|fetch|config|define|put|set\w*|add\w*|header|str|option)\(\s*\\?["']$"""
)
_SETTER = lazy.pattern(
    r"(?i)(?:^|\.)(?:(?:set|with|check|make|verify|hash)_?\w+|(?<=\.)password)$",
)
_REVERSED = lazy.pattern(r"""(["'])([^"'\n]{1,200})\1(?: ?[=!]==? ?|\.equals\()[\w.$>\[("'-]{0,60}$""")
_COMPARER = lazy.pattern(
    r"(?:compare_digest|hash_equals|str\w{0,5}cmp|constant_time_compare)\([\w.$>\[(\"'-]{0,60}$"
)
_SECOND_ARGUMENT = lazy.pattern(rf"{_CLOSE},{_BREAK}")
_GOES_ON = lazy.pattern(r"\s?(?:\+|%\s?[\w(]|\.format\b|\.join\b|\.\s?\$|\*\s?\d|\sin\s)")
_IS_CODE = lazy.pattern(r"""^\s*[+,.)\]};]\s|^[+,)\]]|\s[+.]\s*$|["']\s*[+.%]|[+.]\s*["']""")
_GOES_ON_AS_CODE = lazy.pattern(r"\+[\w$.]{1,40}(?:\)[;,}]|\+$)")
"""What follows a string in minified code, where a line is too long for its quotes to be counted."""
_SEARCHER = lazy.pattern(r"(?:in_array|array_search)\([\w.$>\[\"'-]{0,60}$")
_PLURAL = lazy.pattern(r"(?i)(?<=password)s$")
_SIGNERS = {
    "key": ("jwt", "signing", "hmac"),
    "secret": ("jwt", "signing", "hmac", "token", "session", "cookie"),
}
_SECTION = 600
_PRINTABLE = lazy.pattern(r"[^<\n]*[^<\s]")


def named_secrets(text: str, anchors: Iterable[int], syntax: Syntax) -> Iterator[Secret]:
    done = 0
    variables = Variables(text)
    for anchor in anchors:
        if anchor < done:
            continue
        rest = _NAME_PART.match(text, anchor)
        done = end = rest.end() if rest else anchor
        before = text[max(0, anchor - _NAME_CHARACTERS) : anchor]
        start = anchor - len(before) + len(before.rstrip(_NAME_ALPHABET))
        role = role_of(text[start:end])
        if role is None:
            if syntax is Syntax.CODE and (role := role_of(_PLURAL.sub("", text[start:end]))):
                entries = _Mention(text, start, end, role, syntax).others([], variables, is_plural=True)
                yield from (replace(secret, name_start=start) for secret in entries)
            continue
        mention = _Mention(text, start, end, role, syntax)
        found = mention.secrets()
        reported = [secret.end for secret in found if secret.standing is not Standing.QUIET]
        done = max([done, *reported])
        if syntax is Syntax.CODE and role is not Role.POSSIBLE:
            found += list(mention.others(found, variables))
        if not reported and _is_in_a_signers_settings(text, start, mention.name):
            found += _Mention(text, start, end, Role.SIGNING_KEY, syntax).secrets()
        yield from (replace(secret, name_start=start) for secret in found)


def _is_in_a_signers_settings(text: str, start: int, name: str) -> bool:
    """`secret` under `jwt:`, or in `session({…})`, is `jwt.secret` written in two parts."""
    signers = _SIGNERS.get(name.lower(), ())
    above = text[max(0, start - _SECTION) : start].lower() if signers else ""
    is_near = any(map(above.__contains__, signers))
    return is_near and any(word in signers for word in words_of(section_of(text, start)))


def _is_one_of_several(link: str, before: str) -> bool:
    """As in `user, password = "shop", "…"`."""
    return link in (" = ", " := ") and bool(_EARLIER_TARGETS.fullmatch(before))


class _Mention:
    """One place at which a secret's name is written."""

    def __init__(self, text: str, start: int, end: int, role: Role, syntax: Syntax) -> None:
        self.text, self.start, self.end, self.role, self.syntax = text, start, end, role, syntax
        self.name = text[start:end]
        self.before = line_before(text, start)

    def secrets(self) -> list[Secret]:
        link = _LINK.match(self.text, self.end)
        linked = self._linked(link.lastgroup or "", link) if link else None
        return [secret for secret in (linked, self._compared_otherwise()) if secret]

    def others(
        self, found: list[Secret], variables: Variables, *, is_plural: bool = False
    ) -> Iterator[Secret]:
        """The further values of its expression, or those of the variable that it is given."""
        text = self.text
        link = _LINK.match(text, self.end)
        how, at = (link.lastgroup or "", link.end()) if link else ("", self.end)
        if link and how in ("assigned", "entry", "compared", "fallback") and self._binds(how, link[0]):
            is_in_a_string = link[0][0] not in "\"'" and open_quote(self.before)
            if is_in_a_string or (how == "assigned" and _is_one_of_several(link[0], self.before)):
                return
            if how != "fallback" and (literals := variables.literals_of(at)):
                yield from self._by_variable(literals)
            at -= link[0].endswith("[")
        elif (start := list_asked(self.before)) is not None:
            how, at = "compared", self.start - len(self.before) + start
        elif _SEARCHER.search(self.before) and (comma := _SECOND_ARGUMENT.match(text, self.end)):
            how, at = "compared", comma.end()
        else:
            return
        is_compared = how == "compared"
        for literal in alternatives(text, at, is_compared=is_compared, in_lists=is_compared or is_plural):
            in_use = is_compared and "pass" in self.name.lower() and " " not in literal.value
            standing = standing_of(literal.value, self.role, self.name, in_use=in_use)
            if standing and is_plural and not is_random(literal.value):
                standing = Standing.QUIET  # It may as well be a list of passwords to refuse.
            if standing and not any(known.start <= literal.start < known.end for known in found):
                yield Secret(literal.start, literal.end, self.role.value, Form.LITERAL, standing, self.name)

    def _by_variable(self, literals: list[Literal]) -> Iterator[Secret]:
        """One that is assigned several times may be another function's, so it is only hidden."""
        for literal in literals:
            if standing := standing_of(literal.value, self.role, self.name):
                is_sure = len(literals) == 1 and standing is Standing.REAL
                standing = standing if is_sure else Standing.QUIET
                yield Secret(literal.start, literal.end, self.role.value, Form.INDIRECT, standing, self.name)

    def _linked(self, how: str, link: re.Match[str]) -> Secret | None:
        text, at = self.text, link.end()
        if link[0] in ("==", "===") and self.syntax is Syntax.SHELL and not self.before:
            return bare_secret(text, self.end + 1, self.name, self.role, self.syntax, "", "=")
        if how == "element":
            return self._element(at)
        if not self._binds(how, link[0]):
            return None
        if _is_one_of_several(link[0], self.before):
            at = argument_start(text, at, self.before.count(",")) or at
        if how == "assigned" or (how == "entry" and link[0][0] in "\"'"):
            wrapped = _NEXT_LINE.match(text, at) or _LOOKED_UP.match(text, at)
            at = wrapped.end() if wrapped and literal_at(text, wrapped.end()) else at
        if literal := literal_at(text, at):
            return self._quoted(literal, how, link[0])
        if how in ("assigned", "entry", "field", "spaced"):
            return bare_secret(text, at, self.name, self.role, self.syntax, self.before, link[0])
        return None

    def _binds(self, how: str, link: str) -> bool:
        """Whether what follows the link is this name's value, and does not merely stand next to it."""
        if how == "paired":
            if self.name.startswith("--") and self.before.endswith((', "', ", '")):
                return True  # In a command that is written as a list.
            return bool(_TAKES_A_PAIR.search(self.text[max(0, self.start - 60) : self.start]))
        if how == "called":
            return bool(_SETTER.search(self.name))
        if how == "entry":
            if link[0] in "\"'" and self.before.endswith(" ") and self.name.islower():
                return False  # The last word of a sentence.
            return not self.before.rstrip("\"'").endswith(("? ", "?", "case "))
        if how in ("fallback", "compared"):
            return link[0] not in "\"'" or link[1] in ",)]"
        return True

    def _quoted(self, literal: Literal, how: str, link: str) -> Secret | None:
        value = literal.value
        enclosing = "" if link.lstrip("\\")[0] in "\"'" else open_quote(self.before)
        # In `"password: " + typed + "!"`, the quote after the name closes a string.
        if enclosing == literal.quote or (_IS_CODE.search(value) and not is_random(value)):
            return None
        if self.before.endswith(" ") and _GOES_ON_AS_CODE.match(value):
            return None
        if literal.quote == "`" and self.syntax is not Syntax.CODE:
            return None
        if how == "spaced" and not self._is_directive(literal):
            return None
        in_use = how == "called" or (how == "compared" and "secret" not in self.name.lower())
        in_use = in_use or (link == "=" and value == self.name == "password")
        standing = standing_of(value, self.role, self.name, in_use=in_use and " " not in value)
        if standing and _GOES_ON.match(self.text, literal.after) and not is_random(value):
            standing = Standing.QUIET
        return self._secret(literal.start, literal.end, standing)

    def _is_directive(self, literal: Literal) -> bool:
        """`--password "x"`, `#define PASSWORD "x"`, SQL's `PASSWORD 'x'` and Gradle's `storePassword "x"`."""
        opens = self.before.strip() in ("", "#define", "ENV") or self.name.startswith("-")
        return " " not in literal.value and (opens or (self.name == "PASSWORD" and literal.quote == "'"))

    def _element(self, at: int) -> Secret | None:
        value = _PRINTABLE.match(self.text, at)
        if not value or not self.before.endswith(("<", ":", "<key>", 'name="', 'key="')):
            return None
        standing = standing_of(value[0], self.role, self.name)
        if standing and self.before.endswith('"') and not is_random(value[0]):
            standing = Standing.QUIET  # Resource files keep their captions in this form.
        return self._secret(at, value.end(), standing)

    def _compared_otherwise(self) -> Secret | None:
        """With the literal first, or by a function."""
        before = self.before
        if ("==" in before or "!=" in before or ".equals(" in before) and (found := _REVERSED.search(before)):
            start = self.start - len(before) + found.start(2)
            return self._secret(start, start + len(found[2]), standing_of(found[2], self.role, self.name))
        if "(" in before and (comma := _SECOND_ARGUMENT.match(self.text, self.end)):
            literal = literal_at(self.text, comma.end())
            if literal and _COMPARER.search(before):
                return self._quoted(literal, "compared", comma[0])
        return None

    def _secret(self, start: int, end: int, standing: Standing | None) -> Secret | None:
        return Secret(start, end, self.role.value, Form.LITERAL, standing, self.name) if standing else None
