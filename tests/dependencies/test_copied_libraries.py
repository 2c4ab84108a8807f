"""A copy of a published library is a dependency, wherever it lies and whatever it is called."""

import pytest

from probata.languages.javascript.minified import is_minified
from probata.languages.javascript.releases import release_in

FLAW = "document.write(decodeURIComponent(location.hash));\n"
BODY = FLAW + "".join(f"function helper{n}(a) {{ return a + {n}; }}\n" for n in range(400))
BANNER = "/*!\n * jQuery JavaScript Library v3.4.1\n * Released under the MIT license\n */\n"


@pytest.mark.parametrize(
    ("banner", "release"),
    [
        (BANNER, ("jquery", "3.4.1", 2)),
        ("/*! jQuery UI - v1.12.1 - 2016-09-14 */", ("jquery-ui", "1.12.1", 1)),
        ("/*! @license DOMPurify 2.0.0 | (c) its authors */", ("dompurify", "2.0.0", 1)),
        ("//! moment.js\r\n//! version : 2.29.1\r\n", ("moment", "2.29.1", 2)),
        ("/**\n * TinyMCE version 6.8.4 (2024-06-19)\n */", ("tinymce", "6.8.4", 2)),
        ("/** Lodash <https://lodash.com/> */\nvar VERSION = '4.17.20';", ("lodash", "4.17.20", 2)),
        (
            '/* Copyright 2024 Mozilla Foundation */\n\nconst pdfjsVersion = "4.1.392";',
            ("pdfjs-dist", "4.1.392", 3),
        ),
        (
            '// CodeMirror, copyright (c) its authors\nCodeMirror.version = "5.58.1";',
            ("codemirror", "5.58.1", 2),
        ),
        ("// CodeMirror, copyright (c) its authors\nCodeMirror.defineMode('sieve', sieve);", None),
        ("/* Our pages. */\nvar VERSION = '4.17.20';", None),
        ("/*! Shop front v1.2.3, MIT license */", None),
        ("/* Our pages. They need jQuery v3.4.1 */", None),
        ("start();\n" + BANNER, None),
    ],
)
def test_a_release_is_known_by_its_banner(banner, release):
    assert release_in(f"{banner}\n{BODY}") == release


def test_a_copy_is_listed_and_looked_up_in_place_of_being_analysed(audited, archive, record):
    osv = archive([record("GHSA-1", "jquery", "introduced 0, fixed 3.5.0", ecosystem="npm")])
    report = audited({"src/helpers.js": BANNER + BODY}, osv=osv)

    assert [(one.rule, one.path, one.line) for one in report.findings] == [
        ("vulnerable-dependency", "src/helpers.js", 2)
    ]
    assert [one.reason for one in report.skipped] == [
        "it is a copy of jquery 3.4.1, and counts as a dependency"
    ]


@pytest.mark.parametrize("text", [BODY, BANNER + FLAW], ids=["no banner", "short"])
def test_a_name_or_a_folder_makes_no_file_a_library(audited, text):
    assert [one.rule for one in audited({"vendor/jquery/jquery.js": text}).findings] == ["xss"]


def test_minified_code_between_templates_of_several_lines_is_still_minified():
    line = "end`;" + "function f(a){return g(a,1)};var b=f(2);c=`x`;" * 40 + "d=`start"

    assert is_minified("\n".join([line] * 5))
