"""The server in a process of its own, as pygls's client drives it."""

import asyncio
import sys

from lsprotocol import types
from pygls.lsp.client import LanguageClient

TOOLS = "import os\r\n\r\ndef ping(host):\r\n    os.system('ping ' + host)\r\n"
APP = "from flask import Flask, request\nfrom tools import ping\napp = Flask(__name__)\n"
APP += "@app.get('/')\ndef index():\n    ping(request.args['host'])\n"


def in_an_editor(root, work):
    async def run():
        client, heard = LanguageClient("editor", "1"), asyncio.Queue()
        for kind in (types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, types.WINDOW_SHOW_MESSAGE):
            client.feature(kind)(lambda said: heard.put_nowait(said))
        await client.start_io(sys.executable, "-m", "probata", "lsp")
        try:
            await client.initialize_async(
                types.InitializeParams(types.ClientCapabilities(), root_uri=root.as_uri())
            )
            client.initialized(types.InitializedParams())
            item = types.TextDocumentItem((root / "tools.py").as_uri(), "python", 1, TOOLS)
            client.text_document_did_open(types.DidOpenTextDocumentParams(item))
            await asyncio.wait_for(work(client, heard, types.TextDocumentIdentifier(item.uri)), 120)
        finally:
            await client.shutdown_async(None)
            client.exit(None)
            await client.stop()

    (root / "tools.py").write_bytes(TOOLS.encode())
    (root / "app.py").write_text(APP)
    asyncio.run(run())


def test_a_finding_is_shown_explained_and_suppressed(tmp_path):
    (root := tmp_path / "my shop").mkdir()
    (root / "probata.toml").write_text('skip = ["guardrail"]')

    async def work(client, heard, document):
        (shown,) = (await heard.get()).diagnostics
        assert (shown.code, shown.severity, shown.range.start.line) == ("command-injection", 1, 3)
        source = shown.related_information[0].location
        assert (source.uri, source.range.start.line) == ((root / "app.py").as_uri(), 5)

        hover = await client.text_document_hover_async(types.HoverParams(document, types.Position(3, 6)))
        assert "CWE-78" in hover.contents.value
        assert (
            await client.text_document_hover_async(types.HoverParams(document, types.Position(0, 0))) is None
        )

        asked = types.CodeActionParams(document, shown.range, types.CodeActionContext([shown]))
        (action,) = await client.text_document_code_action_async(asked)
        (edit,) = action.edit.changes[document.uri]
        assert edit.new_text == "    # probata: ignore[command-injection] TODO: say why\r\n"
        lines = TOOLS.splitlines(keepends=True)
        lines.insert(edit.range.start.line, edit.new_text)
        (root / "tools.py").write_bytes("".join(lines).encode())
        client.text_document_did_save(types.DidSaveTextDocumentParams(document))
        assert not (await heard.get()).diagnostics

    in_an_editor(root, work)


def test_a_broken_setting_is_told_and_the_server_goes_on(tmp_path):
    (tmp_path / "probata.toml").write_text('fail-on = "sometimes"')

    async def work(client, heard, document):
        assert "fail-on" in (await heard.get()).message
        (tmp_path / "probata.toml").write_text('skip = ["guardrail"]')
        client.text_document_did_save(types.DidSaveTextDocumentParams(document))
        assert len((await heard.get()).diagnostics) == 1

    in_an_editor(tmp_path, work)
