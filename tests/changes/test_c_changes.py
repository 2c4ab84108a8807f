"""Changes to C."""

import probata

FLAW = """\
void serve(int client) {
    char name[64];
    recv(client, name, sizeof name, 0);
    system(name);
}
"""
SAFE = FLAW.replace("system(name)", "puts(name)")


def test_an_old_flaw_does_not_count_against_a_change(repo):
    report = repo.change({"a.c": FLAW}, {"a.c": FLAW + "int count;\n"})

    assert (report.verdict, [gap.kind for gap in report.coverage.gaps]) == ("pass", ["memory_safety"])


def test_a_new_flaw_is_found_in_a_commit_and_in_a_bare_patch(repo):
    patch = repo.patch({"a.c": SAFE}, {"a.c": FLAW})

    for report in (repo.diff("HEAD~1..HEAD"), probata.audit_change(patch=patch)):
        assert [(one.path, one.line) for one in report.findings] == [("a.c", 4)]


def test_a_change_to_a_macro_in_a_header_is_blamed_for_what_it_opens(repo):
    program = {"a.c": '#include "run.h"\n' + FLAW.replace("system", "RUN"), "run.h": "#define RUN puts\n"}

    assert repo.change(program, {"run.h": "#define RUN system\n"}).verdict == "block"
