"""Reads the documents that a Java framework runs as code, by writing each as the Java that it stands for."""

from collections.abc import Collection, Iterator

from probata.core import ir
from probata.core.errors import UnparsableError
from probata.core.messages import say
from probata.core.report import Skip, SkipKind
from probata.core.target import Target
from probata.languages.java.documents import descriptors, interfaces, mappers, pages, struts
from probata.languages.java.documents.project import Project
from probata.languages.java.documents.scripts import Script
from probata.languages.language import Companion
from probata.languages.xml_tree import Element, read_xml

_WRITERS = {
    "mapper": mappers.scripts,
    "struts": struts.scripts,
    "struts-config": descriptors.action_scripts,
    "web-app": descriptors.scripts,
    "web-fragment": descriptors.scripts,
}
"""By the root element of the XML files that they take."""


def companions(target: Target, modules: Collection[ir.Module]) -> Iterator[Companion | Skip]:
    project = Project(target, modules)
    roots: list[Element] = []
    for path, text in target.documents.items():
        if path.endswith(pages.SUFFIXES):
            yield from _lowered(pages.scripts(path, text))
        elif path.endswith(".xml") and any(f"<{tag}{gap}" in text for tag in _WRITERS for gap in " \t\n>"):
            try:
                roots.append(read_xml(path, text))
            except UnparsableError as error:
                yield Skip(path, error.message, SkipKind.SYNTAX_ERROR)
    for tag, write in _WRITERS.items():
        yield from _lowered(write([root for root in roots if root.tag == tag], project))
    yield from _lowered(interfaces.scripts(project))


def _lowered(scripts: Iterator[Script | Skip]) -> Iterator[Companion | Skip]:
    for script in scripts:
        if isinstance(script, Skip):
            yield script
            continue
        companion = script.lowered()
        yield companion
        if line := companion.module.error_line:
            reason = say("syntax error at line {line}; the rest was analysed", line=line)
            yield Skip(script.path, reason, SkipKind.SYNTAX_ERROR)
