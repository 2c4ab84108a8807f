"""A weak digest or random number matters by where its value goes."""

import pytest

OPENINGS = {"app.py": "import hashlib, random, time\n", "app.php": "<?php\n", "app.js": ""}
DIGEST = "hashlib.md5(text).hexdigest()"

PAIRS = [
    (
        "app.php",
        "function page($t) { $h = md5($t); $b = $cache->remember('p' . $h, 9); return f($b, getNonce()); }",
        "function page($t) { $h = md5($t); $b = $cache->put('reset_token', $h); return $b; }",
    ),
    (
        "app.php",
        "class SessionGuard { function getName() { return 'login_' . sha1(static::class); } }",
        "class SessionGuard { function issue($user) { return 'login_' . sha1($user); } }",
    ),
    (
        "app.py",
        f"def login(text):\n    return session.get('seen' + {DIGEST})",
        "def seen(password):\n    return cache.get(hashlib.md5(password).hexdigest())",
    ),
    (
        "app.py",
        f"def login(text):\n    return {{'avatar': {DIGEST}, 'token': issue()}}",
        f"def enter(text):\n    return {{'avatar': issue(), 'token': {DIGEST}}}",
    ),
    (
        "app.py",
        f"def same(text, sent):\n    return sent.etag == {DIGEST}",
        f"def same(text, sent):\n    return sent.signature == {DIGEST}",
    ),
    (
        "app.py",
        "def keep(text):\n    h = hashlib.md5()\n    h.update(text)\n    return h.digest()",
        "def keep(password):\n    h = hashlib.md5()\n    h.update(password)\n    return h.digest()",
    ),
    (
        "app.py",
        "def login():\n    time.sleep(random.random())",
        "def enter(reply):\n    n = random.random()\n    reply.set_cookie('id', str(n))",
    ),
    (
        "app.py",
        "def draw():\n    out = []\n    out.append(random.choice(ALL))\n    colours = ''.join(out)",
        "def draw():\n    out = []\n    out.append(random.choice(ALL))\n    token = ''.join(out)",
    ),
    (
        "app.py",
        "def make_rows_for_session():\n    return dict(drawn=random.random())",
        "def make_reset_token():\n    return dict(drawn=random.random())",
    ),
    (
        "app.php",
        "function send($text, $size) { post(['check' => sha1($size . $text)]); }",
        "function send($text, $secret) { post(['check' => sha1($secret . $text)]); }",
    ),
    ("app.js", "const weights = { first: Math.random() };", "const tokens = { first: Math.random() };"),
    (
        "app.js",
        "function open(password) { connect({ password, clientId: 'c' + Math.random() }); }",
        "function open(clientId) { connect({ clientId, password: 'c' + Math.random() }); }",
    ),
    (
        "app.js",
        "function send() { const nonce = Math.random(); post(sign({ nonce, timestamp: now() })); }",
        "function send() { const nonce = Math.random(); redirect({ nonce, scope: 'openid' }); }",
    ),
    (
        "app.js",
        "function fillSession(rows) { if (Math.random() < 0.3) rows.push(1); }",
        "function fill() { const session = { id: Math.random() }; return session; }",
    ),
    (
        "app.js",
        "function sessionCount(base) { return Math.round(base * Math.random()); }",
        "function sessionId(base) { return Math.round(base * Math.random()); }",
    ),
    (
        "app.js",
        "const heights = Array.from(slots, () => ALL[Math.floor(Math.random() * 9)]);",
        "const token = Array.from(slots, () => ALL[Math.floor(Math.random() * 9)]).join('');",
    ),
]


@pytest.mark.parametrize(("path", "harmless", "protecting"), PAIRS, ids=range(len(PAIRS)))
def test_only_the_value_that_protects_something_is_medium(path, harmless, protecting, audited):
    def severities(code):
        report = audited({path: f"{OPENINGS[path]}{code}\n"}, only=["crypto_weak"])
        return [finding.severity for finding in report.findings]

    assert severities(harmless) == ([] if path == "app.js" else ["low"])
    assert severities(protecting) == ["medium"]
