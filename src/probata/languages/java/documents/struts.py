"""Each action of a `struts.xml` is a handler: it sets the properties, runs, and shows the results."""

import re
from collections.abc import Iterator

from probata.core import lazy
from probata.languages.java.documents.project import Declared, Project
from probata.languages.java.documents.scripts import Script, identifier, literal
from probata.languages.java.types import JavaType
from probata.languages.xml_tree import Element

_STRUTS = "org.apache.struts2.Configured"
_OGNL = lazy.pattern(r"[$%]\{([\w.]+)\}")
_PLAIN = ("String", "String[]", "List", "Set", "Collection")


def scripts(roots: list[Element], project: Project) -> Iterator[Script]:
    packages = {one.attributes.get("name", ""): one for root in roots for one in root.all("package")}
    for root in roots:
        script = Script(root.path)
        script.add(root.line, "class Actions {")
        for constant in root.all("constant"):
            name, value = (literal(constant.attributes.get(key, "")) for key in ("name", "value"))
            script.add(constant.line, f"static {{ {_STRUTS}.constant({name}, {value}); }}")
        for package in root.all("package"):
            for action in package.all("action"):
                if declared := _class_of(action, project):
                    _add_action(
                        script, action, _with_parents(package, packages), project.lineage(declared), project
                    )
        script.add(root.end_line, "}")
        yield script


def _add_action(
    script: Script, action: Element, packages: list[Element], lineage: list[Declared], project: Project
) -> None:
    methods = {name: (one, code) for one in reversed(lineage) for name, code in one.methods() if code.public}
    properties = {
        name: kind
        for name, (owner, code) in methods.items()
        if re.fullmatch(r"set[A-Z]\w*", name) and len(code.signature or ()) == 1
        if (kind := _bound_type((code.signature or ("",))[0], owner, project))
    }
    parameters = ", ".join(f"{kind} {_variable(name)}" for name, kind in properties.items())
    stem = lineage[0].code.name
    is_validated = any(name.startswith("validate") for name in methods) or any(
        re.search(rf"(^|/){stem}-([^/]*-)?validation\.xml$", path) for path in project.documents
    )
    sent = f"{_STRUTS}.validated({{}})" if is_validated else "{}"
    settings = " ".join(f"action.{name}({sent.format(_variable(name))});" for name in properties)
    guards = " ".join(f"@{name}" for name in _interceptors(action, packages))
    written, pattern = action.attributes.get("name", ""), action.attributes.get("method", "execute")
    runnable = [name for name, (_, code) in methods.items() if code.signature == () and name.isidentifier()]
    wildcard = re.compile(re.sub(r"\\\{\d\\\}", "(.*)", re.escape(pattern), count=1))
    for found in filter(None, map(wildcard.fullmatch, runnable if "{" in pattern else [identifier(pattern)])):
        if found.groups() and re.match(r"(get|is)[A-Z]|validate", found[0]):
            continue
        name = written.replace("*", found[1], 1) if found.groups() else written
        address = f"{packages[0].attributes.get('namespace', '').rstrip('/')}/{name}"
        handler, made = identifier(address.lstrip("/")), lineage[0].name
        script.add(action.line, f"@{_STRUTS}({literal(address)}) {guards}")
        script.add(action.line, f"static void {handler}({parameters}) {{")
        script.add(action.line, f"{made} action = new {made}(); {settings} action.{found[0]}();")
        for result in action.all("result"):
            script.add(result.line, _result(result, found[1] if found.groups() else ""))
        script.add(action.end_line, "}")


def _result(result: Element, wildcard: str) -> str:
    named = (one.text for one in result.all("param") if one.attributes.get("name") == "location")
    location, kind = result.text or next(named, ""), result.attributes.get("type", "dispatcher")
    pieces = _OGNL.split(location.replace("{1}", wildcard))
    code = " + ".join(_getters(piece) if at % 2 else literal(piece) for at, piece in enumerate(pieces))
    if kind == "redirect":
        return f"{_STRUTS}.redirect({code});"
    return f"{_STRUTS}.show({code}, action);" if kind in ("dispatcher", "freemarker") else ""


def _getters(path: str) -> str:
    return "action" + "".join(f".get{name[:1].upper()}{name[1:]}()" for name in path.split("."))


def _variable(setter: str) -> str:
    name = identifier(setter[3].lower() + setter[4:])
    return f"{name}_" if name == "action" else name


def _bound_type(written: str, owner: Declared, project: Project) -> str | None:
    """Of a property that a request can set: text, a number, or a bean with text in it. A service is none."""
    if written in _PLAIN or JavaType(written).is_number:
        return written
    bean = project.meant(written, owner.module)
    setters = (
        (code for one in project.lineage(bean) for name, code in one.methods() if name[:3] == "set")
        if bean
        else ()
    )
    return bean.name if bean and any(code.signature in (("String",), ("",)) for code in setters) else None


def _class_of(action: Element, project: Project) -> Declared | None:
    """It may go by the name of a Spring bean, which is mostly its own with a small letter."""
    name = action.attributes.get("class", "")
    ending = f".{name[:1].upper()}{name[1:]}"
    candidates = [name] if "." in name else [one for one in project.classes if f".{one}".endswith(ending)]
    return project.find(min(candidates, default=""), action.path)


def _with_parents(package: Element, packages: dict[str, Element]) -> list[Element]:
    found = [package]
    for known in found:
        parents = (packages.get(name.strip()) for name in known.attributes.get("extends", "").split(","))
        found += [parent for parent in parents if parent and all(parent is not one for one in found)]
    return found


def _interceptors(action: Element, packages: list[Element]) -> Iterator[str]:
    """The classes of those that stand before it, and that the configuration defines."""
    lists = (one for package in reversed(packages) for one in package.all("interceptors"))
    defined = {one.attributes.get("name"): one for listed in lists for one in listed.children}
    defaults = [one for package in packages for one in package.all("default-interceptor-ref")]
    pending = action.all("interceptor-ref") or defaults[:1]
    for reference in pending:
        if found := defined.pop(reference.attributes.get("name"), None):
            pending += found.all("interceptor-ref")
            if re.fullmatch(r"[\w.]+", name := found.attributes.get("class", "")):
                yield name
