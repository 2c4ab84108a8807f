"""The options of the model roles."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import wraps
from typing import Any

import click

from probata.cli.streams import complain

_OPTIONS = (
    click.option(
        "--model",
        metavar="PROVIDER:ID",
        help="Have a model review too. Providers: anthropic, openai, kimi, azure, bedrock, vertex.",
    ),
    *(
        click.option(f"--{role}-model", metavar="PROVIDER:ID", help=f"Another model for the {role}.")
        for role in ("finder", "verifier", "reporter")
    ),
    click.option("--base-url", metavar="URL", help="The model's server, in place of its provider's."),
    click.option("--max-cost", metavar="USD", help="The most that the models may cost. In a diff: 0.40."),
    click.option("--max-tokens", metavar="N", help="The most tokens that they may use. Default: 2000000."),
    click.option(
        "--price", metavar="IN,OUT", help="Dollars for a million tokens, in place of the listed price."
    ),
    click.option("--requests-per-minute", metavar="N", help="The provider's rate limit."),
    click.option("--embeddings", metavar="MODEL", help="An ONNX embedding model, for policies and rewrites."),
    click.option("--single-agent", is_flag=True, default=None, help="The finder rules on claims itself."),
    click.option("--responses", metavar="DIR", help="Keep the model's responses here, and not in the cache."),
    click.option(
        "--replay", is_flag=True, default=None, help="Use only recorded responses. A miss is an error."
    ),
    click.option(
        "--trace", metavar="FILE", help="Add each request and tool call to this file, as JSON lines."
    ),
    click.option(
        "--dry-run", is_flag=True, default=None, help="Estimate the model's cost, and send nothing."
    ),
)


def model_options(command: Callable[..., None]) -> Callable[..., None]:
    """Of a command that has the report's options, `--lang` and `--verbose` reach the roles too."""

    @wraps(command)
    def with_roles(**options: Any) -> None:
        given = click.get_current_context().params
        language = {"lang": given["lang"]} if "lang" in given else {}
        with _steps_shown() if given.get("verbose") else nullcontext():
            command(**options | language)

    decorated: Callable[..., None] = with_roles
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


@contextmanager
def _steps_shown() -> Iterator[None]:
    import logging

    class Shown(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            complain(record.getMessage())

    log, handler = logging.getLogger("probata.llm"), Shown()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
