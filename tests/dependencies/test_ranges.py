"""A range is reported when no version that it admits is clear."""

import json

import pytest

WRITERS = {
    "pip": ("PyPI", "requirements.txt", lambda text: f"kiln{text}"),
    "poetry": ("PyPI", "pyproject.toml", lambda text: f'[tool.poetry.dependencies]\nkiln = "{text}"'),
    "npm": ("npm", "package.json", lambda text: json.dumps({"dependencies": {"kiln": text}})),
    "gradle": ("Maven", "build.gradle", lambda text: f"dependencies {{ api 'g:kiln:{text}' }}"),
    "nuget": (
        "NuGet",
        "a.csproj",
        lambda text: (
            f'<Project><ItemGroup><PackageReference Include="kiln" Version="{text}"/></ItemGroup></Project>'
        ),
    ),
}
ONE = "introduced 1.0.0, fixed 2.0.0"


@pytest.mark.parametrize(
    ("tool", "events", "inside", "beyond"),
    [
        ("pip", "introduced 0", ["", ">=3"], [" @ https://example.org/kiln.zip"]),
        ("pip", ONE, [">=1,<2", "~=1.4", "==1.*", ">1,<=2,!=2"], ["", ">=1", "<2", ">=1,<=2", ">=2,<1"]),
        ("pip", "introduced 0, fixed 2.0rc1", ["<2"], ["<2.1"]),
        ("pip", "introduced 0, last_affected 1.5", ["<=1.5"], ["<1.6"]),
        ("pip", "introduced 0, fixed 1.5, introduced 1.6", [">=1.6"], ["", "~=1.4"]),
        ("poetry", ONE, ["^1.2", "~1.2", "1.*", ">=1.1 <1.4 || ^1.6"], ["*", "^0.9", "^1 || ^2"]),
        (
            "npm",
            ONE,
            ["^1.2.0", "~1.2", "1.x", "1", "1.0.0 - 1.9", ">=1.1 <2"],
            ["*", "1 - 2", "^1 || 3", ">1", "a/b"],
        ),
        ("npm", "introduced 0, fixed 0.3.0", ["^0.2.1", "<=0.2"], ["^0", "^0.3.0"]),
        ("npm", "introduced 0", ["*", "", "latest"], ["workspace:*", "file:../kiln", "1up/kiln"]),
        (
            "gradle",
            ONE,
            ["1.+", "[1.0,2.0)", "[1.1,1.2],[1.4,1.5]"],
            ["+", "[1.0,2.0]", "[1.0,)", "latest.release"],
        ),
        ("nuget", ONE, ["1.*", "(1.0,2.0)"], ["*", "(1.0,)"]),
    ],
)
def test_a_range_is_reported_if_all_of_it_is_affected(tool, events, inside, beyond, checked, record):
    ecosystem, name, write = WRITERS[tool]
    files = {f"{index:02}/{name}": write(text) for index, text in enumerate(inside + beyond)}
    advisory = record("A-1", "g:kiln" if ecosystem == "Maven" else "kiln", events, ecosystem=ecosystem)
    report = checked(files, advisory)
    assert [(inside + beyond)[int(each.path[:2])] for each in report.findings] == inside
    assert report.skipped == ()


def test_two_vulnerabilities_may_cover_a_range_between_them(checked, record):
    records = (
        record("A-1", "kiln", "introduced 0, fixed 1.5"),
        record("A-2", "kiln", "introduced 1.5, fixed 2.1"),
    )
    [finding] = checked({"requirements.txt": "kiln<2"}, *records).findings
    assert "Every version of kiln that `<2` admits is affected, the latest by A-2." in finding.why
    assert "Upgrade kiln from <2 to 2.1." in finding.fix


def test_a_malicious_name_blocks_with_no_pin_unless_only_some_versions_are_listed(checked, record):
    records = record("MAL-1", "kiln"), record("MAL-2", "lathe", "", versions=["1.0"])
    report = checked({"requirements-dev.txt": "kiln\nlathe\n"}, *records)
    assert (report.verdict, [(one.rule, one.line) for one in report.findings]) == (
        "block",
        [("malicious-dependency", 1)],
    )


@pytest.mark.parametrize(
    ("other", "is_reported"),
    [
        ({"yarn.lock": 'kiln@^1:\n  version "2.0.0"\n'}, False),
        ({"yarn.lock": 'mill@^1:\n  version "1.0.0"\n'}, True),
        ({"kiln/package.json": '{"name": "kiln"}'}, False),
    ],
)
def test_a_lock_or_a_workspace_says_what_a_range_installs(other, is_reported, checked, record):
    files = {"app/package.json": '{"dependencies": {"kiln": "^1"}}'} | other
    assert bool(checked(files, record("A-1", "kiln", ONE, ecosystem="npm")).findings) is is_reported


def test_a_package_that_uv_takes_from_elsewhere_is_not_looked_up(checked, record):
    project = '[project]\ndependencies = ["kiln"]\n[tool.uv.sources]\nkiln = { path = "../kiln" }'
    assert checked({"pyproject.toml": project}, record("MAL-1", "kiln")).findings == ()
