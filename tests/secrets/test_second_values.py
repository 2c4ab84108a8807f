"""A secret's name may stand for several literals, or get its literal through a variable."""

import pytest

from probata.core.secrets import Standing, detect, redact


def reported(text):
    return [text[one.start : one.end] for one in detect(text, "app.py") if one.standing is not Standing.QUIET]


@pytest.mark.parametrize(
    "text",
    [
        'if password in ("marmalade", "tangerine"):',
        'if password not in {"marmalade", "tangerine"}:',
        'if password == "marmalade" or "tangerine":',
        'password = "marmalade" if mode == "production" else "tangerine"',
        'password = os.getenv("A") or "marmalade" or "tangerine"',
        'password = os.getenv("A", "marmalade") if live else os.getenv("B", "tangerine")',
        'ftp.login("shop", "marmalade" if live else "tangerine")',
        'const password = env["MODE"] === "production"\n  ? "marmalade"\n  : "tangerine";',
        'const options = { password: live() ? "marmalade" : "tangerine", user: "shopper" };',
        'if (["marmalade", "tangerine"].includes(password)) {',
        'if ("marmalade".equals(password) || "tangerine".equals(password)) {',
        'if (List.of("marmalade", "tangerine").contains(password)) {',
        "if (in_array($password, array('marmalade', 'tangerine'))) {",
        'if password == "marmalade" || password == "tangerine" || user == "shopper" {',
    ],
)
def test_both_passwords_of_one_expression_are_found(text):
    assert reported(text) == ["marmalade", "tangerine"]


@pytest.mark.parametrize(
    "text",
    [
        'connect(password=form["login"], user="shopper")',
        'password = ask("Type it again") if mode == "interactive" else None',
        "'password' => ['required', 'confirmed'],",
        '"password": {"type": "string", "format": "hidden"},',
        'password = stored\nmode = live ? "production" : "staging"',
    ],
)
def test_the_other_strings_around_a_password_are_left_alone(text):
    assert redact(text, "app.py") == text


def test_a_list_of_passwords_is_hidden_and_only_its_random_entries_are_reported(draw):
    text = f'passwords = ["marmalade", "{(strong := draw(20))}"]'
    assert reported(text) == [strong]
    assert "marmalade" not in redact(text, "app.py")


@pytest.mark.parametrize(
    "text",
    [
        'value = "§"\nconnect(password=value)\n',
        'const value = "§";\nconnect({ password: value });\n',
        'String value = "§";\nString password = value;\n',
        "$value = '§';\n$password = $value;\n",
        'value := "§"\nif password == value {\n',
    ],
)
def test_a_literal_is_followed_through_a_variable(text):
    assert reported(text.replace("§", "Tangerine42")) == ["Tangerine42"]
    assert "marmalade" not in redact(text.replace("§", "marmalade"), "app.py")


@pytest.mark.parametrize(("name", "count"), [("db_password", 1), ("password", 0)])
def test_an_accounts_password_in_hexadecimal_is_not_taken_for_a_digest(name, count, draw):
    assert len(reported(f'{name} = "{draw(32, "0123456789abcdef")}"')) == count


@pytest.mark.parametrize(("name", "count"), [("DB_PASSWORD", 1), ("password", 0)])
def test_a_capitalised_word_in_an_accounts_setting_is_not_taken_for_a_caption(name, count):
    assert len(reported(f'{name} = "Marmalade"')) == count
