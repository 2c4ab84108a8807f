"""Audits what a bare patch shows, and says what it does not."""

from msgspec.structs import replace

from probata.catalog import load_catalog
from probata.checks.infrastructure.formats import formats_of
from probata.checks.secrets.places import Place, place_of
from probata.checks.subject import Subject
from probata.checks.unseen import completed
from probata.core.deadline import Deadline
from probata.core.events import Listener
from probata.core.messages import say
from probata.core.report import Skip, SkipKind
from probata.core.settings import Settings
from probata.core.target import Comparison
from probata.languages.index import Indexer
from probata.languages.registry import language_of
from probata.pipeline.stages import examine
from probata.triage import scope
from probata.triage.cases import Examination

_IN_PART = say("a patch shows only the lines around each change; the rest of the file was not seen")
_ALONE = say("a patch shows no callers or helpers in other files; audit a commit range to follow them")
_OUT_OF_CONTEXT = say("the patch shows too little of it to tell what it sets; audit a commit range")
_NOTEBOOK = say("a notebook cannot be read from a part of it; audit a commit range")


def examine_patch(
    comparison: Comparison, settings: Settings, deadline: Deadline, listen: Listener
) -> tuple[Examination, list[Skip]]:
    head, fragments = comparison.head, comparison.fragments or {}
    partial = {path for path, _ in head.asked() if not fragments[path].is_whole}
    whole = replace(head, files={path: text for path, text in head.files.items() if path not in partial})
    indexed = Indexer(settings.jobs, deadline, listen).index(whole)

    modules, skips = list(indexed.modules), list(indexed.skipped)
    libraries = load_catalog(settings.extensions).libraries
    documents = dict(head.documents)
    for path in sorted(partial & head.files.keys()):
        language = language_of(path, head.files[path])
        if path.lower().endswith(".ipynb"):
            documents[path] = head.files[path]
            skips += [Skip(path, _NOTEBOOK, SkipKind.CHANGED_AND_UNAUDITED)] if fragments[path].added else []
        else:
            module = language.lower_fragment(path, fragments[path])
            modules.append(completed(module, fragments[path], libraries(language.name)))
    files = {path: text for path, text in head.files.items() if path not in documents}
    unseen = [Skip(path, _IN_PART, SkipKind.UNSEEN) for path in partial]
    unseen += [Skip("", _ALONE, SkipKind.UNSEEN)] if files else []
    head = replace(head, files=files, documents=documents, skipped=(*head.skipped, *unseen))

    (examination,) = examine([Subject(head, tuple(modules), settings)], deadline, listen)
    # That a part of a manifest does not parse is no fault of the change's.
    skips += (
        skip
        for skip in examination.found.skipped
        if not (skip.kind is SkipKind.SYNTAX_ERROR and skip.path in partial)
    )
    unparsed = {skip.path for skip in examination.found.skipped if skip.kind is SkipKind.SYNTAX_ERROR}
    skips += (
        Skip(path, _OUT_OF_CONTEXT, SkipKind.EXCLUDED)
        for path in sorted(partial & documents.keys())
        if fragments[path].added and (path in unparsed or _may_be_infrastructure(path, documents[path]))
    )
    return replace(examination, cases=scope.on_added_lines(examination.cases, fragments)), skips


def _may_be_infrastructure(path: str, text: str) -> bool:
    """YAML is told by its first lines, which a hunk seldom shows."""
    is_yaml = path.lower().endswith((".yaml", ".yml"))
    return is_yaml and not formats_of(path, text) and place_of(path) is not Place.TRANSLATION
