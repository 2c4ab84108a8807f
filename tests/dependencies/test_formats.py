"""In each sample, `kiln` 1.2.0 is needed at run time, and `lathe` 2.0.0 only in development."""

import json

import pytest

PACKAGE_JSON = '{"dependencies": {"mill": "^1"}, "devDependencies": {"bench": "^1"}}'
POETRY = '[tool.poetry.dependencies]\nmill = "^1"\n[tool.poetry.group.test.dependencies]\nBench = "*"\n'


def pretty(value):
    return json.dumps(value, indent=2)


SAMPLES = {
    "requirements": {
        "requirements.txt": """
            --index-url https://packages.example.org/simple
            -r deploy/common.txt
            -e git+https://example.org/ranged.git#egg=ranged
            ./wheels/ranged-1.0.0-py3-none-any.whl
            ranged @ https://example.org/ranged.zip
            ranged>=1.0.0
            ranged==1.*
            ranged~=1.0.0  # was ranged==1.0.0
        """,
        "deploy/common.txt": """
            Kiln[fast] == 1.2.0 ; python_version >= "3.9" \\
                --hash=sha256:00
        """,
        "requirements/dev.in": "lathe==2.0.0",
    },
    "pyproject": {
        "pyproject.toml": """
            [project]
            # "kiln==1.2.0" is held back.
            dependencies = [
                "ranged>=1.0.0",
                "local @ {root:uri}/local",
                "kiln==1.2.0",
            ]
            [dependency-groups]
            checks = [{include-group = "other"}, "lathe==2.0.0"]
        """
    },
    "poetry": {
        "pyproject.toml": """
            [tool.poetry.dependencies]
            python = "3.12"
            ranged = "^1.0.0"
            kiln = {version = "1.2.0", extras = ["fast"]}
            [tool.poetry.group.dev.dependencies]
            lathe = "==2.0.0"
        """
    },
    "poetry.lock with groups": {
        "poetry.lock": """
            [[package]]
            name = "kiln"
            version = "1.2.0"
            groups = ["main", "dev"]
            [[package]]
            name = "ranged"
            version = "1.0.0"
            [package.source]
            type = "directory"
            [[package]]
            name = "lathe"
            version = "2.0.0"
            category = "dev"
        """
    },
    "poetry.lock without groups": {
        "pyproject.toml": POETRY,
        "poetry.lock": """
            [[package]]
            name = "bench"
            version = "1.0.0"
            [package.dependencies]
            kiln = "*"
            Lathe = "*"
            [[package]]
            name = "kiln"
            version = "1.2.0"
            [[package]]
            name = "lathe"
            version = "2.0.0"
            [[package]]
            name = "mill"
            version = "1.0.0"
            [package.dependencies]
            kiln = "*"
        """,
    },
    "uv.lock": {
        "uv.lock": """
            [[package]]
            name = "ranged"
            version = "1.0.0"
            source = { editable = "." }
            dependencies = [{ name = "kiln" }]
            [package.dev-dependencies]
            dev = [{ name = "lathe" }]
            [[package]]
            name = "kiln"
            version = "1.2.0"
            source = { registry = "https://packages.example.org/simple" }
            [[package]]
            name = "lathe"
            version = "2.0.0"
            source = { registry = "https://packages.example.org/simple" }
            dependencies = [{ name = "kiln" }]
        """
    },
    "Pipfile.lock": {
        "Pipfile.lock": pretty(
            {
                "_meta": {"pipfile-spec": 6},
                "default": {"ranged": {"git": "https://example.org/r.git"}, "kiln": {"version": "==1.2.0"}},
                "develop": {"kiln": {"version": "==1.2.0"}, "lathe": {"version": "==2.0.0"}},
            }
        )
    },
    "package.json": {
        "package.json": pretty(
            {
                "dependencies": {"ranged": "^1.0.0", "oven": "npm:kiln@1.2.0"},
                "devDependencies": {"lathe": "=2.0.0", "ranged": "1.0"},
            }
        )
    },
    "package-lock.json 1": {
        "package-lock.json": pretty(
            {
                "dependencies": {
                    "ranged": {"version": "file:../ranged"},
                    "mill": {"version": "1.0.0", "dependencies": {"oven": {"version": "npm:kiln@1.2.0"}}},
                    "lathe": {"version": "2.0.0", "dev": True},
                }
            }
        )
    },
    "package-lock.json 3": {
        "package-lock.json": pretty(
            {
                "packages": {
                    "": {"name": "ranged", "version": "1.0.0"},
                    "packages/ranged": {"name": "ranged", "version": "1.0.0"},
                    "node_modules/ranged": {"resolved": "packages/ranged", "link": True},
                    "node_modules/a/node_modules/ranged": {"version": "1.0.0", "resolved": "git+ssh://a/b"},
                    "node_modules/@a/b/node_modules/oven": {"name": "kiln", "version": "1.2.0"},
                    "node_modules/lathe": {"version": "2.0.0", "dev": True},
                }
            }
        )
    },
    "yarn 1": {
        "package.json": PACKAGE_JSON,
        "yarn.lock": """
            # yarn lockfile v1
            bench@^1:
              version "1.0.0"
              dependencies:
                kiln "^1.0.0"
                lathe "^2"
                version "^9"

            "kiln@>=1 <2", kiln@^1.0.0:
              version "1.2.0"

            lathe@^2:
              version "2.0.0"

            mill@^1:
              version "1.0.0"
              dependencies:
                "kiln" ">=1 <2"

            "ranged@file:../ranged":
              version "1.0.0"
        """,
    },
    "yarn 4": {
        "package.json": PACKAGE_JSON,
        "yarn.lock": """
            __metadata:
              version: 8
            "bench@npm:^1":
              version: 1.0.0
              dependencies: {lathe: "npm:^2"}
            "lathe@npm:^2, lathe@npm:2.0.0":
              version: 2.0.0
              resolution: "lathe@npm:2.0.0"
            "mill@npm:^1":
              version: 1.0.0
              dependencies: {oven: "npm:kiln@^1"}
            "oven@npm:kiln@^1":
              version: 1.2.0
              resolution: "kiln@npm:1.2.0"
            "ranged@workspace:.":
              version: 0.0.0-use.local
              dependencies: {bench: "npm:^1", mill: "npm:^1"}
        """,
    },
    "pnpm 5": {
        "pnpm-lock.yaml": """
            lockfileVersion: 5.4
            packages:
              /kiln/1.2.0_ranged@1.0.0: {dev: false}
              /lathe/2.0.0: {dev: true}
              file:ranged: {name: ranged, version: 1.0.0, resolution: {type: directory}}
        """
    },
    "pnpm 6": {
        "pnpm-lock.yaml": """
            lockfileVersion: '6.0'
            packages:
              /kiln@1.2.0(ranged@1.0.0): {dev: false}
              /@other/ranged@1.0.0: {dev: false}
              /lathe@2.0.0: {dev: true}
        """
    },
    "pnpm 9": {
        "pnpm-lock.yaml": """
            lockfileVersion: '9.0'
            importers:
              .:
                dependencies: {oven: {specifier: 'npm:@a/mill@1', version: '@a/mill@1.0.0'}}
                devDependencies: {lathe: {specifier: ^2, version: 2.0.0(@a/mill@1.0.0)}}
            packages:
              '@a/mill@1.0.0': {}
              kiln@1.2.0: {}
              lathe@2.0.0: {}
            snapshots:
              '@a/mill@1.0.0': {dependencies: {kiln: 1.2.0}}
              lathe@2.0.0(@a/mill@1.0.0): {dependencies: {'@a/mill': 1.0.0}}
        """
    },
    "composer.lock": {
        "composer.lock": pretty(
            {
                "packages": [
                    {"name": "ranged", "version": "1.0.0", "dist": {"type": "path"}, "autoload": []},
                    {"name": "kiln", "version": "v1.2.0", "authors": [{"name": "A", "version": "x"}]},
                ],
                "packages-dev": [{"name": "lathe", "version": "2.0.0"}],
            }
        )
    },
    "go.mod": {
        "go.mod": """
            module example.org/shop
            go 1.22
            require ranged v1.0.0
            require (
                oven v0.1.0 // indirect
            )
            exclude lathe v2.0.0
            replace (
                ranged => ../ranged
                oven v0.1.0 => kiln v1.2.0
                unused => lathe v2.0.0
            )
        """
    },
    "Cargo.lock": {
        "Cargo.lock": """
            [[package]]
            name = "ranged"
            version = "1.0.0"
            [[package]]
            name = "kiln"
            version = "1.2.0"
            source = "registry+https://packages.example.org/index"
        """
    },
    "pom.xml": {
        "pom.xml": """\
            <?xml version="1.0" encoding="ISO-8859-1"?>
            <project xmlns="urn:example">
              <name>Bj&oslash;rk é</name>
              <properties><base>1.2</base><oven>${base}.0</oven><loop>${loop}</loop></properties>
              <dependencies>
                <dependency><groupId>g</groupId><artifactId>ranged</artifactId>
                  <version>[1.0.0,2)</version></dependency>
                <dependency><groupId>g</groupId><artifactId>ranged</artifactId>
                  <version>${loop}</version></dependency>
                <dependency><groupId>g</groupId><artifactId>kiln</artifactId>
                  <version>${oven}</version></dependency>
                <dependency><groupId>g</groupId><artifactId>lathe</artifactId>
                  <version>[2.0.0]</version><scope>test</scope></dependency>
              </dependencies>
            </project>
        """
    },
}


@pytest.fixture
def records(record):
    events = {
        "kiln": "introduced 1.2.0, fixed 1.2.1",
        "lathe": "introduced 2.0.0",
        "ranged": "introduced 0, fixed 1.0.1",
    }
    return [
        record(
            f"{ecosystem}-{name}", f"g:{name}" if ecosystem == "Maven" else name, span, ecosystem=ecosystem
        )
        for ecosystem in ("PyPI", "npm", "Go", "Maven", "Packagist", "crates.io")
        for name, span in events.items()
    ]


@pytest.mark.parametrize("sample", SAMPLES)
def test_exact_versions_are_found_at_their_lines_and_nothing_else_is(sample, saved, checked, records):
    report = checked(saved(SAMPLES[sample]), *records)
    assert report.skipped == ()
    found = [(finding.references[0].partition("-")[2], finding.status) for finding in report.findings]
    has_development = sample not in ("go.mod", "Cargo.lock")
    assert found == [("kiln", "CONFIRMED"), ("lathe", "PARTIAL")][: 1 + has_development]
    for finding, (name, _) in zip(report.findings, found, strict=True):
        assert name in finding.code.lower()
        assert not finding.code.lstrip().startswith("#")


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("package.json", '{\n"dependencies": {,}}', "line 2"),
        ("package.json", "[1]", "Expected `object`"),
        ("package-lock.json", "[" * 100_000, "nested too deeply"),
        ("package-lock.json", '{"packages": {"node_modules/a": 1}}', "$.packages"),
        ("package-lock.json", '{"dependencies": {"a": ' * 5000 + "{}" + "}}" * 5000, "nested too deeply"),
        ("composer.lock", '{"packages": [{"name": "a/b"}]}', "version"),
        ("Pipfile.lock", "", "invalid JSON"),
        ("pyproject.toml", "[project\n", "line 1"),
        ("pyproject.toml", '[project]\ndependencies = ["a=1"]', "'a=1' is not a requirement"),
        ("poetry.lock", "package = 3", "Expected `array`"),
        ("requirements.txt", "a\nb=1.0\n", "line 2"),
        ("yarn.lock", 'a@1:\n<<<<<<< HEAD\n  version "1.0.0"\n', "line 2"),
        ("yarn.lock", "a@1:\n", "line 1"),
        ("yarn.lock", f"__metadata: {{}}\n{BOMB}", "aliases"),
        ("pnpm-lock.yaml", BOMB, "aliases"),
        ("pnpm-lock.yaml", "just words", "lockfileVersion"),
        ("go.mod", "require (\n a v1.0.0\n", "line 1"),
        ("go.mod", "require a\n", "line 1"),
        ("pom.xml", "<project><a></project>", "mismatched tag"),
        ("pom.xml", '<!DOCTYPE p [<!ENTITY a "x">]><project>&a;</project>', "entity"),
        ("pom.xml", "<a>" * 1000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_does_not_parse_is_listed_and_the_rest_goes_on(name, text, cause, checked, records):
    report = checked({f"broken/{name}": text, "requirements.txt": "kiln==1.2.0"}, *records)
    [skip] = report.skipped
    assert (skip.path, skip.kind) == (f"broken/{name}", "syntax_error")
    assert cause in skip.reason
    assert len(report.findings) == 1


def test_one_bad_requirement_does_not_hide_the_others(checked, records):
    report = checked({"requirements.txt": "what is this\nkiln==1.2.0\n"}, *records)
    assert [finding.line for finding in report.findings] == [2]
    assert len(report.skipped) == 1
