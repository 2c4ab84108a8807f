import codecs

import pytest

from probata.targets.decoding import decode

SOURCE = 'import os\n\nname = "café"\nos.system(name)\n'


def text_of(tree, data):
    tree.write({"app.py": data})
    return tree.read().files["app.py"]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_files_give_the_same_text_however_they_were_saved(tree, encoding, mark, newline):
    assert text_of(tree, (mark + SOURCE.replace("\n", newline)).encode(encoding)) == SOURCE


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("first", ["", "#!/usr/bin/python\n", "\n"])
def test_a_declared_encoding_is_honoured(tree, first, newline):
    source = f'{first}# -*- coding: koi8-r -*-\nname = "я"\n'
    assert text_of(tree, source.replace("\n", newline).encode("koi8-r")) == source


def test_a_declaration_after_code_is_only_a_comment(tree):
    source = 'x = 1\n# coding: koi8-r\nname = "é"\n'
    assert text_of(tree, source.encode()) == source


def test_a_byte_order_mark_beats_a_declaration(tree):
    source = "# coding: latin-1\n" + SOURCE
    assert text_of(tree, codecs.BOM_UTF8 + source.encode()) == source


@pytest.mark.parametrize("name", ["rot13", "zlib", "hex", "utf-16", "punycode", "cp037", "ascii", "klingon"])
def test_a_declaration_that_cannot_be_true_is_passed_over(tree, name):
    source = f"# coding: {name}\n{SOURCE}"
    assert text_of(tree, source.encode()) == source


def test_code_that_an_encoding_disguises_as_a_comment_is_read_as_python_would_run_it(tree):
    assert text_of(tree, b"# coding: utf-7\n# note+AAo-run()\n") == "# coding: utf-7\n# note\nrun()\n"


def test_half_a_surrogate_pair_never_reaches_the_text(tree):
    assert text_of(tree, b"# coding: unicode_escape\nx = '\\ud800'\n").endswith("x = '?'\n")


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1252", "café “crème” à 5 €"),
        ("cp932", "これはユーザーの一覧表"),
        ("gbk", "这是用户的列表，请输入名称"),
        ("cp1251", "Список пользователей магазина"),
    ],
)
def test_an_undeclared_legacy_encoding_is_recognised(tree, encoding, words):
    source = f'title = "{words}"\nshow(title)\n'
    assert text_of(tree, source.encode(encoding)) == source


def test_one_stray_byte_leaves_the_code_and_its_lines_as_they_are(tree):
    text = text_of(tree, SOURCE.encode() + b"# \xa9\n")
    assert text.encode("ascii", "ignore") == (SOURCE + "# \n").encode("ascii", "ignore")


def test_text_that_is_mostly_punctuation_is_still_text(tree):
    source = "x = " + "[(!~&|^){}]," * 500 + '"é"\n'
    assert text_of(tree, source.encode()) == source


def test_form_feeds_and_line_separators_do_not_end_lines(tree):
    source = 'a = 1\n\f\nb = "\u2028\x85"\n'
    assert text_of(tree, source.encode()) == source


def test_the_last_line_ends_like_the_others(tree):
    assert text_of(tree, b"x = 1") == "x = 1\n"
    assert text_of(tree, b"") == ""


def test_valid_utf_8_is_read_as_that_however_unusual_its_characters():
    text = 'const s="⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";eval(x)\n'
    assert decode(text.encode()) == text
