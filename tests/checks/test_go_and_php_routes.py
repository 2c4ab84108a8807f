"""The routes that Go's and PHP's frameworks make from a short form, or from a method's name."""

import pytest

from probata.api import route_table

LARAVEL = {
    "routes/web.php": """<?php
        use Illuminate\\Support\\Facades\\Route;
        Route::prefix('shop')->group(function () {
            Route::resource('orders', App\\OrderController::class)
                ->except('edit')->middlewareFor('destroy', 'auth');
        });
        Route::controller(App\\OrderController::class)->middleware('auth')->group(function () {
            Route::post('refunds', 'refund');
        });
        Route::get('receipts', ['uses' => 'OrderController@receipt', 'middleware' => 'auth']);
    """,
    "app/OrderController.php": """<?php
        namespace App;
        class OrderController {
            public function index() {}
            public function edit($order) {}
            public function destroy($order) {}
            public function refund() {}
            public function receipt() {}
        }
    """,
}
SLIM = {
    "index.php": """<?php
        $app = Slim\\Factory\\AppFactory::create();
        $app->get('/open', fn($request, $response) => $response);
        $app->get('/own', fn($request, $response) => $response)->add(new Authentication());
        $app->group('/shop', function ($group) {
            $group->delete('/orders', fn($request, $response) => $response);
        })->add(new Authentication())->add(new Timing());
    """
}
YII = {
    "RareBookController.php": """<?php
        class RareBookController extends yii\\web\\Controller {
            public function actionFindAll() {}
            public function actions() {}
            protected function actionHidden() {}
        }
    """
}
FIBER = {
    "main.go": """
        package main
        import (
            "github.com/gofiber/fiber/v2"
            jwtware "github.com/gofiber/contrib/jwt"
        )
        func open(c *fiber.Ctx) error { return nil }
        func order(c *fiber.Ctx) error { return nil }
        func main() {
            app := fiber.New()
            app.Get("/open", open)
            shop := app.Group("/shop", jwtware.New(jwtware.Config{}))
            shop.Post("/orders", order)
        }
    """
}
GRPC = {
    "server.go": """
        package shop
        import pb "example.com/gen"
        type server struct{ pb.UnimplementedShopServer }
        type store struct{}
    """,
    "orders.go": """
        package shop
        import (
            "context"
            pb "example.com/gen"
        )
        func (s *server) Order(ctx context.Context, asked *pb.Order) (*pb.Receipt, error) { return nil, nil }
        func (s *server) Close(ctx context.Context) error { return nil }
        func (s *store) Order(ctx context.Context, asked *pb.Order) (*pb.Receipt, error) { return nil, nil }
    """,
}
TABLES = {
    "laravel": (
        LARAVEL,
        {
            "GET /shop/orders": [],
            "DELETE /shop/orders/{order}": ["login"],
            "POST /refunds": ["login"],
            "GET /receipts": ["login"],
        },
    ),
    "slim": (SLIM, {"GET /open": [], "GET /own": ["login"], "DELETE /shop/orders": ["login"]}),
    "yii": (YII, {"/rare-book/find-all": []}),
    "fiber": (FIBER, {"GET /open": [], "POST /shop/orders": ["login"]}),
    "grpc": (GRPC, {"/Shop/Order": []}),
}


@pytest.mark.parametrize(("files", "expected"), TABLES.values(), ids=TABLES)
def test_each_route_has_its_address_and_its_guards(audited, tmp_path, files, expected):
    audited(files, only=["auth_bypass"])
    listed = {
        " ".join((*route.methods, *route.addresses)): [guard.strength for guard in route.guards]
        for route in route_table([tmp_path], None).routes
    }
    assert listed == expected
