"""Audits a file's workspace when the file is opened or saved, and publishes what is found."""

import asyncio
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from probata.api import audit
from probata.core.errors import UsageError
from probata.core.report import Finding, Report
from probata.lsp import views
from probata.reports.outline import Outline


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("probata", version("probata"))
        self.findings: dict[Path, list[Finding[str]]] = {}
        self._waiting: dict[Path, None] = {}
        self._is_auditing = False

    async def refresh(self, uri: str) -> None:
        """One audit runs at a time. Saves that come meanwhile are answered by one more."""
        if file := _file_of(uri):
            self._waiting[self._target_of(file)] = None
        if self._is_auditing:
            return
        self._is_auditing = True
        try:
            while self._waiting:
                await self._audit(self._waiting.popitem()[0])
        finally:
            self._is_auditing = False

    def _target_of(self, file: Path) -> Path:
        """A flow may start in any file of its workspace. One outside them all is audited by itself."""
        uris = (*self.workspace.folders, self.workspace.root_uri or "")
        around = (root for root in map(_file_of, uris) if root and file.is_relative_to(root))
        return max(around, key=lambda root: len(root.parts), default=file)

    async def _audit(self, target: Path) -> None:
        try:
            report = await asyncio.to_thread(audit, target, prove=False)
        except UsageError as error:
            self._tell(types.MessageType.Error, str(error))
            return
        self._publish(report, target)
        if cause := next((one for one in report.skipped if one.leaves_audit_unfinished), None):
            self._tell(types.MessageType.Warning, f"The audit did not finish. {cause.path}: {cause.reason}.")

    def _publish(self, report: Report[str], target: Path) -> None:
        root = target if target.is_dir() else target.parent
        opened = filter(None, map(_file_of, self.workspace.text_documents))
        found: dict[Path, list[Finding[str]]] = {
            file: [] for file in (*self.findings, *opened) if file.is_relative_to(target)
        }
        for finding in Outline(report).counted:
            found.setdefault(root / finding.path, []).append(finding)
        self.findings |= found
        for file, own in found.items():
            diagnostics = [views.diagnostic(one, root) for one in own]
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(file.as_uri(), diagnostics))

    def _tell(self, kind: types.MessageType, text: str) -> None:
        self.window_show_message(types.ShowMessageParams(kind, f"Probata: {text}"))


def serve() -> None:
    server = Server()

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    async def opened(event: types.DidOpenTextDocumentParams) -> None:
        await server.refresh(event.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    async def saved(event: types.DidSaveTextDocumentParams) -> None:
        await server.refresh(event.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(asked: types.HoverParams) -> types.Hover | None:
        own = server.findings.get(_file_of(asked.text_document.uri) or Path(), ())
        here = [one for one in own if one.line <= asked.position.line + 1 <= one.end_line]
        return views.hover(here) if here else None

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
    def actions(asked: types.CodeActionParams) -> list[types.CodeAction]:
        uri = asked.text_document.uri
        lines = server.workspace.get_text_document(uri).lines
        own = (one for one in asked.context.diagnostics if one.source == views.SOURCE)
        return list(filter(None, (views.suppression(one, uri, lines) for one in own)))

    server.start_io()


def _file_of(uri: str) -> Path | None:
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path) if path else None
