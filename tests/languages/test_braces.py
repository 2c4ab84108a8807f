from probata.core.target import Fragment
from probata.languages.braces import braced_statements, tokens
from probata.languages.framing import block_head, framed


def spans(source):
    return [(one.line, one.end_line) for one in braced_statements(source.split("\n"), tokens())]


def test_a_block_is_split_and_a_call_or_a_literal_is_not():
    source = "route('/', function () {\n  run(a,\n    b);\n  x = {\n    k: 1\n  };\n});"
    assert spans(source) == [(1, 1), (2, 3), (4, 6), (7, 7)]


def test_an_operator_on_either_side_of_a_line_end_carries_the_statement_on():
    assert spans("a = 'x' +\n  b;\nc\n  .d()\n  .e();\ni++\nf()") == [(1, 2), (3, 5), (6, 6), (7, 7)]


def test_comments_are_told_from_strings_and_keep_their_lines():
    source = ["get('http://a/{'); // one", "/* two", "   three */", "b();"]
    first, second, third = braced_statements(source, tokens())
    assert (first.code, first.comments) == ("get('http://a/{');", ((1, "// one"),))
    assert (second.code, second.comments) == ("", ((2, "/* two"), (3, "   three */")))
    assert (third.line, third.code) == (4, "b();")


def test_a_hunk_is_given_the_brackets_that_it_lacks():
    lines = {10: " * doc */ a();", 11: "} catch (e) {", 12: "b(c,", 30: "d();"}
    pieces, file_lines = framed(
        Fragment(lines, frozenset(), {}, False),
        tokens(),
        lambda hunk: ("".join(map(block_head, hunk.unopened)), ""),
    )
    assert pieces[0] == "try {\n a();\n} catch (e) {\nb(c,\n);}\n"
    assert file_lines[pieces[1].split("\n").index("d();")] == 30
