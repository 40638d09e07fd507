"""Reading the messages that Hermes hands to its hooks."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from ..model.text import encodable

FENCE = "<memory-context>"
REVISED = r'"(?:forgotten|removed|updated)": true|^\{"fact_id": \d+, "status": "(?:changed|corrected|ended)"'


def text_of(content: object) -> str:
    """A message's text, whether it is a string or a list of parts."""
    if isinstance(content, list):
        return "\n".join(text_of(part.get("text") if isinstance(part, Mapping) else part) for part in content).strip()
    return content if isinstance(content, str) else ""


def _store_reply(message: Mapping[str, object]) -> str:
    is_ours = message.get("role") == "tool" and message.get("name", "fact_store") == "fact_store"
    return text_of(message.get("content")) if is_ours else ""


class Transcript:
    def __init__(self, messages: object) -> None:
        given = messages if isinstance(messages, list | tuple) else ()
        self._messages = [dict(message) for message in given if isinstance(message, Mapping)]

    def __bool__(self) -> bool:
        return bool(self._messages)

    def _of(self, role: str) -> Iterator[dict[str, object]]:
        return (message for message in self._messages if message.get("role") == role)

    @cached_property
    def user_texts(self) -> list[str]:
        return [encodable(text_of(message.get("content"))) for message in self._of("user")]

    @property
    def said_since_revising(self) -> list[str]:
        """The user's messages after the last `fact_store` call that forgot, edited or ended a fact."""
        replies = ((at, _store_reply(message)) for at, message in enumerate(self._messages))
        last = max((at for at, reply in replies if re.search(REVISED, reply)), default=0)
        return Transcript(self._messages[last:]).user_texts

    def has_said(self, text: str) -> bool:
        return bool(text) and any(text.strip() in said for said in self.user_texts)

    def shows(self, fact_id: int, content: str, line: str) -> bool:
        return line in self._recalled_lines or (fact_id, content) in self._tool_facts

    @cached_property
    def _recalled_lines(self) -> set[str]:
        """Lines of the blocks that Hermes added. One that a user pasted is in `content` too, and proves nothing."""
        lines: set[str] = set()
        for message in self._of("user"):
            sent, typed = text_of(message.get("api_content")), text_of(message.get("content"))
            if sent.count(FENCE) > typed.count(FENCE):
                lines.update(sent.rpartition(FENCE)[2].splitlines())
        return lines

    @cached_property
    def _tool_facts(self) -> set[tuple[object, object]]:
        found = set()
        for text in map(_store_reply, self._messages):
            if '"fact_id"' not in text:
                continue
            try:
                reply = json.loads(text)
                found |= {(row["fact_id"], row["content"]) for row in reply.get("results") or reply.get("facts") or ()}
            except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
                continue  # A preview of a long result, or another tool's.
        return found
