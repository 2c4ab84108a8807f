"""Tells a minified bundle that only a browser runs from minified code that a server does."""

import posixpath

from probata.catalog.coverage import recognised
from probata.checks.subject import Subject
from probata.core import lazy
from probata.core.report import SkipKind
from probata.core.target import Comparison, Target
from probata.languages.imports import ImportGraph, imports_any
from probata.languages.javascript.minified import is_minified
from probata.languages.javascript.releases import release_in
from probata.languages.registry import language_named
from probata.targets import kinds

_LANGUAGE = "javascript"
_IMPORT = lazy.pattern(r"""\b(?:require\(|from|import\(?)\s*["'`](?:node:)?([@\w/-]+)["'`]""")
_OF_A_BROWSER = lazy.pattern(r"\b(?:window|document)\.\w")
_MAY_HOLD_A_COMMAND = lazy.pattern(r"(?:package\.json|(?:action|compose[^/]*)\.ya?ml)$")
_STARTED = lazy.pattern(
    r"""(?:\b(?:node|nodemon|bun|deno run|pm2(?:-runtime)?(?: start)?)["',\s]+(?:--?[\w=-]+["',\s]+)*"""
    r"""|(?m:^[ \t]*(?:main|pre|post):)[ \t"']*)([\w./-]+)"""
)
"""By a command, a container or a GitHub Action."""


def is_only_a_bundle(path: str, comparison: Comparison, subject: Subject) -> bool:
    """Not if it takes the place of readable code, since that may be how a flaw is hidden."""
    head, before = comparison.head, comparison.base.files.get(path)
    if before and comparison.fragments is None and not (is_minified(before) or release_in(before)):
        return False
    if path not in head.files and not _replaces_a_bundle(path, comparison.base):
        return False
    serving = recognised().languages[_LANGUAGE]
    of_a_server = [*serving.server_modules, *(name for one in serving.frameworks for name in one.imports)]
    text = head.files.get(path, "")
    # A library for both may ask for `fs` where it finds no window.
    serves = not _OF_A_BROWSER.search(text) and not set(_IMPORT.findall(text)).isdisjoint(of_a_server)
    if serves or text.startswith("#!"):
        return False
    modules = [module for module in subject.modules if module.language == _LANGUAGE]
    language = language_named(_LANGUAGE)
    servers = {
        one.path for one in modules if imports_any(one, of_a_server) and not language.is_test(one.path)
    }
    modules.append(language.lower(path, ""))
    servers |= _started(head) & {module.path for module in modules}
    return path not in ImportGraph(_LANGUAGE, head, modules).reached_from(servers)


def _replaces_a_bundle(path: str, base: Target) -> bool:
    """Of a file too large to read. A build may put a new digest in its name."""
    earlier = [skip.path for skip in base.skipped if skip.kind is SkipKind.OVERSIZED]
    earlier += (name for name, text in base.asked() if kinds.may_be_bundle(name) and is_minified(text))
    folder = posixpath.dirname(path)
    return any(kinds.may_be_bundle(name) and posixpath.dirname(name) == folder for name in earlier)


def _started(target: Target) -> set[str]:
    return {
        posixpath.normpath(posixpath.join(posixpath.dirname(path), name)) + suffix
        for path, text in target.documents.items()
        if kinds.starts_a_program(path) or _MAY_HOLD_A_COMMAND.search(path)
        for name in _STARTED.findall(text)
        for suffix in ("", ".js", "/index.js")
    }
