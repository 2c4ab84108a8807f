"""Adds to a program the documents that its framework runs as code, such as a mapper or a server page."""

from msgspec import msgpack
from msgspec.structs import replace

from probata.checks.subject import Subject
from probata.core import cache
from probata.core.report import Skip
from probata.languages.language import Companion, Language


def with_companions(subject: Subject, language: Language) -> tuple[Subject, list[Skip]]:
    """The result is for the language's own checks only, so findings still quote the documents."""
    own = [module for module in subject.modules if module.language == language.name]
    found = list(language.companions(subject.target, own))
    added = {one.module.path: one for one in found if isinstance(one, Companion)}
    skipped = [one for one in found if isinstance(one, Skip) and one.path not in subject.target.files]
    if not added:
        return subject, skipped
    files = subject.target.files | {path: one.code for path, one in added.items()}
    kept = (module for module in subject.modules if module.path not in added)
    digests = {
        path: cache.key_of(msgpack.encode(one.module)) for path, one in added.items() if subject.digests
    }
    return replace(
        subject,
        target=replace(subject.target, files=files),
        modules=(*kept, *(one.module for one in added.values())),
        digests=subject.digests | digests,
    ), skipped
