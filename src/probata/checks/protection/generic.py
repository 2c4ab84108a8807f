"""Views that a framework writes itself, from a model and a base class."""

from collections.abc import Iterator
from typing import NamedTuple

from probata.catalog.access_words import access_words
from probata.checks.protection.identity import Identities
from probata.checks.protection.records import Records, singular
from probata.checks.reading.bodies import Body
from probata.checks.reading.reader import Reader
from probata.checks.reading.words import name_of
from probata.core import ir
from probata.core.protection import Effect
from probata.core.traversal import walk
from probata.program.entities import ClassInfo, FunctionInfo


class GenericView(NamedTuple):
    records: Records
    line: int
    takes_a_key: bool
    """It shows or changes the one record that the address names."""
    effects: tuple[Effect, ...]
    choosers: list[FunctionInfo]
    """Its own methods that say which records it may reach."""
    is_narrowed: bool
    """It has such a method, or a setting that does the same."""


def is_confined(identities: Identities, view: ClassInfo | None) -> bool:
    """A method by which it chooses its records asks who the user is."""
    definers = ((name, view and view.definer(name)) for name in access_words().views.choosers)
    choosers = filter(None, (definer.method(name) for name, definer in definers if definer))
    results = ((one, it.value) for one in choosers for it in identities.reader.body(one).returns)
    return any(identities.rests_on_the_user(chooser, result) for chooser, result in results)


def is_the_views_look_up(body: Body, call: ir.Call) -> bool:
    return body.chain(call)[:1] == ("self",) and name_of(call) in access_words().views.choosers


def generic_views(reader: Reader) -> Iterator[tuple[ClassInfo, GenericView]]:
    said = access_words().views
    for owner in (owner for module in reader.modules for owner in module.classes if not owner.subclasses):
        if not any(map(owner.definer, said.models)):
            continue
        framed = (one for one in owner.lineage if not one.module.libraries.isdisjoint(said.libraries))
        bases = [
            name_of(base) for one in framed for base in one.code.bases if not reader.meaning(one.body, base)
        ]
        for one in reader.body(owner.body).assignments if any("View" in base for base in bases) else ():
            names = (node for node in walk(one.value) if isinstance(node, ir.Name | ir.Field))
            named = next((node for node in names if node.name[:1].isupper()), None)
            if named and name_of(one.targets[0]) in said.models:
                model = reader.meaning(owner.body, named)
                records = Records(singular(name_of(named)), model if isinstance(model, ClassInfo) else None)
                effects = tuple(
                    effect for effect, kinds in said.effects.items() if any(map(kinds.occur_in, bases))
                )
                definers = {name: definer for name in said.choosers if (definer := owner.definer(name))}
                choosers = list(filter(None, (definer.method(name) for name, definer in definers.items())))
                takes_a_key = any(map(said.by_key.occur_in, bases))
                yield owner, GenericView(records, one.line, takes_a_key, effects, choosers, bool(definers))
                break
