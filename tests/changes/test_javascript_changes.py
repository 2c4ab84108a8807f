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
