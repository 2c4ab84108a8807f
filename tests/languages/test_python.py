import json

import pytest

from probata.core.listing import listing
from probata.languages.python.files import lower

HEAD = "import os\nfrom flask import request\n"
FLAW = "os.system(request.args['name'])"


def lines(report):
    return [finding.line for finding in report.findings]


def test_the_ir_prints_itself():
    code = "def greet(name):\n    if not name:\n        raise Empty\n    return f'hi {name}'\n"
    assert listing(lower("a.py", code)).split("\n")[2:] == [
        "#1 function greet(name)",
        "  if (not name):",
        "    throw Empty",
        "  return concat('hi ', name)",
    ]


@pytest.mark.parametrize(
    "syntax",
    [
        "def first[T = int, *Ts](items): pass",
        "type Rows[T] = list[T]",
        "page = t'<p>{name!r:>{width}}</p>'",
        "try: pass\nexcept KeyError, ValueError: pass",
        "with (open(a) as b, open(c) as d,): pass",
        "text = f'{f'{names['a']}'}'",
        "def spread():\n    value = (a.\n  b)",
        "print 'hello', 0777, 10L, ur'x'",
        "big = 1" + "0" * 5000,
        r"odd = '\ud800 \N{NO SUCH NAME} \x4'",
    ],
)
def test_new_and_old_syntax_is_read_whole(audited, syntax):
    report = audited({"app.py": f"{HEAD}{syntax}\n{FLAW}\n"})
    assert lines(report) == [syntax.count("\n") + 4]
    assert report.skipped == ()


@pytest.mark.parametrize(
    "error", ["x = (1,", "x = = 2", "x = 'open", "if x", "<<<<<<< HEAD", "x = [{(", "x = 1)"]
)
def test_a_syntax_error_is_listed_and_takes_no_other_function_with_it(audited, error):
    code = f"{HEAD}def before():\n    {FLAW}\ndef broken():\n    {error}\ndef after():\n    {FLAW}\n"
    report = audited({"app.py": code})
    assert lines(report) == [4, 8]
    assert [(skip.path, skip.kind) for skip in report.skipped] == [("app.py", "syntax_error")]
    assert report.complete


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_give_the_same_finding(audited, encoding, line_end):
    code = f"{HEAD}title = 'Crêperie du marché'\n\f\n{FLAW}\n"
    report = audited({"app.py": code.replace("\n", line_end).encode(encoding)})
    assert [(finding.line, finding.code) for finding in report.findings] == [(5, FLAW)]
    assert report.coverage.lines == 5


def notebook(*cells, **layout):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]}, **layout)


def test_a_notebooks_finding_stands_on_the_files_own_line_and_quotes_plain_code(audited):
    text = notebook(
        ["%%bash\n", "if then fi"], ["pip install x==1\n", "!ls\n", HEAD], [f"%time {FLAW}"], indent=1
    )
    report = audited({"study.ipynb": text})
    (finding,) = report.findings
    assert "os.system" in text.split("\n")[finding.line - 1]
    assert finding.code == f"%time {FLAW}"
    assert report.skipped == ()


def test_a_broken_cell_takes_no_other_with_it(audited):
    report = audited({"study.ipynb": notebook(HEAD, "x = (", FLAW)})
    assert lines(report) == [1]
    assert [skip.kind for skip in report.skipped] == ["syntax_error"]


@pytest.mark.parametrize(
    "text", ["{", "[]", '{"cells": [1]}', '{"cells": [{"cell_type": "code", "source": 3}]}']
)
def test_a_file_that_is_no_notebook_is_listed(audited, text):
    report = audited({"study.ipynb": text, "app.py": f"{HEAD}{FLAW}\n"})
    assert lines(report) == [3]
    assert report.skipped[0].reason.startswith("not a notebook")


@pytest.mark.parametrize(
    ("importer", "helper", "statement"),
    [
        ("app.py", "src/shop/tools.py", "from shop.tools import run"),
        ("service/app.py", "service/tools.py", "from tools import run"),
        ("shop/views/app.py", "shop/tools.py", "from ..tools import run"),
        ("web/app.py", "shop/tools/__init__.py", "from shop.tools import *"),
    ],
)
def test_imports_are_found_as_python_finds_them(audited, importer, helper, statement):
    report = audited(
        {
            importer: f"from flask import request\n{statement}\nrun(request.args['name'])\n",
            helper: "import os\ndef run(command):\n    os.system(command)\n",
        }
    )
    assert [(finding.path, finding.status) for finding in report.findings] == [(helper, "CONFIRMED")]


def test_a_module_named_like_a_library_does_not_hide_it_from_its_package(audited):
    code = "import pickle\nfrom flask import request\npickle.loads(request.data)\n"
    report = audited(
        {"shop/__init__.py": "", "shop/pickle.py": "def loads(data): pass\n", "shop/app.py": code}
    )
    assert [finding.rule for finding in report.findings] == ["unsafe-deserialization"]
