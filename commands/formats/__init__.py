"""The files that `import` reads and `export` writes, and what all readers share. See docs/import-export.md."""

from __future__ import annotations

from dataclasses import dataclass, field

from ...model.archive import Entry
from ...model.errors import InvalidArgument


class Unreadable(InvalidArgument):
    """The file is malformed or ambiguous, so nothing of it is imported."""

    code = "unreadable"

    def __init__(self, line: int | None, why: str) -> None:
        super().__init__(f"line {line}: {why}" if line else why)


@dataclass(frozen=True)
class Hints:
    """What the user says about a file that does not say it itself."""

    format: str | None = None
    encoding: str | None = None
    column: str | None = None
    dates: str | None = None  # dmy or mdy


@dataclass
class Listing:
    """The entries of a file, and notes on what was assumed or passed over."""

    entries: list[Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def pass_over(self, lines: list[int], what: str) -> None:
        if lines:
            shown = ", ".join(map(str, lines[:10])) + (f" and {len(lines) - 10} more" if len(lines) > 10 else "")
            self.notes.append(f"Passed over {what}: line{'s' * (len(lines) > 1)} {shown}.")
