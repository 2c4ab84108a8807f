"""A missing check is a difference from the program's other routes, or from its models, under any names."""

import re

import pytest

FLASK = """
from flask import Flask, abort, jsonify, request, send_file
from flask_login import current_user, login_required
from shop import db

app = Flask(__name__)

class Parcel(db.Model):
    sender = db.Column(db.ForeignKey("users.id"))

class Depot(db.Model):
    town = db.Column(db.Text)

class Scan(db.Model):
    user_id = db.Column(db.Integer)

def gate(view):
    def inner(**named):
        if not current_user.is_admin:
            abort(403)
        return view(**named)
    return inner

def fetch(key):
    return Parcel.query.get(key)
"""
GO = """
package main

import "net/http"

func gate(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !tokens.Valid(r.Header.Get("Authorization")) {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func other(w http.ResponseWriter, r *http.Request) { depot.DeleteParcel(r.PathValue("id")) }

func handler(w http.ResponseWriter, r *http.Request) { depot.DeleteParcel(r.PathValue("id")) }

func guarded() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("DELETE /v1/parcels/{id}", other)
	return gate(mux)
}

func mounted() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("DELETE /v2/parcels/{id}", handler)
	return mux
}

func main() {
	http.Handle("/v1/", guarded())
	http.Handle("/v2/", mounted())
}
"""
SPRING = """
import java.security.Principal;
import org.springframework.web.bind.annotation.*;

@RestController
class Front {
    private Depot depot;

    @GetMapping("/parcels/{key}")
    public Parcel handler(@PathVariable Long key) { return depot.fetch(key); }

    @PostMapping("/parcels/{key}/recall")
    public void other(@PathVariable Long key, Principal principal) { depot.recall(key, principal); }
}

class Depot {
    private ParcelMapper mapper;

    Parcel fetch(Long key) { return mapper.selectByPrimaryKey(key); }

    void recall(Long key, Principal principal) {
        Parcel found = mapper.selectByPrimaryKey(key);
        if (!found.getSender().equals(principal.getName())) { throw new IllegalStateException(); }
        mapper.deleteByPrimaryKey(key);
    }
}
"""
OWN_NAMES = re.compile(
    r"\b(Parcel|Depot|Scan|Front|ParcelMapper|gate|inner|fetch|handler|other|found|entry|key|depot|mapper|mux"
    r"|guarded|mounted|recall|visits)\b"
)


def view(address, *lines, guard="login_required", method="post", name="handler"):
    decorators = f'@app.{method}("{address}")\n' + f"@{guard}\n" * bool(guard)
    return f"\n{decorators}def {name}({'key' * ('<' in address)}):\n" + "".join(
        f"    {one}\n" for one in lines
    )


CHECK = "if found.sender != current_user.id: abort(404)"
RECALL = view("/parcels/<key>/recall", "found = fetch(key)", CHECK, "db.session.delete(found)", name="other")
CLOSE = view("/depots/<key>/close", "Depot.query.filter_by(id=key).delete()", guard="gate", name="other")
VISITS = """
@app.before_request
def visits():
    if current_user.is_authenticated:
        try:
            db.note_visit(current_user)
        except LookupError:
            abort(401)
"""
LOOKS = ("found = fetch(key)", "return jsonify(found.contents)")
DELETES = ("found = fetch(key)", "db.session.delete(found)")
OWNER, LOGIN, ROLE = "missing-ownership-check", "missing-authentication", "missing-role-check"

FLAWED = {
    "the model names an owner": (FLASK + view("/parcels/<key>", *LOOKS, method="get"), OWNER, "medium"),
    "a sibling checks the owner": (FLASK + RECALL + view("/parcels/<key>", *DELETES), OWNER, "high"),
    "a row of history names the user": (
        FLASK
        + RECALL
        + view("/p/<key>", DELETES[0], "entry = Scan(user_id=current_user.id, of=found.id)", DELETES[1]),
        OWNER,
        "high",
    ),
    "the check comes too late": (FLASK + RECALL + view("/p/<key>", *DELETES, CHECK), OWNER, "high"),
    "the check is of another record": (
        FLASK + RECALL + view("/p/<key>", 'found = fetch(request.form["id"])', CHECK, "fetch(key).delete()"),
        OWNER,
        "high",
    ),
    "the test only keeps users off their own": (
        FLASK + RECALL + view("/p/<key>", DELETES[0], CHECK.replace("!=", "=="), DELETES[1]),
        OWNER,
        "high",
    ),
    "a sibling demands a role": (
        FLASK + CLOSE + view("/d/<key>", "Depot.query.filter_by(id=key).delete()"),
        ROLE,
        "medium",
    ),
    "a sibling demands a login": (FLASK + RECALL + view("/p/<key>", *DELETES, guard=""), LOGIN, "high"),
    "a hook only notes visits": (
        FLASK
        + VISITS
        + view("/admin/sums", "return db.sums()", guard="gate", method="get", name="other")
        + view("/admin/copy", "return send_file(db.copy())", guard="", method="get"),
        LOGIN,
        "medium",
    ),
    "a router is left unwrapped": (GO, LOGIN, "high"),
    "a service's other method checks the owner": (SPRING, OWNER, "medium"),
}
SOUND = {
    "nobody owns it": FLASK + view("/d/<key>", "return jsonify(Depot.query.get(key).town)", method="get"),
    "it is neither shown nor changed": FLASK
    + RECALL
    + view("/p/<key>", "return {'known': fetch(key) is None}"),
    "all may list them": FLASK
    + view("/parcels", "return jsonify(Parcel.query.all())", method="get", name="other")
    + view("/parcels/<key>", *LOOKS, method="get"),
    "an administrator asks": FLASK + RECALL + view("/p/<key>", *DELETES, guard="gate"),
    "a helper checks it": FLASK
    + RECALL
    + f"\ndef mounted(found):\n    {CHECK}\n"
    + view("/p/<key>", DELETES[0], "mounted(found)", DELETES[1]),
    "the record's own method checks it": FLASK.replace(
        "\nclass Depot",
        "\n    def recall(self, entry):\n        if self.sender != entry.id: abort(404)\n\nclass Depot",
    )
    + view("/p/<key>", DELETES[0], "found.recall(current_user)", DELETES[1]),
    "a token stands in for the login": FLASK
    + RECALL
    + view("/p/<key>", 'Parcel.query.filter_by(id=key, token=request.form["token"]).delete()', guard=""),
    "a static method throws for it": SPRING.replace("return depot.fetch(key)", "return null").replace(
        "throw new IllegalStateException();", 'Halt.with("theirs");'
    )
    + "class Halt { static void with(String why) { throw new IllegalStateException(why); } }"
    + SPRING[SPRING.index("@RestController") :]
    .replace("Front", "Back")
    .replace("Depot", "Store")
    .replace("return depot.fetch(key)", "return null")
    .replace("/parcels", "/v2"),
    "both routers are wrapped": GO.replace("return mux", "return gate(mux)"),
}


@pytest.fixture(params=["as written", "renamed"])
def found(audited, request):
    def audit(code):
        name = (
            "main.go" if "package main" in code else "Front.java" if "@RestController" in code else "app.py"
        )
        if request.param == "renamed":
            code = OWN_NAMES.sub(lambda word: word[0][0] + "x" + word[0][:0:-1].lower(), code)
        report = audited({name: code}, only=["auth_bypass"])
        assert report.complete
        return [one for one in report.findings if one.rule in (OWNER, LOGIN, ROLE)]

    return audit


@pytest.mark.parametrize(("code", "rule", "severity"), FLAWED.values(), ids=FLAWED)
def test_a_missing_check_is_reported(found, code, rule, severity):
    assert [(one.rule, one.severity) for one in found(code)] == [(rule, severity)]


@pytest.mark.parametrize("code", SOUND.values(), ids=SOUND)
def test_a_sound_route_is_quiet(found, code):
    assert found(code) == []


def test_the_finding_cites_the_sibling_and_its_check(audited):
    code = FLAWED["a sibling checks the owner"][0]
    (finding,) = (one for one in audited({"app.py": code}).findings if one.rule == OWNER)
    line = code.split("\n").index(f"    {CHECK}") + 1
    assert f"`POST /parcels/<key>/recall` has such a check, at app.py:{line}." in finding.why


RUNS = 'import os; os.system("ping " + request.form["host"])'
AUDIENCES = {
    "behind an administrator's guard": (view("/ping", RUNS, guard="gate"), "medium"),
    "after an administrator's test": (
        view("/ping", "if not current_user.is_admin: abort(403)", RUNS),
        "medium",
    ),
    "before that test": (view("/ping", RUNS, "if not current_user.is_admin: abort(403)"), "high"),
    "where others pass too": (
        view("/ping", "if not (current_user.is_admin or current_user.is_clerk): abort(403)", RUNS),
        "high",
    ),
    "where administrators are sent elsewhere": (
        view("/ping", "if current_user.is_admin: return 'no'", RUNS),
        "high",
    ),
    "behind a guard that is only named for them": (
        "\ndef admin_required(view):\n    db.note(view)\n    return view\n"
        + view("/ping", RUNS, guard="admin_required"),
        "high",
    ),
    "with a second route for anyone": (
        f"\ndef ping():\n    {RUNS}\n"
        + view("/a", "ping()", guard="gate")
        + view("/b", "ping()", name="other"),
        "high",
    ),
}


@pytest.mark.parametrize(("code", "severity"), AUDIENCES.values(), ids=AUDIENCES)
def test_who_can_reach_a_flow_sets_its_severity(audited, code, severity):
    (finding,) = (
        one for one in audited({"app.py": FLASK + code}).findings if one.rule == "command-injection"
    )
    assert (finding.severity, "an administrator must" in str(finding.refutation)) == (
        severity,
        severity == "medium",
    )


def test_a_flaw_that_is_used_on_an_administrator_stays_high(audited):
    code = FLASK + view("/hello", 'return "<p>" + request.args["name"]', guard="gate", method="get")
    assert [one.status for one in audited({"app.py": code}).findings if one.rule == "xss"] == ["CONFIRMED"]


OWN_RULES = """
version: 1
guards:
  - {names: acme.web.doorman, demands: login}
identity:
  - {names: acme.context.whoever}
effects:
  - {names: acme.ledger.strike, does: deletes, record: entry, key: 0}
"""
ACME = """
from flask import Flask
from acme.context import whoever
from acme.ledger import strike
from acme.web import doorman

app = Flask(__name__)
""" + view("/own/<key>", "strike(key, whoever())", guard="doorman", name="other")


@pytest.mark.parametrize(("guard", "rule"), [("doorman", OWNER), ("", LOGIN)])
def test_users_declare_their_own_guards_identity_and_effects(audited, tmp_path, guard, rule):
    files = {"app.py": ACME + view("/any/<key>", "strike(key)", guard=guard)}
    assert audited(files).findings == ()
    report = audited({**files, "acme.yaml": OWN_RULES}, rules=[tmp_path / "acme.yaml"])
    assert [(one.rule, one.function) for one in report.findings] == [(rule, "handler")]
