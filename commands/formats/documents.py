"""JSON and JSON Lines from anywhere: strings, or objects with a text."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from . import fields
from .reading import Hints, Listing, Unreadable

Value = tuple[int, Any]  # With the line that it starts on.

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
