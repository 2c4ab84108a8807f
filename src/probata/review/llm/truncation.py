"""Notices that a server has dropped part of a prompt. Ollama does so in silence, and counts what it kept."""

from collections.abc import Iterator, Sequence

from probata.core import lazy
from probata.review.llm import limits
from probata.review.llm.messages import Message, Prompt, Reply, Request, Results

_PIECE = lazy.pattern(r"[^\w\n]?[^\W\d]+|\d+|[^\w\s]+")
"""Tokenizers split a text about so before they split it further, so each piece is at least one token."""


def was_truncated(request: Request, reply: Reply) -> bool:
    # A server with no tools leaves them out. One whose model called a tool has not.
    tools = [tool.description for tool in request.tools] if reply.calls else []
    least = _pieces(request.system, *tools, *_texts(request.messages))
    match request.messages:
        case [*_, Reply() as before, Results() as results]:
            least = max(least, before.tokens.input + _pieces(*_texts([results])))
    return limits.SMALLEST_WINDOW <= reply.tokens.input < least * limits.COUNTED_SHARE


def _pieces(*texts: str) -> int:
    return sum(len(_PIECE.findall(text)) for text in texts)


def _texts(messages: Sequence[Message]) -> Iterator[str]:
    """Without the model's own turns, of which a chat template may keep little."""
    for message in messages:
        if isinstance(message, Prompt):
            yield message.text
        elif isinstance(message, Results):
            yield from (result.text for result in message.results)
