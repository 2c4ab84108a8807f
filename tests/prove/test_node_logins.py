import pytest

FLAW, MENDED = "res.send(`<p>${req.query.name}</p>`)", "res.json({ name: req.query.name })"
SERVER = f"""\
const express = require("express");
const app = express();
LOGIN
const caught = (handler) => (req, res, next) => Promise.resolve(handler(req, res)).catch(next);
app.get("/hello/:id", guard, caught(async (req, res) => {{
  {FLAW};
}}));
app.listen(8080);
"""

SESSION = """\
app.use(require("express-session")({ secret: "made up" }));
const guard = (req, res, next) => (req.session.user?.id ? next() : res.redirect("/login"));
"""
PASSPORT = """\
const passport = require("passport");
const db = new (require("pg").Pool)();
passport.serializeUser((user, done) => done(null, { mail: user.email }));
passport.deserializeUser(async ({ mail }, done) => {
  const { rows } = await db.query("SELECT * FROM users WHERE email = $1 AND deleted_at IS NULL", [mail]);
  done(null, rows[0] ?? false);
});
app.use(require("express-session")({ secret: "made up" }), passport.session());
const guard = (req, res, next) => (req.isAuthenticated() ? next() : res.sendStatus(401));
"""
TOKEN = """\
const jwt = require("jsonwebtoken");
const mongoose = require("mongoose");
mongoose.connect("mongodb://db/shop");
const User = mongoose.model("User", { email: String, role: { type: String, enum: ["admin", "user"] } });
async function guard(req, res, next) {
  const token = req.headers.authorization?.split(" ")[1];
  const user = token && (await User.findById(jwt.verify(token, process.env.JWT_SECRET).sub));
  if (user?.role !== "user") return res.sendStatus(401);
  return req.params.id === user.id ? next() : res.sendStatus(403);
}
"""
LOGINS = {"express-session": SESSION, "express-session passport pg": PASSPORT, "jsonwebtoken mongoose": TOKEN}


@pytest.mark.parametrize("packages", LOGINS)
def test_a_flaw_behind_the_login_is_proved_as_an_ordinary_user(node_project, packages):
    node_project.install(*packages.split())
    proof = node_project.check_twins(
        {"server.js": SERVER.replace("LOGIN", LOGINS[packages])}, "xss", FLAW, MENDED
    )
    assert proof.experiment.actor == "user"


@pytest.mark.parametrize(
    "rank",
    ["is_admin", "role <> 'user'", "id IN (SELECT user_id FROM owners)"],
    ids=["flag", "role", "unread"],
)
def test_an_ordinary_user_meets_no_condition_of_rank(node_project, rank):
    node_project.install("express-session", "passport", "pg")
    login = PASSPORT.replace("deleted_at IS NULL", rank)
    assert (
        node_project.prove({"server.js": SERVER.replace("LOGIN", login)}, "xss").proof.outcome
        == "inconclusive"
    )


def test_a_set_up_file_supplies_what_cannot_be_guessed(node_project, tmp_path):
    login = """\
        let tenant;
        exports.seed = () => (tenant = process.env.TENANT);
        const guard = (req, res, next) =>
          req.get("X-Pass") === `${tenant}-7431-gold` && req.query.lang === "en" ? next() : res.sendStatus(401);
    """
    server = SERVER.replace("LOGIN", login).replace("req.query.lang ===", "req.query.lang?.trim() ===")
    server = server.replace("  res.send(", "  res.set({ Language: req.query.lang });\n  res.send(")
    server = server.replace("app.listen(8080)", "exports.assemble = () => app")
    (tmp_path / "setup.toml").write_text("""\
        application = "server.js:assemble"
        prepare = ["server.js:seed"]
        environment = { TENANT = "north" }
        records = { users = { plan = "gold" } }
        fields = { lang = "en" }
        headers = { X-Pass = "north-{id}-{plan}" }
    """)
    assert "needs a login" in node_project.prove({"server.js": server}, "xss").proof.reason
    assert node_project.prove({}, "xss", proof_setup=str(tmp_path / "setup.toml")).proof.outcome == "proved"


def test_a_user_is_signed_in_to_an_es_module_with_a_mounted_application(node_project):
    node_project.install("express-session")
    server = f"""\
        import express from "express";
        import session from "express-session";

        const pages = express();
        pages.get("/hello", (req, res) => {FLAW});
        const app = express();
        app.use(session({{ secret: "made up" }}), (req, res, next) => (req.session.userId ? next() : res.end()));
        await app.use("/pages", pages).listen(8080);
    """
    proof = node_project.check_twins({"server.mjs": server}, "xss", FLAW, MENDED)
    assert (proof.experiment.actor, proof.experiment.route) == ("user", "/pages/hello")


def test_a_token_is_not_accepted_where_an_administrators_is_meant(node_project):
    node_project.install("jsonwebtoken")
    login = """\
        const guard = (req, res, next) =>
          require("jsonwebtoken").verify(req.get("Authorization")?.slice(7), "made up", { audience: "WHOM" }, (error) =>
            error ? res.sendStatus(401) : next());
    """
    for whom, outcome in {"shop": "proved", "admin": "inconclusive"}.items():
        server = 'require("jsonwebtoken");\n' + SERVER.replace("LOGIN", login.replace("WHOM", whom))
        assert node_project.prove({"server.js": server}, "xss").proof.outcome == outcome
