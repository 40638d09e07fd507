"""JSON and JSON Lines: a file's values by line, read loosely as facts or strictly as an archive's records."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Any, NoReturn

from ...model.clock import Day, Timestamp, parse_timestamp
from ...model.text import encodable
from . import Hints, Listing, Unreadable, fields

Value = tuple[int, Any]  # With the line that it starts on.

LARGEST = 2**53  # What every JSON reader holds exactly. It also leaves SQLite ids to give out.
_BETWEEN = r"(?:[\s,]++|(?://|#)[^\n]*+|/\*.*?\*/)*+"
_WRAPPERS = ("facts", "memories", "results", "items", "entries", "notes", "data")


def values(text: str, hints: Hints) -> Iterator[Value]:
    """The items of a file, whether they stand one a line, in an array, or in an object's one array."""
    text = re.sub(r"\r\n?", "\n", text) if "\r" in text else text
    decoder, between = json.JSONDecoder(strict=False), re.compile(_BETWEEN, re.DOTALL)
    at, counted, line, had_array = 0, 0, 1, False
    array_end = None  # Inside an array: where its wrapper ends, or 0 if it has none.
    while (at := found.end() if (found := between.match(text, at)) else at) < len(text):
        line, counted = line + text.count("\n", counted, at), at
        if array_end is not None and text[at] == "]":
            at, array_end = max(at + 1, array_end), None
        elif array_end is None and text[at] == "[":
            if had_array:
                raise Unreadable(line, "a second array starts here. Give each fact as a string or an object")
            at, array_end, had_array = at + 1, 0, True
        else:
            value, end = _decode(decoder, text, at, line)
            if array_end is None and (start := _wrapped_array(value, text, at, end, hints)):
                at, array_end = start, end
            else:
                yield line, value
                at = end
    if array_end is not None:
        raise Unreadable(text.rstrip().count("\n") + 1, "the JSON array is never closed, so the file may be cut short")


def _decode(decoder: json.JSONDecoder, text: str, at: int, line: int) -> tuple[Any, int]:
    try:
        return decoder.raw_decode(text, at)
    except json.JSONDecodeError as error:
        last = text[at : error.pos + 1].rstrip("}] \t\n")
        if last.endswith(",") and text[error.pos : error.pos + 1] in ("}", "]", ","):
            raise Unreadable(line + last.count("\n"), "JSON allows no comma before a closing bracket") from None
        # A line that is cut short only fails on the next one.
        is_own_line = re.compile(r'\{ ?"[^\n]*(?<!\[)\n\s*?(?:(?<=\n)\{|\Z)').match(text, at)
        why = error.msg.removesuffix(" starting at").removesuffix(" at").lower()
        raise Unreadable(line if is_own_line else error.lineno, f"it is not valid JSON ({why})") from None
    except (ValueError, RecursionError):
        raise Unreadable(line, "its JSON is nested too deeply, or has too long a number") from None


def _wrapped_array(value: object, text: str, start: int, end: int, hints: Hints) -> int | None:
    """Where the items begin, if `value` is an object such as {"facts": [...]}."""
    if not isinstance(value, dict):
        return None
    arrays = [key for key, items in value.items() if isinstance(items, list)]
    wrappers = [key for key in arrays if fields.bare(key) in _WRAPPERS]
    if len(wrappers) != 1 or any(isinstance(value[key], str) and fields.names_the_text(key, hints) for key in value):
        return None
    decoder = json.JSONDecoder(strict=False)
    for found in re.compile(rf"{re.escape(json.dumps(wrappers[0]))}\s*:\s*\[").finditer(text, start, end):
        if repr(decoder.raw_decode(text, found.end() - 1)[0]) == repr(value[wrappers[0]]):  # Not a namesake inside.
            return found.end()
    return None


def read(items: Iterable[Value], hints: Hints) -> Listing:
    rows: list[fields.Row] = []
    layouts: dict[tuple[str, ...], dict[str, int]] = {}
    for line, value in items:
        if isinstance(value, dict):
            if (keys := tuple(value)) not in layouts:
                layouts[keys] = fields.positions(keys, line, hints)
            found = {field: value[keys[at]] for field, at in layouts[keys].items()}
        else:
            found = {fields.CONTENT: value}
        rows.append((line, {field: fields.tidy(it) if isinstance(it, str) else it for field, it in found.items()}))
    if rows and not any(fields.CONTENT in found for _, found in rows):
        wanted = "the name that --column gives" if hints.column else f"{fields.TEXT_NAMES}. Name it with --column"
        raise Unreadable(rows[0][0], f"no key is called {wanted}")
    listing = Listing(fields.entries_of(rows, hints))
    unread = (key for keys, where in layouts.items() for at, key in enumerate(keys) if at not in where.values())
    fields.note_unread(listing, dict.fromkeys(unread), "Keys")
    return listing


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
