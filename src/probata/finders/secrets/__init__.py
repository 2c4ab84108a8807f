"""Finds credentials in any text file."""

from probata.core.claims import Found
from probata.finders.secrets.claims import claims_in
from probata.finders.secrets.places import imported_by_production
from probata.finders.subject import Subject


def find(subject: Subject) -> Found:
    modules = {module.path: module for module in subject.modules}
    imported = imported_by_production(subject.modules)
    return Found(
        tuple(
            claim
            for path, text in subject.target.asked()
            for claim in claims_in(path, text, modules.get(path), is_imported=path in imported)
        )
    )
