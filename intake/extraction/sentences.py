"""From a turn's raw text to the sentences that the user wrote in their own voice."""

from __future__ import annotations

import re

from ...recall.message import SCANNED_CHARS, clean_message

# Recall has a use for these turns, but nobody is speaking of themselves in them.
_NOT_SPOKEN = (
    "You are running as a scheduled cron job",
    "[Continuing toward your standing goal]",
    "[CONTEXT COMPACTION",
    "[CONTEXT SUMMARY",
    "[PRIOR CONTEXT",
    "[Your active task list",
    "[Session was just handed off",
    "[Background process ",
    "[USER INITIATED SKILLS RELOAD",
    "skill is auto-loaded",
    "[IMPORTANT: The user launched this CLI session",
    # An attached text runs into the message with no mark between them.
    "[Content of ",
    "Its content has been included below",
)
_SET_APART = r"""(?msx)
    ```.*?(?:```|\Z) | ~~~.*?(?:~~~|\Z) | \"\"\".*?(?:\"\"\"|\Z) | ^-{3,}[ ]?$.* | <(\w[\w-]{0,30})>.*?</\1>
  | ^[ ]*(?:>|//|\#)[^\n]* | ^(?:[ ]{4}|\t)[^\n]*
"""
_SPEAKER = r"(?m)^(?:\[[^\]\n]{1,30}\] ?)?\w[\w .]{0,20}[:：] ?\S"
_QUOTED = r'"[^"]*"|“[^“”]*”|«[^«»]*»|„[^„“”]*[“”]|「[^「」]*」'
_SENTENCE_END = r"[.!?…]+(?=\s|$)|[。！？]+|\n"
_ABBREVIATION = (
    r"(?i)\b(?:dr|mrs?|ms|st|prof|sra?|dra|mme|vs|e\.g|i\.e|z\. ?b|bzw|ca|г|ул|им)\.$|(?-i:\b[A-Z]\.[A-Z]\.$)"
)
_GERMAN_DAY = r"\b(?:am|den|der|dem) \d\d?\.$"
_TYPED_CHARS = 1500  # A longer message is mostly pasted, and the user's own words stand at its ends.


def own_words(message: str) -> str:
    """The message without host wrappers, code and quoted blocks; nothing if the host wrote it or it is a transcript."""
    head = message[:SCANNED_CHARS]
    if any(mark in head for mark in _NOT_SPOKEN):
        return ""
    text = re.sub(_SET_APART, "\n", clean_message(message))
    return "" if len(re.findall(_SPEAKER, text)) >= 3 else text.strip()


def sentences(text: str) -> list[str]:
    """No sentence starts inside quotation marks. Of a long text, only the first two and the last."""
    masked = re.sub(_QUOTED, lambda quote: "_" * len(quote[0]), text)
    found, start = [], 0
    for mark in re.finditer(_SENTENCE_END, masked + "\n"):
        tail = masked[max(start, mark.end() - 8) : mark.end()]
        if mark[0] != "." or not (re.search(_ABBREVIATION, tail) or re.search(_GERMAN_DAY, tail)):
            found.append(re.sub(r"^\s*(?:[-*•]|\d\d?\))\s+", "", text[start : mark.end()]).strip())
            start = mark.end()
    found = [sentence for sentence in found if sentence]
    return found if len(text) <= _TYPED_CHARS else found[:2] + found[2:][-1:]
