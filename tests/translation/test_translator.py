from importlib.resources import files

import pytest
from msgspec.structs import replace

from probata.core.errors import UsageError
from probata.core.report import Refutation, Suppression
from probata.translation import translated, untranslated
from probata.translation.glossary import glossary, read_glossary
from probata.translation.phrasebook import Phrasebook
from probata.translation.template import Template

APP = """
    import os
    from flask import request

    def run():
        name = request.args["name"]  # escapes it for HTML
        os.system("ls " + name.replace("..", ""))
"""


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("It is turned into a number.", "它已被转换为数值。"),
        ("it is turned into a number", "它已被转换为数值"),
        ("a link to .", "指向 . 的链接"),
        (
            "Precondition: the context must be a client's; it must match a pattern. It is empty on this "
            "branch.",
            "前提条件：该上下文须用于客户端；它必须匹配指定的模式。在该分支上它为空。",
        ),
        (
            "The nearest thing to a defence fails: it cannot start with `a` or `. ` or `c`, but it is "
            "decoded afterwards.",
            "最接近防护的措施并未奏效：它不能以 `a` 或 `. ` 或 `c` 开头，但之后又被解码。",
        ),
        ("It must end with any character that the pattern lists.", "它必须以模式所列的任一字符结尾。"),
        ("It is split at every `a binary file`.", "它在每个 `a binary file` 处被拆分。"),
        ("It must end with `. It must match a pattern. `.", "它必须以 `. It must match a pattern. ` 结尾。"),
        ("a link to vendored code", "指向 vendored code 的链接"),
        ("a link to {path}", "指向 {path} 的链接"),
    ],
)
def test_sentences_and_the_phrases_within_them_are_translated_and_audited_text_is_copied(english, chinese):
    rendering = glossary("zh").phrases.prose(english)
    assert (rendering.text, rendering.left) == (chinese, ())


def test_a_phrase_may_have_several_sentences_and_so_may_a_slot():
    book = Phrasebook(
        {"{id} is open. Close it.": "{id} 未关闭。请关闭。", "It says {what} here.": "内容：{what}。"}
    )
    assert book.prose("It says A. B here. X is open. Close it.").text == "内容：A. B。X 未关闭。请关闭。"


def test_what_has_no_phrase_stays_english_and_is_listed(audited):
    report = audited({"app.py": APP})
    reason = Refutation("Something new. Precondition: the moon is full.")
    report = replace(report, findings=(replace(report.findings[0], refutation=reason),))
    assert untranslated(report) == ["Something new.", "the moon is full"]
    (finding,) = translated(report, "zh").findings
    assert finding.refutation.reason == "Something new. 前提条件：the moon is full。"


def test_only_prose_changes(audited):
    report = audited({"app.py": APP, "node_modules/six.py": ""})
    report = replace(report, ignored_suppressions=(Suppression("app.py", 1, "xss", "vendored code"),))
    chinese = translated(report, "zh")
    (before,), (after,) = report.findings, chinese.findings
    assert after.why.startswith("输入被拼入 shell 命令")
    assert after.trace[0] == before.trace[0]
    assert after.trace[-1].note == "到达危险操作"
    assert chinese.skipped[0].reason == "随项目附带的第三方代码"
    prose = {field: getattr(before, field) for field in ("why", "fix", "trace", "refutation")}
    assert replace(chinese, findings=(replace(after, **prose),), skipped=report.skipped) == report
    assert translated(report, "en") is report


@pytest.mark.parametrize(
    "unit", ["Precondition: {}; ", "`{}` or ", "{}, but it is decoded afterwards. ", "`", "cannot be read: "]
)
def test_the_work_on_hostile_text_grows_no_faster_than_its_length(unit, monkeypatch):
    match, tries = Template.match, []
    monkeypatch.setattr(Template, "match", lambda self, text: tries.append(1) or match(self, text))

    def work(repeats):
        tries.clear()
        with_no_memory = read_glossary(files("probata.translation") / "zh").phrases
        with_no_memory.prose("".join(unit.format(n) for n in range(repeats)) + "end")
        return len(tries)

    assert 0 < work(400) <= 5 * work(100)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("version: 2", "area.yaml: .*version"),
        ("version: 1\nrules: {xss: {title: a}}", "area.yaml: .*why"),
        ("version: 1\nphrases: {'a {b}': '{c}'}", "area.yaml: .*no slot named c"),
    ],
)
def test_a_wrong_file_is_named_with_its_fault(tmp_path, text, complaint):
    (tmp_path / "area.yaml").write_text(text)
    with pytest.raises(ValueError, match=complaint):
        read_glossary(tmp_path)


def test_an_unknown_language_is_a_clear_error(audited):
    with pytest.raises(UsageError, match="Use en or zh"):
        translated(audited({"app.py": ""}), "fr")
