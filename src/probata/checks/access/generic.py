"""Views that Django and its REST framework write themselves, from a model and a base class."""

from collections.abc import Iterator
from typing import NamedTuple

from probata.checks.reading.reader import Reader
from probata.checks.reading.records import Records, singular
from probata.checks.reading.words import Vocabulary, name_of, words
from probata.core import ir
from probata.core.traversal import walk
from probata.program.entities import ClassInfo

_PACKAGES = ("django", "rest_framework")
_TAKES_A_KEY = Vocabulary(r"detail view|update|delete|retrieve|destroy|model view set")
_CHANGES = Vocabulary(r"create|update|delete|destroy|(?<!read only )model view set")
_DESTROYS = Vocabulary(r"delete|destroy|(?<!read only )model view set")
_CHOOSERS = ("get_queryset", "get_object", "filter_queryset", "filter_backends", "check_object_permissions")


class GenericView(NamedTuple):
    records: Records
    line: int
    takes_a_key: bool
    """It shows or changes whichever record the address names."""
    changes: bool
    destroys: bool


def generic_views(reader: Reader) -> Iterator[tuple[ClassInfo, GenericView]]:
    for owner in (owner for module in reader.modules for owner in module.classes if not owner.subclasses):
        if not (owner.definer("model") or owner.definer("queryset")):
            continue
        framed = (one for one in owner.lineage if not one.module.libraries.isdisjoint(_PACKAGES))
        bases = [
            name_of(base) for one in framed for base in one.code.bases if not reader.meaning(one.body, base)
        ]
        said = ", ".join(map(words, bases))
        for one in reader.body(owner.body).assignments if "view" in said else ():
            names = (node for node in walk(one.value) if isinstance(node, ir.Name | ir.Field))
            named = next((node for node in names if node.name[:1].isupper()), None)
            if named and name_of(one.targets[0]) in ("model", "queryset"):
                model = reader.meaning(owner.body, named)
                records = Records(singular(name_of(named)), model if isinstance(model, ClassInfo) else None)
                is_open = _TAKES_A_KEY.occurs_in(said) and not any(map(owner.definer, _CHOOSERS))
                changes, destroys = _CHANGES.occurs_in(said), _DESTROYS.occurs_in(said)
                yield owner, GenericView(records, one.line, is_open, changes, destroys)
                break
