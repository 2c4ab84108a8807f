"""Makes a call of what prints a view, wherever a handler or another view asks for one."""

import posixpath
from collections.abc import Iterator

from probata.core import ir
from probata.languages.csharp import names, razor
from probata.languages.csharp.aspnet.addresses import area_of, controller_name
from probata.languages.csharp.aspnet.application import Role
from probata.languages.csharp.declarations import Declaration
from probata.languages.csharp.expressions import VIEW_DATA
from probata.languages.csharp.lowering import CallTable, Lowering, Site, Typed
from probata.languages.csharp.parsing import name_of, value_of
from probata.languages.trees import NONE


def _rendered(lowering: Lowering, view: Declaration, model: ir.Expr, line: int) -> ir.Call:
    has_data = lowering.scope.variable(VIEW_DATA) is not None
    given = (ir.Argument(model), ir.Argument(ir.Name(VIEW_DATA, line) if has_data else NONE))
    lowering.scope.methods.add(razor.RENDER)
    made = ir.Call(names.part_named(lowering, view, line), (), line, line)
    return ir.Call(ir.Field(made, razor.RENDER, line), given, line, line)


def own_page(lowering: Lowering, line: int) -> ir.Call | None:
    """Prints the page whose model the open class is."""
    page = lowering.application.page_of(lowering.whole)
    return _rendered(lowering, page, names.this_object(lowering, line).value, line) if page else None


def _page(lowering: Lowering, site: Site) -> Typed | None:
    call = None if site.arguments else own_page(lowering, site.line)
    return Typed(call) if call else None


def _view(lowering: Lowering, site: Site) -> Typed | None:
    is_in_a_view = lowering.place.unit.path.lower().endswith(razor.SUFFIXES)
    if not (is_in_a_view or lowering.application.role_of(lowering.whole) in (Role.CONTROLLER, Role.PAGE)):
        return None
    given = [(name_of(one), lowering.typed(value_of(one))) for one in site.arguments]
    is_named = bool(given) and given[0][0] != "model" and (given[0][1].type.is_text or len(given) > 1)
    name = given[0][1].value if is_named else ir.Const(lowering.scope.action)
    models = [names.converted(one, site.line) for _, one in given[is_named:]]
    passed_on = ir.Name("Model", site.line) if is_in_a_view else NONE
    if isinstance(name, ir.Const) and (view := next(_views_named(lowering, str(name.value)), None)):
        return Typed(_rendered(lowering, view, next(iter(models), passed_on), site.line))
    return Typed(
        names.library_call(lowering, "Microsoft.AspNetCore.Mvc.ViewResult", site.line, name, *models)
    )


def _views_named(lowering: Lowering, name: str) -> Iterator[Declaration]:
    """In the order in which MVC looks for them."""
    application, path = lowering.application, lowering.place.unit.path
    area, name = area_of(application, lowering.whole), name.lower().removesuffix(".cshtml")
    folders = [f"views/{controller_name(lowering.whole)}/", "views/shared/", "pages/shared/"]
    folders = [*(f"areas/{area}/{one}" for one in folders if area), *folders]
    endings = [name.lstrip("~/")] if name.startswith(("~", "/")) else [one.lower() + name for one in folders]
    if beside := application.views.get(
        posixpath.normpath(posixpath.join(posixpath.dirname(path).lower(), name))
    ):
        yield beside
    root = path.lower()
    while root:  # The nearest application's, in a repository with several.
        root = root.rpartition("/")[0]
        found = (application.views.get(posixpath.normpath(posixpath.join(root, one))) for one in endings)
        yield from filter(None, found)


CALLS: CallTable = {
    **dict.fromkeys(
        ("View", "PartialView", "Partial", "PartialAsync", "RenderPartial", "RenderPartialAsync"), _view
    ),
    "Page": _page,
}
