"""`probata routes` prints each route with its guards and effects."""

import json
import subprocess
import sys

import pytest

APP = """from flask import Flask, abort
from flask_login import current_user, login_required
from shop.models import Order

app = Flask(__name__)

@app.get("/")
def home():
    return "Welcome"

@app.delete("/orders/<key>")
@login_required
def cancel(key):
    order = Order.query.get(key)
    if order.buyer_id != current_user.id:
        abort(404)
    order.delete()
"""


@pytest.fixture
def routes(tmp_path):
    def run(*arguments, code=APP):
        (tmp_path / "app.py").write_text(code)
        command = [sys.executable, "-m", "probata", "routes", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")

    return run


def test_the_text_has_each_route_with_its_guards_and_effects(routes):
    assert routes().stdout == (
        "GET  /\n  handler  home  app.py:8\n  guard    none found\n\n"
        "DELETE  /orders/<key>\n  handler  cancel  app.py:13\n"
        "  guard    login  login_required  app.py:12\n  guard    owner  app.py:15\n"
        "  effects  reads, deletes\n\n"
        "Routes: 2. With no guard of their own: 1.\n"
    )


def test_the_json_has_the_same(routes):
    home, cancel = json.loads(routes("--format", "json").stdout)["routes"]
    assert (home["addresses"], home["guards"]) == (["/"], [])
    assert [(guard["strength"], guard["line"]) for guard in cancel["guards"]] == [
        ("login", 12),
        ("owner", 15),
    ]


def test_an_address_cannot_write_to_the_terminal(routes):
    assert "\x1b" not in routes(code=APP.replace('"/"', '"/\\x1b[2J"')).stdout


def test_a_missing_folder_is_named(routes):
    done = routes("nowhere")
    assert (done.returncode, "nowhere" in done.stderr) == (2, True)
