"""C# and Razor files as they come: in any encoding, broken, suppressed or copied."""

import pytest

from probata.languages.csharp.declarations import is_test
from probata.languages.csharp.files import lower

SINK = 'System.IO.File.Delete("/srv/" + name);'
DESK = f"""\
// Café
public class DeskController : Controller
{{
    public void Clear(string name)
    {{
        {SINK}
    }}
}}
"""
TOTAL = """
class Till
{
    decimal Total(Order order, decimal rate)
    {
        var count = order.Lines.Count();
        var label = order.Customer.Name.Trim().ToUpper();
        var amount = 0m;
        foreach (var line in order.Lines)
        {
            if (line.Quantity > 10)
                amount += line.Price * line.Quantity * 0.9m;
            else
                amount += line.Price * line.Quantity;
        }
        Log.Debug("priced {0} lines for {1}", count, label);
        return Math.Round(amount * rate, 2);
    }
}
"""


def found(report):
    return [(one.rule, one.line) for one in report.findings]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_an_encoding_or_a_line_ending_moves_no_finding(audited, encoding, ending):
    view = '@using System\n@if (true)\n{\n<p>@Html.Raw(Context.Request.Query["a"])</p>\n}\n'
    files = {"Desk.cs": DESK, "Desk.cshtml": view}
    report = audited({name: text.replace("\n", ending).encode(encoding) for name, text in files.items()})
    assert (sorted(found(report)), report.skipped) == ([("path-traversal", 6), ("xss", 4)], ())


def test_a_syntax_error_is_named_and_hides_no_flaw_after_it(audited):
    report = audited(
        {"Desk.cs": DESK.replace("    public void", "    void Broken() { var = ; }\n    public void")}
    )
    assert found(report) == [("path-traversal", 7)]
    assert [skip.path for skip in report.skipped] == ["Desk.cs"]


@pytest.mark.parametrize(
    "commented",
    [
        f"{SINK} // probata: ignore[path-traversal] The name is ours.",
        f"// probata: ignore[path-traversal] The name is ours.\n{SINK}",
    ],
)
def test_a_comment_suppresses_a_finding(audited, commented):
    report = audited({"Desk.cs": DESK.replace(SINK, commented)})
    assert (report.verdict, [one.rule for one in report.suppressed]) == ("pass", ["path-traversal"])


def test_the_same_words_in_a_string_suppress_nothing(audited):
    text = f'var note = @"\n// probata: ignore[path-traversal] The name is ours.\n"; {SINK}'
    assert audited({"Desk.cs": DESK.replace(SINK, text)}).verdict == "block"


def test_a_renamed_copy_is_a_duplicate(audited):
    copy = TOTAL.replace("Till", "Cart").replace("order", "cart").replace("amount", "due")
    clusters = audited({"Till.cs": TOTAL, "Cart.cs": copy}).duplicates
    assert [sorted(one.function for one in each.functions) for each in clusters] == [
        ["Cart.Total", "Till.Total"]
    ]


@pytest.mark.parametrize(
    "view",
    [
        "@try { <p>It's</p> } catch (Exception) { <br> } finally { <img src='a'/> }",
        "@do { <div><div>@(a < b)</div></div> } while (More());",
        "@switch (kind) { case 1: <b>}</b> break; default: @:{ \n break; }",
        "@{ Func<int, object> bold = @<b>@item</b>; var all = new List<int>(); }",
        "@using (Html.BeginForm()) { <text>\"</text> <!-- it's --> @* } *@ }",
        "@functions { int Twice(int one) => 2 * one; }\n@Twice(2).ToString()!.Length. Mail a@b.example",
        "@section Head { <style>p { color: red }</style> }",
    ],
)
def test_markup_and_code_are_told_apart(audited, view):
    report = audited({"a.cshtml": f'{view}\n@Html.Raw(Context.Request.Query["a"])\n'})
    assert (found(report), report.skipped) == ([("xss", view.count("\n") + 2)], ())


@pytest.mark.parametrize("opening", ["@if (a) { <p>", "@(", "@{ @"])
def test_a_view_that_never_closes_what_it_opens_is_an_error(opening):
    assert lower("a.cshtml", opening * 2000).error_line == 1


@pytest.mark.parametrize(
    ("path", "expected"),
    [("Shop.Tests/Till.cs", True), ("Shop/TillTests.cs", True), ("Shop/Contests/Latest.cs", False)],
)
def test_a_test_is_known_by_its_project_or_its_name(path, expected):
    assert is_test(path) is expected
