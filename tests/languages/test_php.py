"""The PHP front end: what it reads, and what it does with text that it cannot."""

import subprocess
import sys

import pytest

import probata
from probata.core import limits
from probata.languages.php import literals
from probata.languages.php.markup import still_open
from probata.languages.php.tags import plain_code

FLAW = "system($_GET['a']);\n"


def audited(folder, source, name="a.php"):
    (folder / name).write_text(source, encoding="utf-8", newline="")
    return probata.audit(folder)


def flaws(report):
    return [(found.line, found.rule) for found in report.findings]


def probata_diff(*arguments, cwd=None):
    command = [sys.executable, "-m", "probata", "diff", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False, cwd=cwd)


@pytest.mark.parametrize(
    "code",
    [
        "declare(strict_types=1); enum E: string { case A = 'a'; const B = self::A; static function f() {} }",
        "readonly class A { const int X = 1; function __construct(public (B&C)|null $b = new B()) {} }",
        "class A { public private(set) string $n { get => $this->n; set(string $v) { $this->n = $v; } } }",
        "$f = strlen(...); $x = $a?->b?->c(x: 1, ...$d) ?? throw new E(); $y = new A()->b(); $z = A::{$c};",
        "class A { use B, C { B::f insteadof C; C::f as protected g; } } $o = new class(1) extends A {};",
        "[$a, [, $b]] = $c; list('k' => $d) = $e; $$f = ${'g'}; $h = \"${i} {$j['k'][0]} $l->m $n[0]\";",
        "a: goto a; for (;;) { break 1; } do {} while (0); while (0): endwhile; static $s; unset($a[1], $b);",
        "function &f(#[A(1)] int|false &...$a): never { yield from g(); yield; } $n = 0o17 + 1_000 + 0xF;",
        "$a = '?>' . \"?>\" . <<<'X'\n?> X\nX; /* ?> */ $b = $a |> trim(...);",
        "switch (1): ?>\n<?php case 1: ?>a<?php endswitch ?><?xml version='1.0'?><?= 1, 2 ?><?php",
    ],
)
def test_valid_code_is_read_without_an_error(tmp_path, code):
    report = audited(tmp_path, f"<?php {code}\n{FLAW}")

    assert report.skipped == ()
    assert flaws(report) == [(code.count("\n") + 2, "command-injection")]


def test_a_syntax_error_is_reported_and_loses_no_other_function(tmp_path):
    report = audited(tmp_path, f"<?php\nfunction f() {{ $a = = 1; }}\nfunction g() {{\n{FLAW}}}\n")

    assert flaws(report) == [(4, "command-injection")]
    assert "line 2" in report.skipped[0].reason


@pytest.mark.parametrize(("opening", "closing"), [("(", ")"), ("[", "]"), ("f(", ")"), ("fn() => ", "")])
def test_deep_nesting_is_reported_and_loses_nothing_else(tmp_path, opening, closing):
    depth = limits.SYNTAX_DEPTH * 10

    report = audited(tmp_path, f"<?php\n{FLAW}$a = {opening * depth}1{closing * depth};\n")

    assert flaws(report) == [(2, "command-injection")]
    assert ["nest" in skip.reason for skip in report.skipped] == [True]


@pytest.mark.parametrize(
    "code",
    [
        "system($_GET['a']" + " . $b" * 2000 + ");",
        "if ($a) {}" + " else if ($b) {}" * 500 + " else { system($_GET['a']); }",
        "system(match ($a) {" + "1 => 'a', " * 500 + "default => $_GET['a'] });",
    ],
    ids=["concatenation", "else if", "match"],
)
def test_a_long_chain_is_not_deep_nesting(tmp_path, code):
    report = audited(tmp_path, f"<?php {code}")

    assert report.skipped == ()
    assert flaws(report) == [(1, "command-injection")]


@pytest.mark.parametrize(
    "page",
    ["", "<p>It's</p>\n", "<?php", "<?= 1 ?>", "a\r\n<?php // b ?>\nc\\", "<?php __halt_compiler(); ')("],
)
def test_a_page_keeps_its_lines_and_is_no_error(tmp_path, page):
    assert plain_code(page).count("\n") == page.count("\n")
    assert audited(tmp_path, page).skipped == ()


@pytest.mark.parametrize(
    ("printed", "state"),
    [
        ("<p class='a'>It's ", "It's "),
        ('<a title="x > y" href="/a?b=', '<a href="/a?b='),
        ("<script>\n// it's\nvar a = '<b>", "<script>var a = '<b>"),
        ("<script>a < b</script><!-- <a href=' --><i ", "<i "),
    ],
)
def test_only_what_a_page_leaves_open_is_the_context_of_an_echo(printed, state):
    assert still_open(printed).split() == state.split()


@pytest.mark.parametrize(
    ("delimited", "bare"),
    [("/^a\\/b$/i", "(?i)^a\\/b$"), ("{[[:digit:]]+\\z}A", "^[0-9]+\\Z"), ("abca", None), ("", None)],
)
def test_a_pattern_loses_its_delimiters_and_keeps_its_flags(delimited, bare):
    assert literals.bare_pattern(delimited) == bare


def test_a_function_of_the_projects_own_is_not_taken_for_a_frameworks(tmp_path):
    source = "<?php\nfunction e($text) { return $text; }\necho '<p>' . E($_GET['a']);\n"

    assert flaws(audited(tmp_path, source)) == [(3, "xss")]


def test_a_polyfill_is_taken_for_the_function_that_it_stands_in_for(tmp_path):
    polyfill = "if (!function_exists('ctype_digit')) { function ctype_digit($a) { return g($a); } }"

    assert flaws(audited(tmp_path, f"<?php {polyfill} if (ctype_digit($_GET['a'])) {FLAW}")) == []


def test_files_that_include_each_other_are_read_to_the_end(tmp_path):
    (tmp_path / "b.php").write_text("<?php include_once 'a.php'; $b = $_GET['b'];")

    assert flaws(audited(tmp_path, "<?php include_once 'b.php';\nsystem($b);")) == [(2, "command-injection")]


@pytest.mark.parametrize("opening", ["//", "#"])
def test_a_comment_suppresses_a_finding_and_text_in_the_page_does_not(tmp_path, opening):
    excuse = f"{opening} probata: ignore[command-injection] the proxy checks it"

    report = audited(tmp_path, f"<?php\n{FLAW.strip()} {excuse}\n{FLAW.strip()} ?> {excuse}\n")

    assert flaws(report) == [(3, "command-injection")]


@pytest.mark.parametrize(
    "hunk",
    [
        "         $a = $_GET['a'];\n+        system($a);\n     }\n",
        "     public function f() {\n+        system($_GET['a']);\n     }\n",
        " <p>It's\n+<b><?= $_GET['a'] ?></b>\n </p>\n",
    ],
)
def test_a_bare_patch_blocks_on_a_flaw_in_its_own_lines(tmp_path, hunk):
    patch = tmp_path / "change.diff"
    patch.write_text(f"--- a/a.php\n+++ b/a.php\n@@ -40,2 +40,3 @@\n{hunk}")

    done = probata_diff("--patch", patch)

    assert done.returncode == 1
    assert "a.php:41" in done.stdout
