"""The route table of axum, Actix Web and Rocket: addresses, methods, guards and effects."""

import textwrap

import pytest

from probata import api

AXUM = """
use axum::extract::{FromRequestParts, Path, Request, State};
use axum::http::{request::Parts, StatusCode};
use axum::middleware::{from_extractor, from_fn, Next};
use axum::{routing::{delete, get, post}, Router};

struct Member { is_admin: bool }
struct Keeper(Member);
struct Locale(String);

impl<S> FromRequestParts<S> for Member {
    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, StatusCode> {
        match sessions::find(&parts.headers) {
            Some(member) => Ok(member),
            None => Err(StatusCode::UNAUTHORIZED),
        }
    }
}

impl<S> FromRequestParts<S> for Keeper {
    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, StatusCode> {
        let member = Member::from_request_parts(parts, state).await?;
        if member.is_admin { Ok(Keeper(member)) } else { Err(StatusCode::FORBIDDEN) }
    }
}

impl<S> FromRequestParts<S> for Locale {
    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, StatusCode> {
        Ok(Locale(parts.headers.get("locale").ok_or(StatusCode::BAD_REQUEST)?.to_string()))
    }
}

async fn gate(request: Request, next: Next) -> Result<Response, StatusCode> {
    let token = request.headers().get("authorization").ok_or(StatusCode::UNAUTHORIZED)?;
    Ok(next.run(request).await)
}

async fn a() {}
async fn b() {}
async fn c() {}
"""


@pytest.fixture
def table(tmp_path):
    """By handler: its methods and addresses, and what its sure guards demand."""

    def listed(code):
        (tmp_path / "main.rs").write_text(textwrap.dedent(code), encoding="utf-8")
        return {
            route.handler: (
                " ".join((*route.methods, *route.addresses)),
                " ".join(sorted({guard.strength for guard in route.guards if not guard.conditional})),
            )
            for route in api.route_table([tmp_path], None).routes
        }

    return listed


def test_a_layer_holds_for_the_routes_before_it_and_not_for_those_after(table):
    routes = table(
        AXUM
        + 'fn main() { Router::new().route("/a", get(a).post(b)).layer(from_fn(gate)).route("/c", get(c)); }'
    )

    assert routes == {"a": ("GET /a", "login"), "b": ("POST /a", "login"), "c": ("GET /c", "")}


def test_a_router_is_followed_through_variables_and_functions_to_where_it_is_nested(table):
    routes = table(
        AXUM
        + """
        fn inner() -> Router { Router::new().route("/a", get(a)) }
        fn guarded(router: Router) -> Router { router.route_layer(from_extractor::<Member>()) }
        fn main() {
            let mut api = Router::new().nest("/inner", guarded(inner()));
            api = api.route("/b", delete(b));
            let stack = ServiceBuilder::new().layer(from_fn(gate));
            let others = Router::new().route("/c", get(c).layer(stack)).merge(guarded(Router::new()));
            serve(Router::new().nest("/v1", api).merge(others));
        }
        """
    )

    assert routes == {"a": ("GET /v1/inner/a", "login"), "b": ("DELETE /v1/b", ""), "c": ("GET /c", "login")}


def test_a_layer_that_only_one_branch_adds_is_no_sure_guard(table):
    routes = table(
        AXUM
        + """
        fn main() {
            let mut app = Router::new().route("/a", get(a));
            if is_strict() {
                app = app.layer(from_fn(gate));
            }
            serve(app);
        }
        """
    )

    assert routes == {"a": ("GET /a", "")}


@pytest.mark.parametrize(
    ("parameter", "demanded"),
    [
        ("_: Member", "login"),
        ("Keeper(one): Keeper", "administrator"),
        ("_: Option<Member>", ""),
        ("_: Locale", ""),
    ],
)
def test_an_extractor_demands_what_its_code_does(table, parameter, demanded):
    routes = table(AXUM + f'async fn d({parameter}) {{}}\nfn main() {{ Router::new().route("/d", get(d)); }}')

    assert routes == {"d": ("GET /d", demanded)}


@pytest.mark.parametrize(("error", "demanded"), [("Nobody", "login"), ("Busy", "")])
def test_an_error_refuses_by_the_status_that_it_is_turned_into(table, error, demanded):
    routes = table(
        AXUM
        + """
        enum Trouble { Busy, Nobody }
        impl IntoResponse for Trouble {
            fn into_response(self) -> Response {
                match self {
                    Self::Busy => StatusCode::SERVICE_UNAVAILABLE,
                    Self::Nobody => StatusCode::UNAUTHORIZED,
                }
            }
        }
        struct Ticket;
        impl<S> FromRequestParts<S> for Ticket {
            async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Trouble> {
                parts.extensions.get::<Ticket>().cloned().ok_or(Trouble::WHICH)
            }
        }
        async fn d(_: Ticket) {}
        fn main() { Router::new().route("/d", get(d)); }
        """.replace("WHICH", error)
    )

    assert routes == {"d": ("GET /d", demanded)}


def test_a_route_far_along_a_chain_keeps_the_layer_at_its_end(table):
    others = "".join(f'\n.route("/{number}", get(b))' for number in range(200))

    routes = table(AXUM + f'fn main() {{ Router::new().route("/a", get(a)){others}.layer(from_fn(gate)); }}')

    assert routes["a"] == ("GET /a", "login")


def test_the_scopes_of_actix_hold_for_all_their_services(table):
    routes = table(
        """
        use actix_web::{get, web, App, HttpResponse, HttpServer};

        struct Gate;
        struct Gated<S> { inner: S }
        impl<S> Transform<S> for Gate {
            fn new_transform(&self, inner: S) -> Self::Future { ready(Ok(Gated { inner })) }
        }
        impl<S> Service for Gated<S> {
            fn call(&self, request: ServiceRequest) -> Self::Future {
                if request.headers().get("key").is_none() {
                    return Box::pin(async { Err(actix_web::error::ErrorUnauthorized("no key")) });
                }
                Box::pin(self.inner.call(request))
            }
        }

        #[get("/a")]
        async fn a() {}
        async fn b(id: web::Path<i32>) { diesel::delete(posts::table.find(*id)).execute(connect()); }
        async fn c() { posts::table.load::<Post>(connect()) }

        fn posts(config: &mut web::ServiceConfig) {
            config.service(a);
            config.service(web::resource("/{id}").route(web::delete().to(b)));
        }

        fn main() {
            HttpServer::new(|| {
                App::new().service(web::scope("/posts").wrap(Gate).configure(posts))
                    .route("/c", web::get().to(c))
            })
            .run();
        }
        """
    )

    assert routes == {
        "a": ("GET /posts/a", "login"),
        "b": ("DELETE /posts/{id}", "login"),
        "c": ("GET /c", ""),
    }


@pytest.mark.parametrize(
    ("work", "effect"),
    [
        ('sqlx::query("UPDATE posts SET seen = 1 WHERE id = $1").bind(id).execute(&pool).await', "writes"),
        ('sqlx::query!("DELETE FROM posts WHERE id = $1", id).execute(&pool).await', "deletes"),
        ("diesel::insert_into(posts::table).values(id).execute(pool)", "creates"),
        ("posts::table.filter(posts::id.eq(id)).first::<Post>(pool)", "reads"),
        ('pool.execute("DELETE FROM posts WHERE id = ?1", [id])', "deletes"),
    ],
)
def test_an_effect_is_known_by_its_statement_or_its_builder(tmp_path, work, effect):
    handler = f"async fn d(Path(id): Path<i32>, State(pool): State<Pool>) {{ {work} }}"
    (tmp_path / "main.rs").write_text(f'{AXUM}{handler}\nfn main() {{ Router::new().route("/", get(d)); }}')

    assert [route.effects for route in api.route_table([tmp_path], None).routes] == [(effect,)]


def test_the_routes_of_rocket_are_under_their_mounts_and_behind_their_request_guards(table):
    routes = table(
        """
        #[macro_use] extern crate rocket;
        use rocket::request::{FromRequest, Outcome, Request};

        macro_rules! stranger {
            () => { return Outcome::Error((Status::Unauthorized, ())) };
        }
        struct Key;
        struct Holder;
        impl<'r> FromRequest<'r> for Key {
            async fn from_request(request: &'r Request<'_>) -> Outcome<Self, ()> {
                let key = match request.headers().get_one("key") { Some(key) => key, None => stranger!() };
                Outcome::Success(Key)
            }
        }
        impl<'r> FromRequest<'r> for Holder {
            async fn from_request(request: &'r Request<'_>) -> Outcome<Self, ()> {
                try_outcome!(request.guard::<Key>().await);
                Outcome::Success(Holder)
            }
        }

        #[get("/a/<id>?<page>")] fn a(id: u32, page: u32, _key: Key) {}
        #[put("/b")] fn b(_holder: Holder) {}
        #[post("/c", data = "<text>")] fn c(text: String) {}

        fn listed() -> Vec<Route> {
            let mut all = routes![a];
            all.append(&mut routes![b]);
            all
        }

        #[launch]
        fn rocket() -> _ { rocket::build().mount("/api", listed()).mount("/", routes![c]) }
        """
    )

    assert routes == {"a": ("GET /api/a/<id>", "login"), "b": ("PUT /api/b", "login"), "c": ("POST /c", "")}
