"""A label goes wherever the engine follows a value."""

import pytest

from probata.catalog.names import lexicon
from probata.checks.flows import program
from probata.core import ir
from probata.core.claims import Found, Origin
from probata.core.traversal import walk
from probata.flow.domain.taint import Source, label_from
from probata.flow.domain.values import Value
from probata.flow.solve.observation import observe


def by_name(frame, expr, value):
    if isinstance(expr, ir.Field) and (naming := lexicon().naming(expr.name)):
        source = Source(Origin.STORED, expr.name, label=naming.label, kind=naming.kind)
        return Value((label_from(source, frame.step(expr.line)),))
    return value


def shown(observation):
    calls = (node for node in walk(observation.function.code.body) if isinstance(node, ir.Call))
    given = (call.arguments[0].value for call in calls if getattr(call.callee, "name", "") == "show")
    return [flow.root.kind for expr in given for flow in observation.labels_in(expr) if not flow.guesses]


@pytest.fixture
def kinds(audited, monkeypatch):
    """Those that `main`, or whatever it hands a label to, passes to `show`."""

    def audit(files):
        found = []

        def check(claims, engine, subject):
            every = (one for module in engine.program.modules.values() for one in module.functions)
            for function in (one for one in every if one.code.name.endswith("main")):
                first = observe(engine.lookup, function, by_name)
                found.extend(kind for one in (first, *dict(first.onward())) for kind in shown(one))
            return Found()

        monkeypatch.setattr(program, "with_named_claims", check)
        assert audited(files, jobs=1, cache=False).complete
        return found

    return audit


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("text = 'a' + user.password; show(text.strip())", ["password"]),
        ("row = {'a': user.ssn, 'b': user.name}; show(row['b'])", []),
        ("show(same(user.email))", ["contact"]),
        ("show(dropped(user.email))", []),
        ("hand_on(hand_on, user.api_key)", ["token"]),
        ("show(user.has_password)", []),
    ],
)
def test_a_label_is_followed_through_text_containers_and_calls(kinds, body, expected):
    helpers = "def same(it): return it\ndef dropped(it): return 'a'\ndef last(it): show(it)\n"
    helpers += "def hand_on(again, it):\n    again(again, it)\n    last(it)\n"
    assert kinds({"app.py": f"{helpers}def main(user):\n    {body}\n"}) == expected


def test_it_is_followed_in_every_language(kinds):
    files = {
        "a.js": "function main(user) { const it = `a${user.password}`; show(it); }\n",
        "b.php": "<?php\nfunction main($user) { $it = 'a' . $user->password; show($it); }\n",
        "c.go": 'package c\nfunc main(user User) { it := "a" + user.Password; show(it) }\n',
        "D.java": 'class D { void main(User user) { String it = "a" + user.password; out.show(it); } }\n',
    }
    assert kinds(files) == ["password"] * 4


def test_a_plain_label_comes_back_out_of_a_large_call_tree(audited):
    steps = "    note()\n" * 1600
    source = (
        f"import logging\ndef framed(text):\n{steps}    return f'[{{text}}]'\n"
        "def sign_in(password):\n    logging.info(framed(password))\n"
    )
    assert [one.rule for one in audited({"app.py": source}).findings] == ["sensitive-data-in-log"]


def test_a_helper_that_let_nothing_out_for_one_call_is_still_searched_for_another(audited):
    program = """
        import logging

        def note(entry):
            logging.info(entry["said"])

        def main(password):
            note({"said": "hello", "kept": password})
            note({"said": "hello", "kept": password})
            note({"said": password})

        def other(password):
            note({"said": password})
    """
    assert [(one.rule, one.line) for one in audited({"app.py": program}).findings] == [
        ("sensitive-data-in-log", 10),
        ("sensitive-data-in-log", 13),
    ]
