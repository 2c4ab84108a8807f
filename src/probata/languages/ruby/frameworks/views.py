"""Finds the template that a call renders, and hands it its variables."""

import posixpath
from collections.abc import Iterator, Sequence
from functools import cache, partial

from msgspec.structs import replace

from probata.core import ir
from probata.core.starts import nearness
from probata.core.traversal import walk
from probata.languages.ruby import names
from probata.languages.ruby.frameworks.drafts import Draft, called_on_self, own
from probata.languages.ruby.frameworks.project import Method, Owner, Project
from probata.languages.ruby.inflection import plural, singular, underscored
from probata.languages.ruby.literals import text_of
from probata.languages.trees import last_name

Variables = dict[str, ir.Expr]

_BASE = "ActionView::Base"
_RENDERS = ("render", "render_to_string")


def folder_of(controller: Owner) -> str:
    return underscored(controller.code.name.removesuffix("Controller"))


def template_of(view: Owner) -> Method:
    return view.methods[names.RENDER]


class Views:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.all = [one for one in project.owners if names.RENDER in one.code.methods]
        self._named: dict[str, list[Owner]] = {}
        for view in self.all:
            self._named.setdefault(_name_of(view), []).append(view)
        self._helpers = [one for one in project.owners if one.is_under("app/helpers")]
        self._fields_set_by = cache(self._fields_of)

    def named(self, name: str, near: Draft) -> list[Owner]:
        """In every format. Of several applications' templates, those of the nearest."""
        found = self._named.get(name.lstrip("/"), [])
        distances = [nearness(near.path, _root_of(one)) for one in found]
        return [one for one, distance in zip(found, distances, strict=True) if distance == max(distances)]

    def of_action(self, controller: Owner, name: str) -> list[Owner]:
        folders = map(folder_of, self._project.lineage(controller))
        return next(filter(None, (self.named(f"{one}/{name}", controller.draft) for one in folders)), [])

    def serve_rails(self, controllers: list[Owner]) -> None:
        """Every template has the methods of all helpers, and those that its controller lends it."""
        lent: dict[str, list[Owner]] = {}
        for declared in (one for owner in controllers for one in self._project.declarations(owner)):
            if declared.name == "helper_method":
                for name in filter(None, map(text_of, declared.values)):
                    lent.setdefault(name, []).extend(
                        [declared.owner] * (declared.owner not in lent.get(name, ()))
                    )
        components = [
            one for one in self._project.owners if one.is_under("app/components") and one not in self.all
        ]
        views = [one for one in self.all if one.is_under("app/views") or one.is_under("app/components")]
        for view in views:
            beside = [
                one
                for one in components
                if one.draft.path.partition(".")[0] == view.draft.path.partition(".")[0]
            ]
            for helper in (*beside, *self._helpers):
                view.draft.add_base(view.at, helper.code.name)
        for owner in (*views, *self._helpers, *components):
            owner.draft.add_base(owner.at, _BASE)
            for index in owner.draft.within(owner.code.body):
                owner.draft.rewrite_calls(index, lent, partial(_lent, owner, lent))
            self.link_renderings(owner)

    def implicit(self, controller: Owner, action: str, line: int) -> ir.Block:
        """What is rendered for an action that has not answered."""
        views = self.of_action(controller, action)
        return (
            tuple(self.rendered(controller, [*views, *self._layouts(controller)], {}, line)) if views else ()
        )

    def rendered(self, by: Owner, views: Sequence[Owner], given: Variables, line: int) -> Iterator[ir.Call]:
        """A template's object holds its locals, and the fields of whatever renders it."""
        for view in views:
            fields = {name: own(name, line) for name in self._fields_set_by(by) & self._read_by(view, set())}
            items = [ir.Item(value, ir.Const(name)) for name, value in sorted((fields | given).items())]
            itself = ir.Op("object", (ir.Container(ir.Form.MAP, tuple(items), line),), line)
            yield names.call(view.draft.exported(template_of(view).at, line), itself, line=line)

    def link_renderings(self, owner: Owner) -> None:
        for index in owner.draft.within(owner.code.body):
            owner.draft.rewrite_calls(index, _RENDERS, partial(self._linked, owner))

    def _linked(self, owner: Owner, call: ir.Call) -> ir.Expr:
        views, given = self._chosen(owner, call)
        if not views:
            return call
        is_a_page = owner not in self.all and not _name_of(views[0]).rpartition("/")[2].startswith("_")
        layouts = self._layouts(owner) if is_a_page else []
        shown = self.rendered(owner, [*views, *layouts], given, call.line)
        # What it gives is markup whose parts have been judged where they are printed.
        kept = tuple(one for one in call.arguments if one.keyword == "status")
        return replace(call, arguments=(*kept, *(ir.Argument(one, "_page") for one in shown)))

    def _chosen(self, owner: Owner, call: ir.Call) -> tuple[list[Owner], Variables]:
        """The templates that a call of `render` may mean, and their locals."""
        options = {one.keyword: one.value for one in call.arguments if one.keyword}
        values = [one.value for one in call.arguments if not one.keyword]
        first, more = next(iter(values), None), values[1:]
        is_in_a_view = owner in self.all or owner in self._helpers
        if called_on_self(call) is None:
            return [], {}
        if "partial" in options or (is_in_a_view and first is None and "layout" in options):
            written, given = options.get("partial") or options["layout"], entries_of(options.get("locals"))
        elif first and is_in_a_view:
            written, given = first, entries_of(next(iter(more), None)) | options
        else:
            name = text_of(first or options.get("template") or options.get("action"))
            return self._beside(owner, name) if name else [], entries_of(options.get("locals"))
        each, name = options.get("collection"), text_of(written)
        if name is None and not isinstance(written, ir.Concat):  # A record, or several, goes by its kind.
            kind = last_name(written).lstrip("@")
            name, options = f"{plural(kind)}/{singular(kind)}", options | {"object": written}
            each = written if kind != singular(kind) else None
        folder, slash, last = (name or "").rpartition("/")
        if shown := ir.Op("element", (each,), call.line) if each else options.get("object"):
            given = given | {text_of(options.get("as")) or last: shown}
        return self._beside(owner, f"{folder}{slash}_{last}"), given

    def _beside(self, owner: Owner, name: str) -> list[Owner]:
        name = name.partition(".")[0]
        if "/" in name:
            return self.named(name, owner.draft)
        if owner not in self.all:
            return self.of_action(owner, name)
        folders = (posixpath.dirname(_name_of(owner)), "application")
        return next(filter(None, (self.named(f"{one}/{name}", owner.draft) for one in folders)), [])

    def _layouts(self, controller: Owner) -> list[Owner]:
        declared = (one for one in self._project.declarations(controller) if one.name == "layout")
        chosen = [name for one in declared for name in map(text_of, one.values) if name][::-1]
        candidates = (*chosen, *map(folder_of, self._project.lineage(controller)))
        return next(filter(None, (self.named(f"layouts/{one}", controller.draft) for one in candidates)), [])

    def _fields_of(self, owner: Owner) -> frozenset[str]:
        """Those that it may hold. A template and a concern may hold any."""
        is_whole = owner.code.name.endswith("Controller") and not any(
            owner in self._project.bases(one) for one in self._project.owners
        )
        holders = self._project.lineage(owner) if is_whole else self._project.owners
        return frozenset(name for one in holders for name in one.code.writers)

    def _read_by(self, view: Owner, seen: set[Owner]) -> set[str]:
        """The fields that a template, its partials and the helpers that it calls read."""
        seen.add(view)
        functions = view.draft.functions
        mentioned = {name for one in functions for name in one.mentions}
        helpers = (
            one.code for owner in self._helpers for name, one in owner.methods.items() if name in mentioned
        )
        found = {name for one in (*functions, *helpers) for name in one.mentions if name.startswith("@")}
        if not mentioned.isdisjoint(_RENDERS):
            calls = (node for one in functions for node in walk(one.body) if called_on_self(node) in _RENDERS)
            for partial_ in (
                one for call in calls if isinstance(call, ir.Call) for one in self._chosen(view, call)[0]
            ):
                found |= set() if partial_ in seen else self._read_by(partial_, seen)
        return found


def entries_of(table: ir.Expr | None) -> Variables:
    items = table.items if isinstance(table, ir.Container) else ()
    return {name: one.value for one in items if (name := text_of(one.key))}


def _root_of(view: Owner) -> str:
    return f"/{view.draft.path}".rpartition("/views/")[0][1:]


def _name_of(view: Owner) -> str:
    """`users/show`, of `app/views/users/show.html.erb`."""
    folder, slash, name = f"/{view.draft.path}".rpartition("/views/")[2].rpartition("/")
    return folder + slash + name.partition(".")[0]


def _lent(owner: Owner, lenders: dict[str, list[Owner]], call: ir.Call) -> ir.Expr:
    """A controller's method that a view calls. That of the view's own controller comes first."""
    if (name := called_on_self(call)) is None or name in owner.code.methods:
        return call
    lender = max(lenders[name], key=lambda one: _name_of(owner).startswith(f"{folder_of(one)}/"))
    return replace(call, callee=ir.Field(owner.draft.constant(lender.code.name, call.line), name, call.line))
