import asyncio
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from mcp import Client, StdioServerParameters

import probata

FLAW = 'import os\nfrom flask import request\n\ndef view():\n    os.system("ls " + request.args["a"])\n'
PATCH = "--- /dev/null\n+++ b/pasted.py\n@@ -0,0 +1,5 @@\n" + "".join(
    f"+{row}\n" for row in FLAW.splitlines()
)
SKILL = Path(__file__).parents[2] / "integrations/skills/probata/SKILL.md"


@pytest.fixture
def project(tmp_path):
    """A repository with one flaw in its last commit, and a new one that is not yet committed."""
    (root := tmp_path / "project" / "web").mkdir(parents=True)
    (root / "old.py").write_text(FLAW)
    for command in ("init -b main", "add .", "-c user.name=test -c user.email=test@example.com commit -m."):
        subprocess.run(["git", *command.split()], cwd=root.parent, check=True, capture_output=True)
    (root / "new.py").write_text(FLAW.replace("ls ", "cat "))
    return root.parent


@pytest.fixture
def talk(user_cache):
    """Holds one conversation with the real command, through the SDK's client."""

    def run(root, conversation, **variables):
        arguments = ["-m", "probata", "mcp", "--root", str(root)]
        variables["XDG_CACHE_HOME"] = str(user_cache)
        # The client hands on few variables, and the server must be the code under test.
        variables["PYTHONPATH"] = str(Path(probata.__file__).parents[1])

        async def main():
            async with Client(
                StdioServerParameters(command=sys.executable, args=arguments, env=variables)
            ) as client:
                return await conversation(client)

        return asyncio.run(main())

    return run


def paths(result):
    return [finding["path"] for finding in result.structured_content["findings"]]


@pytest.mark.parametrize(
    ("tool", "arguments", "words"),
    [
        ("audit_path", {}, "Reading files: 0 of 2"),
        ("audit_diff", {"lang": "zh"}, "正在查找缺陷"),
        ("list_routes", {}, "Reading files"),
    ],
)
def test_a_client_that_asks_is_told_of_progress(talk, project, tool, arguments, words):
    told = []

    async def hear(progress, total, message):
        told.append((progress, message))

    result = talk(project, lambda client: client.call_tool(tool, arguments, progress_callback=hear))
    steps, messages = zip(*told, strict=True)
    assert not result.is_error
    assert list(steps) == sorted(set(steps))
    assert any(message.startswith(words) for message in messages)


def test_an_agent_audits_a_path_and_a_change_and_has_a_finding_explained(talk, project):
    def snapshot():
        return {path: path.read_bytes() for path in project.rglob("*") if path.is_file()}

    async def conversation(client):
        tools = (await client.list_tools()).tools
        assert [tool.name for tool in tools] == ["audit_path", "audit_diff", "explain_finding", "list_routes"]
        assert all(tool.annotations.read_only_hint for tool in tools)

        whole = await client.call_tool("audit_path", {})
        assert paths(whole) == ["web/new.py", "web/old.py"]
        assert "**Audit Verdict**: block" in whole.content[0].text
        assert paths(await client.call_tool("audit_diff", {"patch": PATCH})) == ["pasted.py"]
        change = await client.call_tool("audit_diff", {"lang": "zh"})
        assert paths(change) == ["web/new.py"]
        assert re.search("[\u4e00-\u9fff]", change.structured_content["markdown"])

        fingerprint = json.loads(change.content[1].text)["findings"][0]["fingerprint"]
        explained = (
            await client.call_tool("explain_finding", {"fingerprint": fingerprint})
        ).structured_content
        assert 'request.args["a"]' in explained["finding"]["trace"][0]["note"]
        assert explained["finding"]["fix"] and explained["examples"]["python"]["good"]
        assert explained["finding"]["proof"] is None

        for tool, arguments, said in (
            ("explain_finding", {"fingerprint": "0"}, "No recent audit"),
            ("audit_diff", {"revisions": "--output=x"}, "is not a commit"),
        ):
            refusal = await client.call_tool(tool, arguments)
            assert refusal.is_error and said in refusal.content[0].text

    before = snapshot()
    talk(
        project,
        conversation,
        PROBATA_PROVE="1",
        PROBATA_MODEL="openai:m",
        PROBATA_BASE_URL="http://127.0.0.1:1",
    )
    assert snapshot() == before


def test_nothing_outside_the_root_is_read(talk, project):
    (project / "private.py").write_text(FLAW)
    (project / "web/link.py").symlink_to("../private.py")

    async def conversation(client):
        assert paths(await client.call_tool("audit_path", {"path": "."})) == ["new.py", "old.py"]
        for path in ("..", str(project / "private.py"), "link.py", "../absent.py", "new.py"):
            refusal = await client.call_tool("audit_path", {"path": path})
            assert refusal.is_error and "outside this server's root" in refusal.content[0].text
        refusal = await client.call_tool("audit_diff", {})
        assert refusal.is_error and "not the top of a git repository" in refusal.content[0].text

    talk(project / "web", conversation)


def test_the_skills_commands_run_as_written(project):
    _, header, body = SKILL.read_text("utf-8").split("---\n", 2)
    assert yaml.safe_load(header)["name"] == SKILL.parent.name
    commands = re.findall(r"^ *(probata (?:diff|scan) .*?) *(?:#.*)?$", body, re.MULTILINE)
    assert len(commands) == 3
    for command in commands:
        words = shlex.split(command.replace("origin/main", "main"))
        done = subprocess.run([sys.executable, "-m", *words], cwd=project, capture_output=True, check=False)
        assert (done.returncode, done.stdout.startswith(b"## Security Audit Report")) == (1, True)


def test_an_agent_reads_the_route_table_a_page_at_a_time(talk, project):
    token = "ghp_" + "c9Tq3Lx7WbZ1mKd5RvY8" + "nHf2PsG6jEa4Xo0u"
    head = "from flask import Flask\nfrom flask_login import login_required\napp = Flask(__name__)\n"
    views = (
        f'@app.get("/{n}/{token}")\n@login_required\ndef page{n}():\n    return ""\n' for n in range(120)
    )
    (project / "web/pages.py").write_text(head + "".join(views))

    async def conversation(client):
        first = await client.call_tool("list_routes", {"path": "web"})
        table = first.structured_content
        assert json.loads(first.content[0].text) == table
        assert (len(table["routes"]), table["next"], table["unfinished"]) == (100, 100, [])
        rest = (await client.call_tool("list_routes", {"path": "web", "start": 100})).structured_content
        routes = table["routes"] + rest["routes"]
        assert (len(routes), rest["next"]) == (table["total"], None)
        pages = [route for route in routes if route["path"] == "pages.py"]
        assert [route["handler"] for route in pages] == [f"page{n}" for n in range(120)]
        assert [guard["strength"] for guard in pages[0]["guards"]] == ["login"]
        assert pages[0]["addresses"][0].startswith("/0/<REDACTED:")
        refusal = await client.call_tool("list_routes", {"path": ".."})
        assert refusal.is_error and "outside this server's root" in refusal.content[0].text

    talk(project, conversation, PROBATA_PROVE="1", PROBATA_MODEL="openai:m")
