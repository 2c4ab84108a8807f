"""In each sample, `kiln` 1.2.0 is needed at run time, and `lathe` 2.0.0 only in development."""

import json
import subprocess
import textwrap

import pytest

import probata
from probata.checks.dependencies.inventory import inventory_of
from probata.core.target import Target

CATALOG = """
    [versions]
    oven = { strictly = "[1.0, 2.0[", prefer = "1.2.0" }
    [libraries]
    big-kiln = { group = "g", name = "kiln", version.ref = "oven" }
    lathe = "g:lathe:2.0.0"
    [bundles]
    bench = ["lathe"]
"""
SAMPLES = {
    "pylock": {
        "pylock.web.toml": """
            lock-version = "1.0"
            [[packages]]
            name = "clear"
            version = "1.0.0"
            vcs = { type = "git", url = "https://example.org/clear" }
            [[packages]]
            name = "kiln"
            version = "1.2.0"
            marker = "'default' in dependency_groups or 'test' in dependency_groups"
            [[packages.wheels]]
            name = "other.whl"
            [[packages]]
            name = "lathe"
            version = "2.0.0"
            marker = "'test' in dependency_groups"
        """
    },
    "Pipfile": {
        "Pipfile": """
            [[source]]
            name = "clear"
            [scripts]
            clear = "*"
            [packages]
            clear = { git = "https://example.org/clear" }
            kiln = { version = "==1.2.0", extras = ["fast"] }
            [dev-packages]
            lathe = "==2.0.0"
        """
    },
    "setup.cfg": {
        "setup.cfg": """
            [metadata]
            description = 100% clear
            [options]
            install_requires =
                # clear==1.0.0
                kiln == 1.2.0; python_version > "3"  # held back
            [options.extras_require]
            test = lathe==2.0.0
        """
    },
    "conda": {
        "environment.yml": "dependencies:\n  - python=3.12\n  - forge::kiln=1.2.0=pyh0_0\n",
        "environment-dev.yml": "dependencies:\n- pip\n- pip:\n  - -e .\n  - lathe==2.0.0\n",
    },
    "bun": {
        "bun.lock": """
            {
              // Written by bun.
              "workspaces": {"": {"dependencies": {"oven": "npm:mill@1"},
                "devDependencies": {"lathe": "2",},},},
              "packages": {
                "clear": ["clear@github:shop/clear#1", {}, "a//b,]"],
                "oven": ["mill@1.0.0", "", {"dependencies": {"kiln": "1"}}, "sha512-"],
                "oven/kiln": ["kiln@1.2.0", "", {}, "sha512-"],
                "lathe": ["lathe@2.0.0", "", {"dependencies": {"kiln": "1"}}, "sha512-"],
              }
            }
        """
    },
    "pnpm with a registry": {
        "pnpm-lock.yaml": """
            lockfileVersion: 5.4
            packages:
              code.example.org/shop/clear/0123abc: {}
              packages.example.org+8443/kiln/1.2.0_@a+mill@1.0.0: {}
              packages.example.org/lathe@2.0.0: {dev: true}
        """
    },
    "Groovy": {
        "build.gradle": """
            ext.versions = [oven: '1.2.0', other: '9']
            def quote = ~/["{]/
            dependencies {
                // implementation 'g:clear:1.0.0'
                implementation("g:kiln:${versions.oven}@jar") {
                    exclude group: 'g', name: 'clear', version: '1.0.0'
                }
                implementation project(':clear')
                testImplementation group: 'g', name: 'lathe',
                    version: '2.0.0'
            }
        """
    },
    "Kotlin": {
        "build.gradle.kts": """
            val oven = "1.2.0"
            dependencies {
                /* api("g:clear:1.0.0") */
                api("g:kiln") { version { strictly(oven) } }
                "integrationTestImplementation"("g", "lathe", "2.0.0")
            }
        """
    },
    "Gradle's catalog": {
        "gradle/libs.versions.toml": CATALOG,
        "app/build.gradle.kts": "dependencies { api(libs.big.kiln); testApi(libs.bundles.bench) }",
    },
    "Gradle's lock": {
        "build.gradle": "dependencies { implementation 'g:clear:1.0.0' }",
        "gradle.lockfile": """
            # Generated.
            g:clear:1.0.1=runtimeClasspath
            g:kiln:1.2.0=runtimeClasspath,testRuntimeClasspath
            g:lathe:2.0.0=testRuntimeClasspath
            empty=annotationProcessor
        """,
    },
    "Bundler": {
        "Gemfile": "group :development, :test do\n  if RUBY_VERSION\n  end\n  gem 'lathe'\nend\ngem 'mill'\n",
        "Gemfile.lock": """
            GIT
              remote: https://example.org/clear.git
              specs:
                clear (1.0.0)

            GEM
              remote: https://packages.example.org/
              specs:
                kiln (1.2.0-x86_64-linux)
                lathe (2.0.0)
                  kiln (>= 1)
                mill (1.0.0)
                  kiln (~> 1.0, >= 1.1)

            DEPENDENCIES
              clear!
              lathe (~> 2)
              mill

            BUNDLED WITH
               2.5.1
        """,
    },
    "MSBuild": {
        "Directory.Build.props": "<Project><PropertyGroup><Lathe>2.0.0</Lathe></PropertyGroup></Project>",
        "Shop/Shop.csproj": """
            <Project>
              <ItemGroup>
                <!-- <PackageReference Include="Clear" Version="1.0.0" /> -->
                <PackageReference Include="Kiln"><Version>[1.2.0,2)</Version></PackageReference>
              </ItemGroup>
            </Project>
        """,
        "Tests/Tests.fsproj": """
            <Project><ItemGroup>
              <PackageReference Include="Microsoft.NET.Test.Sdk" Version="17.0.0" />
              <PackageReference Include="Lathe" Version="$(lathe)" />
            </ItemGroup></Project>
        """,
    },
    "central versions": {
        "Directory.Packages.props": """
            <Project><ItemGroup>
              <PackageVersion Include="Kiln" Version="1.2.0" />
              <PackageVersion Include="Lathe" Version="1.0.0" />
            </ItemGroup></Project>
        """,
        "Shop/Shop.csproj": """
            <Project><ItemGroup>
              <PackageReference Include="kiln" />
              <PackageReference Include="Lathe" VersionOverride="2.0.0"
                PrivateAssets="all" IncludeAssets="build" />
            </ItemGroup></Project>
        """,
    },
    "NuGet's lock": {
        "Shop.csproj": """
            <Project><ItemGroup>
              <PackageReference Include="Lathe" Version="2.*" PrivateAssets="all" IncludeAssets="analyzers" />
            </ItemGroup></Project>
        """,
        "packages.lock.json": json.dumps(
            {
                "dependencies": {
                    "net8.0": {
                        "clear": {"type": "Project", "dependencies": {"Kiln": "[1.2.0, )"}},
                        "Kiln": {"type": "Transitive", "resolved": "1.2.0"},
                        "Lathe": {"type": "Direct", "resolved": "2.0.0"},
                    }
                }
            },
            indent=2,
        ),
    },
    "packages.config": {
        "packages.config": """
            <packages>
              <package id="Kiln" version="1.2.0" />
              <package id="Lathe" version="2.0.0" developmentDependency="true" />
            </packages>
        """
    },
}


@pytest.fixture
def records(record):
    events = {
        "kiln": "introduced 1.2.0, fixed 1.2.1",
        "lathe": "introduced 2.0.0",
        "clear": "introduced 0, fixed 1.0.1",
    }
    return [
        record(
            f"{ecosystem}-{name}", f"g:{name}" if ecosystem == "Maven" else name, span, ecosystem=ecosystem
        )
        for ecosystem in ("PyPI", "npm", "Go", "Maven", "RubyGems", "NuGet")
        for name, span in events.items()
    ]


def found_in(report):
    return [(finding.references[0].partition("-")[2], finding.status) for finding in report.findings]


def places(report):
    return [(finding.path, finding.line, finding.status) for finding in report.findings]


@pytest.mark.parametrize("sample", SAMPLES)
def test_versions_are_found_at_their_lines_and_nothing_else_is(sample, saved, checked, records):
    report = checked(saved(SAMPLES[sample]), *records)
    assert report.skipped == ()
    assert found_in(report) == [("kiln", "CONFIRMED"), ("lathe", "PARTIAL")]
    assert all(
        name in each.code.lower() for each, (name, _) in zip(report.findings, found_in(report), strict=True)
    )
    assert [gap for gap in report.coverage.gaps if gap.kind == "format"] == []


@pytest.mark.parametrize(
    ("sample", "kiln", "lathe"),
    [
        ("pylock", "pypi/kiln", "pypi/lathe"),
        ("Pipfile", "pypi/kiln", "pypi/lathe"),
        ("setup.cfg", "pypi/kiln", "pypi/lathe"),
        ("conda", "conda/kiln", "pypi/lathe"),
        ("bun", "npm/kiln", "npm/lathe"),
        ("Groovy", "maven/g/kiln", "maven/g/lathe"),
        ("Gradle's catalog", "maven/g/kiln", "maven/g/lathe"),
        ("Gradle's lock", "maven/g/kiln", "maven/g/lathe"),
        ("Bundler", "gem/kiln", "gem/lathe"),
        ("MSBuild", "nuget/Kiln", "nuget/Lathe"),
        ("NuGet's lock", "nuget/Kiln", "nuget/Lathe"),
    ],
)
def test_the_bill_of_materials_lists_them(sample, kiln, lathe):
    documents = {path: textwrap.dedent(text) for path, text in SAMPLES[sample].items()}
    components = inventory_of(Target(name="shop", files={}, documents=documents)).document["components"]
    scopes = {one["purl"]: one["scope"] for one in components}
    assert (scopes[f"pkg:{kiln}@1.2.0"], scopes[f"pkg:{lathe}@2.0.0"]) == ("required", "excluded")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("pylock.toml", "packages = 3", "Expected `array`"),
        ("Pipfile", "[packages\n", "line 1"),
        ("setup.cfg", "[options]\nwhat\n", "line 2"),
        ("environment.yml", "dependencies:\n- a b c d\n", "line 2"),
        ("bun.lock", '{"packages": {\n"a": []}}', "line 2"),
        ("build.gradle", "\ndependencies {\n", "line 2"),
        ("build.gradle", "{" * 1000, "nested too deeply"),
        ("gradle.lockfile", "<<<<<<< HEAD", "line 1"),
        ("libs.versions.toml", "[libraries]\na = 1", "$.libraries"),
        ("Gemfile.lock", "GEM\n<<<<<<< HEAD", "line 2"),
        ("a.csproj", "<html/>", "<Project>"),
        ("packages.config", "<packages>", "invalid XML"),
        ("packages.lock.json", '{"dependencies": []}', "$.dependencies"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_does_not_parse_is_listed_with_its_cause(name, text, cause, checked, records):
    [skip] = checked({name: text}, *records).skipped
    assert (skip.path, skip.kind, cause in skip.reason) == (name, "syntax_error", True)


@pytest.mark.parametrize(
    ("setting", "text", "declaration"),
    [
        ("gradle.properties", "oven = 1.2.0", 'api "g:kiln:$oven"'),
        ("gradle.properties", "oven.version=1.2.0", """api("g:kiln:${property("oven.version")}")"""),
        ("build.gradle", "ext { oven = '1.2.0' }", "api 'g:kiln:' + rootProject.ext.oven"),
        ("build.gradle.kts", 'extra["oven"] = "1.2.0"', 'add("api", "g:kiln:${rootProject.extra["oven"]}")'),
        ("gradle/all.gradle", "ext.deps = [oven: 'g:kiln:1.2.0']", "api deps.oven"),
    ],
)
def test_a_gradle_version_stands_where_it_is_set(setting, text, declaration, checked, records):
    script = f'apply from: "$rootDir/gradle/all.gradle"\ndependencies {{ {declaration} }}'
    assert places(checked({setting: text, "app/build.gradle": script}, *records)) == [
        (setting, 1, "CONFIRMED")
    ]


def test_a_gradle_version_that_is_computed_is_named_as_open(checked, records):
    report = checked({"build.gradle": 'dependencies { api "g:kiln:${latest()}" }'}, *records)
    assert ("not_looked_up", ("build.gradle",)) in [(gap.kind, gap.paths) for gap in report.coverage.gaps]


def test_a_catalog_that_no_script_uses_only_chooses_versions(checked, records):
    report = checked({"gradle/libs.versions.toml": CATALOG}, *records)
    assert found_in(report) == [("kiln", "PARTIAL"), ("lathe", "PARTIAL")]


@pytest.mark.parametrize(
    ("files", "setting"),
    [
        (
            {"app/build.gradle": 'dependencies { api "g:kiln:$v" }', "gradle.properties": "v=1.2.1"},
            "gradle.properties",
        ),
        (
            {
                "a/a.csproj": "<Project><ItemGroup>"
                '<PackageReference Include="Kiln" Version="$(V)"/></ItemGroup></Project>',
                "Directory.Build.props": "<Project><PropertyGroup><V>1.2.1</V></PropertyGroup></Project>",
            },
            "Directory.Build.props",
        ),
    ],
)
def test_a_version_is_found_when_only_the_file_that_sets_it_is_asked_for(
    files, setting, audited, archive, records, tmp_path
):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    audited(files | {setting: files[setting].replace("1.2.1", "1.2.0")}, only=["cve_dependency"])
    report = probata.audit(tmp_path / setting, osv=archive(records), only=["cve_dependency"])
    assert places(report) == [(setting, 1, "CONFIRMED")]


def test_a_conda_package_is_in_doubt_until_it_is_known_to_be_python(checked, record):
    records = [
        record(f"A-{name}", name, "introduced 0, fixed 1.3") for name in ("kiln", "redis", "torch", "mill")
    ]
    environment = "dependencies: [kiln=1.2, redis=1.0.0, pytorch 1.2.*, mill=1, lathe]"
    report = checked({"environment.yml": environment}, *records, record("MAL-1", "lathe"))
    assert found_in(report) == [("torch", "CONFIRMED"), ("kiln", "PARTIAL")]


@pytest.mark.parametrize(("go", "lines"), [("go 1.16", [3]), ("", [3]), ("go 1.17", [])])
def test_go_sum_names_what_an_old_go_mod_leaves_out(go, lines, checked, records):
    sums = "clear v1.0.0 h1:a\nkiln v1.1.0 h1:a\nkiln v1.2.0 h1:a\nlathe v2.0.0/go.mod h1:a\n"
    report = checked({"go.mod": f"module shop\n{go}\nrequire clear v1.0.1\n", "go.sum": sums}, *records)
    assert places(report) == [("go.sum", line, "PARTIAL") for line in lines]


def pom(name, *parts):
    own = f"<groupId>g</groupId><artifactId>{name}</artifactId><version>1</version>"
    return "\n".join([f"<project>{own}", *parts, "</project>"])


def needs(name, more=""):
    named = f"<groupId>g</groupId><artifactId>{name}</artifactId>"
    return f"<dependencies><dependency>{named}{more}</dependency></dependencies>"


def manages(name, more):
    return f"<dependencyManagement>{needs(name, more)}</dependencyManagement>"


def oven(version):
    return f"<properties><oven>{version}</oven></properties>"


PARENT = "<parent><artifactId>all</artifactId></parent>"
OVEN = "<version>${oven}</version>"


def test_a_maven_child_may_lower_what_it_inherits(checked, records):
    files = {
        "pom.xml": pom("all", oven("1.2.1"), needs("kiln", OVEN)),
        "low/pom.xml": pom("low", PARENT, oven("1.2.0")),
        "same/pom.xml": pom("same", PARENT),
    }
    assert places(checked(files, *records)) == [("low/pom.xml", 3, "CONFIRMED")]


@pytest.mark.parametrize(("version", "status"), [("1", "CONFIRMED"), ("2", "PARTIAL")])
def test_a_bom_in_the_tree_sets_versions_by_its_own_properties(version, status, checked, records):
    imported = manages("bom", f"<version>{version}</version><type>pom</type><scope>import</scope>")
    files = {
        "bom/pom.xml": pom("bom", oven("1.2.0"), manages("kiln", OVEN), imported),
        "app/pom.xml": pom("app", oven("1.2.1"), imported, needs("kiln")),
    }
    [(path, _, found)] = places(checked(files, *records))
    assert (path, found) == ("bom/pom.xml", status)
