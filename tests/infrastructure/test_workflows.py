import pytest

PATH = ".github/workflows/ci.yml"
HEAD = "{uses: actions/checkout@v5, with: {ref: '${{ github.event.pull_request.head.sha }}'}}"
OPTED_IN = HEAD.replace("v5", "v7").replace("{ref", "{allow-unsafe-pr-checkout: true, ref")


@pytest.fixture
def outcome(audited):
    def audit(on, *steps, job=""):
        listed = "".join(f"      - {step}\n" for step in steps)
        report = audited({PATH: f"on: {on}\npermissions: {{}}\njobs:\n  a:\n    {job}\n    steps:\n{listed}"})
        return [f"{f.severity} {f.status}" for f in report.findings] + ["refuted" for _ in report.refuted]

    return audit


@pytest.mark.parametrize(
    ("expression", "is_injected"),
    [
        ("GitHub.Event['issue'].TITLE", True),
        ("format('{0}}}', github.event.issue.body)", True),
        ("toJSON(github.event)", True),
        ("github.event.issue.title || 'none'", True),
        ("github.event.issue.title && 'some'", False),
        ("contains(github.event.issue.title, 'bug')", False),
        ("github.event.issue.title == 'x' || !github.event.issue.body", False),
        ("'github.event.issue.title'", False),
        ("github.event.issue.number", False),
        ("(" * 5000, False),
    ],
    ids=lambda value: str(value)[:40],
)
def test_only_an_expression_that_yields_the_text_injects(outcome, expression, is_injected):
    assert outcome("issues", f"run: echo ${{{{ {expression} }}}}") == ["high CONFIRMED"] * is_injected


@pytest.mark.parametrize(
    ("on", "job", "expected"),
    [
        ("pull_request_target", "", "high CONFIRMED"),
        ("pull_request", "", "medium PARTIAL"),
        ("workflow_call", "", "medium PARTIAL"),
        ("schedule", "", "refuted"),
        ("[push, pull_request_target]", "if: github.event_name == 'push'", "refuted"),
        ("pull_request_target", "if: github.event.pull_request.user.login == 'ann'", "medium PARTIAL"),
        ("pull_request_target", "if: github.actor != 'ann'", "high CONFIRMED"),
        ("pull_request_target", "if: github.actor == 'ann' || github.run_attempt == 1", "high CONFIRMED"),
    ],
)
def test_triggers_and_conditions_decide_who_can_inject(outcome, on, job, expected):
    assert outcome(on, "run: echo ${{ github.event.pull_request.title }}", job=job) == [expected]


def test_text_is_followed_through_variables_and_outputs(agrees):
    agrees(
        {
            PATH: """
            on: [issues]
            permissions: {}
            env:
              TITLE: ${{ github.event.issue.title }}
              LOOP: ${{ env.LOOP }}
            jobs:
              first:
                outputs:
                  title: ${{ steps.read.outputs.title }}
                steps:
                  - id: read
                    run: |
                      echo "title=$TITLE" >> "$GITHUB_OUTPUT"
                      echo "${{ env.TITLE }} ${{ env.LOOP }}" # high: workflow-expression-injection
                  - run: echo "${{ env.TITLE }}"
                    env: {TITLE: fixed}
              second:
                needs: first
                steps:
                  - uses: actions/github-script@v8
                    with:
                      script: f("${{ needs.first.outputs.title }}") # medium?: workflow-expression-injection
            """,
            "tool/action.yml": """
            runs:
              using: composite
              steps:
                - run: git push origin ${{ github.head_ref }} # medium?: workflow-expression-injection
            """,
        }
    )


@pytest.mark.parametrize(
    ("on", "job", "steps", "expected"),
    [
        ("pull_request_target", "", [HEAD, "run: npm ci"], ["high CONFIRMED"]),
        ("pull_request_target", "", [HEAD, "uses: ./build"], ["high CONFIRMED"]),
        ("pull_request_target", "", ["run: npm ci", HEAD, "run: wc -l README"], ["low PARTIAL"]),
        ("pull_request_target", "", [HEAD.replace("{ref", "{path: fork, ref"), "run: make"], ["low PARTIAL"]),
        ("pull_request_target", "", ["uses: actions/checkout@v5", "run: npm ci"], []),
        ("pull_request_target", "environment: reviewed", [HEAD, "run: make"], ["medium PARTIAL"]),
        ("{pull_request_target: {types: [labeled]}}", "", [HEAD, "run: make"], ["medium PARTIAL"]),
        ("pull_request_target", "", [HEAD.replace("v5", "v7"), "run: make"], ["refuted"]),
        ("pull_request_target", "", [OPTED_IN, "run: make"], ["high CONFIRMED"]),
        ("issue_comment", "", ["run: gh pr checkout 1", "run: ./test.sh"], ["high CONFIRMED"]),
        (
            "pull_request_target",
            "if: github.event.pull_request.head.repo.full_name == github.repository",
            [HEAD, "run: make"],
            ["refuted"],
        ),
    ],
)
def test_a_checkout_blocks_only_when_any_forks_code_is_run(outcome, on, job, steps, expected):
    assert outcome(on, *steps, job=job) == expected


def test_unpinned_actions_are_one_finding_for_each_file(audited):
    steps = "[{uses: a/b@v1}, {uses: actions/cache@v4}, {uses: ./own}, {uses: c/d@main}, {uses: a/b@v1}]"
    (finding,) = audited({PATH: f"on: push\njobs: {{a: {{steps: {steps}}}}}"}).findings
    assert finding.why.startswith("Not pinned to a commit: a/b, c/d. ")


def test_a_workflow_that_is_put_away_need_not_pin_its_actions(audited):
    workflow = "on: push\njobs: {a: {steps: [{uses: a/b@v1}]}}"
    folders = ("old-workflows", "ci/workflows.disabled", "backup-tool/.github/workflows", "scaffold")
    report = audited({f"{folder}/ci.yml": workflow for folder in folders})
    assert [finding.path for finding in report.findings] == [f"{folder}/ci.yml" for folder in folders[2:]]


def test_a_workflow_is_known_outside_its_folder_and_its_name_makes_it_no_test(audited):
    report = audited({"gpu_tests.yml": "on: push\npermissions: write-all\njobs: {}\n"})
    assert [(f.rule, f.test_code) for f in report.findings] == [("workflow-write-all", False)]
