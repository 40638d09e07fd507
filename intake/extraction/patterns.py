"""What a language must tell the extractor."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Profile:
    """Regular expressions over lower-case text. Line breaks and the spaces of " | " are layout; other spaces count."""

    letters: str  # A message with none of these is not in this language.
    opener: str  # Small words before a statement, which are left out: "by the way", "remember that".
    personal: str  # How a lasting statement about the user begins.
    project: str  # How a group decision, or a statement of what the project uses, begins.
    passing: str  # Anywhere in a statement, marks it as momentary, doubtful, or about this conversation.
    request: str  # How a clause that asks for something begins. The statement ends before it.
    handed_over: str  # Introduces text that is not the user speaking: "translate", "she wrote:", "imagine".
    pasted: str  # Marks the whole message as a prompt or a letter.
    run_on: str = "(?!)"  # How a request begins that is often typed with no comma before it.
    spaced: bool = True


def words(listed: str) -> str:
    """A pattern for any of the words, which are parted by white space; `_` stands for a space within one."""
    return "(?:" + "|".join(listed.split()).replace("_", " ") + ")"
