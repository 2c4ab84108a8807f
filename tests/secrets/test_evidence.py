"""A name alone makes no high secret. Each case has a twin with evidence in its value or its use."""

import json

import pytest

from probata.checks.secrets.claims import claims_in
from probata.core.secrets import redact

RANDOM = "w7Qn2LxV9bTk4RzH6mPd"


def weights(path, text):
    return [
        "low" if claim.in_test else claim.severity or ("medium" if claim.precondition else "high")
        for claim in claims_in(path, text, None, is_imported=False)
    ]


@pytest.mark.parametrize(
    ("path", "text", "harmless"),
    [
        ("regions.json", '{"PT": "x", "PW": "§"}', json.dumps("Архипелаг")[1:-1]),
        ("shop_de.properties", "password = §", "Schl\\u00FCsselwort"),
        ("icons.less", '@icon-user-secret: "§";', "\\e90a"),
        ("routes.rb", "get '/login/password' => '§'", "sessions#password"),
        ("routes.rb", "route user: 'users#show', password: '§'", "sessions#password"),
        ("routes.php", "['login' => 'x', 'password' => '§']", "AccountController@changeIt"),
        ("composer.lock", '"acme/reset_pwd": "§",', "<1.4.2|>=2,<2.1.7"),
        ("site.conf", "uwsgi_pass §;", "shop:3031"),
        ("site.conf", "proxy_pass §;", "backend"),
        ("Member.php", "['email' => 'string', 'password' => '§']", "hashed"),
        ("Setup.php", "['db_password' => '§']", "sometimes"),
        ("bundle.js", 'r=[{token:"§"}]', "storage.type.$1"),
        ("kinds.py", 'kind: Literal["plain", "secret"] = "§"', "public"),
        ("form.js", "caption('badpassword2', '§'); get_text('emptypassword', '§')", "password"),
    ],
)
def test_a_value_that_means_something_else_is_quiet_and_a_random_one_is_not(path, text, harmless):
    assert weights(path, text.replace("§", harmless)) == []
    assert weights(path, text.replace("§", RANDOM)) == ["high"]


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        ('TITLES = {"password": "Tangerine42"}', "medium"),
        ('STORE = {"shop/password": "Tangerine42"}', "medium"),
        ('LOGIN = {"user": "shop", "password": "Tangerine42"}', "high"),
        ('password = "Tangerine42"', "high"),
        ('relay_pass = "Tanger!ne42"', "high"),
        ('password = "Quince#Orchard"', "high"),
        ('password = "quince#orchard"', "medium"),
        ('password = "quince:2031"', "medium"),
        ('password = "Pa$$w0rd"', "medium"),
        ('ftp.login("shop", "Quince::Orchard")', "medium"),
        ('if password == "nullable": ...', "medium"),
    ],
)
def test_a_chosen_value_weighs_by_its_use(text, weight):
    assert weights("app.py", text) == [weight]


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        ('if account.password == "SAML": ...', "low"),
        ('members.create({"name": name, "password": "OAUTH"})', "low"),
        ("run(\"DELETE FROM members WHERE password = 'SAML'\")", "low"),
        ('if account.password == "QUINCE": ...', "medium"),
        ('if password == "SAML": ...', "medium"),
        ('if form.password == "SAML": ...', "medium"),
        ('if request.form["password"] == "SAML": ...', "medium"),
        ('password = "radius"', "medium"),
        ('connect(host, password="radius")', "medium"),
        ('directory.login(name, password="ldap")', "medium"),
    ],
)
def test_a_marker_of_an_external_account_is_low_unless_it_is_sent_or_asked_for(text, weight):
    assert weights("app.py", text) == [weight]


@pytest.mark.parametrize(
    ("path", "text", "weight"),
    [
        ("app.py", 'if not user:\n    check_password("quince41", DECOY)\n', "low"),
        ("App.java", 'start();\nhasher.verifyPassword("quince41", decoy);\n', "low"),
        ("app.py", 'if check_password("quince41", stored):\n    enter()\n', "medium"),
        ("app.py", 'ok = (\n    check_password("quince41", stored)\n)\n', "medium"),
        ("app.py", 'user.set_password("quince41")\n', "medium"),
        ("app.rb", 'def admin?\n  check_password("quince41")\nend\n', "medium"),
    ],
)
def test_a_password_whose_check_is_dropped_is_low(path, text, weight):
    assert weights(path, text) == [weight]


def test_what_a_link_is_meant_to_show_is_low(draw):
    identifier = "AKIA" + draw(16, "ABCDEFGHJKLMNPQRSTUVWXYZ234567")
    assert weights("page.html", f'<a href="https://shop.internal/p?a=1&amp;Partner={identifier}">') == ["low"]
    assert weights("page.html", f'<script>start("{identifier}")</script>') == ["high"]
    link = f'"https://files.shop.internal/a.png?§token={RANDOM}"'
    assert weights("app.py", link.replace("§", "expires=1600000000&")) == ["low"]
    assert weights("app.py", link.replace("§", "")) == ["high"]
    assert weights("app.py", link.replace("§token", "expires=1600000000&api_key")) == ["high"]


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("Help.vue", '<code>\n{"password": "quince41"}\n</code>', []),
        ("shop.1", '.TH SHOP 1\nThe default is "user=shop password=quince41".', []),
        ("api.twig", f"<pre>curl https://example.org -H 'Authorization: Bearer {RANDOM}'</pre>", ["low"]),
        (
            "api.twig",
            f"<pre>curl https://shop.internal -H 'Authorization: Bearer {RANDOM}'</pre>",
            ["medium"],
        ),
        ("debug.php", f'<?php echo "<pre>";\n$password = "{RANDOM}";', ["high"]),
        ("debug.php", f'<pre><?php\n$password = "{RANDOM}"; ?></pre>', ["high"]),
    ],
)
def test_a_template_shows_its_listings_and_runs_its_code(path, text, expected):
    assert weights(path, text) == expected


@pytest.mark.parametrize(
    ("path", "opening", "twin"),
    [
        ("people.py", "class Member(factory.django.DjangoModelFactory):", "class Member(ConnectionFactory):"),
        ("people.rb", "FactoryBot.define do", "MailerFactory.define do"),
        (
            "People.php",
            "use Illuminate\\Database\\Eloquent\\Factories\\Factory;\nclass People extends Factory\n{",
            "class People extends Factory\n{",
        ),
    ],
)
def test_a_factory_is_test_code_by_its_library(path, opening, twin):
    assert weights(path, f'{opening}\n    password = "Tangerine42"\n') == ["low"]
    assert weights(path, f'{twin}\n    password = "Tangerine42"\n') == ["high"]
    assert weights(path, f'{opening}\n    pass\npassword = "Tangerine42"\n') == ["high"]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("shop.yml", "§:\n  header: Authorization\n  secret: quince-orchard-secret\n"),
        ("shop.toml", '[§]\nsecret = "quince-orchard-secret"\n'),
        ("shop.json", '{\n  "§": {\n    "key": "quince-orchard-secret"\n  }\n}'),
        ("shop.js", "app.use(§({ secret: 'quince-orchard-secret' }))"),
    ],
)
def test_a_signing_key_made_of_words_is_found_by_its_section(path, text):
    assert weights(path, text.replace("§", "jwt")) == ["medium"]
    assert "quince" not in redact(text.replace("§", "jwt"), path)
    assert weights(path, text.replace("§", "volume")) == []


def test_a_short_digest_in_a_password_column_only_warns():
    row = "INSERT INTO members (name, password) VALUES ('ada', '§');"
    assert weights("seed.sql", row.replace("§", "7c1e94b05da3f862")) == ["medium"]
    assert weights("seed.sql", row.replace("§", RANDOM)) == ["high"]


REPLACES = 'from .base import *\nSECRET_KEY = os.environ["KEY"]\n'


@pytest.mark.parametrize(
    ("files", "severity"),
    [
        ({}, "medium"),
        (
            {"shop/live.py": "from shop.base import *\ntry:\n  SECRET_KEY=a\nexcept:\n  SECRET_KEY=b\n"},
            "medium",
        ),
        ({"shop/dev.py": "from .base import *\n"}, "medium"),
        ({"shop/staging.py": "from .base import *\n"}, "high"),
        ({"shop/live.py": 'SECRET_KEY = os.environ["KEY"]\n'}, "high"),
        ({"shop/live.py": "from .base import *\nif given:\n  SECRET_KEY = given\n"}, "high"),
        ({"shop/live.py": 'from .base import *\nSECRET_KEY = os.getenv("KEY", SECRET_KEY)\n'}, "high"),
        ({"shop/base.py": f'SECRET_KEY = "{RANDOM}"\nJWT = {{"SIGNING": SECRET_KEY}}\n'}, "high"),
        ({"Procfile": "web: DJANGO_SETTINGS_MODULE=shop.base gunicorn shop.wsgi\n"}, "high"),
    ],
)
def test_a_key_in_base_settings_only_warns_if_production_always_replaces_it(files, severity, audited):
    files = {"shop/base.py": f'SECRET_KEY = "{RANDOM}"\n', "shop/live.py": REPLACES, **files}
    assert [finding.severity for finding in audited(files, only=["secret_leak"]).findings] == [severity]
