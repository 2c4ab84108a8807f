"""Changes to an ASP.NET application."""

import pytest

import probata

DESK = """\
using Microsoft.AspNetCore.Mvc;

[Authorize]
public class DeskController(Reports reports) : Controller
{
    [HttpGet("report")]
    public string Show(string name)
    {
        return reports.Read("latest");
    }

    [HttpDelete("report")]
    [Authorize(Roles = "Admin")]
    public void Clear() => reports.Clear();
}
"""
REPORTS = """\
public class Reports
{
    public string Read(string name) => File.ReadAllText("/srv/" + name);
    public void Clear() => Directory.Delete("/srv");
}
"""
FILES = {"Desk.cs": DESK, "Reports.cs": REPORTS}
FLAWED = DESK.replace('"latest"', "name")
ROLES = '[Authorize(Roles = "Admin")]'


def test_a_new_caller_of_an_unchanged_sink_blocks(repo):
    report = repo.change(FILES, {"Desk.cs": FLAWED})
    assert (report.verdict, repo.new(report)) == ("block", [("Reports.cs", "path-traversal")])


def test_a_change_beside_an_old_flaw_passes(repo):
    report = repo.change(FILES | {"Desk.cs": FLAWED}, {"Desk.cs": "// The desk.\n" + FLAWED})
    assert (report.verdict, [one.in_scope for one in report.findings]) == ("pass", [False])


def test_a_view_that_stops_encoding_blocks(repo):
    home = (
        "public class HomeController : Controller { public object Index(string name) => View(model: name); }"
    )
    before = {"Home.cs": home, "Views/Home/Index.cshtml": "<p>@Model</p>\n"}
    report = repo.change(before, {"Views/Home/Index.cshtml": "<p>@Html.Raw(Model)</p>\n"})
    assert (report.verdict, repo.new(report)) == ("block", [("Views/Home/Index.cshtml", "xss")])


def test_a_removed_role_blocks(repo):
    report = repo.change(FILES, {"Desk.cs": DESK.replace(f"    {ROLES}\n", "")})
    assert (report.verdict, repo.new(report)) == ("block", [("Desk.cs", "access-check-removed")])


def test_a_waiver_beside_a_guard_is_a_removed_check(repo):
    report = repo.change(FILES, {"Desk.cs": DESK.replace(ROLES, f"{ROLES}\n    [AllowAnonymous]")})
    assert repo.new(report) == [("Desk.cs", "access-check-removed")]


def test_a_removed_default_is_a_removed_check(repo):
    start = "var app = WebApplication.Create();\napp.MapControllers()%s;\n"
    desk = DESK.replace("[Authorize]\n", "").replace(ROLES, "")
    before = FILES | {"Desk.cs": desk, "Program.cs": start % ".RequireAuthorization()"}
    assert [rule for _, rule in repo.new(repo.change(before, {"Program.cs": start % ""}))] == [
        "access-check-removed"
    ]


def test_a_privilege_that_a_client_can_newly_set_is_reported(repo):
    profile = "public class Profile\n{\n    public string Name { get; set; }\n%s}\n"
    people = """
        [ApiController]
        public class PeopleController(Store store) : Controller
        {
            [HttpPut("me"), Authorize]
            public void Change(Profile profile) => store.Update(profile);
        }
    """
    before, field = {"People.cs": people, "Profile.cs": profile % ""}, "public bool IsAdmin { get; set; }\n"
    assert [path for path, _ in repo.new(repo.change(before, {"Profile.cs": profile % field}))] == [
        "Profile.cs"
    ]
    assert repo.new(repo.change(before, {"Profile.cs": profile % f"[JsonIgnore] {field}"})) == []


@pytest.mark.parametrize("context", ["-U0", "-U3"])
def test_a_bare_patch_is_read_as_a_part_of_a_controller(repo, context):
    flaw = 'return System.IO.File.ReadAllText("/srv/" + Request.Query["name"]);'
    patch = repo.patch(FILES, {"Desk.cs": DESK.replace('return reports.Read("latest");', flaw)}, context)
    findings = probata.audit_change(patch=patch).findings
    assert [(one.rule, one.line) for one in findings] == [("path-traversal", 9)]
