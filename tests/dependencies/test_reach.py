"""A finding says whether the code reaches the functions that Go's advisories name."""

import pytest

KILN = "example.org/kiln"
MODULE = f"module example.org/shop\ngo 1.22\nrequire {KILN} v1.0.0\n"


@pytest.fixture
def advisory(record):
    def make(id="GO-1", symbols=("Fire", "Oven.Heat")):
        made = record(id, KILN, ecosystem="Go")
        made["affected"][0]["ecosystem_specific"] = {"imports": [{"path": f"{KILN}/hot", "symbols": symbols}]}
        return made

    return make


def program(body, imports=f'"{KILN}/hot"', name="main.go"):
    return {"go.mod": MODULE, name: f"package main\nimport ({imports})\n{body}\n"}


def test_the_path_runs_from_main_to_the_flawed_function(checked, advisory):
    store = f"""package store
import h "{KILN}/hot"
type Store struct {{ oven *h.Oven }}
func New() *Store {{ return &Store{{}} }}
func (s *Store) Save() {{
    s.oven.Heat()
}}
"""
    files = program(
        "func main() {\n run()\n}\nfunc run() {\n store.New().Save()\n}", '"example.org/shop/store"'
    )
    [finding] = checked(files | {"store/store.go": store}, advisory()).findings
    assert f"The call graph reaches {KILN}/hot.Oven.Heat, which GO-1 names as flawed." in finding.why
    assert [(step.path, step.line) for step in finding.trace] == [
        ("main.go", 4),
        ("main.go", 7),
        ("store/store.go", 6),
    ]
    assert "not checked" not in finding.refutation.reason


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (program("func main() { go func() { hot.Fire() }() }"), "The call graph reaches"),
        (program("var lit = hot.Fire()"), "The call graph reaches"),
        (program("func init() { serve(handle) }\nfunc handle() { hot.Fire() }"), "The call graph reaches"),
        (program("func main() { Fire() }", f'. "{KILN}/hot"'), "The call graph reaches"),
        (program("func main() { var o hot.Oven; o.Heat() }"), "The call graph reaches"),
        (
            program(
                "type I interface { Do() }\ntype T struct{}\nfunc (T) Do() { hot.Fire() }\n"
                "func use(i I) { i.Do() }\nfunc main() { use(T{}) }"
            ),
            "The call graph reaches",
        ),
        (program("func Bake() { hot.Fire() }"), "The way there from `main` is not known"),
        (program("func main() { hot.New().Heat() }"), "may call"),
        (program("func TestIt() { hot.Fire() }", name="a_test.go"), "A test calls"),
        (program("func main() { hot.Cool() /* hot.Fire() */ }"), "No call"),
        (program("func main() { hot := other(); hot.Fire() }"), "No call"),
        (program("type T struct{}\nfunc (T) Heat() {}\nfunc main() { t := T{}; t.Heat() }"), "No call"),
        (program("func main() { hot.Fire() }", '"example.org/other/hot"'), "No call"),
    ],
)
def test_the_finding_says_how_sure_the_call_is_and_keeps_its_weight(files, said, checked, advisory):
    [finding] = checked(files, advisory()).findings
    assert said in finding.why
    assert (finding.status, finding.severity, bool(finding.trace)) == ("CONFIRMED", "high", said != "No call")
    assert ("The code of dependencies is not read, and may call them." in finding.why) is (said == "No call")


def test_each_vulnerability_gets_its_own_answer(checked, advisory, record):
    records = (
        advisory(symbols=["Melt"]),
        advisory("GO-2"),
        advisory("GO-3", []),
        record("GO-4", KILN, ecosystem="Go"),
    )
    [finding] = checked(program("func main() { hot.Fire() }"), *records).findings
    for said in (
        "which GO-2 names",
        "also calls flawed functions of GO-3.",
        "functions of GO-1 was",
        "checked for GO-4.",
    ):
        assert said in finding.why


def test_a_replacement_is_called_by_the_path_that_it_replaces(checked, advisory):
    files = program("func main() { hot.Fire() }", '"example.org/old/hot"')
    files["go.mod"] = (
        f"module shop\nrequire example.org/old v1.0.0\nreplace example.org/old => {KILN} v1.0.0\n"
    )
    assert "The call graph reaches" in checked(files, advisory()).findings[0].why


def test_with_no_code_nothing_is_said_of_calls(checked, advisory):
    [finding] = checked({"go.mod": MODULE}, advisory()).findings
    assert "No call" not in finding.why
    assert "was not checked" in finding.refutation.reason
