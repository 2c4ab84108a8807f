import itertools
import random

import pytest

from probata.evaluation.alerts import Alert, Stage
from probata.evaluation.corpus import Label, Place
from probata.evaluation.judging import judge
from probata.evaluation.matching import match

APP = "shop/app.py"


def outcomes(run):
    return [entry["outcome"] for entry in run["log"]]


@pytest.mark.parametrize("line", [18, 20, 21, 24])
def test_a_finding_within_two_lines_of_a_flaw_is_a_true_positive(label, score, line):
    label((APP, (20, 22), 89, "vuln"))
    assert outcomes(score((APP, line, 89))) == ["tp"]


@pytest.mark.parametrize("line", [17, 25])
def test_a_finding_one_line_further_is_a_miss_and_a_false_positive(label, score, line):
    label((APP, (20, 22), 89, "vuln"))
    run = score((APP, line, 89))
    assert outcomes(run) == ["fn", "unmatched"]
    assert "3 lines away" in run["log"][0]["reason"]
    assert (run["total"]["fp"], run["total"]["fn"]) == (1, 1)


def test_the_distance_can_be_chosen(label, score):
    label((APP, 20, 89, "vuln"))
    assert outcomes(score((APP, 27, 89), options=["--within", 7])) == ["tp"]
    assert outcomes(score((APP, 21, 89), options=["--within", 0])) == ["fn", "unmatched"]


def test_the_same_line_of_another_file_does_not_match(label, score, write):
    write({"shop/other.py": "pass\n"})
    label((APP, 1, 89, "vuln"))
    assert outcomes(score(("shop/other.py", 1, 89))) == ["fn", "unmatched"]


def test_a_cwe_of_the_same_family_matches(label, score):
    label((APP, 20, 22, "vuln"))
    assert outcomes(score((APP, 20, 23))) == ["tp"]


def test_a_cwe_of_another_family_shows_as_a_confusion(label, score):
    label((APP, 20, 94, "vuln"))
    run = score((APP, 20, 78))
    assert outcomes(run) == ["fn", "unmatched"]
    assert "not of the family of CWE-94" in run["log"][0]["reason"]
    assert {"labelled": 94, "reported": 78, "count": 1} in run["confusion"]


def test_a_label_can_accept_further_cwes(label, score):
    label((APP, 20, 94, "vuln"), accepted_cwes=[78])
    assert outcomes(score((APP, 20, 78))) == ["tp"]


def test_the_nearest_of_two_findings_is_credited_and_the_other_is_a_duplicate(label, score):
    label((APP, 20, 89, "vuln"))
    run = score((APP, 19, 89), (APP, 20, 89))
    assert [(e["outcome"], e["place"]) for e in run["log"]] == [
        ("tp", f"{APP}:20"),
        ("duplicate", f"{APP}:19"),
    ]
    assert (run["total"]["tp"], run["total"]["fp"], run["total"]["duplicate"]) == (1, 1, 1)


def test_one_finding_cannot_stand_for_two_flaws(label, score):
    label((APP, 20, 89, "vuln"), (APP, 21, 89, "vuln"))
    run = score((APP, 21, 89))
    assert outcomes(run) == ["fn", "tp"]
    assert "credited to another label" in run["log"][0]["reason"]


def test_a_finding_on_a_control_earns_nothing_from_the_flaw_beside_it(label, score):
    label((APP, 20, 89, "vuln"), (APP, 21, 89, "safe"))
    assert outcomes(score((APP, 21, 89))) == ["fn", "control"]


def test_a_duplicate_on_a_flaw_is_not_blamed_on_the_control_beside_it(label, score):
    label((APP, 20, 89, "vuln"), (APP, 21, 89, "safe"))
    assert outcomes(score((APP, 20, 89), (APP, 20, 564))) == ["tp", "tn", "duplicate"]


def test_the_figures_follow_from_the_counts(label, score):
    flaws = [(APP, line, 89, "vuln") for line in (10, 20, 30)]
    label(*flaws, (APP, 40, 78, "vuln"), (APP, 50, 78, "safe"), (APP, 60, 78, "safe"))
    run = score((APP, 10, 89), (APP, 20, 89), (APP, 21, 89), (APP, 50, 78), (APP, 90, 22))
    counts = {"tp": 2, "fp": 3, "fn": 2, "tn": 1, "control": 1, "unmatched": 1, "duplicate": 1}
    assert run["total"] == counts | {"precision": 2 / 5, "recall": 1 / 2, "f1": 4 / 9}
    assert {cwe: (row["tp"], row["fp"], row["fn"]) for cwe, row in run["by_cwe"].items()} == {
        "22": (0, 1, 0),
        "78": (0, 1, 1),
        "89": (2, 1, 1),
    }


def test_no_pairing_credits_more_flaws_than_the_one_chosen():
    chance = random.Random(3)
    for _ in range(300):
        flaws, found = ([chance.randint(1, 12) for _ in range(5)] for _ in range(2))
        labels = [Label(flaw=True, cwe=89, places=(Place(APP, line, line),)) for line in flaws]
        alerts = [Alert(Place(APP, line, line), "rule", (89,)) for line in found]
        pairs = match(labels, alerts, within=2).alert_of
        best = max(
            sum(abs(a - b) <= 2 for a, b in zip(flaws, order, strict=True))
            for order in itertools.permutations(found)
        )
        assert len(set(pairs.values())) == len(pairs) == best
        assert all(abs(flaws[position] - found[index]) <= 2 for position, index in pairs.items())


def test_each_stage_counts_only_what_got_that_far():
    places = [Place(APP, line, line) for line in (10, 20, 30)]
    labels = [Label(flaw=True, cwe=89, places=(place,)) for place in places]
    alerts = [
        Alert(places[0], "rule", (89,), Stage.FOUND, refutation="it is a number"),
        Alert(places[1], "rule", (89,), Stage.SURVIVED),
        Alert(places[2], "rule", (89,), Stage.PROVED),
    ]
    found, survived, proved = (list(judge("shop", labels, alerts, 0, stage)) for stage in Stage)
    assert [entry.outcome for entry in found] == ["tp", "tp", "tp"]
    assert [entry.outcome for entry in survived] == ["fn", "tp", "tp"]
    assert [entry.outcome for entry in proved] == ["fn", "fn", "tp"]
    assert survived[0].reason.endswith("was refuted: it is a number")
