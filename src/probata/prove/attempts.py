"""Turns an experiment into the request or the call that the harness makes."""

import base64
import json
import re
from collections.abc import Callable, Mapping
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import quote, urlencode

from probata.core.proof import Encoding, Experiment, Input, Reading
from probata.prove.markers import ORDINARY
from probata.prove.session import Opening

_VARIABLE = re.compile(r"\{(\w+)\}")
_HEADER_NAME = re.compile(r"[\w-]+", re.ASCII)
_OF_THE_TRANSPORT = ("content-type", "content-length", "host", "cookie", "transfer-encoding", "connection")
_BOUNDARY = "part-boundary"
_ENCODERS: dict[Encoding, Callable[[str], object]] = {
    "text": str,
    "bytes": str,
    "json": json.loads,
    "percent": lambda text: quote(text, safe=""),
    "base64": lambda text: base64.b64encode(text.encode()).decode(),
    "urlsafe-base64": lambda text: base64.urlsafe_b64encode(text.encode()).decode(),
    "hex": lambda text: text.encode().hex(),
}


class Attempt(NamedTuple):
    message: dict[str, object]
    """For the harness."""
    shown: str
    """For the report: only the part that holds the input."""

    def with_key(self, key: str) -> "Attempt":
        """The same request, about another record."""
        changed = {part: str(self.message[part]).replace(ORDINARY, key) for part in ("url", "body")}
        return Attempt(self.message | changed, self.shown.replace(ORDINARY, key))


def attempt_for(experiment: Experiment, opening: Opening, *, is_control: bool = False) -> Attempt:
    given, routes = experiment.input, (*opening.routes, *opening.writers)
    value = ORDINARY if is_control else _ENCODERS[given.encoding](given.payload)
    samples = next((route.samples for route in routes if route.pattern == experiment.route), {})
    read = {
        name: opening.fields.get(name, text) if text == ORDINARY else text for name, text in experiment.others
    }
    others: dict[str, object] = {**read, **samples}
    if experiment.route is None:
        attempt = _call(experiment, value, others)
    else:
        # Where no schema says what a body must hold, a form may ask for any column.
        columns = {} if samples else opening.fields
        attempt = _request(experiment, _fields(given, value, others), value, others, columns)
    return attempt._replace(message=attempt.message | {"then": experiment.then, "actor": experiment.actor})


def reading_of(experiment: Experiment, reading: Reading) -> Attempt:
    path = _VARIABLE.sub(quote(reading.key, safe=""), reading.route)
    url = f"{path}?{urlencode({name: reading.key for name, _ in experiment.others})}".removesuffix("?")
    message = {"method": "GET", "url": url, "headers": {}, "body": "", "actor": experiment.actor}
    return Attempt(dict(message), f"GET {path}")


def _fields(given: Input, value: object, others: Mapping[str, object]) -> dict[str, object]:
    if not given.keys:
        # The name is the input. Code that looks through names often picks one by its value.
        return {str(value): next(iter(others), ORDINARY)} if isinstance(value, str) else {}
    for key in reversed(given.keys[1:]):
        value = {**others, key: value}
    return {given.keys[0]: value}


def _call(experiment: Experiment, value: object, others: Mapping[str, object]) -> Attempt:
    given = experiment.input
    fields = _fields(given, value, {})
    message: dict[str, object] = {
        "arguments": {**others, **fields},
        "input": given.keys[0],
        "as_bytes": given.encoding == "bytes",
    }
    return Attempt(message, f"{experiment.function}({given.keys[0]}={json.dumps(fields[given.keys[0]])})")


def _request(
    experiment: Experiment,
    own: dict[str, object],
    value: object,
    others: dict[str, object],
    columns: Mapping[str, str],
) -> Attempt:
    place, method = experiment.input.place, experiment.method or "GET"

    def at(where: str) -> dict[str, object]:
        rest = others if experiment.input.keys or place != where else {}
        rest = {**columns, **rest} if experiment.input.keys and where in ("form", "json") else rest
        return {**rest, **own} if place == where else rest

    path = _VARIABLE.sub(lambda name: quote(str(at("path").get(name[1], ORDINARY))), experiment.route or "/")
    headers = {name: str(text) for name, text in at("header").items() if _is_a_header(name)}
    headers["Cookie"] = "; ".join(
        f"{name}={_cookie(text)}" for name, text in at("cookie").items() if _is_a_header(name)
    )
    body = ""
    if place == "body":
        body = value if isinstance(value, str) else json.dumps(value)
    elif place == "upload":
        body = _multipart(others, own)
        headers["Content-Type"] = f"multipart/form-data; boundary={_BOUNDARY}"
    elif place == "json":
        body, headers["Content-Type"] = json.dumps(at("json") if own else value), "application/json"
    elif method != "GET":
        body, headers["Content-Type"] = urlencode(at("form")), "application/x-www-form-urlencoded"
    url = f"{path}?{urlencode(at('query'))}".removesuffix("?")

    shown = {
        "query": f"?{urlencode(own)}",
        "path": "",
        "form": f" with the form {urlencode(own)}",
        "json": f" with the JSON {json.dumps(own or value)}",
        "body": f" with the body {json.dumps(value)}",
    }.get(place, f" with the {place} {json.dumps(own)}")
    return Attempt(
        {"method": method, "url": url, "headers": headers, "body": body}, f"{method} {path}{shown}"
    )


def _multipart(fields: Mapping[str, object], files: Mapping[str, object]) -> str:
    """A file has the input both as its name and as its content."""
    parts = [(f'name="{name}"', value) for name, value in fields.items() if name not in files]
    parts += [(f'name="{name}"; filename={json.dumps(str(value))}', value) for name, value in files.items()]
    lines = (
        f"--{_BOUNDARY}\r\nContent-Disposition: form-data; {names}\r\n\r\n{value}\r\n"
        for names, value in parts
    )
    return f"{''.join(lines)}--{_BOUNDARY}--\r\n"


def _is_a_header(name: str) -> bool:
    return _HEADER_NAME.fullmatch(name) is not None and name.lower() not in _OF_THE_TRANSPORT


def _cookie(value: object) -> str:
    text = str(value)
    return text if re.fullmatch(r"[\w%=+/.-]*", text) else SimpleCookie().value_encode(text)[1]
