"""Taking typed values out of one JSON object of an archive."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import date
from typing import Any, NoReturn

from ...model.clock import Day, Timestamp, parse_timestamp
from ...model.text import encodable
from .reading import Unreadable

LARGEST = 2**53  # What every JSON reader holds exactly. It also leaves SQLite ids to give out.


class Record:
    """A key that is absent or null takes its default. A wrong value is named, and never repeated."""

    def __init__(self, line: int, values: object) -> None:
        if not isinstance(values, dict):
            raise Unreadable(line, "a JSON object is expected here")
        self.line, self._values = line, values

    def _refuse(self, key: str, wanted: str) -> NoReturn:
        raise Unreadable(self.line, f"{key} must be {wanted}" if self.has(key) else f"{key} is missing")

    def has(self, key: str) -> bool:
        return self._values.get(key) is not None

    def text(self, key: str, *, default: str | None = None, pattern: str | None = None) -> str:
        value = self._values.get(key)
        return default if value is None and default is not None else self._text(key, value, pattern)

    def _text(self, key: str, value: object, pattern: str | None) -> str:
        if not isinstance(value, str) or (pattern and not re.fullmatch(pattern, value)):
            self._refuse(key, f"text of the form {pattern}" if pattern else "text")
        return encodable(value)

    def texts(self, key: str, pattern: str | None = None) -> tuple[str, ...]:
        return tuple(self._text(key, value, pattern) for value in self._list(key))

    def choice(self, key: str, options: Sequence[str]) -> str:
        if self._values.get(key) not in options:
            self._refuse(key, f"one of {', '.join(options)}")
        return options[options.index(self._values[key])]

    def whole(self, key: str, *, default: int | None = None, least: int = 1) -> int:
        value = self._values.get(key)
        return default if value is None and default is not None else self._whole(key, value, least)

    def _whole(self, key: str, value: Any, least: int) -> int:
        if type(value) not in (int, float) or not least <= value <= LARGEST or value % 1:
            self._refuse(key, f"a whole number from {least}")
        return int(value)

    def ids(self, key: str) -> tuple[int, ...]:
        return tuple(self._whole(key, value, 1) for value in self._list(key))

    def fraction(self, key: str) -> float | None:
        if not self.has(key):
            return None
        if type(value := self._values[key]) not in (int, float) or not 0 <= value <= 1:
            self._refuse(key, "a number from 0 to 1")
        return float(value)

    def flag(self, key: str, *, default: bool) -> bool:
        if self.has(key) and not isinstance(self._values[key], bool):
            self._refuse(key, "true or false")
        return bool(self._values[key]) if self.has(key) else default

    def day(self, key: str) -> Day | None:
        try:
            if self.has(key) and date.fromisoformat(self.text(key)).isoformat() != self._values[key]:
                raise ValueError
        except ValueError:
            self._refuse(key, "a day, written YYYY-MM-DD")
        return self.text(key) if self.has(key) else None

    def needed_time(self, key: str) -> Timestamp:
        if parse_timestamp(text := self.text(key)) is None:
            self._refuse(key, "a time, written YYYY-MM-DD HH:MM:SS")
        return text

    def time(self, key: str) -> Timestamp | None:
        return self.needed_time(key) if self.has(key) else None

    def part(self, key: str) -> Record | None:
        return Record(self.line, self._values[key]) if self.has(key) else None

    def parts(self, key: str) -> list[Record]:
        return [Record(self.line, value) for value in self._list(key)]

    def _list(self, key: str) -> list[object]:
        if self.has(key) and not isinstance(self._values[key], list):
            self._refuse(key, "a list")
        return self._values.get(key) or []
