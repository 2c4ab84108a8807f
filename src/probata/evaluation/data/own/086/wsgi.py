import os
import shlex
from urllib.parse import parse_qsl


def each_value(environ, field, handle):
    for name, value in parse_qsl(environ["QUERY_STRING"]):
        if name == field:
            handle(value)


def announce(message):
    os.system("echo " + shlex.quote(message) + " | wall")


def record(message):
    os.system('echo "' + shlex.quote(message) + '" | logger')


def application(environ, start_response):
    each_value(environ, "announce", announce)
    each_value(environ, "record", record)
    start_response("204 No Content", [])
    return []
