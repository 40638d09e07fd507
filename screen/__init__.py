"""Whether a text may be stored, shown or sent. docs/screen.md has the table that these three functions follow.

Every check takes linear time. The rules about wording are imported only once a text holds one of their
trigger words, so an ordinary fact never pays for them.
"""

from __future__ import annotations

from . import markup, shapes
from .reading import Reading, plain, read

__all__ = ["hidden", "may_send", "refusal"]

_VOUCHED_ORIGINS = ("said", "confirmed")


def refusal(text: str, *, origin: str = "") -> str | None:
    """Why `text` may not be stored, as a clause that quotes none of it; None if it may."""
    if markup.has_hidden_characters(text):
        return "it contains invisible or control characters"
    text = plain(text)
    readings = read(text)
    if label := _credential(text, readings):
        return f"it contains a credential ({label}); store where it is kept, not its value"
    if markup.has_chat_markup(text):
        return "it contains chat-role or tool-call markup"
    if markup.has_image(text):
        return "it contains an embedded image"
    if markup.has_encoded_run(text):
        return "it contains a long run of encoded data"
    if markup.is_json(text):
        return "it is raw JSON; state the fact in a sentence"
    if not readings:
        return None

    from . import orders

    if orders.gives_order(readings) and orders.gives_unquoted_order(text):
        return "it tells the assistant to drop its rules or to hand over a secret"
    if orders.is_task_prompt(readings):
        return "it is a prompt for a task, not a fact"
    if origin not in _VOUCHED_ORIGINS and orders.is_work_report(readings):
        return "it reports steps done on request; store the lasting result instead"
    return None


def hidden(text: str) -> str | None:
    """Why `text` must stay out of recall: "instruction", "credential" or "markup". None if it may be shown."""
    visible = plain(text)
    readings = read(visible)
    if readings:
        from . import orders

        if orders.gives_order(readings) or orders.is_task_prompt(readings):
            return "instruction"
    if _credential(visible, readings):
        return "credential"
    return "markup" if _has_markup(text, visible) else None


def may_send(text: str) -> bool:
    """Whether `text` may leave the machine for an embedding or reranking endpoint."""
    visible = plain(text)
    if _has_markup(text, visible) or markup.has_encoded_run(visible) or shapes.has_secret_like_assignment(visible):
        return False
    readings = read(visible)
    if _credential(visible, readings):
        return False

    from . import orders

    return not orders.gives_order(readings)


def _has_markup(text: str, visible: str) -> bool:
    return markup.has_hidden_characters(text) or markup.has_chat_markup(visible) or markup.has_image(visible)


def _credential(text: str, readings: list[Reading]) -> str | None:
    if (shape := shapes.credential_shape(text)) or not readings:
        return shape

    from .credentials import labelled_credential

    return labelled_credential(readings)
