import string
import subprocess
import sys

import pytest

from probata.core import limits
from probata.core.secrets import redact
from probata.core.secrets.masking import without_random
from probata.reports import render_html, render_json, render_markdown, render_sarif, render_text

HANDLER = """\
import os
from flask import Flask, request
app = Flask(__name__)
@app.get("/")
def run():
    name = request.args["name"]
"""


def everything(report):
    return (
        render_json(report)
        + render_sarif(report)
        + render_text(report, colour=False)
        + render_markdown(report)
        + render_html(report)
    )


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


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("app.py", HANDLER + '    os.system(f"sync § {name}")\n'),
        ("app.py", HANDLER + '    if name.startswith("§"):\n        os.system(name)\n'),
        (
            "app.js",
            'const cp = require("child_process");\nconst app = require("express")();\n'
            "app.get('/', (req, res) => cp.exec(`sync § ${req.query.name}`));\n",
        ),
        ("index.php", "<?php\nsystem('sync § ' . $_GET['name']);\n"),
        ("A.java", 'class A {\n  String password = "Tangerine42", other = "§";\n}\n'),
        ("a.go", 'package a\n\nvar c = Login{password: "Tangerine42", other: "§"}\n'),
        ("deploy.sh", "mysql -pTangerine42 && upload §\n"),
    ],
)
def test_a_report_is_the_same_whatever_random_literal_its_code_holds(path, source, audited, draw):
    first, second = (audited({path: source.replace("§", draw(32))}) for _ in range(2))
    assert "<REDACTED:random>" in render_json(first)
    assert everything(first) == everything(second)


@pytest.mark.parametrize(
    "line", ['DB_PASSWORD = "{}"', 'os.system("x" + name if password in ("Clementine9", "{}") else name)']
)
def test_a_report_is_the_same_whichever_password_was_chosen(line, audited):
    first, second = (
        audited({"app.py": f"{HANDLER}    {line.format(one)}\n"}) for one in ("Tangerine42", "Marmalade17")
    )
    assert first.verdict == "block"
    assert everything(first) == everything(second)


def test_neither_half_of_a_pair_is_in_any_format(audited, draw):
    identifier, key = f"AKIA{draw(16, string.ascii_uppercase)}", draw(40)
    files = {
        "a.py": f'boto3.Session("{identifier}", "{key}")\n',
        "keys.csv": f"ID,Key\r\n{identifier},{key}\r\n",
    }
    report = audited(files)
    assert [finding.severity for finding in report.findings] == ["high"] * 4
    assert identifier not in everything(report)
    assert key not in everything(report)


@pytest.mark.parametrize(
    "alphabet",
    [
        string.ascii_letters + string.digits,
        string.ascii_letters + string.digits + "+/",
        string.ascii_letters + string.digits + "-_",
        string.ascii_letters + string.digits + "!@#$%^&*",
        string.ascii_lowercase + string.digits,
        string.ascii_uppercase + "234567",
        "0123456789abcdef",
    ],
)
@pytest.mark.parametrize("length", [20, 32, 64])
def test_nearly_every_key_of_a_usual_alphabet_and_length_is_hidden(alphabet, length, draw):
    hidden = [without_random(f'use("{draw(length, alphabet)}")') for _ in range(200)]
    assert sum(len(line) <= len('use("<REDACTED:random>")') + 5 and "<" in line for line in hidden) >= 190


@pytest.mark.parametrize(
    "line",
    [
        "void handle(HttpServletRequest request, X509CertificateHolder holder)",
        'Cipher.getInstance("AES/ECB/PKCS5Padding"); factory("PBKDF2WithHmacSHA1")',
        'context.set_ciphers("ECDHE-RSA-AES128-GCM-SHA256")',
        'if re.fullmatch("^[a-zA-Z0-9_]{3,16}$", name): stamp.strftime("%Y-%m-%dT%H:%M:%S")',
        "uses: actions/checkout@3df4ab11eba7bda6032a0b82a6bb43b11571feac",
        "FROM python@sha256:9f2c6e1b7a4d8053c1e6f7b2a9d4c8e0517b3f6a2d9c4e8b1f7a0d3c6e9b2f58",
        'get("https://shop.io/api/v2/orders?page=1&size=20", verify=False)  # GHSA-jfh8-c2jp-5v3q',
    ],
)
def test_what_a_reader_needs_is_not_taken_for_random(line):
    assert without_random(line) == line


def test_a_files_name_stays_whole_however_random(audited, draw):
    path = f"migrations/{draw(24)}.py"
    (finding,) = audited({path: f"{HANDLER}    os.system(name)\n"}).findings
    assert {finding.path, *(step.path for step in finding.trace)} == {path}
