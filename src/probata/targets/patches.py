"""Reads a bare unified diff, or a series of them in mail, into the parts of files that it shows."""

import codecs
import os
import re
from collections.abc import Collection
from dataclasses import dataclass, field

from msgspec.structs import replace
from unidiff.errors import UnidiffParseError
from unidiff.patch import PatchedFile, PatchSet

from probata.core import lazy
from probata.core.errors import UsageError
from probata.core.limits import PATCH_LINES
from probata.core.messages import Message, say, sentences
from probata.core.report import Change, Skip, SkipKind
from probata.core.settings import Settings
from probata.core.target import Comparison, Draft, Fragment
from probata.targets import exclusions, limits
from probata.targets.decoding import decode, path_text
from probata.targets.folders import Unread
from probata.targets.history import commits_in_mail
from probata.targets.sides import side

_TOO_LARGE = say("Split it, or give a commit range.")
_COLOUR = lazy.pattern(rb"\x1b\[[\d;]*m")
_ANNOUNCEMENT = lazy.pattern(r"^(?:diff --git |@@ -|\+\+\+ )", re.MULTILINE)
_PADDED_HEADER = lazy.pattern(r"^((?:diff --git|---|\+\+\+|rename) .*\S) +$", re.MULTILINE)
_NEXT_PART = lazy.pattern(r"diff |From [0-9a-f]{40}|commit [0-9a-f]{7}|Index: |# HG changeset")
_NOTHING = "/dev/null"


@dataclass
class _File:
    """A file as the patches so far leave it. A line that none has shown is None."""

    lines: list[tuple[str, bool] | None] = field(default_factory=list)
    """Each with whether it was added."""
    headings: dict[int, str] = field(default_factory=dict)
    removed: list[str] = field(default_factory=list)
    is_whole: bool = False
    is_binary: bool = False
    is_deleted: bool = False
    commit: str = ""
    """The last that changed it."""

    def apply(self, patch: PatchedFile) -> None:
        self.is_binary |= patch.is_binary_file
        self.is_whole |= patch.source_file == _NOTHING
        self.is_deleted = patch.target_file == _NOTHING
        for hunk in patch:
            start = hunk.target_start - bool(hunk.target_length)
            if start + hunk.source_length > PATCH_LINES:
                raise _faulty(
                    say("The patch names line {line}, which no source file has.", line=hunk.target_start)
                )
            self.lines += [None] * (start + hunk.source_length - len(self.lines))
            old = iter(self.lines[start : start + hunk.source_length])
            new: list[tuple[str, bool] | None] = []
            for line in hunk:
                text = line.value.removesuffix("\n")
                known = next(old, None) if line.is_context or line.is_removed else None
                if line.is_removed and not (known and known[1]):
                    self.removed.append(text)
                elif line.is_added or line.is_context:
                    new.append((text, line.is_added or bool(known and known[1])))
            self.lines[start : start + hunk.source_length] = new
            self.headings[start + 1] = hunk.section_header

    def fragment(self) -> Fragment:
        lines, added, number = {}, set(), 0
        for line in self.lines:
            # A lone carriage return ends a line for an interpreter, though not for git.
            for text in line[0].removesuffix("\r").split("\r") if line else (None,):
                number += 1
                if line and text is not None:
                    lines[number] = text.lstrip("\ufeff")
                    added.update([number] * line[1])
        return Fragment(lines, frozenset(added), self.headings, self.is_whole)


def read_patch(data: bytes, settings: Settings, suffixes: Collection[str]) -> Comparison:
    if len(data) > limits.PATCH_BYTES:
        cause = say("The patch is larger than {n} MB.", n=f"{limits.PATCH_BYTES / 1_000_000:g}")
        raise UsageError(sentences(cause, _TOO_LARGE))
    files: dict[str, _File] = {}
    lines, drafts, commits = 0, [], commits_in_mail(_decoded(data))
    for patch in _parse(data):
        source, path = _paths(patch)
        is_renamed = any(line.startswith("rename from") for line in patch.patch_info or ())
        if is_renamed and source in files:
            files[path] = files.pop(source)
        file = files.setdefault(path, _File())
        if file.lines and patch.removed and not exclusions.excluded_part(settings, source):
            draft = file.fragment()
            drafts.append(
                Draft(file.commit, source, _text(draft), ((source, _text_before(draft, file.removed)),))
            )
            lines += len(file.lines)
        file.commit = next(commits, "patch")
        lines -= len(file.lines)
        file.apply(patch)
        if (lines := lines + len(file.lines)) > limits.PATCH_TOTAL_LINES:
            cause = say(
                "The patch's files have more than {n} lines in all.", n=f"{limits.PATCH_TOTAL_LINES:,}"
            )
            raise UsageError(sentences(cause, _TOO_LARGE))

    excluded = {path: part for path in files if (part := exclusions.excluded_part(settings, path))}
    changed = frozenset(files.keys() - excluded.keys())
    fragments = {path: files[path].fragment() for path in changed if not files[path].is_deleted}
    binary: Unread = (SkipKind.BINARY, say("a binary file"))
    after = {path: binary if files[path].is_binary else _text(fragments[path]) for path in fragments}
    before = {path: _text_before(fragments.get(path), files[path].removed) for path in changed}
    head = side("", after, changed, changed, suffixes)
    skipped = {Skip(part, exclusions.REASON, SkipKind.EXCLUDED) for part in excluded.values()}
    return Comparison(
        change=Change("patch", "patch", tuple(sorted(files))),
        base=side("", before, changed, changed, suffixes),
        head=replace(head, skipped=(*head.skipped, *skipped)),
        fragments=fragments,
        drafts=drafts,
    )


def _text(fragment: Fragment) -> str:
    return "".join(
        f"{fragment.lines.get(number, '')}\n" for number in range(1, max(fragment.lines, default=0) + 1)
    )


def _text_before(fragment: Fragment | None, removed: list[str]) -> str:
    """The lines that stay, and then those that go."""
    kept = (
        [text for number, text in fragment.lines.items() if number not in fragment.added] if fragment else []
    )
    return "".join(f"{text}\n" for text in (*kept, *removed))


def _parse(data: bytes) -> PatchSet:
    text = _PADDED_HEADER.sub(r"\1", _decoded(data))
    if re.search(r"^(diff --cc |diff --combined |@@@ )", text, re.MULTILINE):
        raise UsageError(say("The patch is the combined diff of a merge. Give a commit range instead."))
    lines = text.removesuffix("\n").split("\n")
    try:
        patches = PatchSet([f"{line}\n" for line in lines])
    except (UnidiffParseError, ValueError, AttributeError, UnboundLocalError):
        raise _faulty(say("The patch is truncated or damaged: its lines do not match its headers.")) from None
    if text.strip() and not patches:
        if _ANNOUNCEMENT.search(text):
            raise _faulty(say("The patch is truncated."))
        raise _faulty(say("The patch is not a unified diff."))
    for patch in patches:
        if not (patch or patch.is_binary_file or _needs_no_hunks("".join(patch.patch_info or ()))):
            raise _faulty(say("The patch is truncated: {path} has no lines.", path=_paths(patch)[1]))
    if len(re.findall(r"^@@( -\d| ?-?$)", text, re.MULTILINE)) > sum(map(len, patches)):
        raise _faulty(say("The patch is truncated or damaged: a hunk's header cannot be read."))
    if number := _stray_line(lines, patches):
        raise _faulty(
            say("The patch is damaged: its line {line} adds more than its hunk counts.", line=number)
        )
    return patches


def _faulty(problem: Message) -> UsageError:
    return UsageError(sentences(problem, say("Make it again with `git diff`, or give a commit range.")))


def _stray_line(lines: list[str], patches: PatchSet) -> int | None:
    """The number of an added line that follows a hunk's last, which the parser would take for a remark."""
    numbers = (line.diff_line_no for patch in patches for hunk in patch for line in hunk)
    inside = set(filter(None, numbers))
    follows_a_hunk = False
    for number, line in enumerate(lines, 1):
        if number in inside:
            follows_a_hunk = True
        elif _NEXT_PART.match(line) or (line.startswith("+++ ") and lines[number - 2].startswith("--- ")):
            follows_a_hunk = False
        elif follows_a_hunk and line.startswith("+"):
            return number
    return None


def _needs_no_hunks(header: str) -> bool:
    """An empty file, a pure rename or a change of mode."""
    if blobs := re.search(r"^index (\w+)\.\.(\w+)", header, re.MULTILINE):
        return all(blob.startswith(("0000000", "e69de29", "473a0f4")) for blob in blobs.groups())
    return bool(re.search(r"^(similarity index 100%|new mode )", header, re.MULTILINE))


def _decoded(data: bytes) -> str:
    """One patch may hold files in several encodings, so each line is read on its own."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # As PowerShell saves a command's output.
        data = data.decode("utf-16", "replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    if data.startswith(b"\x1b["):
        data = _COLOUR.sub(b"", data)
    lines = data.replace(b"\r\n", b"\n").split(b"\n")
    return "\n".join("\r".join(map(_line, line.split(b"\r"))) for line in lines)


def _line(data: bytes) -> str:
    try:
        return data.decode().replace("\0", "")
    except UnicodeDecodeError:
        return (decode(data.replace(b"\0", b"")) or "").removesuffix("\n")


def _paths(patch: PatchedFile) -> tuple[str, str]:
    """Before and after, without git's quotes and prefixes."""
    source, target = (_unquoted(name) for name in (patch.source_file, patch.target_file))
    is_prefixed = all(re.match(r"[abciwo]/|/dev/null$", name) for name in (source, target))
    if is_prefixed and source != target:
        source, target = (name if name == _NOTHING else name[2:] for name in (source, target))
    source, target = (target if source == _NOTHING else source), (source if target == _NOTHING else target)
    return _tidy(source), _tidy(target)


def _unquoted(name: str) -> str:
    if len(name) < 2 or name[0] != '"' or name[-1] != '"':
        return name
    raw = name[1:-1].encode().decode("unicode_escape", "replace").encode("latin-1", "replace")
    return path_text(os.fsdecode(raw))


def _tidy(path: str) -> str:
    return "/".join(part for part in path.split("/") if part not in ("", ".", "..")) or "patch"
