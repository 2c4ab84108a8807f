import pytest

MARKER = "<!-- probata:v1:probata -->"
HARMLESS = {"app.py": "x = 2\n"}


def verdicts(hub):
    return [body.partition("**Audit Verdict**: ")[2].partition("\n")[0] for body in hub.bodies]


def test_one_comment_is_updated_in_place(job, hub, github, flaw):
    job.on_pull_request({"new.py": flaw})
    assert github("audit").summary.strip() in hub.bodies[0]
    assert verdicts(hub) == ["block"]
    head = job.on_pull_request(HARMLESS)
    github("audit")
    assert verdicts(hub) == ["pass"]
    assert hub.bodies[0].endswith(f"**Commit**: {head}\n**Run**: <{hub.url}/acme/shop/actions/runs/5>\n")


def test_only_its_own_comment_is_touched_on_whatever_page(job, hub, github):
    for account in [99, None] * 100:
        hub.add(account, f"{MARKER}\npasted")
    hub.add(hub.account, f"Another workflow quotes {MARKER}")
    others = hub.bodies
    job.on_pull_request(HARMLESS)
    github("audit")
    github("audit")
    assert (hub.bodies[:-1], verdicts(hub)[-1]) == (others, "pass")


def test_each_name_has_a_comment_and_stays_inside_the_marker(job, hub, github):
    job.on_pull_request(HARMLESS)
    for name in ("probata", "a --> @b\n", "probata"):
        github("audit", "--name", name)
    assert [body.split("\n")[0] for body in hub.bodies] == [MARKER, "<!-- probata:v1:a%20--%3E%20%40b%0A -->"]


@pytest.mark.parametrize(
    ("files", "options", "code", "words"),
    [
        ({"app.py": "x = 3\n"}, ["--fail-on=hgih"], 2, "Did you mean high?"),
        ({"b.py": "def (:"}, [], 3, "b.py"),
    ],
)
def test_a_failed_run_replaces_a_pass(job, hub, github, files, options, code, words):
    job.on_pull_request(HARMLESS)
    github("audit")
    job.on_pull_request(files)
    assert github("audit", *options).code == code
    assert verdicts(hub) == ["block"]
    assert words in hub.bodies[0]


def test_a_run_that_never_reaches_its_end_leaves_no_pass(job, hub, github):
    job.on_pull_request(HARMLESS)
    github("prepare")
    assert hub.comments == []
    github("audit")
    step = github("prepare", "--ecosystems=pip")
    assert (step.code, verdicts(hub)) == (2, ["pending"])
    assert "'pip' is not an ecosystem" in step.log


def test_the_run_of_an_older_commit_is_silent(job, hub, github):
    job.on_pull_request(HARMLESS)
    hub.add(hub.account, f"{MARKER}\n**Audit Verdict**: block\n")
    hub.pull["head"] = {"sha": "2" * 40}
    assert (github("prepare").code, github("audit").code, verdicts(hub)) == (0, 0, ["block"])


@pytest.mark.parametrize("code", [0, 1])
def test_a_read_only_token_gives_a_warning_and_the_same_verdict(job, hub, github, flaw, code):
    hub.read_only = True
    job.on_pull_request({"new.py": flaw} if code else HARMLESS)
    step = github("audit")
    assert step.code == code
    assert step.commands[0].startswith("::warning ")
    assert "pull-requests: write" in step.commands[0]


@pytest.mark.parametrize("status", [200, 307, 500])
def test_an_odd_answer_is_neither_followed_nor_shown(job, hub, github, status):
    hub.fault = (status, f"<p>{hub.token}</p>".encode())
    job.on_pull_request(HARMLESS)
    step = github("audit")
    assert (step.code, hub.requests) == (0, [("POST", "/api/graphql")])
    assert "comment was not written" in step.commands[0]
    assert hub.token not in step.log


@pytest.mark.parametrize("token", ["", "made-up\nvalue", "made-up-é", "made-up-and-expired"])
def test_an_unusable_token_gives_a_warning_that_does_not_quote_it(job, github, token):
    job.on_pull_request(HARMLESS)
    job.set(GITHUB_TOKEN=token)
    step = github("audit")
    assert step.code == 0
    assert "comment was not written" in step.commands[0]
    assert "made-up" not in step.log


def test_with_the_comment_off_nothing_is_sent(job, hub, github):
    job.on_pull_request(HARMLESS)
    assert [github(command, "--comment=false").code for command in ("prepare", "audit")] == [0, 0]
    assert hub.requests == []
