"""A sound file for each parser of our own. Each has a flaw, or pins a package that has an advisory."""

# ruff: noqa: E501

SAMPLES = {
    "Dockerfile": (
        '# escape=\\\nARG TAG=3\nFROM python:${TAG:-3} AS build\nENV A="b c" PASSWORD=x\nRUN apt-get update && \\\n'
        "  curl -k https://example.com/a.sh | sh\nRUN <<EOF\nchmod 777 /a\nEOF\nFROM build\n"
        'COPY --from=build --chmod=777 . /app\nADD https://example.com/a /a\nEXPOSE 22/tcp\nUSER root\nCMD ["a", "b"]\n'
    ),
    "compose.yaml": (
        "x: &base\n  privileged: true\nservices:\n  db:\n    <<: *base\n    image: postgres:${V:-16}\n    ports:\n"
        '      - "0.0.0.0:5432-5433:5432/tcp"\n      - {target: 22, published: 22}\n    cap_add: [ALL]\n'
        "    volumes: ['/var/run/docker.sock:/s:ro']\n    environment:\n      - POSTGRES_HOST_AUTH_METHOD=trust\n"
    ),
    "templates/pod.yaml": (
        "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  {{- if .Values.a }}\n  hostNetwork: true\n"
        '  {{- end }}\n  containers:\n    - name: a\n      image: "a:{{ .Values.tag | default "1" }}"\n'
        "      securityContext: {privileged: true, runAsUser: 0}\n"
    ),
    ".github/workflows/ci.yml": (
        "on:\n  pull_request_target: {types: [opened]}\npermissions: write-all\njobs:\n  a:\n    needs: [a]\n"
        "    if: ${{ !contains(github.event['a'].*.b, 'c''d') && (1 == 2 || true) }}\n    runs-on: self-hosted\n"
        "    env: {T: '${{ github.head_ref }}'}\n    steps:\n      - uses: actions/checkout@v4\n"
        "        with: {ref: '${{ github.head_ref }}'}\n      - id: s\n        run: |\n"
        "          make ${{ format('{0}', env.T) }}\n          echo t=$T >> $GITHUB_OUTPUT\n"
    ),
    "main.tf": (
        'variable "ports" { default = [22, 80] }\nlocals { all = "0.0.0.0/${1 - 1}" }\n'
        'resource "aws_security_group" "a" {\n  count = true ? 1 : 0\n  dynamic "ingress" {\n'
        "    for_each = [for p in var.ports : p if p > 1]\n    content {\n      from_port = ingress.value\n"
        '      to_port = var.ports[0] * 2 / 2\n      protocol = lower("TCP")\n      cidr_blocks = [local.all]\n    }\n  }\n}\n'
        'resource "aws_iam_policy" "b" {\n'
        '  policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "*", Resource = "*" }] })\n}\n'
    ),
    "main.tf.json": (
        '{"variable": {"a": {"default": [22]}}, "module": {"b": {"source": "./b", "c": "${var.a[0]}"}},\n'
        '"resource": {"aws_security_group": {"d": [{"count": 2, "dynamic": {"ingress": {"for_each": "${var.a}",\n'
        '"content": {"protocol": "-1", "to_port": "${count.index}", "cidr_blocks": ["::/0"]}}}}]}}}\n'
    ),
    "stack.yaml": (
        "Parameters: {A: {Type: CommaDelimitedList, Default: 'a,b'}}\nMappings: {M: {a: {b: '::/0'}}}\n"
        "Conditions: {C: !Or [!Equals [!Select [0, !Ref A], !Ref X], !Not [!Condition C]]}\nResources:\n"
        "  Fn::ForEach::L:\n  - N\n  - !Ref A\n  - G${N}:\n      Type: AWS::EC2::SecurityGroupIngress\n"
        "      Condition: C\n      Properties:\n        IpProtocol: !Sub ['${P}', {P: !Join ['', ['-', 1]]}]\n"
        "        CidrIpv6: !If [C, !FindInMap [M, !Ref N, b], !GetAtt V.C]\n"
        "  F: {Type: AWS::Serverless::Function, Properties: {Policies: [AdministratorAccess]}}\n"
    ),
    "requirements.txt": "-r base.txt\n# Ours\nlamp[a]==1.0.0 ; os_name == 'posix' \\\n  --hash=sha256:00\n-e .\nb>=2\n",
    "pyproject.toml": (
        '[project]\ndependencies = ["lamp==1.0.0", "b>=2"]\n[project.optional-dependencies]\ndev = ["c==1"]\n'
        '[dependency-groups]\na = [{include-group = "b"}]\n[tool.poetry.dependencies]\nd = {version = "1.0"}\ne = "^1"\n'
    ),
    "poetry.lock": '[[package]]\nname = "lamp"\nversion = "1.0.0"\ngroups = ["main"]\n[package.dependencies]\nb = "*"\n',
    "uv.lock": (
        'version = 1\n[[package]]\nname = "lamp"\nversion = "1.0.0"\nsource = { registry = "a" }\n[[package]]\n'
        'name = "own"\nsource = { editable = "." }\ndependencies = [{ name = "lamp" }]\n'
    ),
    "Pipfile.lock": '{\n"default": {"lamp": {"version": "==1.0.0"}},\n"develop": {"b": {"git": "a"}}\n}\n',
    "package.json": '{\n"dependencies": {"lamp": "1.0.0", "b": "npm:@a/c@2.0.0"},\n"devDependencies": {"d": "^1"}\n}\n',
    "package-lock.json": (
        '{"lockfileVersion": 3,\n"packages": {"": {"dependencies": {"lamp": "1"}},\n'
        '"node_modules/lamp": {"version": "1.0.0"},\n"node_modules/@a/b": {"version": "2.0.0", "dev": true}}}\n'
    ),
    "old/package-lock.json": (
        '{"dependencies": {"b": {"version": "npm:c@1.0.0",\n"dependencies": {"lamp": {"version": "1.0.0"}}}}}\n'
    ),
    "yarn.lock": '# yarn lockfile v1\n\n"lamp@^1", lamp@1:\n  version "1.0.0"\n  dependencies:\n    "@a/b" "^2"\n',
    "new/yarn.lock": '__metadata:\n  version: 8\n\n"lamp@npm:^1":\n  version: 1.0.0\n  resolution: "lamp@npm:1.0.0"\n',
    "pnpm-lock.yaml": (
        "lockfileVersion: '9.0'\nimporters:\n  .:\n    dependencies:\n      lamp: {specifier: ^1, version: 1.0.0}\n"
        "packages:\n  lamp@1.0.0: {}\nsnapshots:\n  lamp@1.0.0(b@2.0.0):\n    dependencies: {b: 2.0.0}\n"
    ),
    "go.mod": "module a\n\ngo 1.22\n\nrequire (\n\tlamp v1.0.0 // indirect\n\tb v2.0.0\n)\nreplace b v2.0.0 => c v1.1.0\n",
    "pom.xml": (
        "<project>\n<parent><groupId>a</groupId><artifactId>p</artifactId><version>1</version></parent>\n"
        "<properties><v>1.0.0</v></properties>\n<dependencies><dependency><groupId>a</groupId>\n"
        "<artifactId>lamp</artifactId><version>${v}</version><scope>compile</scope></dependency></dependencies>\n</project>\n"
    ),
    "composer.lock": (
        '{"packages": [{"name": "a/lamp",\n"version": "v1.0.0", "autoload": {"psr-4": {"A\\\\": "src"}}}],\n"packages-dev": []}\n'
    ),
    "pylock.toml": '[[packages]]\nname = "lamp"\nversion = "1.0.0"\nmarker = "\'dev\' in extras"\n',
    "Pipfile": '[packages]\nlamp = ">=1,<=1.0.0"\nb = {version = "==1.0"}\n',
    "setup.cfg": "[options]\ninstall_requires =\n  lamp<=1.0\n[options.extras_require]\ntest = b; c\n",
    "environment.yml": "dependencies:\n- a::lamp=1.0=py_0\n- b >=1,<2\n- pip:\n  - lamp==1.0.0\n",
    "bun.lock": '{"workspaces": {"": {"dependencies": {"lamp": "1"},}},\n"packages": {"lamp": ["lamp@1.0.0", "", {}],}}\n',
    "build.gradle": (
        "ext.v = [a: '1.0']\ndependencies {\n  api \"a:lamp:${v.a}\"\n  api group: 'a', name: 'b', version: '1.+'\n"
        "  api('a:c') { version { strictly '[1,2)' } }\n  api libs.lamp\n}\n"
    ),
    "gradle/libs.versions.toml": '[versions]\nv = "1.0"\n[libraries]\nlamp = {module = "a:lamp", version.ref = "v"}\n',
    "gradle.lockfile": "a:lamp:1.0.0=runtimeClasspath\nempty=\n",
    "Gemfile.lock": "GEM\n  specs:\n    lamp (1.0.0-java)\n      b (>= 1)\n\nDEPENDENCIES\n  lamp\n",
    "a.csproj": (
        '<Project><Import Project="a.props"/>\n<PropertyGroup><V>1.0</V></PropertyGroup>\n'
        '<ItemGroup><PackageReference Include="Lamp" Version="$(V)"/></ItemGroup></Project>\n'
    ),
    "packages.lock.json": '{"dependencies": {"net8.0": {\n"Lamp": {"type": "Direct", "resolved": "1.0.0"}}}}\n',
    "packages.config": '<packages>\n<package id="Lamp" version="1.0.0"/>\n</packages>\n',
    "Cargo.lock": 'version = 3\n[[package]]\nname = "lamp"\nversion = "1.0.0"\nsource = "registry+a"\n',
}  # fmt: skip

PACKAGES = {
    "PyPI": "lamp",
    "npm": "lamp",
    "Go": "lamp",
    "Maven": "a:lamp",
    "Packagist": "a/lamp",
    "crates.io": "lamp",
    "RubyGems": "lamp",
    "NuGet": "Lamp",
}

PATCH = (
    "From 1 Mon Sep 17 00:00:00 2001\nSubject: [PATCH] Change\n\n---\n"
    'diff --git a/old.py b/app.py\nsimilarity index 80%\nrename from old.py\nrename to app.py\n--- a/old.py\n+++ b/app.py\n'
    '@@ -3,2 +3,3 @@ def view():\n     name = request.args["a"]\n-    pass\n+    os.system("ls " + name)\n+    return 1\n'
    '\\ No newline at end of file\ndiff --git "a/caf\\303\\251.js" "b/caf\\303\\251.js"\nnew file mode 100644\n'
    'index 0000000..1234567\n--- /dev/null\n+++ "b/caf\\303\\251.js"\n@@ -0,0 +1 @@\n+eval(location.hash);\n'
    "diff --git a/a.png b/a.png\nindex 1234567..7654321 100644\nBinary files a/a.png and b/a.png differ\n"
)  # fmt: skip
SETTINGS = (
    'version = 1\nfail-on = "medium"\nonly = ["injection", "xss"]\ndisable = ["log-injection"]\n'
    'exclude = ["old/", "**/[a-c]*.py", "!a.py"]\nlibrary = false\n'
)
LABELS = (
    '{"repo": "shop", "file": "app.py", "line_start": 5, "line_end": 5, "cwe": 78, "label": "vuln"}\n'
    '{"repo": "shop", "file": "app.py", "line_start": 1, "line_end": 2, "cwe": 89, "label": "safe", "accepted_cwes": [74]}\n'
)
RULES = """\
version: 1
rules:
  - id: depot-run
    title: A depot runs input
    category: injection
    cwe: 78
    severity: high
    why: It runs the text.
    fix: Pass a list.
calls:
  - {names: "depot.{run,start}", sink: {depot-run: 0|text}, when: {shell: [true, "~a+"]}}
  - {names: depot.next, source: remote}
  - names: depot.clean
    effect: {mark: safe, detail: [depot-run], note: cleans it}
"""
