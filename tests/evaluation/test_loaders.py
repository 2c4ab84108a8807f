"""Each public corpus's layout, in a miniature of our own."""

import json

import pytest

from probata.evaluation.loaders import cves
from probata.evaluation.shelf import DATA, open_corpus

HERE = ["--from", "."]

JULIET_JAVA = """\
public class Example
{
    public void badSink(String data ) throws Throwable
    {
        if (data != null)
        {
            run(data);
        }
    }

    private void goodG2B() throws Throwable
    {
        run("fixed");
    }

    public static void main(String[] args)
    {
        bad();
    }
}
"""

JULIET_C = """\
void CWE78_Command__system_51b_badSink(char * data);

void CWE78_Command__system_51_bad()
{
    CWE78_Command__system_51b_badSink(input());
}

static void goodG2B()
{
    system("ls");
}
"""


def spans(case):
    return {label.flaw: [str(place).split("/")[-1] for place in label.places] for label in case.labels}


@pytest.fixture
def owasp(write):
    rows = ["# name, category, real, cwe", "T1,sqli,true,89", "T2,sqli,true,89", "T3,sqli,false,89"]
    rows += ["T4,hash,true,328", "T5,hash,false,328"]
    write({"expectedresults-0.1.csv": "\r\n".join(rows)})
    tests = [f"testcode/T{number}.py" for number in range(1, 6)]
    write(dict.fromkeys(["app.py", "helpers/db.py", "templates/a.html", *tests], "pass\n" * 99))


def test_owasp_asks_one_question_of_each_file_and_averages_over_weaknesses(owasp, score):
    rows = [("testcode/T1.py", 9, 89), ("testcode/T1.py", 70, 89), ("testcode/T3.py", 9, 89)]
    rows += [("testcode/T4.py", 9, 327), ("testcode/T5.py", 9, 79), ("helpers/db.py", 9, 89)]
    run = score(*rows, corpus="owasp-python", options=HERE)
    assert [run["total"][count] for count in ("tp", "fp", "fn", "unmatched", "duplicate")] == [2, 1, 1, 2, 1]
    assert run["score"]["value"] == ((1 / 2 - 1) + (1 - 0)) / 2


def test_one_owasp_case_is_audited_with_the_shared_code_and_no_other_case(owasp, tmp_path):
    [files] = open_corpus("owasp-python", tmp_path).only(["T2"]).files_by_program().values()
    assert sorted(files) == ["app.py", "helpers/db.py", "templates/a.html", "testcode/T2.py"]


def test_a_missing_owasp_test_is_an_error_and_not_a_miss(owasp, evaluate, tmp_path):
    (tmp_path / "testcode/T2.py").unlink()
    assert "0.1.csv:3: there is no file T2.py" in evaluate("run", "owasp-python", *HERE).complaint


def test_a_synthetic_corpus_says_that_it_flatters(owasp, evaluate, report):
    report()
    assert "flatter" in evaluate("run", "owasp-python", *HERE, "--sarif", "tool.sarif").out


def test_juliet_joins_a_tests_functions_and_files_into_one_flaw_and_one_control(write, tmp_path):
    test = "CWE89_SQL__execute_81"
    files = {f"{test}a.java": JULIET_JAVA.replace("\n", "\r\n"), "Main.java": ""}
    files |= {f"{test}_{role}.java": "" for role in ("bad", "base", "goodB2G")}
    write(files, under="src/testcases/CWE89_SQL/s01")
    write({"src/testcasesupport/IO.java": ""})
    [case] = open_corpus("juliet-java", tmp_path).cases
    assert (case.name, len(case.files), case.labels[0].cwe) == (test, 4, 89)
    assert spans(case) == {
        True: [f"{test}_bad.java", f"{test}a.java:3-9"],
        False: [f"{test}_goodB2G.java", f"{test}a.java:11-14"],
    }


def test_juliet_scores_a_test_only_when_its_good_code_is_left_alone(write, score):
    file = "testcases/CWE78_Command/CWE78_Command__system_51a.c"
    write({file: JULIET_C, "testcasesupport/io.c": ""})

    def scored(*lines):
        return score(*((file, line, 78) for line in lines), corpus="juliet-c", options=HERE)["score"]["value"]

    assert [scored(5), scored(5, 10), scored(1)] == [1, 0, 0]


def test_sard_takes_the_answer_from_the_folder(write, score):
    unsafe, safe = (f"IDOR/CWE_862_SQL/{answer}/CWE_862_SQL__GET.php" for answer in ("unsafe", "safe"))
    write({unsafe: "<?php\n", safe: "<?php\n", "README.md": ""})
    run = score((unsafe, 1, 639), corpus="sard-php", options=HERE)
    assert [entry["outcome"] for entry in run["log"]] == ["tn", "tp"]


def test_smartbugs_counts_a_hit_on_any_labelled_line_and_no_other(write, score):
    file = "dataset/arithmetic/token.sol"
    flaws = [{"lines": [4, 9], "category": "arithmetic"}, {"lines": [20], "category": "reentrancy"}]
    write({file: "\n" * 30, "vulnerabilities.json": json.dumps([{"path": file, "vulnerabilities": flaws}])})
    assert score((file, 9, 191), (file, 21, 841), corpus="smartbugs", options=HERE)["score"]["value"] == 0.5


def test_realvulns_score_takes_listed_cwes_and_not_their_families(write, score):
    rows = [json.loads(line) for line in (DATA / "apps/labels.jsonl").read_text().splitlines()]
    write({f"{row['repo']}/{row['file']}": "\n" * 2000 for row in rows})
    run = score(("dsvw/dsvw.py", 30, 89), ("dsvw/dsvw.py", 35, 95), corpus="apps", options=HERE)
    assert run["total"]["tp"] + run["total"]["fn"] == 342
    assert (run["total"]["tp"], run["score"]["value"]) == (2, 2 / (342 + 2))


def test_a_cve_has_its_fixed_release_as_a_control_only_where_the_fix_was_whole(write, tmp_path):
    pairs = {pair.package: pair for pair in cves.read_pairs(DATA / "cves/pairs.jsonl", "npm")}
    files = ["thenify-3.3.0/index.js", "thenify-3.3.1/index.js", "minimist-1.2.0/index.js"]
    write(dict.fromkeys(files, ""))
    whole, partial = cves.load([pairs["thenify"], pairs["minimist"]], tmp_path)
    assert spans(whole) == {True: ["index.js:15-18", "index.js:28-34"], False: ["index.js:15-18"]}
    assert spans(partial) == {True: ["index.js:69-86"]}
    assert [program.library for program in whole.programs] == [True, True]


@pytest.mark.parametrize("name", ["apps", "cve-pypi", "owasp-java", "juliet-c", "sard-php", "smartbugs"])
def test_a_folder_that_is_not_the_corpus_is_refused(evaluate, write, name):
    write({"other/notes.txt": ""})
    assert "other" in evaluate("run", name, "--from", "other").complaint
