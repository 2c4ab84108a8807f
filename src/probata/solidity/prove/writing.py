"""Writes an attack out as a Foundry test."""

import textwrap
from collections.abc import Iterable, Iterator
from string import Template

from probata.core.proof import FoundryTest
from probata.solidity.prove import limits
from probata.solidity.prove.forge import kit_text
from probata.solidity.prove.harms import SENTENCES
from probata.solidity.prove.moves import Call, Mode
from probata.solidity.prove.search import Attack


def as_test(attack: Attack, contract: str, rule: str) -> FoundryTest:
    calls = [call for move in attack.moves for call in move.calls]
    of_calls = (need for one in (*attack.setting, *calls) for need in one.needs)
    needs = list(dict.fromkeys((*of_calls, *attack.goal.needs)))
    # What is needed says by its form where it belongs.
    methods = [one for one in needs if one.startswith("function") and one.endswith(";")]
    fields = [one for one in needs if one.startswith("address")]
    locals_ = [one for one in needs if one.startswith("(")]
    free = [one for one in needs if one not in (*methods, *fields, *locals_)]
    interface = [f"interface Target {{\n{_indented(methods, 1)}\n}}"] if methods else []

    body = [*locals_, attack.goal.text]
    if (
        any("attacker." in one.text or "ATTACKER" in one.text for one in calls)
        or attack.attacker == "Hijacker"
    ):
        body += ["by(OUTSIDER);", f"{attack.attacker} attacker = new {attack.attacker}();"]
    name = f"test_{rule.replace('-', '_')}"
    text = Template(kit_text("Attack.t.sol.txt")).substitute(
        declarations="".join(f"{one}\n\n" for one in (*interface, *free)),
        harm=str(SENTENCES[attack.goal.harm]),
        contract=contract,
        fields=f"{_indented(fields, 1)}\n\n" if fields else "",
        setting=_indented(_statements(attack.setting), 2),
        name=name,
        attack=_indented([*body, *_statements(calls), "assertHarm();"], 2),
    )
    return FoundryTest(name=name, text=text)


def summary_of(attack: Attack) -> str:
    return "; ".join(move.summary for move in attack.moves)


def _statements(calls: Iterable[Call]) -> Iterator[str]:
    for call in calls:
        if call.mode is Mode.UNTIL_IT_SUCCEEDS:
            yield f"for (uint256 tries; tries < {limits.BLOCKS}; tries++) {{"
            yield f"    by({call.who.text});"
            yield f"    try {call.text.removesuffix(';')} {{ break; }} catch {{ wait(13, 1); }}"
            yield "}"
        else:
            yield from [f"by({call.who.text});"] if call.mode is Mode.ONCE else []
            yield call.text


def _indented(lines: Iterable[str], depth: int) -> str:
    return textwrap.indent("\n".join(lines), "    " * depth)
