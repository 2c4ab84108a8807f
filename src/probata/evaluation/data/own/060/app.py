import os

from flask import Flask

from wrappers import known_printer, named_printer

app = Flask(__name__)


@app.post("/printers/<printer>/pause")
@known_printer
def pause(printer):
    os.system(f"cupsdisable {printer}")
    return "", 204


@app.post("/printers/<printer>/resume")
@named_printer
def resume(printer):
    os.system(f"cupsenable {printer}")
    return "", 204
