import pytest
from msgspec.structs import replace

from probata.api import scanned
from probata.core.errors import UsageError
from probata.core.messages import but, clauses, say, sentence, sentences, verbatim
from probata.translation import in_words, worded
from probata.translation.glossary import read_glossary

APP = """\
import os
from flask import request

def run():
    name = request.args["name"]  # escapes it for HTML
    os.system("ls " + name.replace("..", ""))
"""
NUMBER, PATTERN = say("it is turned into a number"), say("it must match a pattern")


@pytest.mark.parametrize(
    ("message", "english", "chinese"),
    [
        (sentence(NUMBER), "It is turned into a number.", "它已被转换为数值。"),
        (
            sentences(say("Precondition: {phrase}.", phrase=clauses([NUMBER, PATTERN])), sentence(NUMBER)),
            "Precondition: it is turned into a number; it must match a pattern. It is turned into a number.",
            "前提条件：它已被转换为数值；它必须匹配指定的模式。它已被转换为数值。",
        ),
        (
            but(PATTERN, say("it is decoded afterwards")),
            "it must match a pattern, but it is decoded afterwards",
            "它必须匹配指定的模式，但之后又被解码",
        ),
        (sentence(verbatim("basename")), "basename.", "basename。"),
    ],
)
def test_a_message_is_worded_with_the_messages_within_it(message, english, chinese):
    assert (str(message), in_words(message, "zh")) == (english, chinese)


@pytest.mark.parametrize("name", ["vendored code", "{path}", "a. It must match a pattern. b", "链接"])
def test_audited_text_is_copied_whatever_it_reads_like(name):
    assert in_words(say("a link to {path}", path=name), "zh") == f"指向 {name} 的链接"


def test_what_has_no_translation_stays_english():
    message = say("Precondition: {phrase}.", phrase=say("the moon is full"))
    assert in_words(message, "zh") == "前提条件：the moon is full。"


def test_only_prose_changes(tmp_path):
    (tmp_path / "app.py").write_text(APP)
    (tmp_path / "node_modules").mkdir()
    (tmp_path / "node_modules/six.py").touch()
    report = scanned(tmp_path)
    english, chinese = worded(report), worded(report, "zh")
    (before,), (after,) = english.findings, chinese.findings
    assert after.why.startswith("输入被拼入 shell 命令")
    assert after.trace[0] == before.trace[0]
    assert after.trace[-1].note == "到达危险操作"
    assert chinese.skipped[0].reason == "随项目附带的第三方代码"
    prose = {field: getattr(before, field) for field in ("why", "fix", "trace", "refutation")}
    assert replace(chinese, findings=(replace(after, **prose),), skipped=english.skipped) == english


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
        worded(audited({"app.py": ""}), "fr")
