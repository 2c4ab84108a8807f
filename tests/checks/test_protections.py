import pytest

LISTED = """
    from aiohttp import web
    from shop.layers import csrf_middleware, session_middleware

    app = web.Application(middlewares=[
        session_middleware,
        # csrf_middleware,
    ])
"""
HASHERS = 'PASSWORD_HASHERS = ["django.contrib.auth.hashers.{}", "django.contrib.auth.hashers.{}"]\n'


def rules(report):
    return [(finding.rule, finding.line) for finding in report.findings]


def test_middleware_that_is_commented_out_is_reported(audited):
    assert rules(audited({"app.py": LISTED})) == [("csrf-disabled", 7)]


def test_middleware_that_is_set_up_elsewhere_is_not(audited):
    assert rules(audited({"app.py": LISTED + "    app.middlewares.append(csrf_middleware)\n"})) == []


def test_the_old_filter_may_be_off_beside_a_policy(audited):
    code = """
        def add(response):
            response.headers["X-XSS-Protection"] = "0"
            response.headers["Content-Security-Policy"] = "default-src 'self'"
    """
    assert rules(audited({"app.py": code})) == []


@pytest.mark.parametrize(
    ("path", "hashers", "expected"),
    [
        ("settings.py", ("MD5PasswordHasher", "Argon2PasswordHasher"), [("fast-password-hash", 1)]),
        ("settings.py", ("Argon2PasswordHasher", "MD5PasswordHasher"), []),
        ("settings_dev.py", ("MD5PasswordHasher", "Argon2PasswordHasher"), []),
    ],
)
def test_only_the_first_hasher_of_production_counts(audited, path, hashers, expected):
    assert rules(audited({path: HASHERS.format(*hashers)})) == expected


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        ("True", [("debug-pages", 4)]),
        ("request.COOKIES.get('bar')", [("debug-pages", 4)]),
        ("request.COOKIES.get('bar') == 'x'", []),
        ("request.user.is_staff", []),
    ],
)
def test_a_debug_toolbar_for_everyone_is_reported(audited, result, expected):
    code = f"""import django
def shows(request):
    return {result}
DEBUG_TOOLBAR_CONFIG = {{"SHOW_TOOLBAR_CALLBACK": shows}}
"""
    assert rules(audited({"settings.py": code})) == expected
