import subprocess
import sys

import pytest

from probata.core import limits
from probata.core.secrets import redact
from probata.reports import render_json, render_sarif, render_text

HANDLER = """\
import os
from flask import Flask, request
app = Flask(__name__)
@app.get("/")
def run():
    name = request.args["name"]
"""


def everything(report):
    return render_json(report) + render_sarif(report) + render_text(report, colour=False)


def run(folder, *arguments):
    command = [sys.executable, "-m", "probata", *arguments]
    result = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    return result.stdout + result.stderr


def test_a_secret_is_replaced_by_its_kind_and_only_once(draw):
    hidden = redact(f'login(password="{draw(12)}", via="mysql://shop:{draw(12)}@db") ghp_{draw(36)}')
    assert hidden == (
        'login(password="<REDACTED:password>", via="mysql://shop:<REDACTED:password>@db")'
        " <REDACTED:github-token>"
    )
    assert redact(hidden) == hidden


def test_a_secret_is_hidden_where_it_is_repeated_with_no_name(draw):
    secret = draw(16)
    assert secret not in redact(f'password = "{secret}"\nsend("{secret}")')


def test_what_is_too_doubtful_to_report_is_still_hidden():
    assert redact('password = "Marmalade"') == 'password = "<REDACTED:password>"'


def test_lines_stay_lines(pem):
    hidden = redact("\n".join(["before", *pem, "after"]))
    assert hidden.split("\n") == ["before", *["<REDACTED:private-key>"] * len(pem), "after"]


@pytest.mark.parametrize("options", [{}, {"only": ["injection"]}, {"skip": ["secret_leak"]}])
def test_a_secret_in_another_findings_code_is_hidden(options, audited, draw):
    secret = draw(16)
    report = audited({"app.py": f'{HANDLER}    os.system("mysql -p{secret} " + name)\n'}, **options)
    assert "command-injection" in {finding.rule for finding in report.findings}
    assert secret not in everything(report)
    assert report.coverage.redacted_count == render_json(report).count("<REDACTED:") > 0


def test_another_findings_fingerprint_tells_nothing_of_the_secret(audited):
    first, second = (
        audited({"app.py": f'{HANDLER}    os.system("mysql -p{secret} " + name)\n'}, only=["injection"])
        for secret in ("marmalade", "tangerine")
    )
    assert first.findings[0].fingerprint == second.findings[0].fingerprint


def test_a_secret_that_a_note_quotes_is_hidden(audited):
    guard = '    password = "marmalade"\n    if name.startswith(password):\n        os.system(name)\n'
    report = audited({"app.py": HANDLER + guard}, only=["injection"])
    assert "<REDACTED:password>" in report.findings[0].refutation.reason
    assert "marmalade" not in everything(report)


def test_no_part_of_a_key_is_quoted(audited, pem):
    key = "\n".join(pem)
    report = audited({"app.py": f'{HANDLER}    key = """{key}"""; os.system(name)\n', "id_rsa": key})
    assert [finding.rule for finding in report.findings].count("private-key") == 2
    assert not any(line[:12] in everything(report) for line in pem[1:-1])


def test_a_secret_is_hidden_before_its_line_is_clipped(audited, draw):
    token = f"ghp_{draw(36)}"
    report = audited({"notes.txt": f"{'-' * (limits.QUOTED_CHARACTERS - 15)} {token} and so on"})
    assert report.findings[0].code.endswith(" <REDACTED:github-token>…")


def test_an_error_message_is_redacted(tmp_path, draw):
    secret = draw(16)
    message = run(tmp_path, "scan", f"ghp_{secret}{draw(20)}")
    assert "<REDACTED:github-token>" in message
    assert secret not in message


def test_the_listing_of_the_ir_is_redacted(tmp_path, pem):
    key = "\n".join(pem)
    (tmp_path / "app.py").write_text(f'if password == "marmalade":\n    sign("""{key}""")\n')
    listing = run(tmp_path, "debug", "ir", "app.py")
    assert "<REDACTED:password>" in listing
    assert "marmalade" not in listing
    assert pem[1] not in listing
