"""Behind each framework's login, on a database that is made for the run."""

import pytest

DJANGO = {
    "manage.py": 'import os\nos.environ.setdefault("DJANGO_SETTINGS_MODULE", "depot.live")',
    "depot/__init__.py": "",
    "depot/base.py": """
        ROOT_URLCONF = "depot.urls"
        INSTALLED_APPS = ["django.contrib.auth", "django.contrib.contenttypes", "django.contrib.sessions", "depot"]
        MIDDLEWARE = ["django.contrib.sessions.middleware.SessionMiddleware", "django.contrib.auth.middleware.AuthenticationMiddleware"]
        TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}]
        REST_FRAMEWORK = {"DEFAULT_AUTHENTICATION_CLASSES": ["rest_framework.authentication.BasicAuthentication"]}
    """,
    "depot/live.py": """
        import os
        from depot.base import *
        SECRET_KEY = os.environ["DEPOT_SECRET"]
        DATABASES = {"default": {"ENGINE": "django.db.backends.postgresql", "NAME": os.environ["DEPOT_BASE"]}}
    """,
    "depot/models.py": """
        from django.conf import settings
        from django.db import models

        class Parcel(models.Model):
            owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE)
            note = models.TextField()
            sent = models.DateTimeField()
    """,
    "depot/urls.py": """
        from django.urls import path
        from depot import views
        urlpatterns = [
            path("parcels/<int:key>", views.show),
            path("parcels/<int:key>/note", views.annotate),
            path("parcels/<int:key>/like", views.like),
            path("api/parcels", views.Search.as_view()),
        ]
    """,
    "depot/templates/parcel.html": "<p>{{ parcel.note }}</p>",
    "depot/views.py": """
        from django.contrib.auth.decorators import login_required
        from django.http import HttpResponse, JsonResponse
        from django.shortcuts import get_object_or_404, render
        from rest_framework import permissions, views
        from depot.models import Parcel

        @login_required
        def show(request, key):
            parcel = get_object_or_404(Parcel, pk=key, owner=request.user)
            return render(request, "parcel.html", {"parcel": parcel})

        @login_required
        def annotate(request, key):
            parcel = get_object_or_404(Parcel, owner=request.user, pk=key)
            parcel.note = request.POST["note"]
            parcel.save()
            return HttpResponse("done")

        @login_required
        def like(request, key):
            get_object_or_404(Parcel, id=key, owner=request.user)
            found = Parcel.objects.raw("SELECT * FROM depot_parcel WHERE note = %s", [request.GET["text"]])
            return JsonResponse({"count": len(found)})

        class Search(views.APIView):
            permission_classes = [permissions.IsAuthenticated]

            def get(self, request):
                found = Parcel.objects.raw("SELECT * FROM depot_parcel WHERE note > %s", [request.query_params["q"]])
                return JsonResponse({"count": len(found)})
    """,
}
FLASK = {
    "app.py": """
        import os
        from flask import Flask, abort, request
        from flask_login import LoginManager, UserMixin, current_user, login_required
        from flask_sqlalchemy import SQLAlchemy

        app = Flask(__name__)
        app.config["SQLALCHEMY_DATABASE_URI"] = os.getenv("DATABASE_URL")
        db, logins = SQLAlchemy(app), LoginManager(app)

        class User(UserMixin, db.Model):
            id = db.Column(db.Integer, primary_key=True)
            password = db.Column(db.Text, nullable=False)
            is_admin = db.Column(db.Boolean, default=True)

        class Parcel(db.Model):
            id = db.Column(db.Integer, primary_key=True)
            user_id = db.Column(db.ForeignKey("user.id"), nullable=False)

        class Depot(db.Model):
            id = db.Column(db.Integer, primary_key=True)

        logins.user_loader(lambda key: db.session.get(User, int(key)))

        @app.post("/parcels/<int:key>/recall")
        @login_required
        def recall(key):
            Parcel.query.filter_by(id=key, user_id=current_user.id).delete()
            db.session.commit()
            return "done"

        @app.delete("/parcels/<int:key>")
        @login_required
        def remove(key):
            Parcel.query.filter_by(user_id=current_user.id, id=key).delete()
            db.session.commit()
            return "done"

        @app.post("/depots/<int:key>/close")
        @login_required
        def close(key):
            if not current_user.is_admin:
                abort(403)
            os.system("echo closed")
            Depot.query.filter_by(id=key).delete()
            db.session.commit()
            return "done"

        @app.delete("/depots/<int:key>")
        @login_required
        def demolish(key):
            if not current_user.is_admin: abort(403)
            Depot.query.filter(Depot.id == key).delete()
            db.session.commit()
            return "done"
    """.replace('            os.system("echo closed")\n', "            pass\n")
}
FASTAPI = {
    "main.py": """
        import os, uuid
        import jwt
        from fastapi import Depends, FastAPI, HTTPException
        from fastapi.security import OAuth2PasswordBearer
        from pydantic_settings import BaseSettings
        from sqlalchemy import create_engine, select
        from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

        class Settings(BaseSettings):
            signing_key: str
            database_url: str

        class Base(DeclarativeBase): ...

        class Account(Base):
            __tablename__ = "accounts"
            id: Mapped[uuid.UUID] = mapped_column(primary_key=True)
            email: Mapped[str]
            is_active: Mapped[bool]

        settings, app = Settings(), FastAPI()
        engine = create_engine(settings.database_url, pool_size=20)

        def member(token=Depends(OAuth2PasswordBearer("login"))):
            email = jwt.decode(token, settings.signing_key, algorithms=["HS256"])["sub"]
            found = Session(engine).scalar(select(Account).where(Account.email == email))
            if not (found and found.is_active):
                raise HTTPException(401)
            return found

        @app.get("/ping")
        def ping(host: str, who=Depends(member)):
            os.system("ping " + host)
    """
}
SESSION = {
    "schema.sql": "CREATE TABLE users (id INT AUTO_INCREMENT PRIMARY KEY, password TEXT NOT NULL) ENGINE=InnoDB;",
    "app.py": """
        import pymysql
        from flask import Flask, abort, request, session

        app = Flask(__name__)

        @app.get("/find")
        def find():
            link = pymysql.connect(host="base.invalid", cursorclass=pymysql.cursors.DictCursor)
            with link.cursor() as cursor:
                cursor.execute("SELECT id FROM users WHERE id = %s", [session.get("user_id")])
                if not (cursor.fetchone() or {}).get("id"):
                    abort(401)
                cursor.execute("SELECT 1 FROM shelves WHERE name = '" + request.args["name"] + "'")
            return "done"
    """,
}
USER, OTHER = "user", "other user"


def flawed(files, sound, flaw):
    assert sum(text.count(sound) for text in files.values()) == 1
    return {name: text.replace(sound, flaw) for name, text in files.items()}


TWINS = {
    "Django's session, and a lazy query": (DJANGO, "sql-injection", USER, """= %s", [request.GET["text"]]""", """= '" + request.GET["text"] + "'" + '' """),
    "its REST framework": (DJANGO, "sql-injection", USER, """> %s", [request.query_params["q"]]""", """> '" + request.query_params["q"] + "'" + '' """),
    "another's record is read": (DJANGO, "missing-ownership-check", OTHER, "(Parcel, pk=key, owner=request.user)", "(Parcel, pk=key)"),
    "another's record is changed": (DJANGO, "missing-ownership-check", OTHER, "(Parcel, owner=request.user, pk=key)", "(Parcel,  pk=key)"),
    "stored XSS": (DJANGO, "xss", USER, "parcel.note }}", "parcel.note|safe }}"),
    "another's record is deleted": (FLASK, "missing-ownership-check", OTHER, "(user_id=current_user.id, id=key)", "(id=key, )"),
    "a user does an administrator's work": (FLASK, "missing-role-check", OTHER, "if not current_user.is_admin: abort(403)", "str()"),
    "an administrator's own flaw": (FLASK, "command-injection", "administrator", "pass\n            Depot", 'os.system(request.args["hook"])\n            Depot'),
    "FastAPI's token": (FASTAPI, "command-injection", USER, "host: str", "host:  str"),
}  # fmt: skip


@pytest.mark.parametrize(("files", "rule", "actor", "sound", "flaw"), TWINS.values(), ids=TWINS)
def test_it_is_proved_as_the_weakest_user_who_can_and_not_on_its_twin(
    project, files, rule, actor, sound, flaw
):
    mended = "host: int" if files is FASTAPI else sound
    proof = project.check_twins(flawed(files, sound, flaw), rule, flaw, mended)
    assert (proof.experiment.actor, "made for the run" in proof.reason) == (actor, True)


def test_a_stranger_is_seen_to_do_what_needs_a_login(project):
    sound = (
        "@login_required\n        def demolish(key):\n            if not current_user.is_admin: abort(403)\n"
    )
    flaw = "def demolish(key):\n"
    project.write(flawed(FLASK, sound, flaw))
    proof = project.check_twins(flawed(FLASK, sound, flaw), "missing-authentication", flaw, sound)
    assert (proof.experiment.actor, proof.observed) == (
        "stranger",
        "200, and it deletes the record 7431 of depot",
    )


def test_a_dependency_that_only_finds_the_user_is_given_one(project):
    lookup = 'jwt.decode(token, settings.signing_key, algorithms=["HS256"])["sub"]'
    files = flawed(flawed(FASTAPI, lookup, "{}.get(token)"), "        import jwt\n", "")
    assert project.prove(files, "command-injection").evidence == "executed"


def test_a_dependency_that_asks_for_more_is_never_replaced(project):
    lookup = 'jwt.decode(token, settings.signing_key, algorithms=["HS256"])["sub"]'
    files = flawed(flawed(FASTAPI, lookup, "{}.get(token)"), "found.is_active", "found.scopes")
    proof = project.prove(files, "command-injection").proof
    assert (proof.outcome, "`401` before its handler" in proof.reason) == ("inconclusive", True)


def test_no_token_is_issued_under_a_key_that_is_kept_for_a_rank(project):
    files = {name: text.replace("signing_key", "admin_key") for name, text in FASTAPI.items()}
    assert project.prove(files, "command-injection").proof.outcome == "inconclusive"


def test_a_statement_for_mysql_is_judged_at_its_driver_in_its_dialect(project):
    name = 'request.args["name"]'
    proof = project.check_twins(SESSION, "sql-injection", name, f"link.escape_string({name})")
    assert (proof.experiment.actor, proof.experiment.operation) == (USER, "mysql")


def test_a_statement_for_postgresql_is_judged_as_it_is_composed(project):
    app = """
        import psycopg2
        from psycopg2 import sql

        def find(name):
            psycopg2.connect("host=base.invalid").cursor().execute(sql.SQL("SELECT {}").format(sql.SQL("1 + " + name)))
    """
    project.check_twins(
        {"kit.py": app}, "sql-injection", 'sql.SQL("1 + " + name)', "sql.Literal(name)", library=True
    )
