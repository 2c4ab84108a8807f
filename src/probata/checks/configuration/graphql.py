"""A GraphQL server that hands its explorer to everyone."""

from collections.abc import Sequence

from probata.checks.configuration.settings import Kind, Setting
from probata.checks.configuration.weighing import Fault

SIGNS = ("graphiql",)


def fault_of(setting: Setting, settings: Sequence[Setting]) -> Fault | None:
    known = setting.known if setting.kind is Kind.KEYWORD and setting.name == "graphiql" else None
    return Fault("graphql-explorer") if known and known.value else None
