import ast
from pathlib import Path

import jinja2

import probata
from probata.reports import render_html, render_json, render_markdown, render_sarif, render_text
from probata.translation import Wording
from probata.translation.glossary import glossary
from probata.translation.template import SLOT

PACKAGE = Path(probata.__file__).parent


def asked_for():
    """The first argument of every call of `say` or `say.count`, in the source and in the templates."""
    for folder in ("cli", "fleet", "reports"):
        for file in (PACKAGE / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(file.read_bytes())):
                if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("say", "say.count")):
                    yield node.args[0].value
        for file in (PACKAGE / folder).rglob("*.html"):
            for call in jinja2.Environment().parse(file.read_text("utf-8")).find_all(jinja2.nodes.Call):
                if getattr(getattr(call.node, "node", call.node), "name", None) == "say":
                    yield call.args[0].value


def test_the_formats_and_the_chinese_files_have_the_same_words():
    assert set(asked_for()) == set(glossary("zh").words)


def test_no_translation_loses_a_slot():
    for english, chinese in glossary("zh").words.items():
        assert sorted(SLOT.findall(english)) == sorted(SLOT.findall(chinese)), english


def test_only_english_has_a_singular():
    assert [Wording("en").count("{n} files", n) for n in (1, 1200)] == ["1 file", "1,200 files"]
    assert Wording("zh").count("{n} files", 1) == "1 个文件"


def test_english_loads_no_translation(audited):
    glossary.cache_clear()
    report = audited({"app.py": "eval('1 + ' + input())"})
    for render in (render_text, render_json, render_sarif, render_markdown, render_html):
        assert "app.py" in render(report)
    assert glossary.cache_info().currsize == 0
