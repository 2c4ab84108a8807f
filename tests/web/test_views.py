import html
import re

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from probata.core.report import Category, Evidence, Opinion, Role, SetAside, Status, Usage
from probata.reports import render_html
from probata.reports.excerpts import Excerpts
from probata.reports.highlighting import highlighted
from probata.web import pages
from probata.web.messages import Outcome
from probata.web.results import Query, Result

PATHS = ["a.py", "a.js", "a.ts", "A.java", "a.go", "a.php", "a.sol", "a.tf", "a.yml", "a.json", "a.toml"]


@settings(deadline=None, max_examples=150, database=None, derandomize=True)
@given(st.text("ab \n\"'<>/*#{}$\\=:", max_size=40), st.sampled_from([*PATHS, "a.html", "Dockerfile", "x"]))
def test_colouring_changes_no_character(text, path):
    code = f"a{text}b"
    lines = ["".join(piece.text for piece in line) for line in highlighted(code, path)]
    assert [line.rstrip() for line in lines] == [line.rstrip() for line in code.split("\n")]


def test_what_a_model_said_is_shown_as_text_on_both_pages(audited, flaw):
    report = audited({"app.py": flaw})
    opinion = Opinion(Status.REFUTED, "It is safe.", SetAside.NO_LINE)
    made = {"rule": "own-policy", "category": Category.CONTRACT, "evidence": Evidence.REASONED, "owasp": ""}
    report = replace(
        report,
        findings=(replace(report.findings[0], opinion=opinion, **made),),
        summary="<u>first\n\nsecond",
        usage=(Usage(Role.FINDER, "openai:m", input_tokens=1000, output_tokens=200, cost=0.5),),
    )
    result = Result("app", Outcome(report, Excerpts(), (), {}))
    for page in (render_html(report), pages.result_page(result, "name", "en")):
        text = html.unescape(re.sub("<[^>]*>", "", page))
        assert "<u>" not in page
        for said in ("<u>first", "second", "a model rules: REFUTED", "own-policy", "1,200 tokens"):
            assert said in text
    assert len(result.edition("zh").rows(Query(category="contract", words="reasoned"))) == 1
