"""Printing and ordering, for the shop's staff."""

import shlex
import subprocess

import requests
from flask import Blueprint, request

back_office = Blueprint("back_office", __name__)

WHOLESALER = "https://wholesale.example.com"


@back_office.post("/labels")
def print_labels():
    printer = request.form["printer"]
    result = subprocess.run(f"lp -d {printer} spool/labels.pdf", shell=True)
    return {"queued": result.returncode == 0}


@back_office.post("/receipts")
def print_receipts():
    printer = shlex.quote(request.form["printer"])
    result = subprocess.run(f"lp -d {printer} spool/receipts.pdf", shell=True)
    return {"queued": result.returncode == 0}


@back_office.get("/prices")
def prices():
    supplier = request.args["supplier"]
    reply = requests.get(f"https://{supplier}/prices.json", timeout=10)
    return {"prices": reply.json()}


@back_office.get("/stock")
def stock():
    isbn = request.args["isbn"]
    reply = requests.get(f"{WHOLESALER}/stock/{isbn}", timeout=10)
    return {"stock": reply.json()}
