"""The documents that Java's frameworks run: the routes that they give, and what a broken one costs."""

from pathlib import Path

import pytest

import probata

FIXTURES = Path(__file__).parents[1] / "fixtures" / "java"
DESK = """package shop;
import org.springframework.web.bind.annotation.*;
interface Rows { Object sorted(String order); }
@RestController class Desk {
    Rows rows;
    @GetMapping("/rows") Object list(String order) { return rows.sorted(order); }
    @GetMapping("/run") void run(String line) throws Exception { Runtime.getRuntime().exec(line); }
}
"""
MAPPER = '<mapper namespace="shop.Rows">\n<select id="sorted">SELECT 1 ORDER BY ${order}</select>\n</mapper>'
CONTROLLER = """package org.zoo.web;
import org.springframework.web.bind.annotation.*;
import org.zoo.api.PensApi;
@RestController @RequestMapping("/api") class Pens implements PensApi {
    @Override public Object showPen(String name) throws Exception { return new java.io.FileReader(name); }
    public Object helper(String name) { return name; }
}
"""
OPERATION = "paths:\n  /pens/{name}:\n    get:\n      operationId: show-pen\n"


@pytest.fixture
def audited(tmp_path):
    def audit(files):
        for path, text in files.items():
            (tmp_path / path).write_text(text, encoding="utf-8")
        return probata.audit(tmp_path)

    return audit


def routes(report):
    return {
        (*route.methods, *route.addresses): [str(guard.strength) for guard in route.guards]
        for route in report.routes
    }


def found(report):
    return sorted((finding.path, finding.line, finding.rule, finding.status) for finding in report.findings)


def test_servlets_are_listed_with_the_narrowest_constraint_on_their_address(audited):
    files = {file.name: file.read_text(encoding="utf-8") for file in (FIXTURES / "descriptors").iterdir()}
    assert routes(audited(files)) == {("GET", "/members/notes"): ["role"], ("POST", "/members/hours"): []}


def test_an_action_stands_behind_the_interceptors_that_its_package_inherits(audited):
    code = """package port;
    class Berth { public String execute() { return "success"; } }
    class Gate {
        public String intercept(com.opensymphony.xwork2.ActionInvocation call) throws Exception {
            Object user = call.getInvocationContext().getSession().get("user");
            if (user == null) throw new NotLoggedInException();
            return call.invoke();
        }
    }"""
    actions = """<struts>
    <package name="inside">
      <interceptors>
        <interceptor name="gate" class="port.Gate"/>
        <interceptor-stack name="all"><interceptor-ref name="gate"/></interceptor-stack>
      </interceptors>
      <default-interceptor-ref name="all"/>
    </package>
    <package name="berths" namespace="/berths" extends="inside">
      <action name="kept" class="port.Berth"/>
      <action name="open" class="port.Berth"><interceptor-ref name="defaultStack"/></action>
    </package></struts>"""
    report = audited({"Berth.java": code, "struts.xml": actions})
    guards = {route.addresses: [guard.name for guard in route.guards] for route in report.routes}
    assert guards == {("/berths/kept",): ["port.Gate"], ("/berths/open",): []}


def test_a_vertx_route_stands_behind_the_handlers_before_it(audited):
    code = """import io.vertx.ext.web.Router;
    import io.vertx.ext.web.handler.JWTAuthHandler;
    class Server {
        void start(Router router) {
            router.route("/api/*").handler(JWTAuthHandler.create(keys));
            router.get("/api/birds").handler(context -> context.json(1));
            router.put("/nests").handler(JWTAuthHandler.create(keys)).handler(context -> context.json(2));
            router.get("/about").handler(context -> context.json(3));
        }
    }"""
    assert routes(audited({"Server.java": code})) == {
        ("GET", "/api/birds"): ["login"],
        ("PUT", "/nests"): ["login"],
        ("GET", "/about"): [],
    }


def test_router_functions_are_listed_with_their_methods(audited):
    report = audited({"Reactive.java": (FIXTURES / "Reactive.java").read_text(encoding="utf-8")})
    assert {("GET", "/greet/{name}"), ("GET", "/away"), ("POST", "/open")} <= routes(report).keys()


def test_a_generated_interface_takes_its_mappings_from_the_specification(audited):
    report = audited({"Pens.java": CONTROLLER, "api.yml": OPERATION})
    assert routes(report) == {("GET", "/api/pens/{name}"): []}
    assert found(report) == [("Pens.java", 5, "path-traversal", "CONFIRMED")]


def test_a_pattern_in_the_specification_leaves_the_finding_in_doubt(audited):
    pattern = "      parameters: [{name: name, schema: {pattern: '^[a-z]+$'}}]\n"
    report = audited({"Pens.java": CONTROLLER, "api.yml": OPERATION + pattern})
    assert found(report) == [("Pens.java", 5, "path-traversal", "PARTIAL")]


def test_with_no_specification_an_override_is_still_a_handler(audited):
    assert found(audited({"Pens.java": CONTROLLER})) == [("Pens.java", 5, "path-traversal", "CONFIRMED")]


def test_the_override_of_a_library_s_interface_is_no_handler(audited):
    assert audited({"Pens.java": CONTROLLER.replace("org.zoo.api", "org.other.api")}).routes == ()


@pytest.mark.parametrize(
    "mapper",
    [
        MAPPER.replace("</select>", ""),
        '<!DOCTYPE mapper [<!ENTITY a SYSTEM "notes.txt">]>' + MAPPER,
        MAPPER.replace("SELECT", "<if>" * 5000),
        MAPPER.replace("sorted", "other"),
        MAPPER.replace("shop.Rows", "rows"),
    ],
    ids=["unclosed", "entity", "deep", "no method", "no interface"],
)
def test_a_mapper_that_cannot_be_followed_is_skipped_and_costs_nothing_else(audited, mapper):
    report = audited({"Desk.java": DESK, "Rows.xml": mapper})
    assert [skip.path for skip in report.skipped] == ["Rows.xml"]
    assert found(report) == [("Desk.java", 7, "command-injection", "CONFIRMED")]


def test_a_fragment_that_includes_itself_is_read(audited):
    looped = '<sql id="a">${order}<include refid="a"/></sql><select id="sorted"><include refid="a"/></select>'
    report = audited({"Desk.java": DESK, "Rows.xml": f'<mapper namespace="shop.Rows">{looped}</mapper>'})
    assert ("Rows.xml", 1, "sql-injection", "CONFIRMED") in found(report)


def test_a_page_with_broken_code_is_named_and_its_rest_is_read(audited):
    page = '<p><%= request.getParameter("a") %></p>\n<% int = ; %>\n'
    report = audited({"Desk.java": DESK, "page.jsp": page})
    assert [skip.path for skip in report.skipped] == ["page.jsp"]
    assert ("page.jsp", 1, "xss", "CONFIRMED") in found(report)


@pytest.mark.parametrize(("setting", "flaws"), [("", 1), ("settings.output_format=HTMLOutputFormat", 0)])
def test_an_output_format_in_the_settings_makes_freemarker_escape(audited, setting, flaws):
    code = """import org.springframework.web.bind.annotation.*;
    class Pages { @GetMapping("/") String home(String word, org.springframework.ui.Model model) {
        model.addAttribute("word", word); return "home"; } }"""
    report = audited({"Pages.java": code, "home.ftl": "<p>${word}</p>", "application.properties": setting})
    assert [finding.rule for finding in report.findings] == ["xss"] * flaws


@pytest.mark.parametrize("name", ["page.jsp", "page.ftl", "page.html", "page.twig"])
@pytest.mark.parametrize("piece", ["<%", "${", "<c:out ", "<#if (", "{{", "{%", "[(${", "<a th:b='", "? "])
def test_a_page_of_unclosed_tags_is_read_in_time(audited, name, piece):
    php = "<?php $twig->render('page.twig', $_GET);"
    page = "<p>utext param raw</p>" + piece * 20_000
    assert audited({"Desk.java": DESK, "index.php": php, name: page}).complete
