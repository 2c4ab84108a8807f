"""JavaScript's frameworks give their routes addresses by calls, tables and the places of files."""

import shutil
from pathlib import Path

from probata.api import route_table

ENTRIES = Path(__file__).parents[1] / "fixtures/javascript/entries"
HONO = """
import { Hono } from "hono";
const app = new Hono();
const gate = async (c, next) => {
  if (!c.get("user")) return c.text("Unauthorized", 401);
  await next();
};
const shop = new Hono();
shop.get("/orders", gate, (c) => c.json([]));
app.route("/shop", shop);
"""


def guards_by_route(folder):
    rows = route_table([folder], None).routes
    return {" ".join((*one.methods, *one.addresses)): [it.strength for it in one.guards] for one in rows}


def test_each_framework_gives_its_routes_their_addresses(tmp_path):
    assert guards_by_route(shutil.copytree(ENTRIES, tmp_path / "code")).keys() >= {
        "GET /greet/:name",
        "POST /jobs/{id}",
        "GET /api/files/{name}",
        "GET /notes/{id}",
        "POST /notes/{id}/rename",
        "GET /orders/{id}",
        "POST /orders/{id}",
        "/Query/job",
        "/ping",
        "/show",
    }


def test_a_route_of_hono_has_its_prefix_and_its_middleware(tmp_path):
    (tmp_path / "app.js").write_text(HONO)
    assert guards_by_route(tmp_path) == {"GET /shop/orders": ["login"]}
