"""The Ruby front end: what it reads, and what it does with text that it cannot."""

from pathlib import Path

import pytest

from probata.languages.ruby.inflection import plural, singular, underscored

HEAD = "class AController < ApplicationController\n  def show\n"
FLAW = "    system(params[:a])\n"
END = "  end\nend\n"
VIEW = "app/views/a/show.html"


def flaws(report):
    return [(found.line, found.rule) for found in report.findings]


@pytest.mark.parametrize(
    "code",
    [
        "a, (b, *c), d = 1, [2, 3], 4; a ||= b; a &&= c; e = f = g&.h; i = (1..) ; j = ?a; k = 3r + 2i",
        "case a\nin {a: Integer => n} if n > 0 then n\nin [_, *] | [] then 0\nelse nil\nend",
        "x = {a:, 'b': 1, **c}; x => {a:}; y = %i[a b] + %w[c d]; z = %x(date) if defined?(z)",
        "begin; a; rescue A, B => e; retry; else; b; ensure; c; end until d; while e do next end",
        "f = ->(a, b = 1, *c, d:, **e, &g) { _1 }; f.(1); [1].each_with_object({}) { |(a, b), c; d| c }",
        "s = <<~A + <<~B\n  one #{1}\nA\n  two\nB",
        "=begin\nsystem(params[:b])\n=end",
        "for a, b in c do redo end; $stdout << 1 << 2; @@a = ::B::C; a&.b ||= 1",
    ],
)
def test_valid_code_is_read_without_an_error(audited, code):
    report = audited({"a.rb": f"{HEAD}{code}\n{FLAW}{END}".encode()})

    assert report.skipped == ()
    assert flaws(report) == [(code.count("\n") + 4, "command-injection")]


@pytest.mark.parametrize("handing", ["(&)", " 1, &", "(&block)"])
def test_a_block_is_followed_where_it_is_handed_on(audited, handing):
    code = f"""\
        class AController < ApplicationController
          def show = outer {{ |word| system(word) }}
          def inner(*) = yield(params[:a])
          def outer({"&block" if "block" in handing else "&"})
            inner{handing}
          end
        end
    """
    report = audited({"a.rb": code})

    assert (report.skipped, flaws(report)) == ((), [(2, "command-injection")])


def test_a_syntax_error_is_reported_and_loses_no_other_method(audited):
    report = audited({"a.rb": f"{HEAD}    a = = 1\n  end\n  def edit\n{FLAW}{END}"})

    assert flaws(report) == [(6, "command-injection")]
    assert "line 3" in report.skipped[0].reason


@pytest.mark.parametrize(
    ("name", "source", "found"),
    [
        ("a.rb", f"{HEAD}    system(<<~A)\n      ls #{{params[:a]}}\n    A\n{END}", (3, "command-injection")),
        (f"{VIEW}.erb", "<p>é</p>\n<% if a %>\n<%= raw params[:a] %>\n<% end %>\n", (3, "xss")),
        (f"{VIEW}.haml", "%p é\n- if a\n  %p!= params[:a]\n\n- else\n  %p b\n", (3, "xss")),
    ],
)
@pytest.mark.parametrize(("start", "ending"), [("", "\r\n"), ("\ufeff", "\n"), ("\ufeff", "\r\n")])
def test_a_byte_order_mark_and_carriage_returns_change_nothing(audited, name, source, found, start, ending):
    report = audited({name: (start + source.replace("\n", ending)).encode()})

    assert (report.skipped, flaws(report)) == ((), [found])


def test_a_script_is_known_by_its_first_line(audited):
    report = audited({"bin/list": '#!/usr/bin/env ruby\nsystem("ls #{ARGV[0]}")\n'})

    assert flaws(report) == [(2, "command-injection")]


def test_a_constant_is_found_by_its_nesting_and_then_in_the_ancestors(audited):
    report = audited(
        {
            "shop/runner.rb": "module Shop\n  class Runner\n    def self.run(a) = system(a)\n  end\nend\n",
            "runner.rb": "class Runner\n  def self.run(a) = system(a)\nend\n",
            "base.rb": "class Base\n  class Tool\n    def self.run(a) = system(a)\n  end\nend\n",
            "shop/a.rb": """\
                module Shop
                  class Job < Base
                    def go(request = Rack::Request.new({}))
                      Runner.run(request.params["a"])
                      Tool.run(request.params["a"])
                    end
                  end
                end
            """,
        }
    )

    assert {one.path for one in report.findings if one.status == "CONFIRMED"} == {"shop/runner.rb", "base.rb"}


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.rb", f"{HEAD}    system(params[:a]) # probata: ignore[command-injection] Staff only.\n{END}"),
        ("a.rb", f"{HEAD}    # probata: ignore[command-injection] Staff only.\n{FLAW}{END}"),
        ("a.rb", f"{HEAD}    system( # probata: ignore[command-injection] Staff only.\nparams[:a])\n{END}"),
        (f"{VIEW}.erb", "<%# probata: ignore[xss] Staff only. %>\n<p><%= raw params[:a] %></p>\n"),
        (f"{VIEW}.erb", "<p>It's <%= raw params[:a] %></p> <%# probata: ignore[xss] Staff only. %>\n"),
        (f"{VIEW}.haml", "%p Don't\n-# probata: ignore[xss] Staff only.\n%p!= params[:a]\n"),
    ],
)
def test_a_comment_suppresses_a_finding(audited, name, source):
    report = audited({name: source})

    assert (report.verdict, [one.suppression.reason for one in report.suppressed]) == (
        "pass",
        ["Staff only."],
    )


def test_a_baseline_that_names_no_method_still_matches_a_secret(audited):
    """It is from a version that read Ruby only as text."""
    client = """\
        class Client
          API_KEY = "q8Zr2LmX0vTn4KcB7yWd1HsF"
          def connect
            # the shop's account
            login(user: "shop",
                  password: "Vt7#kq92LmzRw4")   # rotated in May
          end
        end
    """
    report = audited({"lib/client.rb": client}, baseline=Path(__file__).with_name("ruby_baseline.jsonl"))

    assert (report.verdict, [one.baselined for one in report.findings]) == ("pass", [True, True])


def test_a_string_suppresses_nothing(audited):
    source = f'{HEAD}    system(params[:a], "# probata: ignore[command-injection] No.")\n{END}'

    assert audited({"a.rb": source}).verdict == "block"


@pytest.mark.parametrize(
    ("one", "many"),
    [("post", "posts"), ("story", "stories"), ("status", "statuses"), ("person", "people"), ("box", "boxes")],
)
def test_names_are_inflected_as_rails_does(one, many):
    assert (plural(one), singular(many)) == (many, one)


def test_a_constant_has_a_path():
    assert underscored("Admin::APIKeys") == "admin/api_keys"
