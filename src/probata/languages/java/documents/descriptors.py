"""A `web.xml` maps servlets to addresses, and says who may ask. Struts 1 maps its actions likewise."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from probata.languages.java.documents.project import Project
from probata.languages.java.documents.scripts import Script, literal
from probata.languages.xml_tree import Element

_CONTAINER = "javax.servlet.Descriptor"


def scripts(roots: list[Element], project: Project) -> Iterator[Script]:
    return (
        _script(root, [*_servlets(root, project), *_constraints(root), *_settings(root)]) for root in roots
    )


def action_scripts(roots: list[Element], project: Project) -> Iterator[Script]:
    for root in roots:
        actions = ((one, one.attributes.get("type", "")) for one in root.all("action-mappings", "action"))
        mapped = [
            (
                one.line,
                f"org.apache.struts.Configured.map({literal(one.attributes.get('path', ''))}, {name}.class);",
            )
            for one, name in actions
            if name in project.classes
        ]
        yield _script(root, mapped)


def _script(root: Element, statements: list[tuple[int, str]]) -> Script:
    script = Script(root.path)
    script.add(root.line, "class Deployment { static void deploy() {")
    for line, code in statements:
        script.add(line, code)
    script.add(root.end_line, "} }")
    return script


def _servlets(root: Element, project: Project) -> Iterator[tuple[int, str]]:
    """Each follows the filters that stand before it."""
    servlets, filters = (
        {one.value(f"{kind}-name"): one.value(f"{kind}-class") for one in root.all(kind)}
        for kind in ("servlet", "filter")
    )
    for mapping in root.all("servlet-mapping"):
        name = mapping.value("servlet-name")
        for pattern in mapping.all("url-pattern") if servlets.get(name) in project.classes else ():
            before = (
                filters.get(one.value("filter-name"), "")
                for one in root.all("filter-mapping")
                if one.value("servlet-name") == name
                or any(_covers(it.text, pattern.text) for it in one.all("url-pattern"))
            )
            classes = ", ".join(
                f"{one}.class" for one in (*before, servlets[name]) if re.fullmatch(r"[\w.]+", one)
            )
            yield pattern.line, f"{_CONTAINER}.map({literal(pattern.text)}, {classes});"


def _covers(pattern: str, address: str) -> bool:
    return fnmatchcase(address, pattern) or f"{address}/*" == pattern


def _constraints(root: Element) -> Iterator[tuple[int, str]]:
    """As a list of rules of which the first that fits decides, so the narrowest pattern comes first."""
    rules = [
        (
            pattern,
            [f"Method.{one.text}" for one in listed.all("http-method") if one.text.isalpha()],
            constraint,
        )
        for constraint in root.all("security-constraint")
        for listed in constraint.all("web-resource-collection")
        for pattern in listed.all("url-pattern")
    ]
    rules.sort(key=lambda rule: ("*" in rule[0].text, rule[0].text.startswith("*"), -len(rule[0].text)))
    for position, (pattern, methods, constraint) in enumerate(rules):
        address = re.sub(r"^\*", "/**/*", re.sub(r"/\*?$", "/**", pattern.text))
        line = min(later.line for later, _, _ in rules[position:])
        asked = ", ".join([*methods, literal(address)])
        yield line, f"new {_CONTAINER}().requestMatchers({asked}).{_demand(constraint)};"


def _demand(constraint: Element) -> str:
    roles = [one.text for one in constraint.all("auth-constraint", "role-name")]
    if not roles:
        return "denyAll()" if constraint.all("auth-constraint") else "permitAll()"
    return "authenticated()" if {"*", "**"} & set(roles) else f"hasAnyRole({', '.join(map(literal, roles))})"


def _settings(root: Element) -> Iterator[tuple[int, str]]:
    for flag in (one for cookies in root.all("session-config", "cookie-config") for one in cookies.children):
        yield flag.line, f"{_CONTAINER}.setting({literal(flag.tag)}, {literal(flag.text)});"
    for given in root.all("servlet", "init-param"):
        name, value = literal(given.value("param-name")), literal(given.value("param-value"))
        yield given.line, f"{_CONTAINER}.setting({name}, {value});"
