"""What tokens cost."""

import math

import msgspec

from probata.review.llm import limits
from probata.review.llm.messages import Request, Tokens
from probata.review.llm.providers import Endpoint


def cost_of(tokens: Tokens, endpoint: Endpoint, price: tuple[float, float] | None) -> float | None:
    """In dollars, at the user's price or else the listed one. None if neither is known."""
    if price:
        return at_price(tokens, price)
    from genai_prices import Usage, calc_price

    usage = Usage(
        input_tokens=max(tokens.input, tokens.cache_read + tokens.cache_written),
        output_tokens=tokens.output,
        cache_read_tokens=tokens.cache_read,
        cache_write_tokens=tokens.cache_written,
    )
    try:
        return float(calc_price(usage, endpoint.model, provider_id=endpoint.provider.price_list).total_price)
    except LookupError:
        return None


def at_price(tokens: Tokens, price: tuple[float, float]) -> float:
    return (tokens.input * price[0] + tokens.output * price[1]) / 1_000_000


def tokens_in(value: object) -> int:
    """An estimate, from its size."""
    return math.ceil(len(msgspec.json.encode(value)) / limits.BYTES_PER_TOKEN)


def at_worst(request: Request) -> Tokens:
    """With the longest reply, and all of it written to the provider's cache, which costs extra."""
    size = tokens_in(request.keyed)
    return Tokens(size, request.output_tokens, cache_written=size)
