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
