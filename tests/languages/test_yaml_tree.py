import pytest
import yaml

from probata.core.errors import UnparsableError
from probata.languages import yaml_tree
from probata.languages.yaml_tree import MISSING, read_yaml


@pytest.fixture(autouse=True, params=["with libyaml", "without"])
def _parser(request, monkeypatch):
    if request.param == "without":
        monkeypatch.setattr(yaml_tree, "_Loader", yaml.BaseLoader)


def test_values_know_their_lines_and_their_keys():
    (root,) = read_yaml("a:\n  - x\n  - y\nrun: |\n  one\n  two\nlast: 1\n")
    assert (root["a"].key_line, root["a"].line, root["a"].end_line) == (1, 2, 3)
    assert [(item.text, item.line) for item in root["a"]] == [("x", 2), ("y", 3)]
    assert (root["run"].style, root["run"].line, root["run"].end_line) == ("|", 4, 6)


def test_scalars_stay_as_written():
    (root,) = read_yaml("on: 1.10\nnone: ~\nword: 'null'\nsure: Yes\n")
    assert (root["on"].text, root["none"].value, root["word"].text) == ("1.10", None, "null")
    assert root["sure"].flag is True


def test_look_ups_can_be_chained_through_anything():
    (root,) = read_yaml("a: text\n")
    assert root["a"]["b"]["c"] is MISSING
    assert (list(root["a"]), root["b"].entries, root.text) == ([], {}, "")


def test_empty_documents_are_left_out():
    assert [root["n"].line for root in read_yaml("---\n# none\n---\nn: 1\n---\n---\nn: 2\n")] == [4, 7]


def test_a_mappings_own_keys_win_over_merged_ones_and_earlier_merges_over_later():
    (root,) = read_yaml("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc:\n  x: 3\n  <<: [*a, *b]\n")
    merged = {key: (node.text, node.line) for key, node in root["c"].entries.items()}
    assert merged == {"x": ("3", 4), "y": ("1", 1), "z": ("2", 2)}


def test_tags_construct_nothing():
    (root,) = read_yaml("a: !!python/object/apply:print [hello]\nb: !Ref name\n")
    assert ([item.text for item in root["a"]], root["b"].tag) == (["hello"], "!Ref")


def test_only_line_feeds_count_as_line_breaks():
    assert read_yaml('a: "x\u2028y\x85z"\nb: 1\n')[0]["b"].line == 2


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30))
CHAIN = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(200))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BOMB, "too many values"),
        (f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 1000}]", "too many values"),
        (CHAIN, "nested too deeply"),
        ("[" * 200_000, "nested too deeply|nesting depth"),
        ("a: &a [*a]", "no anchor"),
        ("a: 1\nb: [\n", "invalid YAML at line 3"),
        ("a: \x01", "does not allow"),
    ],
    ids=["bomb", "long scalar", "deep aliases", "deep", "cycle", "unclosed", "control"],
)
def test_what_cannot_be_walked_is_refused_with_its_cause(text, cause):
    with pytest.raises(UnparsableError, match=cause):
        read_yaml(text)
