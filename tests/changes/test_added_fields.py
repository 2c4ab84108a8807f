"""A change that lets a client set a privileged field blocks. An ordinary field, or a move, is quiet."""

import pytest

import probata
from probata.catalog import load_catalog

RULE = "privileged-field-added"

MODELS = """
from django.db import models

class Member(models.Model):
    name = models.TextField()
    role = models.TextField()
    balance = models.IntegerField(editable=False)
"""
DRF = {
    "shop/models.py": MODELS,
    "shop/serializers.py": """
from rest_framework import serializers
from shop.models import Member

class Profile(serializers.ModelSerializer):
    verified = serializers.BooleanField(read_only=True)

    class Meta:
        model = Member
        fields = [
            "name",
            "verified",
            "owner",
            "tenant",
        ]
        read_only_fields = ["owner"]
        extra_kwargs = {"tenant": {"read_only": True}}
""",
    "shop/views.py": """
from rest_framework import permissions, viewsets
from shop.models import Member
from shop.serializers import Profile

class Members(viewsets.ModelViewSet):
    queryset = Member.objects.all()
    serializer_class = Profile
    permission_classes = [permissions.IsAuthenticated]
""",
}
DJANGO = {
    "shop/models.py": MODELS,
    "shop/forms.py": """
from django import forms
from shop.models import Member

class Details(forms.ModelForm):
    class Meta:
        model = Member
        exclude = ["role"]
""",
    "shop/views.py": """
from django.views.generic import UpdateView
from shop.forms import Details
from shop.models import Member

def edit(request):
    form = Details(request.POST or None, instance=request.user.member)
    if form.is_valid():
        form.save()

class Rename(UpdateView):
    model = Member
    fields = ["name"]
""",
    "shop/urls.py": """
from django.urls import path
from shop import views

urlpatterns = [path("edit", views.edit), path("rename", views.Rename.as_view())]
""",
}
FASTAPI = {
    "shop/schemas.py": """
from pydantic import BaseModel

class Person(BaseModel):
    name: str
    email: str

class Signup(Person):
    password: str

class Shown(Person):
    id: int
""",
    "shop/api.py": """
from fastapi import Depends, FastAPI, HTTPException
from shop.schemas import Shown, Signup
from store import User, db, signed_in

app = FastAPI()

@app.post("/users", response_model=Shown)
def join(sent: Signup, current_user=Depends(signed_in)):
    db.add(User(**sent.model_dump()))
    db.commit()
""",
}
FLASK = {
    "app.py": """
from flask import Flask, request
from flask_wtf import FlaskForm
from marshmallow import Schema, fields
from wtforms import BooleanField, StringField
from store import User, db

app = Flask(__name__)

class Account(Schema):
    name = fields.Str()
    role = fields.Str(dump_only=True)

class Settings(FlaskForm):
    theme = StringField()

account = Account()

@app.post("/join")
def join():
    db.session.add(User(**account.load(request.get_json())))
    db.session.commit()

@app.post("/settings")
def settings():
    form = Settings()
    if form.validate_on_submit():
        form.populate_obj(User.query.first())
        db.session.commit()
"""
}
CHOSEN = {
    "app.py": FLASK["app.py"]
    .replace("Account()", 'Account("own")')
    .replace(
        "(dump_only=True)",
        """()
    sets = {"own": ["name"], "full": ["name"]}

    def __init__(self, which, **options):
        options["only"] = self.sets[which]
        super().__init__(**options)""",
    )
}
LARAVEL = {
    "app/Models/User.php": """<?php
namespace App\\Models;
use Illuminate\\Foundation\\Auth\\User as Account;

class User extends Account {
    protected $fillable = ['name', 'tenant_id'];
}
""",
    "app/Models/Shop.php": """<?php
namespace App\\Models;
use Illuminate\\Database\\Eloquent\\Model;

class Shop extends Model {
    protected $guarded = ['id', 'owner_id'];
}
""",
    "app/Http/Rename.php": """<?php
namespace App\\Http;
use Illuminate\\Foundation\\Http\\FormRequest;

class Rename extends FormRequest {
    public function rules() {
        return [
            'title' => 'required',
        ];
    }
}
""",
    "app/Http/Pages.php": """<?php
namespace App\\Http;
use App\\Models\\Shop;
use App\\Models\\User;
use Illuminate\\Http\\Request;

class Pages {
    public function profile(Request $request) {
        $request->user()->update($request->except('tenant_id'));
    }
    public function join(Request $request) {
        $sent = $request->validate(['name' => 'required']);
        User::create($sent);
    }
    public function open(Request $request) {
        $request->validate(['city' => 'required']);
        Shop::create($request->all());
    }
    public function move(Request $request, Shop $shop) {
        $shop->fill($request->only(['street']))->save();
    }
    public function rename(Rename $request, Shop $shop) {
        $shop->update($request->validated());
    }
}
""",
    "routes/web.php": "<?php\nuse App\\Http\\Pages;\nuse Illuminate\\Support\\Facades\\Route;\n"
    + "".join(
        f"Route::post('/{name}', [Pages::class, '{name}']);\n"
        for name in ("profile", "join", "open", "move", "rename")
    ),
}
EXPRESS = {
    "schemas.js": """
import { z } from "zod";
import Joi from "joi";
import * as yup from "yup";

export const person = z.object({
  name: z.string(),
  role: z.string(),
});
export const signup = person.omit({ role: true }).refine((it) => it.name).strict();
export const shown = z.object({ id: z.number() });
export const post = Joi.object().keys({ title: Joi.string() });
export const shop = yup.object().shape({ city: yup.string() });
""",
    "app.js": """
import express from "express";
import _ from "lodash";
import { Post, Shop, User, validate } from "store";
import { post, shop, shown, signup } from "./schemas.js";

const app = express();
app.post("/join", async (req, res) => {
  const sent = signup.parse(req.body);
  const user = await User.create(sent);
  res.json(shown.parse(await User.findOne()));
});
app.post("/posts", validate(post), async (req, res) => {
  await Post.create({ ...req.body });
});
app.put("/shop", async (req, res) => {
  await Shop.create(await shop.validate(req.body));
});
app.put("/me", async (req, res) => {
  await User.update(_.pick(req.body, ["bio"]));
});
app.put("/card", async (req, res) => {
  await User.update(_.omit(req.body, "id", "balance"));
});
""",
}
LAYERED = {
    "rules.js": """
const Joi = require("joi");
const join = { params: Joi.object({ id: Joi.number() }), body: Joi.object({ name: Joi.string() }) };
const tree = () => Joi.object({ left: tree(), right: tree(), up: tree() });
module.exports = { join, tree };
""",
    "users.js": """
const { User } = require("store");
const caught = (inner) => (req, res, next) => Promise.resolve(inner(req, res, next)).catch(next);
const join = caught(async (req, res) => { res.send(await User.create(req.body)); });
module.exports = { join };
""",
    "app.js": """
const router = require("express").Router();
const { validate } = require("store");
const rules = require("./rules");
const users = require("./users");
router.route("/users").post(validate(rules.join), users.join);
""",
}
NEST = {
    "dto.ts": """
import { OmitType } from "@nestjs/mapped-types";
import { IsString } from "class-validator";

export class Person {
  @IsString()
  name: string;
  @IsString() role: string;
}
export class Signup extends OmitType(Person, ["role"] as const) {}
""",
    "users.ts": """
import { Body, Controller, Post } from "@nestjs/common";
import { Signup } from "./dto";

@Controller("users")
export class Users {
  @Post()
  join(@Body() sent: Signup) {
    return this.users.save(sent);
  }
}
""",
}
SPRING = {
    "shop/Signup.java": """
package shop;
import com.fasterxml.jackson.annotation.*;

@JsonIgnoreProperties({"balance"})
public class Signup {
    private String name;
    @JsonIgnore
    private String role;
    @JsonProperty(access = JsonProperty.Access.READ_ONLY) private Long ownerId;
    private long balance;
}
""",
    "shop/Card.java": "package shop;\npublic class Card {\n  String city;\n  boolean admin;\n}\n",
    "shop/Note.java": "package shop;\npublic record Note(String text) {}\n",
    "shop/Shown.java": "package shop;\npublic class Shown {\n    private String title;\n}\n",
    "shop/Users.java": """
package shop;
import java.util.List;
import org.springframework.web.bind.WebDataBinder;
import org.springframework.web.bind.annotation.*;

@RestController
public class Users {
    @InitBinder
    void bind(WebDataBinder binder) { binder.setAllowedFields("city"); }

    @PostMapping("/join")
    public Shown join(@RequestBody Signup sent) { return users.save(sent); }

    @PostMapping("/card")
    public void card(@ModelAttribute Card card) { cards.save(card); }

    @PostMapping("/notes")
    public void notes(@RequestBody List<Note> all) { notes.saveAll(all); }
}
""",
}
GO = {
    "go.mod": "module shop\n",
    "model/model.go": """
package model

type Signup struct {
	Name string `json:"name"`
	Role string `json:"-"`
}

type Reply struct {
	Text string `json:"text"`
}
""",
    "main.go": """
package main

import (
	"encoding/json"
	"net/http"
	"shop/model"
)

func read(r *http.Request, into any) error { return json.NewDecoder(r.Body).Decode(into) }

func join(w http.ResponseWriter, r *http.Request) {
	var sent model.Signup
	if err := read(r, &sent); err != nil {
		return
	}
	db.Create(&sent)
	answer, _ := http.Post("https://example.com", "text/plain", r.Body)
	var reply model.Reply
	json.NewDecoder(answer.Body).Decode(&reply)
	db.Create(&reply)
}

func main() { http.HandleFunc("POST /join", join) }
""",
}


@pytest.fixture
def found(repo):
    def change(files, *edits, first=()):
        """`first` are edits that the base has too."""
        before = edited(files, first)
        report = repo.change(before, edited(before, edits))
        assert report.complete
        return [one for one in report.findings if one.rule == RULE and one.in_scope]

    return change


def edited(files, edits):
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert any(old in text for text in files.values())
        files = {path: text.replace(old, new) for path, text in files.items()}
    return files


def after(line, added):
    return line, line + added


DRF_ROLE = after('"name",\n', '            "role",\n')
FASTAPI_ADMIN = after("    password: str\n", "    is_admin: bool = False\n")
ZOD_ADMIN = after("  name: z.string(),\n", "  isAdmin: z.boolean(),\n")
JAVA_TENANT = after("    private String name;\n", "    private String tenantId;\n")
GO_ADMIN = after('`json:"name"`\n', '\tIsAdmin *bool `json:"is_admin"`\n')

# Each with a piece of the line that the finding must show.
ADDED = {
    "a serializer's list": ('"role"', DRF, *DRF_ROLE),
    "read_only taken off": ("verified =", DRF, "read_only=True", ""),
    "out of read_only_fields": ("read_only_fields", DRF, '["owner"]', "[]"),
    "out of extra_kwargs": ('"tenant"', DRF, '{"read_only": True}', "{}"),
    "out of a form's exclude": ("exclude", DJANGO, '["role"]', "[]"),
    "__all__ in place of a list": ("__all__", DJANGO, '["name"]', '"__all__"'),
    "a generic view's fields": ("fields", DJANGO, '["name"]', '["name", "role"]'),
    "a column that a form does not exclude": (
        "is_admin",
        DJANGO,
        *after("    name = models.TextField()\n", "    is_admin = models.BooleanField()\n"),
    ),
    "a request model": ("is_admin", FASTAPI, *FASTAPI_ADMIN),
    "a request model's base": ("role", FASTAPI, *after("    email: str\n", "    role: str\n")),
    "a model that is renamed too": ("is_admin", FASTAPI, *FASTAPI_ADMIN, "Signup", "Joining"),
    "dump_only taken off": ("role =", FLASK, "dump_only=True", ""),
    "a list that a constructor chooses": ("sets =", CHOSEN, '"own": ["name"', '"own": ["name", "role"'),
    "a WTForm": ("is_admin", FLASK, *after("StringField()\n", "    is_admin = BooleanField()\n")),
    "$fillable": ("fillable", LARAVEL, "['name', ", "['name', 'is_admin', "),
    "out of $guarded": ("guarded", LARAVEL, ", 'owner_id'", ""),
    "only": ("only", LARAVEL, "['street']", "['street', 'balance']"),
    "out of except": ("except", LARAVEL, "except('tenant_id')", "except('id')"),
    "rules": ("validate", LARAVEL, "['name' =>", "['tenant_id' => 'integer', 'name' =>"),
    "a form request": ("balance", LARAVEL, *after("'title' => 'required',\n", "'balance' => 'integer',\n")),
    "zod": ("isAdmin", EXPRESS, *ZOD_ADMIN),
    "out of zod's omit": ("signup =", EXPRESS, "{ role: true }", "{}"),
    "Joi in a middleware": ("ownerId", EXPRESS, "{ title:", "{ ownerId: Joi.number(), title:"),
    "a table of schemas": ("role", LAYERED, "{ name:", '{ role: Joi.string().valid("user", "admin"), name:'),
    "yup": ("verified", EXPRESS, "{ city:", "{ verified: yup.bool(), city:"),
    "lodash's pick": ("pick", EXPRESS, '["bio"]', '["bio", "role"]'),
    "out of lodash's omit": ("omit", EXPRESS, ', "balance"', ""),
    "a DTO": ("isAdmin", NEST, *after("  name: string;\n", "  @IsString()\n  isAdmin: string;\n")),
    "out of OmitType": ("OmitType", NEST, '["role"]', "[]"),
    "a request body": ("tenantId", SPRING, *JAVA_TENANT),
    "JsonIgnore taken off": ("role", SPRING, "    @JsonIgnore\n", ""),
    "READ_ONLY taken off": ("ownerId", SPRING, "READ_ONLY", "AUTO"),
    "out of JsonIgnoreProperties": ("balance", SPRING, '@JsonIgnoreProperties({"balance"})\n', ""),
    "setAllowedFields": ("setAllowedFields", SPRING, '("city")', '("city", "admin")'),
    "setDisallowedFields": (
        "setDisallowedFields",
        SPRING,
        'setAllowedFields("city")',
        'setDisallowedFields("id")',
    ),
    "a record in a list": ("userId", SPRING, "String text", "String text, long userId"),
    "a struct": ("IsAdmin", GO, *GO_ADMIN),
    "a tag": ("Role", GO, 'json:"-"', 'json:"role"'),
}


@pytest.mark.parametrize("change", ADDED.values(), ids=ADDED)
def test_a_privileged_field_blocks_at_the_line_that_adds_it(found, repo, change):
    shown, *edits = change
    (finding,) = found(*edits)
    assert (finding.severity, finding.status) == ("high", "CONFIRMED"), finding.refutation.reason
    assert shown in (repo / finding.path).read_text().split("\n")[finding.line - 1]


JOIN = "    db.add(User(**sent.model_dump()))\n"
CREATE = "\tdb.Create(&sent)\n"
# Each with a piece of its precondition, and what the base has too.
DOUBTED = {
    "no use is found": ("no such use", DRF, DRF_ROLE, ("    serializer_class = Profile\n", "")),
    "a view for administrators": (
        "should not set it|role",
        DRF,
        DRF_ROLE,
        ("IsAuthenticated", "IsAdminUser"),
    ),
    "a role's check in another file": (
        "role that its routes demand",
        FASTAPI,
        FASTAPI_ADMIN,
        (JOIN, "    if not current_user.is_superuser:\n        raise HTTPException(403)\n" + JOIN),
    ),
    "the handler picks other fields": (
        "must be stored",
        FASTAPI,
        FASTAPI_ADMIN,
        ("**sent.model_dump()", "name=sent.name"),
    ),
    "the handler leaves it out": (
        "tests or sets",
        FASTAPI,
        FASTAPI_ADMIN,
        ("dump()", 'dump(exclude={"is_admin"})'),
    ),
    "the serializer checks it": (
        "tests or sets",
        DRF,
        DRF_ROLE,
        (
            "    class Meta:\n",
            "    def validate_role(self, value):\n        return check(value)\n    class Meta:\n",
        ),
    ),
    "the view sets it": (
        "tests or sets",
        DRF,
        ('["owner"]', "[]"),
        after(
            "IsAuthenticated]\n",
            "    def perform_create(self, it):\n        it.save(owner=self.request.user)\n",
        ),
    ),
    "the handler overwrites it": ("tests or sets", GO, GO_ADMIN, (CREATE, "\tsent.IsAdmin = nil\n" + CREATE)),
    "the handler deletes it": (
        "tests or sets",
        EXPRESS,
        ZOD_ADMIN,
        ("const user =", "delete sent.isAdmin;\nconst user ="),
    ),
    "the handler takes it apart": (
        "tests or sets",
        EXPRESS,
        ZOD_ADMIN,
        ("const sent =", "const { isAdmin, ...sent } ="),
    ),
    "the handler unsets it": (
        "tests or sets",
        LARAVEL,
        ("['name' =>", "['tenant_id' => 'integer', 'name' =>"),
        ("User::create", "unset($sent['tenant_id']);\nUser::create"),
    ),
    "a name with other senses": (
        "must confer",
        FASTAPI,
        after("    password: str\n", "    group_id: int\n"),
        (),
    ),
    "a chat message's role": (
        "must confer",
        FASTAPI,
        after("    password: str\n", '    role: Literal["user", "assistant"]\n'),
        (),
    ),
    "one privilege for another": ("whose place", FASTAPI, ("is_admin", "is_superuser"), FASTAPI_ADMIN),
    "a search": ("must be stored", EXPRESS, ZOD_ADMIN, ("User.create(sent)", "User.findAll(sent)")),
    "only logged": ("must be stored", GO, GO_ADMIN, (CREATE, "\tlog.Println(sent.IsAdmin)\n")),
    "a decorated view": (
        "should not set it|role",
        DRF,
        DRF_ROLE,
        ("class Members", '@method_decorator(staff_only, name="dispatch")\nclass Members'),
    ),
    "views that are for administrators by default": (
        "should not set it|role",
        DRF,
        DRF_ROLE,
        (
            "    permission_classes = [permissions.IsAuthenticated]",
            'REST_FRAMEWORK = {"DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAdminUser"]}',
        ),
    ),
    "a parameter that the program may resolve": (
        "resolver",
        SPRING,
        ('("city")', '("city", "admin")'),
        ("@ModelAttribute ", "", "class Users", "class Users implements HandlerMethodArgumentResolver"),
    ),
    "a nested model": (
        "with its parts",
        FASTAPI,
        after("    id: int\n", "    role: str\n"),
        after("    password: str\n", '    friend: "Shown"\n'),
    ),
    "a middleware of no known route": (
        "no such use",
        EXPRESS,
        ("{ title:", "{ role: Joi.string(), title:"),
        ('app.post("/posts"', 'unknown("/posts"'),
    ),
    "a list that is now computed": ("could not be read", DRF, ('["owner"]', "[it for it in LOCKED]"), ()),
    "a list that was computed": (
        "could not be read",
        DJANGO,
        ("own()", '["name", "role"]'),
        ('["name"]', "own()"),
    ),
    "no list any more": (
        "should not set",
        LARAVEL,
        ("$fillable = ['name', 'tenant_id']", "$guarded = []"),
        (),
    ),
}


@pytest.mark.parametrize("change", DOUBTED.values(), ids=DOUBTED)
def test_where_it_may_be_harmless_it_warns_and_says_what_must_hold(found, change):
    precondition, files, edits, first = change
    (finding,) = found(files, *edits, first=first)
    assert (finding.severity, finding.status) == ("medium", "PARTIAL")
    assert any(one in finding.refutation.reason for one in precondition.split("|"))


def test_a_test_of_whether_the_field_was_sent_is_no_check_of_it(found):
    copied = "\tif sent.IsAdmin != nil {\n\t\tuser.IsAdmin = *sent.IsAdmin\n\t}\n\tdb.Create(&user)\n"
    assert [one.status for one in found(GO, *GO_ADMIN, CREATE, copied)] == ["CONFIRMED"]


QUIET = {
    "an ordinary field": (DRF, *after('"name",\n', '            "role_description",\n')),
    "a read-only field": (DRF, *DRF_ROLE, '["owner"]', '["owner", "role"]'),
    "a column that is not editable": (DRF, *after('"name",\n', '            "balance",\n')),
    "a view that only reads": (DRF, *DRF_ROLE, "ModelViewSet", "ReadOnlyModelViewSet"),
    "a response model": (FASTAPI, *after("    id: int\n", "    is_admin: bool\n")),
    "a filter": (
        FASTAPI,
        *FASTAPI_ADMIN,
        "app.post",
        "app.get",
        JOIN,
        "",
        "db.commit()",
        "return find(sent)",
    ),
    "a new declaration": (FASTAPI, "class Shown", "class Other(BaseModel):\n    role: str\n\nclass Shown"),
    "a dump_only field": (FLASK, *after("fields.Str()\n", "    is_admin = fields.Bool(dump_only=True)\n")),
    "a list that no use chooses": (CHOSEN, '"full": ["name"', '"full": ["name", "role"'),
    "rules whose result is dropped": (LARAVEL, "['city' =>", "['role' => 'string', 'city' =>"),
    "a rule for what the model does not fill": (LARAVEL, "['name' =>", "['role' => 'string', 'name' =>"),
    "a rule that prohibits": (LARAVEL, "['name' =>", "['tenant_id' => 'prohibited', 'name' =>"),
    "a schema of a reply": (EXPRESS, "{ id:", "{ role: z.string(), id:"),
    "a field that every use omits": (EXPRESS, *ZOD_ADMIN, "role: true", "role: true, isAdmin: true"),
    "a forbidden key": (EXPRESS, "{ title:", "{ role: Joi.any().forbidden(), title:"),
    "a class that is only returned": (SPRING, "String title;", "String title, role;"),
    "a field that the binder does not allow": (SPRING, "String city;", "String city, role;"),
    "an ignored field": (SPRING, "private String name;", "private String name; @JsonIgnore boolean admin;"),
    "a constant": (SPRING, "private String name;", 'private String name; static String ROLE = "x";'),
    "another server's reply": (GO, *after('`json:"text"`\n', "\tRole string\n")),
    "a hidden or unexported field": (GO, *after('`json:"name"`\n', '\tAdmin bool `json:"-"`\n\trole int\n')),
}


@pytest.mark.parametrize("change", QUIET.values(), ids=QUIET)
def test_a_field_that_is_ordinary_or_takes_no_input_is_quiet(found, change):
    assert found(*change) == []


KEPT = {
    "renamed": (FASTAPI, FASTAPI_ADMIN, ("Signup", "Joining")),
    "its field renamed": (FASTAPI, FASTAPI_ADMIN, ("is_admin", "isAdmin")),
    "moved to a base": (
        FASTAPI,
        FASTAPI_ADMIN,
        (*FASTAPI_ADMIN[::-1], *after("    email: str\n", "    is_admin: bool\n")),
    ),
    "put together from parts": (
        DRF,
        (),
        ('["owner"]', 'LOCKED + ["id"]', "class Profile", 'LOCKED = ["owner"]\nclass Profile'),
    ),
    "reformatted": (DRF, DRF_ROLE, ('",\n            "', '", "')),
    "moved to a constant": (
        EXPRESS,
        ('["bio"]', '["bio", "role"]'),
        ('["bio", "role"]', "OWN", "const app", 'const OWN = ["bio", "role"];\nconst app'),
    ),
    "with a new neighbour": (
        EXPRESS,
        (),
        (
            'app.put("/me"',
            'app.put("/x", (req) => User.update(_.pick(req.body, ["bio", "role"])));\napp.put("/me"',
        ),
    ),
}


@pytest.mark.parametrize("change", KEPT.values(), ids=KEPT)
def test_a_declaration_that_is_kept_in_another_form_is_quiet(found, change):
    files, first, edits = change
    assert found(files, *edits, first=first) == []


@pytest.mark.parametrize(("edits", "expected"), [((), []), (FASTAPI_ADMIN, [("shop/bodies.py", RULE)])])
def test_a_declaration_is_followed_to_another_file(repo, edits, expected):
    before = edited(FASTAPI, after("    email: str\n", "    role: str\n"))
    moved = edited(before, ("shop.schemas", "shop.bodies", *edits))
    moved |= {"shop/bodies.py": moved["shop/schemas.py"], "shop/schemas.py": None}
    assert [one for one in repo.new(repo.change(before, moved)) if one[1] == RULE] == expected


def test_the_finding_names_the_field_the_declaration_and_the_route(found):
    (finding,) = found(FASTAPI, *FASTAPI_ADMIN)
    assert "`is_admin` through `Signup`" in finding.why
    assert "`POST /users`" in finding.why


def test_the_rules_example_is_reported_as_a_change_and_not_by_a_scan_or_when_undone(repo):
    example = load_catalog().rules[RULE].examples["python"]
    report = repo.change({"app.py": example.good}, {"app.py": example.bad})
    assert (repo.new(report), report.verdict) == ([("app.py", RULE)], "block")
    assert RULE not in {one.rule for one in probata.audit(repo.root).findings}
    repo.commit({"app.py": example.good})
    assert repo.new(repo.diff("HEAD~1..HEAD")) == []
