from functools import wraps

from flask import abort

PRINTERS = {"lobby", "studio", "warehouse"}


def known_printer(view):
    @wraps(view)
    def wrapper(printer):
        if printer not in PRINTERS:
            abort(404)
        return view(printer)

    return wrapper


def named_printer(view):
    @wraps(view)
    def wrapper(printer):
        if not printer.strip():
            abort(404)
        return view(printer)

    return wrapper
