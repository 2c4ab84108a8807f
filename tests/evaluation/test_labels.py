import json
import shutil
from pathlib import Path

import pytest

GOOD = {"repo": "shop", "file": "app.py", "line_start": 2, "line_end": 2, "cwe": 89, "label": "vuln"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{not json", "malformed"),
        ("[1]", "Expected `object`"),
        (json.dumps({key: value for key, value in GOOD.items() if key != "cwe"}), "`cwe`"),
        (json.dumps(GOOD | {"label": "maybe"}), "$.label"),
        (json.dumps(GOOD | {"line_start": 0}), "$.line_start"),
        (json.dumps(GOOD | {"line_start": 3}), "less than"),
        (json.dumps(GOOD | {"line_start": 9, "line_end": 9}), "ends before line 9"),
        (json.dumps(GOOD | {"file": "gone.py"}), "there is no file"),
        (json.dumps(GOOD | {"repo": "gone"}), "there is no folder"),
        (json.dumps(GOOD | {"file": "../labels.jsonl"}), "inside the corpus"),
        (json.dumps(GOOD | {"repo": "/srv/shop"}), "inside the corpus"),
        (json.dumps(GOOD | {"repo": "shop/api"}), "lies inside the repo"),
    ],
)
def test_a_bad_label_is_named_by_file_and_line(evaluate, write, line, cause):
    write({"shop/app.py": "a\nb\nc\n", "shop/api/app.py": "a\nb\n"})
    write({"labels.jsonl": f"{json.dumps(GOOD)}\n\n{line}\n"})
    complaint = evaluate("run", "labels.jsonl").complaint
    assert "labels.jsonl:3: " in complaint
    assert cause in complaint


def test_a_file_with_no_labels_is_refused(evaluate, write):
    write({"labels.jsonl": "\n"})
    assert "no labelled case" in evaluate("run", "labels.jsonl").complaint


def test_an_unknown_corpus_is_answered_with_the_known_ones(evaluate):
    assert "owasp-python" in evaluate("run", "owasp").complaint


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")])
def test_labels_read_the_same_however_they_were_saved(label, score, write, encoding, ending):
    label(("shop/api/app.py", 2, 89, "vuln"), ("shop/api/app.py", 9, 89, "safe"))
    plain = score(("shop/api/app.py", 2, 89))
    text = Path("labels.jsonl").read_text().replace("\n", ending).replace("api/", r".\\api\\")
    write({"labels.jsonl": text.encode(encoding)})
    assert score(("shop/api/app.py", 2, 89)) == plain


def test_numbers_may_be_written_as_a_spreadsheet_exports_them(score, write):
    write({"shop/app.py": "a\nb\n", "labels.jsonl": json.dumps(GOOD | {"cwe": "89", "line_start": 2.0})})
    assert score(("shop/app.py", 2, 89))["total"]["tp"] == 1


def test_the_code_can_lie_apart_from_its_labels(label, score):
    label(("shop/app.py", 2, 89, "vuln"))
    beside = score(("shop/app.py", 2, 89))
    shutil.move("shop", "elsewhere/shop")
    assert score(("shop/app.py", 2, 89), options=["--from", "elsewhere"]) == beside


def test_the_fingerprint_follows_labels_and_contents_but_not_litter(label, score, write):
    def fingerprint():
        return score()["corpus"]["fingerprint"]

    label(("shop/app.py", 2, 89, "vuln"))
    first = fingerprint()
    write({"shop/__pycache__/app.pyc": b"\0", "shop/.git/HEAD": "x"})
    assert fingerprint() == first
    write({"shop/unlabelled.py": "a = 1\n"})
    with_file = fingerprint()
    write({"shop/unlabelled.py": "a = 2\n"})
    edited = fingerprint()
    label(("shop/app.py", 2, 89, "safe"))
    assert len({first, with_file, edited, fingerprint()}) == 4


def test_a_selection_leaves_out_the_findings_of_other_cases(label, score):
    label(*((f"{name}/app.py", 2, 89, "vuln") for name in ("shop", "shed", "mill")))
    run = score(("shop/app.py", 2, 89), ("mill/app.py", 2, 89), options=["--case", "sh*"])
    assert [(entry["case"], entry["outcome"]) for entry in run["log"]] == [("shed", "fn"), ("shop", "tp")]


def test_an_unknown_case_is_refused(evaluate, label):
    label(("shop/app.py", 2, 89, "vuln"))
    assert "no case 'shed'" in evaluate("run", "labels.jsonl", "--case", "shed").complaint


def test_the_smoke_sample_is_fixed_and_keeps_rare_kinds_of_case(label, score):
    common = [(f"c{number}/app.py", 2, 89, "vuln") for number in range(200)]
    rare = [("x/app.py", 2, 22, "vuln"), ("y/app.py", 2, 22, "safe")]
    label(*common, *rare)
    sample = score(options=["--smoke"])
    assert sample["corpus"]["cases"] == 80
    assert {"x", "y"} <= {entry["case"] for entry in sample["log"]}
    label(*rare, *reversed(common))
    assert score(options=["--smoke"]) == sample
