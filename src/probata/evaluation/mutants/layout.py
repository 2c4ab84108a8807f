"""Harmless changes to which files there are, and to the order in which they are met."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from random import Random
from string import Template

from probata.evaluation.mutants.refactorings import new_name
from probata.evaluation.mutants.syntax import Source

Files = dict[str, bytes | None]
"""The new content of each file that changes. None deletes it."""

_FILLER_FILES, _FUNCTIONS_IN_EACH = 30, 100
_MOVED_FILES = 20
_IMPORT = {
    "python": r"(?m)^(\s*from\s+[\w.]*?)\b{}(?=\s+import\b)",
    "javascript": r"""(\b(?:from\s+|require\()["'][.@~][^"'\n]*?/){}(?=(?:\.js)?["'])""",
}
"""The name of a module, as the last part of an import that binds other names than its own."""
_OTHER_MENTION = {"python": r"\b{}\b", "javascript": r"""[/"'`]{0}\b|\b{0}\.[cm]?[jt]sx?\b"""}
"""What is left of a module's name after those imports, if the module may still be reached by it."""


def unrelated_functions(sources: Sequence[Source], random: Random) -> Files:
    """Thousands of functions that do arithmetic and call one another, in new files beside the old."""
    files: Files = {}
    for neighbour in random.choices(sources, k=_FILLER_FILES):
        grammar = neighbour.grammar
        stem = new_name(random).capitalize() if neighbour.language == "java" else new_name(random)
        names = [f"{stem.lower()}{number}" for number in range(_FUNCTIONS_IN_EACH)]
        functions = "".join(
            Template(grammar.filler).substitute(name=name, previous=previous, number=random.randrange(100))
            for name, previous in zip(names, [names[0], *names], strict=False)
        )
        package = neighbour.text(next((it for it in neighbour.root.children if "package" in it.type), None))
        text = Template(grammar.filler_file).substitute(package=package, file=stem, functions=functions)
        files[posixpath.join(posixpath.dirname(neighbour.path), stem + neighbour.suffix)] = text.encode()
    return files


def reordered_files(sources: Sequence[Source], files: Mapping[str, bytes], random: Random) -> Files:
    """Renames modules so that they sort elsewhere, and mends their imports.

    In Java and PHP a file is named after its class, whose name a framework may give a meaning.
    """
    if sources[0].language not in ("go", *_IMPORT):
        return {}
    stems = Counter(_stem(path) for path in files)
    mentions = defaultdict(list)
    for path, data in files.items():
        for word in set(re.findall(rb"\w+", data)) if b"\0" not in data else ():
            mentions[word.decode()].append(path)
    changed, moves = dict[str, bytes](), dict[str, str]()
    for source in random.sample(sources, len(sources)):
        stem = _stem(source.path)
        fresh = new_name(random) + stem
        if source.language == "go":
            # The files of a package are initialised in the order of their names.
            if b"func init(" in source.data:
                continue
        elif stems[stem] == 1 and (
            mended := _reimported(source, fresh, mentions[stem], {**files, **changed})
        ):
            changed |= mended
        else:
            continue
        moves[source.path] = posixpath.join(posixpath.dirname(source.path), fresh + source.suffix)
        if len(moves) == _MOVED_FILES:
            break
    moved = {new: changed.get(old, files[old]) for old, new in moves.items()}
    return {**changed, **moved, **dict.fromkeys(moves)}


def _reimported(source: Source, fresh: str, users: list[str], files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Empty unless the module is imported, and every mention that could be of a module is such an import."""
    stem, mended = _stem(source.path), dict[str, bytes]()
    pattern = _IMPORT[source.language].format(re.escape(stem)).encode()
    for path in users:
        text, count = re.subn(pattern, rb"\g<1>" + fresh.encode(), files[path])
        if re.search(_OTHER_MENTION[source.language].format(re.escape(stem)).encode(), text):
            return {}
        mended |= {path: text} if count else {}
    return mended


def _stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]
