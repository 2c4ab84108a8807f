"""A change to Rust code blocks for what it brings in or takes away, and for nothing that was there."""

import pytest

import probata

APP = """
use axum::extract::{FromRequestParts, Path, State};
use axum::http::{request::Parts, StatusCode};
use axum::{middleware::from_fn, routing::{delete, get}, Router};

struct Visitor { is_clerk: bool }

impl<S> FromRequestParts<S> for Visitor {
    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, StatusCode> {
        sessions::find(&parts.headers).ok_or(StatusCode::UNAUTHORIZED)
    }
}

async fn turn_away(request: Request, next: Next) -> Result<Response, StatusCode> {
    if request.headers().get("authorization").is_none() {
        return Err(StatusCode::UNAUTHORIZED);
    }
    Ok(next.run(request).await)
}

fn clerks_only(visitor: &Visitor) -> Result<(), StatusCode> {
    if !visitor.is_clerk {
        return Err(StatusCode::FORBIDDEN);
    }
    Ok(())
}

fn main() {
    let books = Router::new()
        .route("/books/{id}", delete(burn))
        .layer(from_fn(turn_away));
    serve(Router::new().route("/files/{name}", get(show)).route("/orders", delete(purge)).merge(books));
}

async fn show(Path(name): Path<String>) {
    if name.contains('/') {
        return;
    }
    std::fs::read(name);
}

async fn purge(visitor: Visitor, State(pool): State<PgPool>) -> Result<(), StatusCode> {
    clerks_only(&visitor)?;
    sqlx::query("DELETE FROM orders").execute(&pool).await;
    Ok(())
}

async fn burn(Path(id): Path<i64>, State(pool): State<PgPool>) {
    sqlx::query("DELETE FROM books WHERE id = $1").bind(id).execute(&pool).await;
}
"""
CHECK = "    if name.contains('/') {\n        return;\n    }\n"


def rules(repo, before, after):
    report = repo.change({"src/main.rs": before}, {"src/main.rs": after})
    assert report.skipped == ()
    return {rule for _, rule in repo.new(report)}


def test_a_check_that_is_taken_away_leaves_a_new_flaw(repo):
    assert rules(repo, APP, APP.replace(CHECK, "")) == {"path-traversal"}


def test_a_flaw_that_was_there_is_not_new_for_having_moved(repo):
    flawed = APP.replace(CHECK, "")

    assert (
        rules(repo, flawed, f"fn unrelated() {{}}\n\n{flawed}".replace("read(name);", "read(name); // x"))
        == set()
    )


@pytest.mark.parametrize(
    "edits",
    [
        {"\n        .layer(from_fn(turn_away))": ""},
        {"    clerks_only(&visitor)?;\n": ""},
        {"    clerks_only(&visitor)?;\n": "", "visitor: Visitor, ": ""},
    ],
    ids=["a layer", "a helper", "an extractor"],
)
def test_a_guard_that_is_taken_away_is_reported(repo, edits):
    after = APP
    for old, new in edits.items():
        after = after.replace(old, new)

    assert "access-check-removed" in rules(repo, APP, after)


def test_a_guard_that_is_renamed_is_not(repo):
    assert rules(repo, APP, APP.replace("Visitor", "Reader").replace("turn_away", "gate")) == set()


def test_a_bare_patch_blocks_on_a_flaw_in_its_own_lines(repo):
    patch = repo.patch(
        {"src/main.rs": APP}, {"src/main.rs": APP.replace(CHECK, "    std::fs::remove_file(&name);\n")}
    )

    report = probata.audit_change(patch=patch)

    assert repo.new(report) == [("src/main.rs", "path-traversal")]
