"""What the user wrote, freed of what the host wraps around it."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..model.limits import QUERY_CHARS

# Wrappers are looked for this far from each end, so that the time stays bounded.
SCANNED_CHARS = 50_000

# The user's words come after the last of these,
_OPENERS = (
    "[New message]\n",
    "[End of thread context]\n",
    "asks you to use the observed context]\n",
    "The user has provided the following instruction alongside the skill invocation: ",
)
# and before the first of these.
_CLOSERS = ("\n\n--- Context Warnings ---\n", "\n\n--- Attached Context ---\n", "\n\n[Runtime note:")
# Turns that the host writes by itself.
_NOTICES = (
    "[System: ",
    "[SYSTEM: ",
    "[CONTEXT COMPACTION",
    "[CONTEXT SUMMARY",
    "[ASYNC DELEGATION",
    "[IMPORTANT: Background process ",
    "[IMPORTANT: Watch patterns disabled",
    "[IMPORTANT: MCP servers have been reloaded",
    "[IMPORTANT: The user has invoked the ",
)
_REPLY = r'(?s)(?:^|(?<=\n))\[Replying to(?: your previous message)?: "(.{0,600}?)"\](?:\n|$)'
_NOTE = (
    r"(?s)\[(?:The user (?:sent|attached|shared|attempted)|If you need a closer look|System note:|IMPORTANT: |Note: "
    r"|Triggering message id|Image attached|Content of |Observed Telegram|voice message could not|Replied-to "
    r"|(?:image|video|audio|document) ').{0,8000}?\]:?[ \t]*(?:\n|$)"
    r"|\(The user sent a message with no text content\)"
)
_JOB_INPUT = r"(?s)## (?:Script Output|Script Error|Output from job '\w+')\n[^\n]*\n\n```\n.*?\n```\n\n"
# A sender's name or a time. Brackets with nothing after them are the user's own.
_PREFIXES = r"\A(?:\s*\[[^\[\]\n]{1,80}\][ \n]+){1,3}"
_MOST_NOTES = 40


class Message(NamedTuple):
    text: str
    quoted: str  # The message that it replies to, if any.


def read_message(raw: str) -> Message:
    """Take a turn's text apart. A long one is read at both ends, since a question comes before or after a paste."""
    text, quoted = _ends(raw, 2 * SCANNED_CHARS).strip(), ""
    for closer in _CLOSERS:
        text = text.partition(closer)[0]
    if "[" in text or text.startswith(("(", "## ")):
        if reply := "[Replying to" in text and re.search(_REPLY, text):
            quoted, text = reply[1], text[: reply.start()] + text[reply.end() :]
        for opener in _OPENERS:
            text = text.rpartition(opener)[2]
        text = "" if text.lstrip().startswith(_NOTICES) else _without_notes(text)
    return Message(_ends(text.strip(), QUERY_CHARS), quoted)


def clean_message(text: str) -> str:
    r"""The user's own words, at most `QUERY_CHARS` of them; nothing for a turn that the host wrote.

    >>> clean_message('[Replying to: "Bins go out tonight"]\n\n[Ann] which ones?')
    'which ones?'
    """
    return read_message(text).text


def _without_notes(text: str) -> str:
    if text.count("[") <= SCANNED_CHARS // 50:  # Each unclosed note costs a scan.
        text = re.sub(_NOTE, "\n", text, count=_MOST_NOTES)
    text = text.lstrip()
    while text.startswith("## ") and (job_input := re.match(_JOB_INPUT, text)):
        text = text[job_input.end() :]
    return re.sub(_PREFIXES, "", text)


def _ends(text: str, limit: int) -> str:
    half = (limit - 2) // 2
    return text if len(text) <= limit else f"{text[:half]}\n\n{text[-half:]}"
