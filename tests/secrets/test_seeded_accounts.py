import pytest

from probata.reports import render_json

TABLE = 'db.execute("CREATE TABLE members (name VARCHAR(20), password TEXT)")\n'


@pytest.mark.parametrize(
    "code",
    [
        TABLE + "db.execute(\"INSERT INTO members VALUES ('ada', 'quince41')\")",
        "db.execute(\"INSERT INTO members (name, password) VALUES (?, ?)\", ('ada', 'quince41'))",
        TABLE
        + "db.executemany(\"INSERT INTO members VALUES (?, ?)\", [('ada', 'quince41'), ('bo', 'fig22')])",
        TABLE + "users = [\n    ('ada', 'quince41'),\n    ('bo', 'medlar77'),\n]",
        TABLE + "USERS = {'ada': 'quince41', 'bo': 'medlar77'}",
        TABLE + "add_user('ada', 'ada@shop.test', 'quince41')",
        "def add_user(name, town, password): ...\nadd_user('ada', 'area51', 'quince41')",
    ],
)
def test_seeded_accounts_are_one_finding_and_are_redacted(audited, code):
    report = audited({"seed.py": code + "\n"})

    assert [finding.rule for finding in report.findings] == ["hardcoded-credential"]
    assert "quince41" not in render_json(report)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("seed.py", TABLE + "users = {'ada': 'admin', 'bo': 'editor'}"),
        ("seed.py", TABLE + "users = [('Ada', 'Lovelace')]"),
        ("seed.py", TABLE + "User('ada', 'Lovelace')"),
        ("seed.py", "def add_user(name, town): ...\nadd_user('ada', 'area51')  # no password"),
        ("seed.py", "users = [('ada', 'area51')]"),
        ("notes.txt", "if accounts.filter(name=name, password=password):"),
        ("refused.txt", "".join(f"word{number}\n" for number in range(300)) + "password=quince41"),
        ("pages.go", 'package pages\nconst TplForgotPassword = "forgot_passwd2"'),
        ("lesson.html", '<pre>\nif password == "quince":\n</pre>'),
    ],
    ids=range(9),
)
def test_what_only_stands_where_a_password_might_is_quiet(audited, path, text):
    assert audited({path: text + "\n"}).findings == ()
