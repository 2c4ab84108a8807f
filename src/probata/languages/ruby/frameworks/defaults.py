"""What a Rails application has without saying so: its routes' helpers, and its version's defences."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from posixpath import dirname

from msgspec.structs import replace

from probata.core import ir
from probata.core.traversal import walk
from probata.languages.ruby.frameworks.drafts import Draft, called_on_self
from probata.languages.ruby.frameworks.project import Project
from probata.languages.trees import last_name

_Version = tuple[int, int]

_HOLDERS_OF_HELPERS = ("url_helpers", "main_app", "helpers", "view_context")
_ORDERINGS = ("order", "reorder", "pluck", "pick")
_CHECKS_ORDERINGS, _CHECKS_REDIRECTS = (6, 1), (7, 0)
_REDIRECT_SETTING = "raise_on_open_redirects"


def write_out(project: Project, documents: Mapping[str, str]) -> None:
    locked = {
        dirname(path): _locked(text) for path, text in documents.items() if path.endswith("Gemfile.lock")
    }
    applications = {
        draft.path.removesuffix("config/application.rb"): draft
        for draft in project.production
        if f"/{draft.path}".endswith("/config/application.rb")
    }
    stay_on_the_site = {root: _refuses_other_hosts(project, root, one) for root, one in applications.items()}
    for draft in project.production:
        root = max((one for one in applications if draft.path.startswith(one)), key=len, default=None)
        version = max(locked.get((root or "").rstrip("/"), (0, 0)), _configured(applications.get(root or "")))
        called = {name for one in draft.functions for name in one.methods}
        helpers = {name for name in called - project.method_names if name.endswith(("_path", "_url"))}
        for index in range(len(draft.functions)):
            draft.rewrite_calls(index, helpers, _address)
            if root is not None or "/app/" in f"/{draft.path}":
                draft.rewrite_calls(index, ["to_json"], _escaping_markup)
            if version >= _CHECKS_ORDERINGS:
                draft.rewrite_calls(
                    index, _ORDERINGS, partial(_with_default, "_only_columns", ir.Const(True))
                )
            if stay_on_the_site.get(root or ""):
                draft.rewrite_calls(
                    index, ["redirect_to"], partial(_with_default, "allow_other_host", ir.Const(False))
                )


def _locked(lock: str) -> _Version:
    found = re.search(r"(?m)^ {4}activerecord \((\d{1,3})\.(\d{1,3})", lock)
    return (int(found[1]), int(found[2])) if found else (0, 0)


def _nodes_with(draft: Draft, name: str) -> Iterator[ir.Node]:
    return (node for one in draft.functions if name in one.methods for node in walk(one.body))


def _configured(application: Draft | None) -> _Version:
    """The version whose defaults it loads."""
    for node in _nodes_with(application, "load_defaults") if application else ():
        match node:
            case ir.Call(
                callee=ir.Field(name="load_defaults"), arguments=(ir.Argument(ir.Const(value=version)),)
            ):
                if found := re.fullmatch(r"(\d{1,3})\.(\d)", str(version)):
                    return int(found[1]), int(found[2])
    return 0, 0


def _refuses_other_hosts(project: Project, root: str, application: Draft) -> bool:
    files = (one for one in project.production if one.path.startswith(f"{root}config/"))
    settings = [
        node.value in (ir.Const(True), ir.Const("raise"))
        for draft in files
        for name in (_REDIRECT_SETTING, "action_on_open_redirect")
        for node in _nodes_with(draft, name)
        if isinstance(node, ir.Assign) and last_name(node.targets[0]) == name
    ]
    return all(settings) and (bool(settings) or _configured(application) >= _CHECKS_REDIRECTS)


def _with_default(keyword: str, value: ir.Const, call: ir.Call) -> ir.Expr:
    is_given = any(one.keyword == keyword or one.spread is ir.Spread.ENTRIES for one in call.arguments)
    if is_given or not call.arguments:
        return call
    return replace(call, arguments=(*call.arguments, ir.Argument(value, keyword)))


def _escaping_markup(call: ir.Call) -> ir.Expr:
    return replace(
        call, arguments=(*call.arguments, ir.Argument(ir.Const(True), "_escapes_markup")), may_read=False
    )


def _address(call: ir.Call) -> ir.Expr:
    """Rails defines a method for each route, which gives its address."""
    assert isinstance(call.callee, ir.Field)
    holder = last_name(call.callee.base)
    if not (call.arguments and (called_on_self(call) or holder in _HOLDERS_OF_HELPERS)):
        return call
    path = replace(call, callee=ir.Import("ActionDispatch.Routing.url_for", call.line))
    host = [
        part for one in call.arguments if one.keyword == "host" for part in (ir.Const("https://"), one.value)
    ]
    return ir.Concat((*host, ir.Const("/"), path), call.line)
