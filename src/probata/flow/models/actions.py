"""The methods of a controller that a framework serves by their names, with no route written anywhere."""

import re
from collections.abc import Iterator, Sequence

from probata.catalog import Libraries
from probata.catalog.models import Actions, EntryModel, RouteModel
from probata.core.steps import Step
from probata.core.words import spoken
from probata.flow.domain.values import Registrar
from probata.program.entities import ClassInfo, FunctionInfo


def actions_of(
    libraries: Libraries, owners: Sequence[ClassInfo]
) -> Iterator[tuple[FunctionInfo, EntryModel, Registrar]]:
    for entry in libraries.entries.values():
        if model := entry.actions:
            is_used = any(model.library in owner.module.libraries for owner in owners)
            for owner in owners:
                is_filed = is_used and re.search(model.files, owner.module.path)
                if is_filed or not set(model.bases).isdisjoint(owner.library_lineage):
                    yield from _of_controller(owner, entry, model)


def _of_controller(
    owner: ClassInfo, entry: EntryModel, model: Actions
) -> Iterator[tuple[FunctionInfo, EntryModel, Registrar]]:
    for name in owner.code.methods:
        method, named = owner.method(name), re.fullmatch(model.methods, name)
        if method and named and method.code.public and method.takes_receiver and not method.code.abstract:
            parts = (owner.code.name.removesuffix(model.suffix), named[1])
            written = (model.joint.join(spoken(one).split()) if model.joint else one.lower() for one in parts)
            at = Step(owner.module.path, method.code.line)
            yield method, entry, Registrar(RouteModel(entry=entry.id), ("/" + "/".join(written),), at)
