"""Changes the text in a message, as redaction does, and leaves it fit to be translated."""

from collections.abc import Callable

from probata.core.messages import Message, verbatim


def rewritten(message: Message, change: Callable[[str], str]) -> Message:
    """If only the words around an argument show that it must change, the changed English is kept."""
    if (english := change(str(message))) == str(message):
        return message
    arguments = tuple(
        (slot, change(argument) if isinstance(argument, str) else rewritten(argument, change))
        for slot, argument in message.arguments
    )
    changed = Message(message.id, arguments)
    return changed if change(str(changed)) == str(changed) else verbatim(english)
