import pytest

APP = "from flask import Flask\nfrom flask_cors import CORS\nfrom werkzeug.debug import DebuggedApplication\n"


def weights(report):
    return [(one.rule, one.status, one.severity) for one in report.findings]


@pytest.mark.parametrize(
    ("value", "is_on"),
    [
        ('os.environ.get("DEBUG", "True") == "True"', True),
        ('os.getenv("DEBUG", "true").lower() in ("1", "true")', True),
        ('os.getenv("DEBUG", "False")', True),
        ('bool(int(os.getenv("DEBUG", "1")))', True),
        ('env.bool("DEBUG", default=True)', True),
        ('not os.getenv("PRODUCTION")', True),
        ('os.environ.get("DEBUG", "False") == "True"', False),
        ('bool(int(os.getenv("DEBUG", "0")))', False),
        ('config("DEBUG", default="False", cast=bool)', False),
        ('os.getenv("DEBUG")', False),
        ('env("DEBUG")', False),
        ('env.bool("DEBUG")', False),
        ('os.environ["STAGE"] != "production"', False),
        ('input("Debug?") != "no"', False),
        ('os.getenv("DEBUG", "on") in ("1", other())', False),
        ('bool(int(os.getenv("DEBUG", "many")))', False),
        ('os.getenv("DEBUG") or True', True),
        ('False if os.getenv("PRODUCTION") else True', True),
        ('get_env_flag("DEBUG", "yes")', True),
    ],
)
def test_a_value_from_the_environment_is_judged_by_its_fallback(value, is_on, audited):
    report = audited({"settings.py": f"import os\nINSTALLED_APPS = []\nDEBUG = {value}\n"})
    assert weights(report) == [("debug-pages", "PARTIAL", "medium")] * is_on


@pytest.mark.parametrize(
    ("code", "weight"),
    [
        ("DebuggedApplication(app, evalex=True, pin_security=False)", ("debug-console", "CONFIRMED", "high")),
        ('app.run("0.0.0.0", debug=True)', ("debug-console", "CONFIRMED", "medium")),
        ('if __name__ == "__main__": app.run(debug=True)', ("debug-console", "PARTIAL", "low")),
        ('if STAGE == "production": app.debug = True', ("debug-pages", "CONFIRMED", "medium")),
        ("CORS(app)", ("permissive-cors", "CONFIRMED", "low")),
        ("CORS(app, supports_credentials=True)", ("permissive-cors", "CONFIRMED", "medium")),
    ],
)
def test_a_setting_weighs_what_it_opens(code, weight, audited):
    assert weights(audited({"app.py": f"{APP}app = Flask(__name__)\n{code}\n"})) == [weight]


@pytest.mark.parametrize("key", ["dev", "your-secret-key", "django-insecure-k3$w9z!x7q2m(v8r5t1y6u4p0a"])
def test_a_key_is_reported_once(key, audited):
    report = audited({"settings.py": f'INSTALLED_APPS = []\nSECRET_KEY = "{key}"\n'})
    assert [one.line for one in report.findings] == [2]


@pytest.mark.parametrize(("serializer", "rules"), [("Pickle", ["unsafe-deserialization"]), ("JSON", [])])
def test_a_session_may_not_be_a_pickle(serializer, rules, audited):
    settings = f'INSTALLED_APPS = []\nSESSION_SERIALIZER = "shop.sessions.{serializer}Serializer"\n'
    assert [finding.rule for finding in audited({"settings.py": settings}).findings] == rules


@pytest.mark.parametrize(("module", "severity"), [("local", "medium"), ("live", "low")])
def test_settings_named_for_development_count_in_full_when_the_server_names_them(audited, module, severity):
    files = {
        "shop/settings/local.py": "INSTALLED_APPS = []\nDEBUG = True\n",
        "shop/wsgi.py": f"import django, os\nos.environ['SETTINGS'] = 'shop.settings.{module}'\n",
    }
    assert [(found.rule, found.severity) for found in audited(files).findings] == [("debug-pages", severity)]


@pytest.mark.parametrize("use", ["ON", "flags.ON"])
@pytest.mark.parametrize(
    ("flags", "status"),
    [
        ("ON = True", "CONFIRMED"),
        ("A0 = True\n" + "".join(f"A{n + 1} = A{n}\n" for n in range(20)) + "ON = A20", "CONFIRMED"),
        ("from os import environ\nON = environ.get('ON', 'TRUE').lower() == 'true'", "PARTIAL"),
        ("import os\nif not os.getenv('KEY'): raise Exception\nON = os.getenv('ON') or True", "PARTIAL"),
        ("import os\nSTAGE = os.getenv('STAGE')\nif not STAGE: raise Exception\nON = STAGE != 'live'", None),
        ("ON = True\nON = False", None),
        ("ON = True\nif unknown(): ON = False", None),
        ("ON = True\ndef stop():\n    global ON\n    ON = False", None),
        ("from app import OTHER\nON = OTHER", None),
    ],
)
def test_a_value_is_followed_into_the_module_that_defines_it(flags, status, use, audited):
    app = f"{APP}import flags\nfrom flags import ON\nOTHER = ON\ndef make(app):\n    app.debug = {use}\n"
    report = audited({"app.py": app, "flags.py": f"{flags}\n"}, only=["misconfig"])
    assert [one.status for one in report.findings] == [status] * bool(status)


@pytest.mark.parametrize(("first", "added", "line"), [("*", "shop.test", 2), ("shop.test", "*", 3)])
def test_a_wildcard_is_reported_where_it_joins_the_list(first, added, line, audited):
    settings = f"INSTALLED_APPS = []\nALLOWED_HOSTS = ['{first}']\nALLOWED_HOSTS += ['{added}']\n"
    assert [one.line for one in audited({"settings.py": settings}).findings] == [line]


@pytest.mark.parametrize("key", ["dev", "k3Zw9zLx7q2mAv8r5t1y6u4p0aQe"])
def test_an_imported_key_is_reported_once(key, audited):
    settings = "from keys import SIGNING_SECRET\nINSTALLED_APPS = []\nSECRET_KEY = SIGNING_SECRET\n"
    assert len(audited({"settings.py": settings, "keys.py": f"SIGNING_SECRET = '{key}'\n"}).findings) == 1


def test_a_cached_audit_notices_a_change_to_an_imported_value(audited):
    app = f"{APP}from flags import ON\napp.debug = ON\n"
    reports = [audited({"app.py": app, "flags.py": f"ON = {on}\n"}, cache=True) for on in (True, False, True)]
    assert [len(report.findings) for report in reports] == [1, 0, 1]
