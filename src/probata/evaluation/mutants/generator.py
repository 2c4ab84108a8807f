"""Chooses an application's mutants. The same files and seed always give the same ones."""

import posixpath
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import chain, islice, zip_longest
from random import Random

from msgspec import Struct

from probata.evaluation.mutants import guards, injections, layout, refactorings
from probata.evaluation.mutants.layout import Files
from probata.evaluation.mutants.syntax import LANGUAGE_OF, WORDS, Flaw, Source, Splice, says, spliced

FLAWED: dict[str, Callable[[Source], Iterator[Flaw]]] = {
    "remove-check": guards.removed_checks,
    "unwrap-middleware": guards.unwrapped_middleware,
    "splice-parameter": injections.spliced_parameters,
    "drop-escape": injections.dropped_escapes,
}
_REFACTORINGS: dict[str, Callable[[Source, Random], Iterator[Splice]]] = {
    "rename-variables": refactorings.renamed_variables,
    "reorder-functions": refactorings.reordered_functions,
    "extract-helper": refactorings.extracted_helper,
}
HARMLESS = (*_REFACTORINGS, "reorder-files", "add-functions")

_REFACTORED_FILES = 40
"""Enough that a refactoring is likely to cross the path of some finding."""
_LONGEST_LINE = 2000
"""A file with a longer one was written by a tool."""


class Mutant(Struct, frozen=True, kw_only=True):
    kind: str
    number: int
    """Among those of its kind, from 1."""
    language: str
    cwe: int | None
    """None for a harmless one."""
    where: str
    files: Files


def generate(files: Mapping[str, bytes], seed: str, rounds: int) -> list[Mutant]:
    """Up to `rounds` of each kind. More rounds add to those of fewer, and change none."""
    own = {path: files[path] for path in sorted(files) if not says(WORDS.foreign_path, path)}
    sources = [Source(path, data) for path, data in own.items() if posixpath.splitext(path)[1] in LANGUAGE_OF]
    sources = [
        it for it in sources if max(map(len, it.data.split(b"\n"))) <= _LONGEST_LINE and not it.root.has_error
    ]
    mutants: list[Mutant] = []
    for kind, find in FLAWED.items():
        flaws = {source.path: list(find(source)) for source in sources}
        if find is injections.spliced_parameters:
            mappers = (path for path in own if path.endswith(".xml"))
            flaws |= {path: list(injections.spliced_mapper_parameters(own[path])) for path in mappers}
        mutants += islice(_flawed(kind, flaws, own, Random(f"{seed} {kind}")), rounds)
    for language, _ in Counter(source.language for source in sources).most_common(1):
        main = [source for source in sources if source.language == language]
        for kind in HARMLESS:
            for number in range(1, rounds + 1):
                if changed := _harmless(kind, main, files, Random(f"{seed} {kind} {number}")):
                    where = f"{len(changed)} files"
                    mutants.append(
                        Mutant(
                            kind=kind, number=number, language=language, cwe=None, where=where, files=changed
                        )
                    )
    return mutants


def _flawed(
    kind: str, flaws: Mapping[str, list[Flaw]], files: Mapping[str, bytes], random: Random
) -> Iterator[Mutant]:
    """One from each file in turn, so that a file with a hundred like routes does not fill the sample."""
    by_file = [[(path, it) for it in random.sample(own, len(own))] for path, own in flaws.items() if own]
    random.shuffle(by_file)
    for number, (path, flaw) in enumerate(filter(None, chain.from_iterable(zip_longest(*by_file))), 1):
        line = files[path].count(b"\n", 0, flaw.splices[0].start) + 1
        yield Mutant(
            kind=kind,
            number=number,
            language=LANGUAGE_OF.get(posixpath.splitext(path)[1], "java"),
            cwe=flaw.cwe,
            where=f"{path}:{line}",
            files={path: spliced(files[path], flaw.splices)},
        )


def _harmless(kind: str, sources: list[Source], files: Mapping[str, bytes], random: Random) -> Files:
    if kind == "add-functions":
        return layout.unrelated_functions(sources, random)
    if kind == "reorder-files":
        return layout.reordered_files(sources, files, random)
    shuffled = random.sample(sources, len(sources))
    edited = ((it, spliced(it.data, _REFACTORINGS[kind](it, random))) for it in shuffled)
    return dict(islice(((it.path, data) for it, data in edited if data != it.data), _REFACTORED_FILES))
