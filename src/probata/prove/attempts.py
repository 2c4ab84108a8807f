"""Turns an experiment into the request or the call that the harness makes."""

import base64
import json
import re
from collections.abc import Callable, Mapping
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import quote, urlencode

from probata.core.proof import Encoding, Experiment, Input
from probata.prove.markers import ORDINARY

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


def attempt_for(
    experiment: Experiment, samples: Mapping[str, object], *, is_control: bool = False
) -> Attempt:
    given = experiment.input
    value = ORDINARY if is_control else _ENCODERS[given.encoding](given.payload)
    others = {**dict(experiment.others), **samples}
    if experiment.route is None:
        return _call(experiment, value, others)
    return _request(experiment, _fields(given, value, others), value, others)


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
    experiment: Experiment, own: dict[str, object], value: object, others: dict[str, object]
) -> Attempt:
    place, method = experiment.input.place, experiment.method or "GET"

    def at(where: str) -> dict[str, object]:
        rest = others if experiment.input.keys or place != where else {}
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
