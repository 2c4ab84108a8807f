import json

import pytest

import probata
from probata.evaluation.shelf import open_corpus


def summary(report):
    return [(finding.severity, finding.status, finding.test_code) for finding in report.findings]


@pytest.mark.parametrize(("case", "line"), [("033", 11), ("034", 10), ("035", 15), ("037", 9)])
def test_a_labelled_case_blocks_on_its_secret_alone(case, line):
    report = probata.audit(open_corpus("own").root / case)
    assert [(finding.category, finding.line) for finding in report.findings] == [("secret_leak", line)]
    assert report.verdict == "block"


@pytest.mark.parametrize(
    ("path", "strong", "weak"),
    [
        ("shop/settings.py", [("high", "CONFIRMED", False)], [("medium", "PARTIAL", False)]),
        ("config/dev.toml", [("medium", "PARTIAL", False)], [("low", "PARTIAL", False)]),
        ("docs/setup.md", [("medium", "PARTIAL", False)], []),
        ("man/shop.5", [("medium", "PARTIAL", False)], []),
        ("INSTALL", [("medium", "PARTIAL", False)], []),
        ("web/mocks/config.ts", [("low", "CONFIRMED", True)], []),
        (".env.example", [("medium", "PARTIAL", False)], []),
        ("tests/test_login.py", [("low", "CONFIRMED", True)], []),
        ("web/login.spec.ts", [("low", "CONFIRMED", True)], []),
        ("shop/login_test.go", [("low", "CONFIRMED", True)], []),
        ("shop/LoginTest.java", [("low", "CONFIRMED", True)], []),
        ("contest/latest.py", [("high", "CONFIRMED", False)], [("medium", "PARTIAL", False)]),
    ],
)
def test_a_password_weighs_by_its_strength_and_its_place(path, strong, weak, audited, draw):
    assert summary(audited({path: f'password = "{draw(20)}"\n'})) == strong
    assert summary(audited({path: 'password = "marmalade"\n'})) == weak


@pytest.mark.parametrize(("opening", "verdict"), [("/**", "warn"), ("/*", "block")])
def test_an_example_in_documentation_only_warns(opening, verdict, audited, draw):
    assert audited({"client.js": f'{opening}\n * password: "{draw(20)}"\n */\n'}).verdict == verdict


def test_a_types_name_and_a_dotted_key_are_no_secrets(audited):
    files = {
        "keys.js": "if (typeof masterKey === 'function') run();\n",
        "build.xml": '<filter token="servlet.revision" value="1"/>\n',
    }
    assert audited(files).findings == ()


def test_a_vendors_token_blocks_even_in_a_test(audited, draw):
    report = audited({"tests/test_api.py": f'client("ghp_{draw(36)}")\n'})
    assert summary(report) == [("high", "CONFIRMED", True)]


def test_a_test_file_that_production_imports_is_production(audited, draw):
    files = {
        "app.py": "from tests.accounts import PASSWORD\n",
        "tests/accounts.py": f'PASSWORD = "{draw(20)}"\n',
    }
    assert summary(audited(files)) == [("high", "CONFIRMED", False)]


def test_a_connection_to_this_machine_only_warns(audited, draw):
    assert audited({"app.py": f'URL = "mysql://shop:{draw(20)}@localhost/shop"\n'}).verdict == "warn"


def test_a_finding_names_its_function(audited, draw):
    source = f'class Mail:\n    def open(self):\n        self.smtp.login("shop", "{draw(20)}")\n'
    assert [finding.function for finding in audited({"app.py": source}).findings] == ["Mail.open"]


@pytest.mark.parametrize("language", ["python", "R"])
def test_a_notebooks_code_and_outputs_are_searched(language, audited, draw):
    typed, printed = draw(20), f"ghp_{draw(36)}"
    cell = {
        "cell_type": "code",
        "outputs": [{"output_type": "stream", "text": ["ready\n", f"{printed}\n"]}],
        "source": ["ftp.login(\n", '    "shop",\n', f'    "{typed}",\n', ")"],
    }
    text = json.dumps({"cells": [cell], "metadata": {"kernelspec": {"language": language}}}, indent=1)
    lines = [number for number, line in enumerate(text.split("\n"), 1) if typed in line or printed in line]
    findings = audited({"study.ipynb": text}).findings
    assert [finding.line for finding in findings] == lines
    assert [finding.code for finding in findings] == ["<REDACTED:github-token>", '"<REDACTED:password>",']


def test_a_fingerprint_outlasts_reformatting_and_tells_nothing_of_the_value(audited, draw):
    first, second = draw(20), draw(20)
    (plain,) = audited({"app.py": f'connect(host, password="{first}")\n'}).findings
    (wrapped,) = audited({"app.py": f"\nconnect(\n    host,\n    password = '{first}',\n)\n"}).findings
    (changed,) = audited({"app.py": f'connect(host, password="{second}")\n'}).findings
    assert plain.fingerprint == wrapped.fingerprint == changed.fingerprint
    assert plain.flows == changed.flows == ()


@pytest.mark.parametrize(
    "filler", ["password=", 'token:"', "a://b:", ".login((", "eyJ", "sk-", "key", "curl "]
)
def test_a_secret_is_found_at_the_end_of_a_hostile_line(filler, audited, draw):
    report = audited({"data.txt": f"{filler * (100_000 // len(filler))} ghp_{draw(36)}"})
    assert "service-token" in {finding.rule for finding in report.findings}


def test_each_kind_of_secret_has_a_reason_of_its_own(audited, draw, pem):
    source = f"""\
        password = "{draw(20)}"
        admin_password = "marmalade"
        key = "{draw(30)}"
        url = "mysql://shop:{draw(20)}@localhost/shop"
        use("ghp_{draw(36)}", "ghp_{"x" * 36}", "sk_test_{draw(24)}")
        """
    key = "\n".join(pem)
    keys = {"plain.pem": key, "locked.pem": key.replace("RSA", "ENCRYPTED")}
    report = audited({"app.py": source, "README.md": f'password = "{draw(20)}"', **keys})
    assert len({finding.refutation.reason for finding in report.findings + report.refuted}) == 10
