"""Measures one corpus with the engine alone, and then with each of several models."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from probata.core.errors import UsageError
from probata.core.settings import NEEDING_A_MODEL
from probata.evaluation.run import SCHEMA_VERSION, Run
from probata.review.llm.providers import endpoints_of
from probata.targets import Choices


class Sweep(Struct, frozen=True, kw_only=True, tag_field="kind", tag="sweep"):
    schema_version: int = SCHEMA_VERSION
    runs: dict[str, Run]


def sweep(
    measure: Callable[[Mapping[str, Any]], Run],
    models: Sequence[str],
    options: Mapping[str, Any],
    *,
    both: bool,
) -> Sweep:
    """With `both`, each model is also measured as a single agent."""
    if Choices(options).settings.model:
        raise UsageError("A sweep takes its models from --models. Drop --model, or PROBATA_MODEL.")
    variants = dict(_variants(models, options, both))
    for variant in list(variants.values())[1:]:
        endpoints_of(Choices(variant).settings)  # A slip in the last name must not waste what the first cost.
    return Sweep(runs={name: measure(variant) for name, variant in variants.items()})


def _variants(
    models: Sequence[str], options: Mapping[str, Any], both: bool
) -> Iterator[tuple[str, Mapping[str, Any]]]:
    yield "no model", {name: value for name, value in options.items() if name not in NEEDING_A_MODEL}
    for model in models:
        yield model, {**options, "model": model}
        if both:
            yield f"{model}, single agent", {**options, "model": model, "single_agent": True}
