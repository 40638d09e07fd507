"""Text as it arrives from outside."""

from __future__ import annotations


def encodable(text: str) -> str:
    """The text with U+FFFD for each lone surrogate: JSON can carry one, and SQLite and UTF-8 cannot."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
