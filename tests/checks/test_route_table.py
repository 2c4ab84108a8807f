"""A route's address and guards come from all the routers, groups and settings that lead to it."""

import pytest

from probata.api import route_table

EXPRESS = {
    "app.js": """
        const express = require("express");
        const app = express();
        function gate(req, res, next) { if (!req.user) return res.sendStatus(401); next(); }
        app.get("/open", (req, res) => res.end());
        app.use("/shop", gate, require("./orders"));
        app.use(gate);
        app.get("/late", (req, res) => res.end());
    """,
    "orders.js": """
        const router = require("express").Router();
        const settled = (work) => (req, res, next) => work(req, res, next).catch(next);
        router.route("/orders/:id").delete(settled(async (req, res) => res.end()));
        module.exports = router;
    """,
}
FASTAPI = {
    "main.py": """
        from fastapi import Depends, FastAPI, HTTPException
        from orders import router
        from shop import get_current_user

        def clerk(current_user=Depends(get_current_user)):
            if not current_user.is_superuser:
                raise HTTPException(403)

        app = FastAPI()
        app.include_router(router, prefix="/v1", dependencies=[Depends(clerk)])
    """,
    "orders.py": """
        from fastapi import APIRouter

        router = APIRouter(prefix="/orders")

        @router.get("/{key}")
        def show(key: int): ...
    """,
}
DJANGO = {
    "site/settings.py": """
        REST_FRAMEWORK = {"DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"]}
    """,
    "site/urls.py": """
        from django.urls import include, path

        urlpatterns = [path("shop/", include("shop.urls"))]
    """,
    "shop/urls.py": """
        from django.urls import path
        from rest_framework import permissions, views

        class Orders(views.APIView):
            def get(self, request): return 1

        class Prices(views.APIView):
            permission_classes = [permissions.AllowAny]

            def get(self, request): return 1

        urlpatterns = [path("orders", Orders.as_view()), path("prices", Prices.as_view())]
    """,
}
SPRING = {
    "Rules.java": """
        class Rules {
            Object chain(HttpSecurity http) {
                return http.authorizeHttpRequests(rules -> rules
                    .requestMatchers(HttpMethod.GET, "/shop/prices/**").permitAll()
                    .requestMatchers("/shop/stock").hasRole("ADMIN")
                    .anyRequest().authenticated()).build();
            }
        }
    """,
    "Shop.java": """
        import org.springframework.web.bind.annotation.*;

        @RestController
        @RequestMapping("/shop")
        class Shop {
            @GetMapping("/prices/{key}") void price() {}
            @RequestMapping(value = "/prices/{key}", method = RequestMethod.PUT) void reprice() {}
            @DeleteMapping("/stock") void clear() {}
        }
    """,
}
CHI = {
    "main.go": """
        package main

        import ("net/http"; "github.com/go-chi/chi/v5")

        func main() {
            root := chi.NewRouter()
            root.Get("/open", func(w http.ResponseWriter, r *http.Request) {})
            root.Route("/shop", func(shop chi.Router) {
                shop.Use(jwtauth.Authenticator)
                orders(shop)
            })
        }

        func orders(router chi.Router) {
            router.Delete("/orders", func(w http.ResponseWriter, r *http.Request) {})
        }
    """
}
LARAVEL = {
    "app/Kernel.php": """<?php
        class Door {
            public function handle($request, $next) {
                if (!auth()->check()) { abort(401); }
                return $next($request);
            }
        }
        class Kernel {
            protected $middlewareGroups = ['inside' => [Door::class]];
        }
        Route::prefix('api')->middleware('inside')->group(base_path('routes/api.php'));
    """,
    "routes/api.php": """<?php
        Route::group(['prefix' => 'v1'], function () { Route::get('orders', fn () => []); });
    """,
}
NEXT = {"app/(shop)/api/orders/[key]/route.ts": "export async function DELETE(request) {}"}

TABLES = {
    "Express": (EXPRESS, {"GET /open": [], "GET /late": ["login"], "DELETE /shop/orders/:id": ["login"]}),
    "FastAPI": (FASTAPI, {"GET /v1/orders/{key}": ["administrator"]}),
    "Django": (DJANGO, {"GET /shop/orders": ["login"], "GET /shop/prices": []}),
    "Spring": (
        SPRING,
        {
            "GET /shop/prices/{key}": [],
            "PUT /shop/prices/{key}": ["login"],
            "DELETE /shop/stock": ["administrator"],
        },
    ),
    "chi": (CHI, {"GET /open": [], "DELETE /shop/orders": ["login"]}),
    "Laravel": (LARAVEL, {"GET /api/v1/orders": ["login"]}),
    "Next.js": (NEXT, {"DELETE /api/orders/{key}": []}),
}


@pytest.mark.parametrize(("files", "expected"), TABLES.values(), ids=TABLES)
def test_the_table_has_whole_addresses_and_shared_guards(audited, tmp_path, files, expected):
    audited(files, only=["auth_bypass"])
    rows = route_table([tmp_path], None).routes
    assert {
        " ".join((*one.methods, *one.addresses)): [it.strength for it in one.guards] for one in rows
    } == expected
