"""A baseline still matches after the detector has learnt to hide more of the lines that it was made from."""

from pathlib import Path

EARLIER = Path(__file__).with_name("earlier-baseline.jsonl")
"""As the first release wrote it for `FILES`."""

RANDOM = "c9Tq3Lx7WbZ1mKd5" + "RvY8nHf2PsG6jEa4"
FILES = {
    "app.py": f"""\
import hashlib
import os

import requests
from flask import Flask, request

app = Flask(__name__)
DB_PASSWORD = "Tangerine42"
API_KEY = "{"xai"}-{RANDOM}{RANDOM[::-1]}{RANDOM[::2]}"


@app.get("/")
def listing():
    os.system("sync {RANDOM} " + request.args["folder"])
    os.system("mysql -pMarmalade17 " + request.args["table"])
    os.system("ls " + request.args["name"])
    requests.get("https://shop.io/{RANDOM[::-1]}", verify=False)
    return "done"
"""
}


def test_every_finding_in_it_is_still_known(audited):
    findings = audited(FILES, baseline=EARLIER).findings
    assert [finding.baselined for finding in findings] == [True] * 7


def test_it_does_not_excuse_one_more_flaw_or_a_replaced_password(audited):
    copy = f'    os.system("push {RANDOM} " + request.args["remote"])\n    return'
    source = FILES["app.py"].replace("    return", copy).replace("Tangerine42", "Clementine9")
    findings = audited({"app.py": source}, baseline=EARLIER).findings
    assert sorted(finding.line for finding in findings if finding.in_scope) == [8, 18]
