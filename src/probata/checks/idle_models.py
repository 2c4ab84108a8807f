"""Names the rows of a user's own models that match nothing in the program. Most are misspelt."""

import re
from collections.abc import Iterator
from os.path import basename

from probata.catalog.index import expand
from probata.catalog.loader import extension_in
from probata.checks.subject import Subject
from probata.core.messages import say
from probata.core.report import Skip, SkipKind

_WORD = re.compile(r"[^\W\d]\w*")


def idle_models(subject: Subject) -> Iterator[Skip]:
    """Only of a whole program, since a part of one need not use them all."""
    target = subject.target
    for name, text in subject.settings.extensions if target.focus is None else ():
        own = extension_in(name, text)
        texts = [target.files[one.path] for one in subject.modules if one.language == own.language]
        words = {"builtins", *(word for code in texts for word in _WORD.findall(code))}
        sections = (own.calls, own.attributes, own.guards, own.identity, own.effects) if texts else ()
        for row in (row for section in sections for row in section):
            # A class between the package and the member need not be named anywhere.
            spelled = [(one, _WORD.findall(one)) for one in expand(row.names)]
            if not any(words.issuperset((*parts[:1], *parts[-1:])) for _, parts in spelled):
                reason = say("the model `{name}` matches nothing in the program", name=spelled[0][0])
                yield Skip(basename(name), reason, SkipKind.UNSEEN)
