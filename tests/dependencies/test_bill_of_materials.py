"""`probata sbom` lists each pinned package once, by its package URL."""

import json
import subprocess
import sys

LOCK = {
    "lockfileVersion": 3,
    "packages": {
        "node_modules/@shop/cart": {"version": "1.0.0"},
        "node_modules/lint": {"version": "2.0.0", "dev": True},
    },
}
POM = "<project><dependencies><dependency><groupId>org.shop</groupId><artifactId>till</artifactId>"
POM += "<version>3.1</version></dependency></dependencies></project>"


def sbom(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    done = subprocess.run(
        [sys.executable, "-m", "probata", "sbom", folder], capture_output=True, text=True, check=True
    )
    return json.loads(done.stdout), done.stderr


def test_every_ecosystem_has_its_own_form_of_address(tmp_path):
    files = {
        "requirements.txt": "Lamp_Oil==1.0+local\n",
        "api/requirements.txt": "\nlamp-oil==1.0+local\n",
        "package-lock.json": json.dumps(LOCK),
        "go.mod": "module shop\ngo 1.22\nrequire example.com/Depot/v2 v2.1.0\n",
        "pom.xml": POM,
    }
    document, complaint = sbom(tmp_path, files)
    assert {one["purl"]: one["scope"] for one in document["components"]} == {
        "pkg:golang/example.com/Depot/v2@v2.1.0": "required",
        "pkg:maven/org.shop/till@3.1": "required",
        "pkg:npm/%40shop/cart@1.0.0": "required",
        "pkg:npm/lint@2.0.0": "excluded",
        "pkg:pypi/lamp-oil@1.0%2Blocal": "required",
    }
    places = [{"location": "api/requirements.txt", "line": 2}, {"location": "requirements.txt", "line": 1}]
    assert (document["components"][-1]["evidence"]["occurrences"], complaint) == (places, "")


def test_open_versions_make_it_incomplete_and_are_named(tmp_path):
    document, complaint = sbom(tmp_path, {"requirements.txt": "lamp>=1\n"})
    assert (document["compositions"], "requirements.txt" in complaint) == (
        [{"aggregate": "incomplete"}],
        True,
    )


def test_a_manifest_that_cannot_be_read_as_text_is_named(tmp_path):
    document, complaint = sbom(tmp_path, {"Pipfile": '[packages]\nlamp = "==1"\0\n'})
    assert (document["compositions"], "Pipfile" in complaint) == ([{"aggregate": "incomplete"}], True)
