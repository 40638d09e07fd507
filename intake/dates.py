"""Pin "tomorrow" to a date, since a fact is read long after the day it was written."""

from __future__ import annotations

import re
from datetime import date, timedelta

from ..model.clock import Day
from ..model.limits import CONTENT_CHARS
from .patterns import CODE, QUOTED, SINGLE_QUOTED, URL, blanked, compiled

DAYS_AWAY = {
    "day before yesterday": -2,
    "yesterday": -1,
    "today": 0,
    "tonight": 0,
    "tomorrow": 1,
    "day after tomorrow": 2,
    "позавчера": -2,
    "вчера": -1,
    "сегодня": 0,
    "завтра": 1,
    "послезавтра": 2,
}

_WORDS = "|".join(phrase.replace(" ", r"\s+") for phrase in DAYS_AWAY)
# Not a piece of a path, address, identifier or possessive: today.md, --today, today(), today's.
_RELATIVE_DAY = rf"(?i)(?<![\w/\\.@#$=-])(?:{_WORDS})(?![\w/\\@=(-]|[.'’]\w)"
_DATED = r"[\s,:(—–-]*(?:is\s+)?(?:\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{2,4})"


def with_absolute_dates(text: str, today: Day) -> tuple[str, tuple[str, ...]]:
    """The text with a date after each word for a nearby day, and a note of each date added.

    >>> with_absolute_dates("The plumber comes tomorrow.", "2026-11-27")
    ('The plumber comes tomorrow (2026-11-28).', ('tomorrow → 2026-11-28',))
    """
    if not compiled(_RELATIVE_DAY).search(text):
        return text, ()
    prose = blanked(text, f"{CODE}|{URL}|{QUOTED}|{SINGLE_QUOTED}")
    dated, position, added = "", 0, []
    for match in compiled(_RELATIVE_DAY).finditer(prose):
        phrase = " ".join(match[0].lower().split())
        if phrase not in DAYS_AWAY or compiled(_DATED).match(prose, match.end()) or _is_part_of_a_name(match):
            continue
        day = date.fromisoformat(today) + timedelta(DAYS_AWAY[phrase])
        dated += f"{text[position : match.end()]} ({day})"
        position = match.end()
        added.append(f"{phrase} → {day}")
    dated += text[position:]
    # Our own addition must not be what makes a text too long to store.
    return (dated, tuple(dict.fromkeys(added))) if len(dated) <= CONTENT_CHARS else (text, ())


def _is_part_of_a_name(match: re.Match[str]) -> bool:
    """A capital in the middle of a sentence, as in "USA Today"."""
    return match[0].istitle() and match.string[: match.start()].rstrip(" ")[-1:].isalnum()
