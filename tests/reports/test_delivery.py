import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
SPEAKING = ("PROBATA_", "LC_", "LANG")


def probata(*arguments, **variables):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(SPEAKING)}
    command = [sys.executable, "-m", "probata", *map(str, arguments)]
    environment |= {"PYTHONIOENCODING": "utf-8"} | variables
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    ("flags", "variables", "title"),
    [
        ([], {}, "Cross-site scripting"),
        ([], {"LANG": "zh_CN.UTF-8"}, "跨站脚本"),
        ([], {"LC_ALL": "", "LANGUAGE": "zh_TW:en"}, "跨站脚本"),
        ([], {"LC_ALL": "fr_FR", "LC_MESSAGES": "zh_CN"}, "Cross-site scripting"),
        ([], {"PROBATA_LANG": "en", "LC_ALL": "zh_CN"}, "Cross-site scripting"),
        (["--lang", "ZH"], {"PROBATA_LANG": "en"}, "跨站脚本"),
    ],
)
def test_the_language_comes_from_the_flag_then_the_variable_then_the_locale(flags, variables, title):
    assert probata("explain", "xss", *flags, **variables).stdout.startswith(f"xss: {title}\n")


def test_an_unknown_language_is_wrong_usage():
    result = probata("rules", PROBATA_LANG="fr")
    assert result.returncode == 2
    assert result.stderr == "probata: PROBATA_LANG: 'fr' is not a language of the reports. Use en or zh.\n"


def test_the_rules_are_listed_in_chinese():
    assert "SQL 注入" in probata("rules", "--lang", "zh").stdout


def test_every_format_is_written_in_chinese_and_in_utf_8_whatever_the_console(tmp_path):
    files = {suffix: tmp_path / f"audit.{suffix}" for suffix in ("txt", "json", "sarif", "md", "html")}
    outputs = [f"--output={file}" for file in files.values()]
    result = probata("scan", EXAMPLES, "--lang=zh", "--format=markdown", *outputs, PYTHONIOENCODING="ascii")
    texts = {suffix: file.read_text(encoding="utf-8") for suffix, file in files.items()}
    assert (result.returncode, result.stdout) == (1, texts["md"])
    assert all("输入被拼入 SQL 语句" in texts[suffix] for suffix in ("txt", "md", "html"))

    (finding,) = [each for each in json.loads(texts["json"])["findings"] if each["cwe"] == 89]
    assert (finding["severity"], finding["status"]) == ("high", "CONFIRMED")
    assert finding["why"].startswith("输入被拼入 SQL 语句")

    (run,) = json.loads(texts["sarif"])["runs"]
    (alert,) = [each for each in run["results"] if each["ruleId"] == "sql-injection"]
    assert alert["message"]["text"].startswith(finding["why"])
    assert run["tool"]["driver"]["rules"][alert["ruleIndex"]]["shortDescription"]["text"] == "SQL 注入"
