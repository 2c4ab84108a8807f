"""The C front end: what it reads without headers, and what a report says of C."""

import pytest

import probata

FLAW = """\
void serve(int client) {
    char name[64];
    recv(client, name, sizeof name, 0);
    system(name);
}
"""
SAFE = FLAW.replace("system(name)", "puts(name)")


def audited(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text if isinstance(text, bytes) else text.encode())
    return probata.audit(folder)


def found(report):
    return [(one.rule, one.line) for one in report.findings]


@pytest.mark.parametrize(
    "code",
    [
        "int old(a, b) char *a; int b; { return b; }",
        "static int __init start(void) { return 0; }\nEXPORT_SYMBOL(start)\nint later;",
        "API void log_it(const char *format, ...) PRINTF_LIKE(1, 2);",
        "void g(void) { each_node(one, &all) { use(one); use(two); } }",
        "void g(va_list all) { char *a = va_arg(all, char *); int b = ({ int c = 1; c + 1; }); }",
        "typedef struct {\n    PyObject_HEAD\n    int a;\n    int b;\n} Thing;",
        "#define PAIR(name) struct name { /* two */ \\\n int a; /* one\n */ int b; }\nint after;",
        "int table[] = {\n#ifdef A\n 1, 2,\n#else\n 3,\n#endif\n};",
        "#ifdef A\nint g(int a) {\n#else\nint g(long a) {\n#endif\n return a; }",
        "#define SELF SELF\n#define A B B\n#define B A A\nint g(void) { return SELF + A; }",
        "void g(int a) { again: switch (a) { case 1: goto again; default: do { break; } while (0); } }",
    ],
)
def test_real_c_is_read_without_an_error(tmp_path, code):
    report = audited(tmp_path, {"a.c": f"{FLAW}{code}\n"})

    assert (found(report), report.skipped) == ([("command-injection", 4)], ())


@pytest.mark.parametrize(
    "saved",
    [
        FLAW.replace("\n", "\r\n"),
        "\ufeff" + FLAW,
        FLAW.encode("utf-16"),
        (FLAW + "/* caf\xe9 */").encode("latin-1"),
    ],
    ids=["windows", "mark", "utf-16", "latin-1"],
)
def test_a_file_as_people_save_it_gives_the_same_result(tmp_path, saved):
    assert found(audited(tmp_path, {"a.c": saved})) == [("command-injection", 4)]


@pytest.mark.parametrize(
    "broken",
    ["void g(void) { if (a) { call(1);\n", "int x = " + "(" * 3000 + "1" + ")" * 3000 + ";"],
    ids=["open", "deep"],
)
def test_what_cannot_be_read_is_listed_and_loses_only_itself(tmp_path, broken):
    report = audited(tmp_path, {"a.c": FLAW + broken})

    assert found(report) == [("command-injection", 4)]
    assert [skip.path for skip in report.skipped] == ["a.c"]


def test_a_header_in_another_language_is_named(tmp_path):
    header = "namespace shop {\ntemplate <class T> class Box { public: T get() const; };\n}\n"
    report = audited(tmp_path, {"a.c": SAFE, "box.h": header})

    assert [(skip.path, skip.reason) for skip in report.skipped] == [
        ("box.h", "the header is written in C++ or Objective-C")
    ]


def test_a_report_says_that_memory_safety_was_not_checked(tmp_path):
    report = audited(tmp_path, {"a.c": SAFE, "b.py": "x = 1\n"})

    assert report.verdict == "pass"
    assert [(gap.kind, gap.paths) for gap in report.coverage.gaps] == [("memory_safety", ("a.c",))]


def test_a_flaw_can_be_suppressed_with_a_reason(tmp_path):
    text = FLAW.replace("system(name);", "system(name); // probata: ignore[command-injection] a lab tool")

    assert found(audited(tmp_path, {"a.c": text})) == []


def test_a_copied_function_is_a_duplicate(tmp_path):
    body = "".join(f"    total += weigh(items[{n}], rate * {n}) + tax(total, {n});\n" for n in range(8))
    function = f"int NAME(int *items, int rate) {{\n    int total = 0;\n{body}    return total;\n}}\n"
    report = audited(
        tmp_path, {"a.c": function.replace("NAME", "price"), "b.c": function.replace("NAME", "cost")}
    )

    assert len(report.duplicates) == 1
