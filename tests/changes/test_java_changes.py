"""Changes to a Java program, and to the documents that it runs."""

HEAD = "package shop; import org.springframework.web.bind.annotation.*;\n"
DESK = (
    HEAD + "interface Rows { Object sorted(String order); }\n"
    '@RestController class Desk { Rows rows; @GetMapping("/") void list(String by) { rows.sorted(by); } }\n'
)
MAPPER = '<mapper namespace="shop.Rows">\n<select id="sorted">SELECT 1 ORDER BY %s{by}</select>\n</mapper>\n'
JOBS = (
    HEAD + "@RestController class Jobs { static String last;\n"
    "static void run() throws Exception { Runtime.getRuntime().exec(last); }\n"
    '@GetMapping("/keep") void keep(String line) { last = line; }\n'
    '@GetMapping("/first") void first() throws Exception { run(); }\n'
    "%s }\n"
)


def test_a_mapper_that_starts_to_splice_blocks(repo):
    report = repo.change({"Desk.java": DESK, "Rows.xml": MAPPER % "#"}, {"Rows.xml": MAPPER % "$"})
    assert (report.verdict, repo.new(report)) == ("block", [("Rows.xml", "sql-injection")])


def test_a_mapper_that_stops_splicing_passes(repo):
    report = repo.change({"Desk.java": DESK, "Rows.xml": MAPPER % "$"}, {"Rows.xml": MAPPER % "#"})
    assert report.verdict == "pass"


def test_a_new_caller_of_an_unchanged_mapper_blocks(repo):
    before = {"Desk.java": DESK.replace("sorted(by)", 'sorted("id")'), "Rows.xml": MAPPER % "$"}
    assert repo.new(repo.change(before, {"Desk.java": DESK})) == [("Rows.xml", "sql-injection")]


def test_another_reader_of_shared_input_that_reached_the_sink_before_passes(repo):
    reader = '@GetMapping("/second") void second() throws Exception { run(); }'
    report = repo.change({"Jobs.java": JOBS % ""}, {"Jobs.java": JOBS % reader})
    assert (report.verdict, [finding.in_scope for finding in report.findings]) == ("pass", [False])


def test_another_writer_of_that_input_blocks(repo):
    writer = '@GetMapping("/set") void set(String other) { last = other; }'
    assert repo.change({"Jobs.java": JOBS % ""}, {"Jobs.java": JOBS % writer}).verdict == "block"
