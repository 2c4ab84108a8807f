"""The addresses, guards and effects of ASP.NET's routes."""

import textwrap

import pytest

from probata.api import route_table

HEAD = "using Microsoft.AspNetCore.Mvc;\nusing Microsoft.EntityFrameworkCore;\n"
ORDERS = {
    "Orders.cs": HEAD
    + """
    public static class Roles { public const string Boss = "Administrator"; }
    public class Order { public int Id; public string UserId; public string Note; }
    public class Shop : DbContext { public DbSet<Order> Orders { get; set; } }

    [Authorize, Route("api/[controller]")]
    public abstract class Guarded : ControllerBase { }

    public class OrdersController(Shop shop) : Guarded
    {
        [HttpGet, AllowAnonymous]
        public async Task<List<Order>> List() => await shop.Orders.ToListAsync();

        [HttpGet("{id}")]
        public async Task<Order> Show(int id) =>
            await shop.Orders.FirstAsync(one => one.Id == id && one.UserId == User.Identity.Name);

        [HttpPost("~/checkout")]
        public void Create(Order order) { shop.Orders.Add(order); shop.SaveChanges(); }

        [HttpPut("{id}"), Authorize(Roles = "Clerk")]
        public async Task Change(int id, string note)
        {
            var order = await shop.Set<Order>().FindAsync(id);
            order.Note = note;
            await shop.SaveChangesAsync();
        }

        [HttpDelete("{id}"), Authorize(Roles = Roles.Boss)]
        public void Delete(int id) => shop.Orders.Remove(shop.Orders.Find(id));

        [NonAction]
        public void Helper() { }
    }
    """
}
MINIMAL = """
    var app = WebApplication.Create();
    app.MapGet("/open", () => "");
    app.MapPost("/own", () => "").WithName("own").RequireAuthorization();
    app.MapPut("/marked", [Authorize(Roles = "Clerk")] () => "");
    var shop = app.MapGroup("/shop").RequireAuthorization();
    shop.MapDelete("/orders", () => "");
    shop.MapGet("/prices", () => "").AllowAnonymous();
    var desk = shop.MapGroup("/desk");
    desk.RequireAuthorization(policy => policy.RequireRole("Admin"));
    desk.MapGet("/totals", () => "");
"""
HOME = """
    public class HomeController : Controller
    {
        public void Index() { }
        [AllowAnonymous]
        public void About() { }
    }
"""


@pytest.fixture
def routes(tmp_path):
    def table(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(textwrap.dedent(text))
        return {" ".join((*one.methods, *one.addresses)): one for one in route_table([tmp_path], None).routes}

    return table


def demands(table):
    return {title: [str(one.strength) for one in route.guards] for title, route in table.items()}


def test_an_action_has_the_route_and_the_guards_of_its_classes(routes):
    assert demands(routes(ORDERS)) == {
        "GET /api/Orders": [],
        "GET /api/Orders/{id}": ["login", "owner"],
        "POST /checkout": ["login"],
        "PUT /api/Orders/{id}": ["role", "login"],
        "DELETE /api/Orders/{id}": ["administrator", "login"],
    }


def test_work_on_a_set_of_records_is_an_effect(routes):
    assert {title: list(map(str, route.effects)) for title, route in routes(ORDERS).items()} == {
        "GET /api/Orders": ["reads"],
        "GET /api/Orders/{id}": ["reads"],
        "POST /checkout": ["creates"],
        "PUT /api/Orders/{id}": ["reads", "writes"],
        "DELETE /api/Orders/{id}": ["reads", "deletes"],
    }


def test_a_minimal_route_has_the_guards_of_its_groups(routes):
    assert demands(routes({"Program.cs": MINIMAL})) == {
        "GET /open": [],
        "POST /own": ["login"],
        "PUT /marked": ["role"],
        "DELETE /shop/orders": ["login"],
        "GET /shop/prices": [],
        "GET /shop/desk/totals": ["login", "administrator"],
    }


@pytest.mark.parametrize(
    ("definition", "demanded"),
    [
        ('policy.RequireRole("Admin")', "administrator"),
        ('policy.RequireRole("Admin", "Clerk")', "role"),
        ("policy.RequireAuthenticatedUser()", "login"),
        ("policy.AddRequirements(new Tenure())", "role"),
    ],
)
def test_a_policy_demands_what_its_definition_does_whatever_its_name(routes, definition, demanded):
    files = {
        "Program.cs": f'services.AddAuthorization(all => all.AddPolicy("Admin", policy => {definition}));',
        "Desk.cs": '[Authorize("Admin")] public class DeskController : Controller { public void Open() { } }',
    }
    assert demands(routes(files)) == {"/Desk/Open": [demanded]}


@pytest.mark.parametrize(
    "default",
    [
        "app.MapControllers().RequireAuthorization();",
        "services.AddControllers(all => all.Filters.Add(new AuthorizeFilter()));",
        "options.FallbackPolicy = new AuthorizationPolicyBuilder().RequireAuthenticatedUser().Build();",
    ],
)
def test_a_default_guards_each_action_that_is_not_exempt_and_is_cited(routes, default):
    table = routes({"Program.cs": f"\n{default}", "Home.cs": HOME})
    assert demands(table) == {"/Home/Index": ["login"], "/Home/About": []}
    assert [(one.path, one.line) for one in table["/Home/Index"].guards] == [("Program.cs", 2)]


def test_a_default_of_one_application_does_not_guard_another(routes):
    files = {
        "Desk/Desk.csproj": "<Project/>",
        "Desk/Program.cs": "services.AddControllers(); app.MapControllers().RequireAuthorization();",
        "Site/Site.csproj": "<Project/>",
        "Site/Program.cs": "services.AddControllers(); app.MapControllers();",
        "Site/Home.cs": HOME,
    }
    assert demands(routes(files)) == {"/Home/Index": [], "/Home/About": []}


def test_a_filter_is_judged_by_its_code_and_is_not_waived(routes):
    filters = """
        public class Members : Attribute, IAuthorizationFilter
        {
            public void OnAuthorization(AuthorizationFilterContext context)
            {
                if (!context.HttpContext.User.Identity.IsAuthenticated)
                    context.Result = new UnauthorizedResult();
            }
        }
    """
    table = routes({"Filters.cs": filters, "Home.cs": f"[Members]{HOME}"})
    assert demands(table) == {"/Home/Index": ["login"], "/Home/About": ["login"]}


def test_a_page_is_served_by_its_path_and_guarded_by_its_folder(routes):
    model = "public class %s : PageModel { public void OnGet() { } public void OnPostCloseAsync() { } }"
    files = {
        "Program.cs": 'services.AddRazorPages(all => all.Conventions.AuthorizeFolder("/Desk"));',
        "Pages/Index.cshtml": "@page\n@model Start\n",
        "Pages/Index.cshtml.cs": model % "Start",
        "Pages/Desk/Till.cshtml": '@page "{id}"\n@model Till\n',
        "Pages/Desk/Till.cshtml.cs": model % "Till",
    }
    assert demands(routes(files)) == {
        "GET /": [],
        "POST /?handler=Close": [],
        "GET /Desk/Till/{id}": ["login"],
        "POST /Desk/Till/{id}?handler=Close": ["login"],
    }


def test_a_hub_answers_under_its_address(routes):
    files = {
        "Program.cs": 'app.MapHub<Chat>("/chat");',
        "Chat.cs": "[Authorize] public class Chat : Hub { public void Say(string text) { } }",
    }
    assert demands(routes(files)) == {"/chat/Say": ["login"]}
