"""A change that takes a check of access away blocks. One that moves or renames it is quiet."""

import pytest

from probata.catalog import load_catalog

RULE = "access-check-removed"

FLASK = """
from functools import wraps
from flask import Flask, abort, g
from flask_login import current_user, login_required
from shop.models import Order, db

app = Flask(__name__)

def clerks(view):
    @wraps(view)
    def inner(*given, **named):
        if not current_user.is_clerk:
            abort(403)
        return view(*given, **named)
    return inner

def own_order(key):
    return Order.query.filter_by(id=key, buyer=current_user).one()

@app.post("/purge")
@clerks
def purge():
    Order.query.delete()
    return "done"

@app.get("/orders/<key>")
@login_required
def show(key):
    order = own_order(key)
    return order.text

@app.post("/orders/<key>/cancel")
@login_required
def cancel(key):
    order = Order.query.get(key)
    if order.buyer_id != current_user.id:
        abort(404)
    db.session.delete(order)
    return "done"
"""
DRF = """
from rest_framework import permissions, views
from rest_framework.response import Response
from shop.models import Order

class Orders(views.APIView):
    permission_classes = [permissions.IsAdminUser]

    def delete(self, request):
        Order.objects.all().delete()
        return Response()
"""
FASTAPI = """
from fastapi import Depends, FastAPI, Header, HTTPException
from shop.store import db, users

app = FastAPI()

def member(token: str = Header()):
    current_user = users.find(token)
    if current_user is None:
        raise HTTPException(401)
    return current_user

@app.delete("/orders")
def purge(who=Depends(member)):
    db.orders.delete_many({})
"""
EXPRESS = """
const app = require("express")();
const Order = require("shop").Order;

function gate(req, res, next) {
  if (!req.user) { return res.sendStatus(401); }
  next();
}
app.delete("/orders", gate, async (req, res) => { await Order.deleteMany(); res.end(); });
app.post("/orders/:id", gate, async (req, res) => {
  if (req.user.role !== "clerk") { return res.sendStatus(403); }
  await Order.updateOne({ id: Number(req.params.id) });
  res.end();
});
"""
GO = """
package api

import "net/http"

func keyed(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Context().Value("user") == nil {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func purge(w http.ResponseWriter, r *http.Request) {
	db.Exec("DELETE FROM orders WHERE shop = $1 AND user_id = $2", 1, 2)
}

func reset(w http.ResponseWriter, r *http.Request) { db.Exec("DELETE FROM stock") }

func Serve() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("DELETE /orders", purge)
	mux.HandleFunc("DELETE /stock", reset)
	return keyed(mux)
}
"""
SPRING = """
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.web.bind.annotation.*;

@RestController
class Orders {
    @PreAuthorize("hasRole('CLERK')")
    @DeleteMapping("/orders")
    public void purge() { repository.deleteAll(); }
}
"""
LARAVEL = """<?php
use Illuminate\\Support\\Facades\\Route;

class Orders extends \\Illuminate\\Routing\\Controller {
    public function purge() {
        $this->authorize('purge', Order::class);
        Order::query()->delete();
    }
}
Route::delete('/orders', [Orders::class, 'purge'])->middleware('auth');
"""
GIN = """
package api

import "github.com/gin-gonic/gin"

func purge(c *gin.Context) { db.Exec("DELETE FROM orders") }

func reset(c *gin.Context) { db.Exec("DELETE FROM stock") }

func Serve() {
	engine := gin.New()
	clerks := engine.Group("/", guards.RequireRole("clerk"))
	clerks.DELETE("/orders", purge)
	clerks.DELETE("/stock", reset)
}
"""
NEST = """
import { Controller, Delete, UseGuards } from "@nestjs/common";

class Gate {
  canActivate(context) { return context.switchToHttp().getRequest().user.isAdmin; }
}

@Controller("orders")
@UseGuards(Gate)
export class Orders {
  @Delete()
  purge() { return this.prisma.order.deleteMany(); }
}
"""
SYMFONY = """<?php
use Symfony\\Component\\Routing\\Attribute\\Route;

class Orders {
    #[Route('/orders', methods: ['DELETE'])]
    #[IsGranted('ROLE_CLERK')]
    public function purge() { $this->orderRepository->deleteAll(); }
}
"""
CHI = """
package api

import ("net/http"; "github.com/go-chi/chi/v5")

type Door struct{}

func (d *Door) Wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if currentUser(r) != nil {
			next.ServeHTTP(w, r)
			return
		}
		http.Redirect(w, r, "/login", 302)
	})
}

type Router struct{ routes map[string]any }

func (r *Router) DELETE(address string, view func(*Context), before ...any) { r.routes[address] = view }

func purge(c *Context) { db.Exec("DELETE FROM orders") }

func reset(w http.ResponseWriter, r *http.Request) { db.Exec("DELETE FROM stock") }

func Serve(router chi.Router, own *Router, door *Door) {
	own.DELETE("/orders", purge, door.Wrap)
	router.Group(func(inner chi.Router) {
		inner.Use(door.Wrap)
		inner.Delete("/stock", reset)
	})
}
"""
SERVICE = """
const app = require("express")();

async function cancel(key, who) {
  const order = await prisma.order.findUnique({ where: { id: key } });
  if (order.buyer !== who) { throw new Refusal(403); }
  await prisma.order.delete({ where: { id: key } });
}
app.delete("/orders/:id", auth.required, (req, res) => cancel(req.params.id, req.user.id));
app.delete("/stock", auth.required, (req, res) => prisma.stock.deleteMany());
"""
GENERIC = """
from django.contrib.auth.mixins import LoginRequiredMixin
from django.views.generic import DeleteView
from shop.models import Order

class Cancel(LoginRequiredMixin, DeleteView):
    model = Order
    permission_required = ("shop.cancel",)
"""
FILES = {
    CHI: "api.go",
    SERVICE: "app.js",
    GENERIC: "views.py",
    GIN: "api.go",
    NEST: "orders.ts",
    SYMFONY: "Orders.php",
    FLASK: "app.py",
    DRF: "views.py",
    FASTAPI: "main.py",
    EXPRESS: "app.js",
    GO: "api.go",
    SPRING: "Orders.java",
    LARAVEL: "routes/web.php",
}
OWNER_TEST = "    if order.buyer_id != current_user.id:\n        abort(404)\n"
CLERK_TEST = '  if (req.user.role !== "clerk") { return res.sendStatus(403); }\n'


@pytest.fixture
def found(repo):
    def change(code, *edits):
        after = code
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in after
            after = after.replace(old, new)
        report = repo.change({FILES.get(code, "app.py"): code}, {FILES.get(code, "app.py"): after})
        assert report.complete
        return [one for one in report.findings if one.rule == RULE and one.in_scope]

    return change


REMOVED = {
    "the project's decorator": (FLASK, "@clerks\n", ""),
    "a role for a login": (FLASK, "@clerks\n", "@login_required\n"),
    "the test in a decorator": (FLASK, "        if not current_user.is_clerk:\n            abort(403)\n", ""),
    "an owner's test": (FLASK, OWNER_TEST, ""),
    "an owner in a helper's query": (FLASK, ", buyer=current_user", ""),
    "a helper for a plain query": (FLASK, "order = own_order(key)", "order = Order.query.get(key)"),
    "a permission class": (DRF, "    permission_classes = [permissions.IsAdminUser]\n", ""),
    "a weaker permission class": (DRF, "IsAdminUser", "IsAuthenticated"),
    "a dependency": (FASTAPI, "who=Depends(member)", ""),
    "a route's middleware": (EXPRESS, '"/orders", gate,', '"/orders",'),
    "a role's test": (EXPRESS, CLERK_TEST, ""),
    "a wrapper around a router": (GO, "return keyed(mux)", "return mux"),
    "an owner in SQL": (GO, ' AND user_id = $2", 1, 2', '", 1'),
    "an annotation": (SPRING, "    @PreAuthorize(\"hasRole('CLERK')\")\n", ""),
    "a route that leaves its group": (GIN, 'clerks.DELETE("/orders"', 'engine.DELETE("/orders"'),
    "a decorator, as its handler is renamed": (FLASK, "@clerks\ndef purge", "def wipe"),
    "a test, as its handler is renamed": (FLASK, OWNER_TEST, "", "def cancel", "def revoke"),
    "a class's guard, known by its verdict": (NEST, "@UseGuards(Gate)\n", ""),
    "a middleware that only redirects": (CHI, "\t\tinner.Use(door.Wrap)\n", ""),
    "the same, on the project's own router": (CHI, "purge, door.Wrap", "purge"),
    "a service's test of what its caller passes": (
        SERVICE,
        "  if (order.buyer !== who) { throw new Refusal(403); }\n",
        "",
    ),
    "a member of a library's object": (SERVICE, '"/stock", auth.required,', '"/stock",'),
    "a view's setting": (GENERIC, '    permission_required = ("shop.cancel",)\n', ""),
    "an attribute": (SYMFONY, "    #[IsGranted('ROLE_CLERK')]\n", ""),
    "a role before work that is out of sight": (
        FLASK.replace("Order.query.delete()", "archive.compact()").replace('post("/purge")', 'get("/purge")'),
        "@clerks\n",
        "",
    ),
    "a call of a policy": (LARAVEL, "        $this->authorize('purge', Order::class);\n", ""),
}


@pytest.mark.parametrize("change", REMOVED.values(), ids=REMOVED)
def test_a_removed_check_blocks(found, change):
    assert [(one.severity, one.status) for one in found(*change)] == [("high", "CONFIRMED")]


DOUBTED = {
    "marked as public": (DRF, "IsAdminUser", "AllowAny"),
    "another role": (SPRING, "CLERK", "BUYER"),
    "a login beside a role": (LARAVEL, "->middleware('auth')", ""),
}


@pytest.mark.parametrize("change", DOUBTED.values(), ids=DOUBTED)
def test_where_it_may_be_meant_or_harmless_it_warns(found, change):
    assert [(one.severity, one.status) for one in found(*change)] == [("medium", "PARTIAL")]


KEPT = {
    "renamed": (FLASK, "clerks", "for_clerks"),
    "on a renamed handler": (FLASK, "def purge", "def wipe", "def cancel", "def revoke"),
    "in a renamed group": (GIN, "clerks", "staff"),
    "with other variables": (FLASK, "order = ", "found = ", "order.", "found.", "(order)", "(found)"),
    "with a variable that no longer names the user": (FASTAPI, "current_user", "found"),
    "extracted": (
        FLASK,
        OWNER_TEST,
        "    own(order)\n",
        "def own_order",
        f"def own(order):\n{OWNER_TEST}\ndef own_order",
    ),
    "moved into the query": (FLASK, OWNER_TEST, "", "order = Order.query.get(key)", "order = own_order(key)"),
    "made stronger": (FLASK, "@login_required\ndef show", "@clerks\ndef show"),
    "moved to the application": (EXPRESS, " gate,", "", "app.delete", "app.use(gate);\napp.delete"),
    "gone with its route": (FLASK, FLASK[FLASK.index('@app.post("/purge")') : FLASK.index("@app.get")], ""),
    "gone with its middleware's route": (
        EXPRESS,
        EXPRESS[EXPRESS.index("app.delete") : EXPRESS.index("app.post")],
        "",
    ),
}


@pytest.mark.parametrize("change", KEPT.values(), ids=KEPT)
def test_a_check_that_is_kept_in_another_form_is_quiet(found, change):
    assert found(*change) == []


def test_the_finding_shows_the_deleted_line_and_the_routes(found):
    (finding,) = found(FLASK, ", buyer=current_user", "")
    assert "`return Order.query.filter_by(id=key, buyer=current_user).one()`" in finding.why
    assert "`GET /orders/<key>`" in finding.why


def test_a_guard_of_any_name_is_known_by_its_code(found):
    assert found(FLASK, "@clerks\n", "")[0].code.endswith("def purge():")


def test_the_rules_example_is_reported_as_a_change_and_not_when_undone(repo):
    example = load_catalog().rules[RULE].examples["python"]
    assert repo.new(repo.change({"app.py": example.good}, {"app.py": example.bad})) == [("app.py", RULE)]
    repo.commit({"app.py": example.good})
    assert repo.new(repo.diff("HEAD~1..HEAD")) == []


def test_a_check_that_goes_as_its_file_is_renamed_blocks(repo):
    repo.commit({"app.py": FLASK})
    repo.git("mv", "app.py", "views.py")
    repo.commit({"views.py": FLASK.replace("@clerks\n", "")})
    (finding,) = (one for one in repo.diff("HEAD~1..HEAD").findings if one.rule == RULE)
    assert (finding.path, finding.severity) == ("views.py", "high")
    assert "`@clerks`, at app.py:" in finding.why


ENCLOSED = (
    FLASK
    + """
@app.post("/orders/<key>/note")
@login_required
def note(key):
    order = own_order(key)
    if current_user.is_admin:
        order.delete()
    return "done"

def checked(key):
    order = Order.query.get(key)
    if order.buyer_id != current_user.id:
        abort(403)
    return order.text

@app.get("/orders/<key>/text")
@login_required
def text(key):
    return checked(key) if key else ""
"""
)
ENCLOSURE = "    if current_user.is_admin:\n        order.delete()\n"


def test_a_change_that_is_no_longer_kept_to_a_role_blocks(found):
    (finding,) = found(ENCLOSED, ENCLOSURE, "    order.delete()\n")
    assert (finding.severity, finding.function) == ("high", "note")


def test_an_enclosing_test_that_goes_with_its_code_or_becomes_a_refusal_is_quiet(found):
    assert found(ENCLOSED, ENCLOSURE, "") == []
    refusal = "    if not current_user.is_admin:\n        abort(403)\n    order.delete()\n"
    assert found(ENCLOSED, ENCLOSURE, refusal) == []


def test_a_test_around_something_else_does_not_stand_in_for_a_guard(found):
    logged = "def purge():\n    if current_user.is_admin:\n        print('purged')\n"
    assert [one.function for one in found(FLASK, "@clerks\ndef purge():\n", logged)] == [None]


def test_an_input_that_no_longer_passes_the_helper_that_checks_it_warns(found):
    (finding,) = found(ENCLOSED, "checked(key) if", "archive.text(key) if")
    assert (finding.severity, finding.function) == ("medium", "text")


VIEW_SET = """
from rest_framework import decorators, response, viewsets
from shop.models import Order

class Orders(viewsets.ModelViewSet):
    def get_queryset(self):
        return Order.objects.filter(buyer=self.request.user)

    @decorators.action(detail=True)
    def total(self, request, pk):
        return response.Response(self.get_object().total())
"""


def test_a_query_in_place_of_a_confined_views_own_look_up_blocks(found):
    look_up = ("self.get_object()", "Order.objects.get(pk=pk)")
    assert [one.severity for one in found(VIEW_SET, *look_up)] == ["high"]
    assert found(VIEW_SET.replace("filter(buyer=self.request.user)", "all()"), *look_up) == []
    assert found(VIEW_SET, "self.get_object().total()", "0") == []


def test_a_test_whose_name_ends_in_the_user_is_a_check(found):
    code = FLASK.replace("order.buyer_id != current_user.id", "rules.hidden_from_current_user(order, key)")
    code = code.replace("abort(404)", "abort(403)")
    test = "    if rules.hidden_from_current_user(order, key):\n        abort(403)\n"
    assert [one.function for one in found(code, test, "")] == ["cancel"]


MEMBERS = """
const app = require("express")();

async function mayEdit(userId, alias) {
  const noteId = await notes.getNoteIdByAlias(alias);
  const isOwner = await rights.isOwner(userId, noteId);
  if (!isOwner) { throw new UnauthorizedException("theirs"); }
  return noteId;
}
app.put("/aliases/:alias", async (req) => notes.update(await mayEdit(req.user.id, req.params.alias)));
app.get("/cards/:id", async (req, res) => {
  const card = await Card.findOne(req.params.id);
  const seat = await Seat.getOneByBoardAndUser(card.board, req.user.id);
  if (!seat) { throw Errors.NOT_FOUND; }
  res.json(card);
});
"""
FILES[MEMBERS] = "app.js"


@pytest.mark.parametrize(
    "test",
    [
        '  if (!isOwner) { throw new UnauthorizedException("theirs"); }\n',
        "  if (!seat) { throw Errors.NOT_FOUND; }\n",
    ],
)
def test_a_test_of_what_was_found_out_about_the_user_is_a_check(found, test):
    assert len(found(MEMBERS, test, "")) == 1


def test_a_helper_that_keeps_only_its_name_does_not_stand_in_for_its_check(found):
    code = ENCLOSED.replace("checked", "check_permission")
    test = "    if order.buyer_id != current_user.id:\n        abort(403)\n"
    assert [one.function for one in found(code, test, "")] == ["check_permission"]
