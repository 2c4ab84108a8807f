import os
import shutil
import subprocess
import sys

import pytest

NAMES = (
    "a.py", "a.ipynb", "a.js", "a.ts", "a.php", "a.go", "A.java", "A.cs", "a.cshtml",
    "a.sol", "a.html", "Dockerfile", "main.tf",
    "compose.yaml", "requirements.txt", "package-lock.json", "tsconfig.json", "pom.xml", "go.mod",
    "pyproject.toml", ".env", ".gitignore", "script", "a.rb", "a.html.erb", "a.haml",
    "a.rs", "Cargo.toml", "a.c",
)  # fmt: skip


def huge(path):
    with path.open("wb") as stream:
        stream.truncate(60_000_000)


def loop(path):
    path.symlink_to(path.name)


KINDS = {
    "huge": (huge, "oversized"),
    "loop": (loop, "special_file"),
    "up": (lambda path: path.symlink_to(".."), "special_file"),
    "pipe": (os.mkfifo, "special_file"),
    "device": (lambda path: path.symlink_to("/dev/zero"), "special_file"),
}


def plant(project, kinds):
    project.write({"app.py": project.flaw})
    for folder in kinds:
        (project / folder).mkdir()
        for name in NAMES:
            KINDS[folder][0](project / folder / name)
    return {f"{folder}/{name}": KINDS[folder][1] for folder in kinds for name in NAMES}


def test_a_scan_names_every_odd_file_and_audits_the_rest(project):
    expected = plant(project, KINDS)
    report = project.report("scan")
    assert {skip["path"]: skip["kind"] for skip in report["skipped"]} == expected
    assert (report["complete"], [finding["path"] for finding in report["findings"]]) == (True, ["app.py"])


def test_a_diff_names_them_too_and_does_not_pass_huge_code(project):
    project.commit({})
    expected = plant(project, ["loop", "up", "pipe", "device"])
    huge(project / "huge.py")
    report = project.report("diff")
    kinds = {skip["path"]: skip["kind"] for skip in report["skipped"]}
    assert kinds == expected | {"huge.py": "changed_and_unaudited"}
    assert (report["complete"], [finding["path"] for finding in report["findings"]]) == (False, ["app.py"])


@pytest.mark.parametrize("command", ["scan", "diff"])
def test_unreadable_files_leave_the_audit_unfinished(project, command):
    # Root can read anything, unless it gives up the capabilities to.
    prefix = [] if os.geteuid() else ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]
    if prefix and (not shutil.which("setpriv") or subprocess.run([*prefix, "true"]).returncode):
        pytest.skip("root cannot give up its capabilities here")
    project.commit({})
    project.write({"app.py": project.flaw})
    for name in NAMES:
        (project / name).touch(mode=0)
    (project / "private").mkdir(mode=0)
    arguments = [*prefix, sys.executable, "-m", "probata", command, "--verbose", "--lang=en"]
    done = subprocess.run(arguments, cwd=project.root, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (3, "")
    assert [name for name in (*NAMES, "private", "command-injection") if name not in done.stdout] == []


def test_settings_in_another_letter_case_are_not_passed_over(project):
    project.write({"Probata.TOML": 'fail-on = "low"\n'})
    done = project.run("scan")
    assert done.returncode == 2
    assert "Probata.TOML is not read in that letter case" in done.stderr


def test_terraform_in_capitals_is_read(audited):
    assert audited({"MAIN.TF": 'resource "aws_s3_bucket" "a" {\n  acl = "public-read"\n}\n'}).findings
