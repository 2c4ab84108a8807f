"""Finds credentials in any text file."""

from itertools import chain

from probata.checks.by_file import by_file
from probata.checks.secrets.claims import claims_in
from probata.checks.secrets.overrides import unless_replaced
from probata.checks.secrets.places import imported_by_production
from probata.checks.subject import Subject
from probata.core.claims import Claim, Found


def find(subject: Subject) -> Found:
    modules = {module.path: module for module in subject.modules}
    imported = imported_by_production(subject.modules)

    def claims(path: str) -> list[Claim]:
        text = subject.target.text(path)
        return list(claims_in(path, text, modules.get(path), is_imported=path in imported))

    paths = {path: repr((path in imported, path in modules)) for path, _ in subject.target.asked()}
    found = chain.from_iterable(by_file(subject, "secrets", paths, claims, Claim).values())
    return Found(tuple(unless_replaced(claim, modules, subject.target) for claim in found))
