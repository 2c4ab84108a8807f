"""A contract's proof as a Foundry test file, whose first line says what it is a proof of."""

import json
import re

from probata.core.errors import UsageError
from probata.core.proof import EXPERIMENT_VERSION, Experiment

MARK = "// probata-proof "
_HEADING = re.compile(rf"\A\ufeff?\s*{MARK}(.*)\n")


def as_file(experiment: Experiment) -> str:
    assert experiment.test
    heading = {
        "version": EXPERIMENT_VERSION,
        "rule": experiment.rule,
        "path": experiment.path,
        "contract": experiment.function,
        "test": experiment.test.name,
        "calls": experiment.input.payload,
    }
    return f"{MARK}{json.dumps(heading)}\n{experiment.test.text}"


def fields_in(text: str, name: str) -> dict[str, object] | None:
    """Those of its experiment. None for a file that is no proof."""
    if not (found := _HEADING.match(text)):
        return None
    try:
        heading = json.loads(found[1])
        return {
            "version": heading["version"],
            "rule": heading["rule"],
            "language": "solidity",
            "path": heading["path"],
            "function": heading["contract"],
            "input": {"payload": heading["calls"], "place": "argument"},
            "test": {"name": heading["test"], "text": text[found.end() :]},
        }
    except (ValueError, KeyError, TypeError):
        raise UsageError(f"{name}: its first line is damaged. Write it again with --proofs-dir.") from None
