import os
import re
import subprocess
import sys
import textwrap

import pytest

import probata
from probata.checks.duplicates import clustering

TOTAL = """
def total(order, rate):
    count = len(order.lines)
    label = order.customer.name.strip().title()
    amount = 0
    for line in order.lines:
        if line.quantity > 10:
            amount += line.price * line.quantity * 0.9
        else:
            amount += line.price * line.quantity
    log.info("priced %s lines for %s", count, label)
    return round(amount * rate, 2)
"""
RENAMED = TOTAL.replace("total", "cost").replace("order", "cart").replace("amount", "due")
LINES = TOTAL.split("\n")
REORDERED = "\n".join([*LINES[:2], LINES[4], LINES[3], LINES[2], *LINES[5:]])
EDITED = TOTAL.replace("    return", "    order.save()\n    return")
UNRELATED = """
def total(path, rate):
    count = open(path).read()
    label = count.split(",")
    amount = {}
    for line in label:
        if line.startswith("#"):
            amount[line] = None
    return sorted(amount, key=rate)
"""


def clusters(report):
    return [(each.kind, [f"{c.path}:{c.function}" for c in each.functions]) for each in report.duplicates]


def test_layout_comments_and_the_functions_name_leave_a_copy_exact(audited):
    copy = TOTAL.replace("total(order, rate):", 'price(\n    order, rate\n):\n    """Text."""  # note')
    report = audited({"a.py": TOTAL, "b.py": copy + UNRELATED})
    assert clusters(report) == [("exact", ["a.py:total", "b.py:price"])]
    assert (report.duplicates[0].functions[0].line, report.duplicates[0].functions[0].end_line) == (2, 12)


def test_renamed_reordered_and_edited_copies_are_one_near_cluster(audited):
    report = audited({"a.py": TOTAL + RENAMED, "b.py": REORDERED, "c.py": EDITED, "d.py": UNRELATED})
    assert clusters(report) == [("near", ["a.py:total", "a.py:cost", "b.py:total", "c.py:total"])]


def test_another_number_or_indentation_is_not_exact(audited):
    for changed in (TOTAL.replace("0.9", "0.8"), TOTAL.replace("    log", "        log")):
        assert clusters(audited({"a.py": TOTAL, "b.py": changed})) == [("near", ["a.py:total", "b.py:total"])]


def test_trivial_functions_are_left_out(audited):
    stores = "".join(f"    self.field{n} = field{n}\n" for n in range(20))
    trivial = f"def name(self):\n    return self.a.b\n\ndef fill(self):\n{stores}"
    assert audited({"a.py": trivial, "b.py": trivial}).duplicates == ()


@pytest.mark.parametrize(
    ("suffix", "code"),
    [
        (
            "py",
            'def find(db, name):\n    query = f"SELECT * FROM a {name}"\n    return db.execute(query)\n',
        ),
        (
            "py",
            'def find(db, name):\n    query = "SELECT ? FROM a"\n    return db.run(query, name).all()\n',
        ),
        ("py", 'def find(db, name):\n    return db.execute("SELECT * FROM a WHERE b = " + name)\n'),
        (
            "js",
            'function find(db, name) { const query = "SELECT * FROM a " + name; return db.query(query); }',
        ),
        (
            "php",
            '<?php function find($db, $name) { $query = "SELECT * FROM a $name"; $db->query($query); }',
        ),
        (
            "go",
            'package a\nfunc find(db DB, name string) { query := "SELECT * FROM a " + name; db.Exec(query) }',
        ),
        (
            "java",
            'class A { void f(D db, String name) { var query = "SELECT * FROM a " + name; db.run(query); } }',
        ),
    ],
)
def test_a_short_function_that_builds_and_runs_a_query_is_compared(audited, suffix, code):
    renamed = re.sub(r"(?<![.>])\b(query|name|db)\b", r"\1_2", code)
    another = code.replace("FROM a", "FROM c")
    report = audited({f"a.{suffix}": code, f"b.{suffix}": code, f"d.{suffix}": another})
    assert [(kind, len(copies)) for kind, copies in clusters(report)] == [("exact", 2)]
    [cluster] = audited({f"c.{suffix}": renamed}).duplicates
    assert (cluster.kind, [copy.path[0] for copy in cluster.functions]) == ("near", ["a", "b", "c"])


@pytest.mark.parametrize(
    ("suffix", "code"),
    [
        (
            "py",
            "def find(self, a):\n    return store().find(\n        key(a),\n        limit(),\n    )\n",
        ),
        ("py", 'def __str__(self):\n    return f"an order that belongs to {self.owner}"\n'),
        ("py", "def close(self):\n    self.file.close()\n    super().close()\n"),
        ("js", "function get(id) { return fetch(`/api/orders/${id}`).then(read); }"),
        ("tsx", "function Page({ a, b }) { return <Row><Cell a={a} /><Cell b={b} /></Row>; }"),
        ("java", 'class A { A between(int a, int b) { add("id between", a, b); return (A) this; } }'),
        ("java", "class A { void setName(String a) { this.a = a == null ? null : a.trim(); } }"),
    ],
)
def test_accessors_and_wrappers_are_left_out_however_they_are_laid_out(audited, suffix, code):
    assert audited({f"a.{suffix}": code, f"b.{suffix}": code}).duplicates == ()


def test_short_functions_with_different_callbacks_are_no_copies(audited):
    code = "function run(a) { const db = open(a); log(db); return db.each((row) => %s(row)); }"
    assert audited({"a.js": code % "show", "b.js": code % "remove"}).duplicates == ()


def test_an_inner_function_is_listed_only_if_the_outer_one_is_no_copy(audited):
    wrapped = f"def outer():{textwrap.indent(TOTAL, '    ')}    return total\n"
    assert audited({"a.py": wrapped}).duplicates == ()
    assert clusters(audited({"b.py": wrapped})) == [("exact", ["a.py:outer", "b.py:outer"])]


def test_the_largest_cluster_comes_first(audited):
    report = audited({"a.py": UNRELATED * 2, "b.py": TOTAL * 2})
    assert [cluster.functions[0].path for cluster in report.duplicates] == ["b.py", "a.py"]


def test_only_clusters_that_touch_the_file_asked_for_are_given(audited, tmp_path):
    subprocess.run(["git", "init", "--quiet", tmp_path], check=True)
    audited({"shop/a.py": TOTAL, "b.py": TOTAL, "c.py": UNRELATED * 2})
    assert clusters(probata.audit(tmp_path / "shop/a.py")) == [("exact", ["../b.py:total", "a.py:total"])]


def test_thousands_of_near_copies_cost_one_comparison_each(monkeypatch):
    compared = []
    similarity = clustering._similarity
    monkeypatch.setattr(clustering, "_similarity", lambda a, b: compared.append(1) or similarity(a, b))
    sets = [frozenset((*range(50), 100 + n)) for n in range(5000)]
    assert clustering.similar_groups(sets) == [list(range(5000))]
    assert len(compared) == 4999


def test_the_hash_seed_changes_nothing(audited, tmp_path):
    expected = audited({"a.py": TOTAL + RENAMED + EDITED + UNRELATED * 2}).duplicates
    script = "import sys, probata; print(probata.audit(sys.argv[1]).duplicates)"
    for seed in ("1", "2"):
        environment = os.environ | {"PYTHONHASHSEED": seed}
        run = subprocess.run([sys.executable, "-c", script, tmp_path], env=environment, capture_output=True)
        assert run.stdout.decode().strip() == str(expected)
