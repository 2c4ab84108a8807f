import pytest

NEXT_ROUTE = """
    import { exec } from "child_process";
    export async function GET(request) { exec("ping " + new URL(request.url).searchParams.get("host")); }
"""
NEXT_API = """
    import { exec } from "child_process";
    export default function handler(req, res) { exec("ping " + req.query.host); }
"""
PAGE = '<?php system("ping " . $_GET["host"]);'
FLASK = """
    import os
    from flask import Flask, request
    app = Flask(__name__)
    @app.get("/speed")
    def test_speed():
        os.system("ping " + request.args["host"])
"""
SERVLET = """
    import javax.servlet.http.*;
    public class SpeedTest extends HttpServlet {
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
            Runtime.getRuntime().exec(request.getParameter("command"));
        }
    }
"""
GO = """
    package shop
    import ("net/http"; "os/exec")
    func init() {
        http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { exec.Command(r.FormValue("a")) })
    }
"""
DJANGO = {
    "lab/__init__.py": "",
    "lab/tests/__init__.py": "",
    "lab/tests/views.py": 'import os\ndef run(request):\n    os.system("ping " + request.GET["host"])\n',
    "lab/tests/urls.py": "from django.urls import path\nfrom . import views\nurls = [path('', views.run)]\n",
}
INCLUDE = 'from django.urls import include, path\nurlpatterns = [path("tests/", include("lab.tests.urls"))]\n'


def severities(report):
    return [finding.severity for finding in report.findings if finding.rule == "command-injection"]


@pytest.mark.parametrize(
    "files",
    [
        {"app/api/webhooks/test/route.ts": NEXT_ROUTE},
        {"pages/api/stories.js": NEXT_API},
        {"public/SpeedTest.php": PAGE},
        {"index.php": "<?php echo 1;", "tests/ping.php": PAGE},
        {"speed_test.py": FLASK},
        {"SpeedTest.java": SERVLET},
        {**DJANGO, "lab/urls.py": INCLUDE},
    ],
    ids=lambda files: list(files)[-1],
)
def test_what_is_served_is_production_code_whatever_its_path(audited, files):
    assert severities(audited(files)) == ["high"]


@pytest.mark.parametrize(
    "files",
    [
        {"tests/fixtures/app/api/ping/route.ts": NEXT_ROUTE},
        {"public/index.php": "<?php echo 1;", "tests/ping.php": PAGE},
        {"test_speed.py": f"{FLASK}    def test_it():\n        app.test_client().get('/speed')\n"},
        {"tests/app.py": FLASK},
        {"src/test/java/SpeedTest.java": SERVLET},
        {"shop_test.go": GO},
        DJANGO,
        {**DJANGO, "runner.py": 'import django.test\nROOT_URLCONF = "lab.tests.urls"\n'},
    ],
    ids=lambda files: list(files)[-1],
)
def test_a_handler_that_only_tests_serve_stays_test_code(audited, files):
    assert severities(audited(files)) == ["low"]
