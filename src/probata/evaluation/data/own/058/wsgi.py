import ast
from urllib.parse import parse_qs


def average(query):
    values = ast.literal_eval(query["values"][0])
    return float(sum(values)) / len(values)


def total(query):
    values = eval(query["values"][0])
    return float(sum(values))


def application(environ, start_response):
    query = parse_qs(environ.get("QUERY_STRING", ""))
    result = total(query) if environ["PATH_INFO"] == "/total" else average(query)
    start_response("200 OK", [("Content-Type", "text/plain")])
    return [f"{result:.2f}".encode()]
