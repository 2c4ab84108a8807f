"""Passwords and keys as people write them. `§` stands for the secret."""

import base64
import string

import pytest

from probata.core.secrets import Standing, detect

WRITTEN = {
    "app.py": [
        'password = "§"',
        "self.db_password: Optional[str] = '§'",
        'connect(host, user="shop", passwd="§")',
        'def connect(user, password="§"): ...',
        'def connect(user, password: str = "§"): ...',
        'LOGIN = {"user": "shop", "password": "§"}',
        'LOGIN = {\n    "password":\n        "§",\n}',
        'app.config["SECRET_KEY"] = "§"',
        'app.secret_key = b"§"',
        'SECRET_KEY = (\n    "§"\n)',
        'SECRET_KEY = \\\n    "§"',
        'SECRET_KEY = """§"""',
        'if password == "§": ...',
        'if "§" != request.form["password"]: ...',
        'if request.form.get("password") == "§": ...',
        'if request.form.get("password", "").strip() == "§": ...',
        'if password in ("§", other): ...',
        'if hmac.compare_digest(password, "§"): ...',
        'os.getenv("DB_PASSWORD", "§")',
        'os.environ.get(\n    "DB_PASSWORD",\n    "§",\n)',
        'os.environ.get("DB_PASSWORD") or "§"',
        'password = os.environ.get("SHOP_DB", "§")',
        'config("API_KEY", default="§")',
        'parser.add_argument("--password", default="§")',
        'parser.add_argument("--password", type=str, default="§")',
        'password: SecretStr = SecretStr("§")',
        'jwt.encode({"sub": name(user, 1), "a": [1, 2]}, "§", algorithm="HS256")',
        'jwt.encode(\n    payload,\n    "§",\n)',
        'jwt.encode(payload, key="§")',
        'ftp.login("shop", "§")',
        'requests.get(url, auth=("shop", "§"))',
        'user.set_password("§")',
        'headers = {"Authorization": "Bearer §"}',
        'headers = {"X-Api-Key": "§"}',
        'DSN = "host=db user=shop password=§ dbname=shop"',
        'URL = "https://api.shop.internal/v1?api_key=§&page=1"',
        'URL = "redis://:§@cache.shop.internal:6379/0"',
        '# don\'t share: password = "§"',
        'user, password = "shop", "§"',
        'DB_PASS = "§"',
        'run(["deploy", "--password", "§"])',
        'AWS_SECRET_ACCESS_KEY = "§"',
    ],
    "app.js": [
        "const apiKey = `§`;",
        "const secret = process.env.JWT_SECRET || '§';",
        "if (req.body.password === '§') {}",
        "jwt.sign({ id: user.id }, '§')",
        "app.use(session({ secret: '§' }))",
    ],
    "App.java": [
        'private static final String DB_PASSWORD = "§";',
        'if ("§".equals(password)) {}',
        'if (user.getPassword().equals("§")) {}',
        'DriverManager.getConnection(url, "shop", "§");',
        'source.setPassword("§");',
        'properties.put("password", "§");',
    ],
    "main.go": ['password := "§"', 'var password string = "§"', 'var jwtKey = []byte("§")'],
    "main.rs": ['const PASSWORD: &str = "§";'],
    "main.c": ['#define PASSWORD "§"', 'char password[] = "§";'],
    "index.php": ["$password = '§';", "define('DB_PASSWORD', '§');", "['password' => '§']"],
    "app.rb": ["ENV.fetch('DB_PASSWORD', '§')", "login(:password => '§')"],
    "settings.json": [
        '{"Shop": "Server=db;User Id=sa;Password=§;"}',
        '{"body": "{\\"password\\": \\"§\\"}"}',
    ],
    "values.yaml": [
        "password: §",
        "password: §  # rotate",
        "password: >-\n  §\n",
        "- name: DB_PASSWORD\n  value: §",
        "- POSTGRES_PASSWORD=§",
        '- "POSTGRES_PASSWORD=§"',
        "password: ${DB_PASSWORD:-§}",
        "login: {user: shop, password: §}",
    ],
    "shop.toml": ['password = "§"'],
    "shop.ini": ["password = §"],
    ".env.production": ["DB_PASSWORD=§", 'export API_TOKEN="§"'],
    ".npmrc": ["//packages.shop.internal/:_authToken=§"],
    ".netrc": ["machine shop.internal login shop password §"],
    "redis.conf": ["requirepass §"],
    "application.properties": ["spring.datasource.password=§", "mail.password=${MAIL:§}"],
    "web.xml": [
        "<password>§</password>",
        '<add key="DbPassword" value="§"/>',
        '<Resource username="shop" password="§"/>',
        '<property name="password">§</property>',
    ],
    "Dockerfile": ["ENV DB_PASSWORD=§", "ENV DB_PASSWORD §", "ENV PORT=1 API_KEY=§ \\\n  MODE=2"],
    "run.sh": ["PGPASSWORD=§ psql", "curl -u shop:§ $URL", "mysql -u shop -p§", "deploy --password §"],
    "main.tf": ['password = "§"', 'variable "db_password" {\n  type = string\n  default = "§"\n}'],
    "setup.sql": [
        "CREATE USER shop IDENTIFIED BY '§';",
        "CREATE USER shop WITH PASSWORD '§';",
        "INSERT INTO users (id, name, password) VALUES (1, 'a', NULL), (2, 'b', '§');",
    ],
}

QUIET = {
    "setup.rb": ['run("rake seed SEED_PASSWORD=#{Shellwords.escape Shellwords.escape(typed)}")'],
    "parser.js": [
        "a=b;" * 80
        + 'throw Error("at state: "+D+", token: "+A);switch(P[0]){case 1:d.push(A),x=w.yyleng}z="u"'
    ],
    "app.py": [
        'password = ""',
        'password = input("Password: ") or other("x")',
        'password = getpass("Enter password:")',
        'print("password: " + password + "Xy7!abcdQ")',
        'query = "SELECT 1 WHERE password = \'" + password + "\'"',
        "query = \"SELECT 1 WHERE password = '%s'\" % password",
        "query = f\"SELECT 1 WHERE password = '{password}'\"",
        'PASSWORD_FIELD = "user_pw1"',
        'CONF_PASSWORD = "password"',
        'password = "DB_PASSWORD"',
        'API_KEY = "X-Api-Key"',
        'secret = "prod/shop/db-credentials"',
        'password = "/run/secrets/db"',
        'token_url = "https://shop.internal/oauth2/token"',
        'password = "<your password>"',
        'api_key = "your-api-key-here"',
        'SECRET_KEY = "changeme"',
        'password = "********"',
        'password = "$2b$12$q7RkT2mZx9LwB4nVc8JdH3sYp6GfA1uXe5KtW0bNi7MzQ2rDv9CjL"',
        'password = "pbkdf2_sha256$600000$q7RkT2mZ$x9LwB4nVc8JdH3sYp6GfA1uX"',
        'password = "9f2c4e7a1b8d3f6052c9e4a7b1d8f360"',
        'public_key = "q7RkT2mZx9LwB4nVc8JdH3sYp6GfA1uX"',
        'LABELS = {"password": "Mot de passe", "new_password": "Passwort", "old_password": "Пароль"}',
        'errors = {"password": "This field is required."}',
        'fields = ["password", "Address2!line"]',
        'if token == "endblock": ...',
        'if key == "Content-MD5": ...',
        "connect(password=password2, token=sha256Hmac2Value)",
        'def check(password):\n    """Sha256!first"""',
        'URL = f"postgresql://shop:{password}@db/shop"',
        'URL = "postgresql://user:password@localhost/shop"',
        'URL = "http://shop.internal:8080/users/@me"',
        'headers = {"Authorization": f"Bearer {token}"}',
        'bypass = "Level3!cache"',
        'SERVER_AUTH = (129, "serverAuth", "Web server")',
        'row["password"] = hash2!(Typed_1)',
        'login = {"password": typed_Pw2!}',
        'key = f"jwt:iss={iss},jti={jti}"',
        'URL = "https://jo:a%20secret@shop.internal"',
    ],
    "app.js": [
        'type = shown ? "password" : "Text4!box"',
        "const password = `${first}${second}`;",
        'rule = {token: "xml-pe.doctype.xml"}',
    ],
    "values.yaml": [
        "password: ${DB_PASSWORD}",
        "password: '{{ vault_db_password }}'",
        "token: ${{ secrets.GITHUB_TOKEN }}",
        "password: !vault |",
        "password: *shared",
        "password:\n  type: string",
        "existingSecret: shop-db1",
        "secret: shop-tls",
        "id-token: write",
        "password: ENC[AES256_GCM,data:q7RkT2mZx9Lw,type:str]",
    ],
    ".env": ["DB_PASSWORD=\nDB_HOST=Primary7.internal", "DB_PASSWORD=$OTHER", "DB_PASSWORD_FILE=Shop7!.pw"],
    "run.sh": ['PASSWORD="$(cat /run/secrets/db)"', "PASSWORD=`pwgen 20`", 'echo "${PASSWORD:+is-set}"'],
    "package-lock.json": [
        '"js-tokens": "^4.0.0"',
        '"password": "^1.2.3"',
        '"integrity": "sha512-q7RkT2mZx9Lw"',
    ],
    "README.md": ["The password is kept in memory, and the bearer authentication is basic enough."],
}


def cases(table):
    return [(path, text) for path, texts in table.items() for text in texts]


def reported(text, path):
    return [
        (text[secret.start : secret.end], secret.standing)
        for secret in detect(text, path)
        if secret.standing is not Standing.QUIET
    ]


@pytest.mark.parametrize(("path", "text"), cases(WRITTEN))
def test_a_literal_secret_is_found_exactly(path, text, draw):
    secret = draw(22)
    assert reported(text.replace("§", secret), path) == [(secret, Standing.REAL)]


@pytest.mark.parametrize(("path", "text"), cases(QUIET))
def test_what_only_looks_like_a_secret_is_quiet(path, text):
    assert reported(text, path) == []


@pytest.mark.parametrize(
    ("value", "standing"),
    [
        ("Tangerine42", Standing.REAL),
        ("T4ng3r!ne", Standing.REAL),
        ("SuperSecret123!", Standing.REAL),
        ("MyP@ssw0rd2024", Standing.REAL),
        ("ProdDbPassword2024", Standing.REAL),
        ("Ab3%d!9Zq", Standing.REAL),
        ("SuperSecretPassword", Standing.GUESSABLE),
        ("password", Standing.GUESSABLE),
        ("tangerine7", Standing.GUESSABLE),
        ("admin", Standing.GUESSABLE),
        ("123456", Standing.GUESSABLE),
        ("tangerine window ladder spoon", Standing.GUESSABLE),
        ("dev-only-1", Standing.LOCAL),
    ],
)
@pytest.mark.parametrize("form", [("app.py", 'DB_PASSWORD = "§"'), (".env", "DB_PASSWORD=§")])
def test_a_typed_password_stands_by_its_strength(value, standing, form):
    path, text = form
    assert reported(text.replace("§", value), path) == [(value, standing)]


@pytest.mark.parametrize("length", [15, 16, 17])
def test_padded_base64_in_yaml_is_not_taken_for_a_type(length, draw):
    value = base64.b64encode(draw(length).encode()).decode()
    assert reported(f"data:\n  password: {value}\n", "secret.yaml") == [(value, Standing.REAL)]


def test_a_databases_password_may_hold_a_slash_and_an_at_sign():
    assert reported("postgres://shop:T4n@g/er1ne@db/shop", "") == [("T4n@g/er1ne", Standing.REAL)]


def test_a_password_that_repeats_its_accounts_name_is_still_one():
    assert reported("POSTGRES_PASSWORD=postgres", ".env") == [("postgres", Standing.GUESSABLE)]


def test_a_basic_header_is_judged_by_the_password_in_it(draw):
    real, sample = (
        base64.b64encode(pair.encode()).decode() for pair in (f"shop:{draw(14)}", "user:password")
    )
    assert reported(f"Authorization: Basic {real}", "call.http") == [(real, Standing.REAL)]
    assert reported(f"Authorization: Basic {sample}", "call.http") == []


@pytest.mark.parametrize(
    "form", [("app.py", 'password = "§"'), ("app.py", 'api_key = "§"'), (".env", "API_KEY=§")]
)
@pytest.mark.parametrize(
    "alphabet",
    [
        string.ascii_letters + string.digits,
        string.ascii_lowercase + string.digits,
        string.ascii_letters + string.digits + "+/",
        string.ascii_letters + string.digits + "-_",
        string.ascii_lowercase + string.digits + "!@#$%^&*(-_=+)",
    ],
)
def test_nearly_every_random_value_is_found(form, alphabet, draw):
    path, text = form
    values = [draw(30, alphabet) for _ in range(500)]
    missed = [
        value for value in values if reported(text.replace("§", value), path) != [(value, Standing.REAL)]
    ]
    assert len(missed) <= 10, missed
