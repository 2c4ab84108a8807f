STORE = "const { exec } = require('child_process');\nexports.list = (folder) => exec('ls ' + folder);\n"
ROUTE = "import { list } from './store';\n\nexport const show = (req, res) => list(%s);\n"


def test_a_change_that_feeds_a_sink_in_another_file_is_in_scope(repo):
    report = repo.change({"store.js": STORE, "route.ts": ROUTE % "'.'"}, {"route.ts": ROUTE % "req.query.a"})
    assert repo.new(report) == [("store.js", "command-injection")]


def test_a_flaw_that_only_moves_is_not_new(repo):
    before = {"store.js": STORE, "route.ts": ROUTE % "req.query.a"}
    assert repo.new(repo.change(before, {"store.js": f"// Lists folders.\n\n{STORE}"})) == []


def test_a_changed_file_that_is_minified_leaves_the_audit_unfinished(repo):
    report = repo.change({"store.js": STORE}, {"store.js": "function a(b,c){return b(c)};" * 40})
    assert [skip.path for skip in report.skipped if skip.leaves_audit_unfinished] == ["store.js"]


def express(*paths):
    routes = "".join(
        f"app.get('/{path}', (req, res) => res.send(list(req.query.a).pid));\n" for path in paths
    )
    return f"const {{ list }} = require('./store');\nconst app = require('express')();\n{routes}"


def test_one_more_anonymous_route_into_an_old_flaw_blocks_and_a_new_order_does_not(repo):
    assert (
        repo.change({"store.js": STORE, "app.js": express("a")}, {"app.js": express("a", "b")}).verdict
        == "block"
    )
    assert repo.change({}, {"app.js": express("b", "a")}).verdict == "pass"


def test_a_comment_inside_an_old_flaw_changes_nothing(repo):
    before = {"store.js": STORE, "route.ts": ROUTE % "req.query.a"}
    commented = STORE.replace("'ls ' + ", "/* plain */ 'ls ' + // no flags\n")
    assert repo.change(before, {"store.js": commented}).verdict == "pass"


def test_a_change_to_an_expectation_alone_is_skipped(repo):
    test = "test('sum', () => {\n  expect(1).toBe(%d);\n});\n"
    report = repo.change({"sum.test.js": test % 1}, {"sum.test.js": test % 2})
    assert report.skip_reason == "test_only_changes_skipped"
