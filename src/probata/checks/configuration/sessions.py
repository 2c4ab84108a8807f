"""Sessions that are kept as pickles."""

from collections.abc import Sequence

from probata.checks.configuration.settings import Setting
from probata.checks.configuration.weighing import Fault
from probata.core.messages import say

SIGNS = ("SESSION_SERIALIZER",)


def fault_of(setting: Setting, settings: Sequence[Setting]) -> Fault | None:
    known = setting.known if setting.name in SIGNS and setting.is_for_the_framework else None
    if not (known and "pickle" in str(known.value).lower()):
        return None
    return Fault("unsafe-deserialization", precondition=say("someone else must know the signing key"))
