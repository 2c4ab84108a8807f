import ast
from pathlib import Path

import jinja2
import yaml

import probata
from probata.catalog.models import Effect
from probata.core.marks import what_it_does
from probata.core.messages import SLOT
from probata.languages.templates.filters import FILTERS
from probata.reports import render_html, render_json, render_markdown, render_sarif, render_text
from probata.review.finder.policy_search import policy_rules
from probata.translation import Wording
from probata.translation.glossary import glossary

PACKAGE = Path(probata.__file__).parent


def templates_in(file, *, of_messages):
    """A file's `say` either makes messages, or is a format's `Wording`."""
    nodes = list(ast.walk(ast.parse(file.read_bytes())))
    imported = {name.name for node in nodes if isinstance(node, ast.ImportFrom) for name in node.names}
    if ("say" in imported or file.name == "messages.py") == of_messages:
        for node in nodes:
            if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("say", "say.count")):
                yield node.args[0].value


def values_under(key, node):
    if isinstance(node, dict):
        if isinstance(node.get(key), str):
            yield node[key]
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from values_under(key, child)


def said():
    """The id of every message that the source or the catalog can make."""
    for file in PACKAGE.rglob("*.py"):
        if "data" not in file.relative_to(PACKAGE).parts:
            yield from templates_in(file, of_messages=True)
    files = (file for file in (PACKAGE / "catalog").glob("*/*.yaml") if file.parent.name != "rules")
    models = [yaml.safe_load(file.read_bytes()) for file in files]
    notes = [*values_under("note", models), Effect(mark="safe").note, *(one.note for one in FILTERS.values())]
    yield from (what_it_does("", note).id for note in notes if note)
    yield from (*values_under("because", models), *values_under("given", models))
    policies = yaml.safe_load(policy_rules()[1])
    yield from (*values_under("why", policies), *values_under("fix", policies))


def asked_for():
    """The first argument of every call of `say` or `say.count`, in the source and in the templates."""
    for folder in ("cli", "fleet", "reports"):
        for file in (PACKAGE / folder).rglob("*.py"):
            yield from templates_in(file, of_messages=False)
        for file in (PACKAGE / folder).rglob("*.html"):
            for call in jinja2.Environment().parse(file.read_text("utf-8")).find_all(jinja2.nodes.Call):
                if getattr(getattr(call.node, "node", call.node), "name", None) == "say":
                    yield call.args[0].value


def test_the_formats_and_the_chinese_files_have_the_same_words():
    assert set(asked_for()) == set(glossary("zh").words)


def test_the_messages_and_the_chinese_files_have_the_same_phrases():
    ids, translated = set(said()), set(glossary("zh").phrases)
    # The name of a format is mostly a product's, which stays as it is.
    formats = set(
        values_under("name", yaml.safe_load((PACKAGE / "catalog/recognised/coverage.yaml").read_bytes()))
    )
    assert (sorted(ids - translated), sorted(translated - ids - formats)) == ([], [])


def test_no_translation_loses_a_slot():
    for english, chinese in (glossary("zh").words | glossary("zh").phrases).items():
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
