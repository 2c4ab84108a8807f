"""A proof as a test file. It is read back as data, and never run by Probata."""

import ast
import pprint
import re
import textwrap

import msgspec

from probata.core.errors import UsageError
from probata.core.proof import EXPERIMENT_VERSION, Experiment
from probata.core.report import Category, Finding
from probata.prove.markers import PAYLOADS
from probata.solidity.prove import saved as contracts

_TEST = """\
{comment}
# Run it from the audited folder, with `probata verify` or with pytest. It passes once the flaw is mended.

import probata

EXPERIMENT = {experiment}


def test_{name}_is_mended():
    proof = probata.replay(EXPERIMENT)
    assert proof.outcome == "not_shown", (proof.reason, proof.observed)
"""


def file_name(finding: Finding) -> str:
    stem = f"{_identifier(finding.rule)}_{finding.fingerprint[:8]}"
    return f"{stem}.t.sol" if finding.category is Category.CONTRACT else f"test_{stem}.py"


def as_test(finding: Finding) -> str:
    proof = finding.proof
    assert proof and proof.experiment
    if proof.experiment.test:
        return contracts.as_file(proof.experiment)
    english = str(proof.reason)
    facts = (
        f"{finding.rule} at {finding.path}:{finding.line}. {english}",
        f"Input:    {proof.input}",
        f"Observed: {proof.observed}",
    )
    # Escaped, so that no audited text can end its comment or name an encoding.
    lines = (fact.encode("unicode_escape").decode().replace("coding", "\\x63oding") for fact in facts)
    fields = {key: value for key, value in msgspec.to_builtins(proof.experiment).items() if value is not None}
    rows = "".join(
        f"{key!r}: {pprint.pformat(value, width=96, sort_dicts=False)},\n" for key, value in fields.items()
    )
    return _TEST.format(
        comment="\n".join(f"# {line}" for line in lines),
        experiment=f"{{\n{textwrap.indent(rows, '    ')}}}",
        name=_identifier(finding.rule),
    )


def read_test(text: str, name: str) -> Experiment | None:
    """None for a file that holds no experiment."""
    if name.endswith(".sol"):
        fields = contracts.fields_in(text, name)
        return as_experiment(fields, name) if fields else None
    if "EXPERIMENT" not in text:
        return None
    try:
        assignments = (node for node in ast.parse(text).body if isinstance(node, ast.Assign))
        written = next(node.value for node in assignments if ast.unparse(node.targets[0]) == "EXPERIMENT")
        return as_experiment(ast.literal_eval(written), name)
    except (SyntaxError, ValueError, TypeError, StopIteration, RecursionError):
        raise UsageError(
            f"{name}: its EXPERIMENT is not plain data. Write it again with --proofs-dir."
        ) from None


def as_experiment(fields: object, name: str) -> Experiment:
    if isinstance(fields, dict) and fields.get("version", EXPERIMENT_VERSION) != EXPERIMENT_VERSION:
        raise UsageError(
            f"{name} is a proof of version {fields['version']}, which is not known. Upgrade Probata."
        )
    try:
        experiment = fields if isinstance(fields, Experiment) else msgspec.convert(fields, Experiment)
        has_input = (experiment.lacks or experiment.rule in PAYLOADS) and (
            experiment.route or experiment.input.keys
        )
        if not (experiment.test or has_input):
            raise msgspec.ValidationError("it names no rule with proofs, or no input")
    except msgspec.ValidationError as error:
        raise UsageError(f"{name}: {error}. Write it again with --proofs-dir.") from None
    return experiment


def _identifier(rule: str) -> str:
    return re.sub(r"\W", "_", rule)
