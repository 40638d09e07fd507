"""Reading a call's arguments. Models send numbers as strings and nulls for what they skip: that is coerced.

Nothing is guessed: `true` is no fact's id.
"""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from typing import TypeVar

from ..memory.drafts import Details
from ..memory.finding import checked_query
from ..model import limits
from ..model.errors import InvalidArgument, MissingArgument, TooLarge
from ..model.facts import CATEGORIES
from ..model.text import encodable

T = TypeVar("T")

DEFAULT_ROWS = 10
LARGEST_INTEGER = 2**53
SPELLED_OUT_CHARS = 20_000  # Of a list or an object that arrives as a string.


def required(name: str, value: T | None) -> T:
    if value is None:
        raise MissingArgument(name, 'The action "help" shows what each action takes.')
    return value


def _parsed(name: str, value: object) -> object:
    """A list or an object, also where it was sent as JSON inside a string."""
    if not isinstance(value, str):
        return value
    if len(value) > SPELLED_OUT_CHARS:
        raise TooLarge(f"{name} is too long; the limit is {SPELLED_OUT_CHARS} characters.")
    try:
        return json.loads(value) if value.lstrip()[:1] in ("[", "{") else value
    except (ValueError, RecursionError):
        return value


def _text(name: str, value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise InvalidArgument(f"{name} must be a string.")
    return encodable(str(value))


def _number(name: str, value: object, expected: str = "a number, such as 0.5") -> float:
    try:
        number = math.nan if isinstance(value, bool) or not isinstance(value, str | int | float) else float(value)
    except (ValueError, OverflowError):
        number = math.nan
    if not math.isfinite(number):
        raise InvalidArgument(f"{name} must be {expected}.")
    return number


def whole(name: str, value: object) -> int:
    """Recall shows ids as `#12`, so that form is taken too."""
    expected = "a whole number, such as 12"
    number = _number(name, value.strip().removeprefix("#") if isinstance(value, str) else value, expected)
    if not number.is_integer() or abs(number) > LARGEST_INTEGER:
        raise InvalidArgument(f"{name} must be {expected}.")
    return int(number)


class Arguments:
    """Each reader gives None for an argument that is absent, null or an empty string."""

    def __init__(self, raw: object) -> None:
        given = {} if raw is None else _parsed("The call", raw)
        if not isinstance(given, Mapping):
            raise InvalidArgument('The arguments must be an object, such as {"action": "search", "query": "tea"}.')
        self._given = given

    def _get(self, name: str) -> object:
        value = self._given.get(name)
        return None if value == "" else value

    def text(self, name: str) -> str | None:
        value = self._get(name)
        return None if value is None else _text(name, value)

    def word(self, name: str) -> str | None:
        """A short value in which case and padding mean nothing."""
        return (self.text(name) or "").strip().lower()[: limits.CONTENT_CHARS] or None

    def name(self, name: str) -> str:
        return required(name, (self.text(name) or "").strip() or None)

    def number(self, name: str) -> float | None:
        value = self._get(name)
        return None if value is None else _number(name, value)

    def integer(self, name: str) -> int | None:
        value = self._get(name)
        return None if value is None else whole(name, value)

    def flag(self, name: str) -> bool:
        return str(self._get(name)).strip().lower() in ("true", "1", "yes", "on")

    def items(self, name: str) -> list[object] | None:
        """A list, a comma-separated string, or one value."""
        value = _parsed(name, self._get(name))
        if value is None:
            return None
        if isinstance(value, str):
            value = [part for part in value.split(",") if part.strip()]
        items = list(value) if isinstance(value, list | tuple) else [value]
        if len(items) > limits.LIST_ITEMS:
            raise TooLarge(f"{name} is too long: send at most {limits.LIST_ITEMS}.")
        return items

    def texts(self, name: str) -> list[str] | None:
        items = self.items(name)
        return None if items is None else [_text(f"Each of {name}", item or "").strip() for item in items]

    def mapping(self, name: str) -> Mapping[object, object] | None:
        value = _parsed(name, self._get(name))
        if value is not None and not isinstance(value, Mapping):
            raise InvalidArgument(f'{name} must be an object, such as {{"12": 34}}.')
        if value and len(value) > limits.LIST_ITEMS:
            raise TooLarge(f"{name} is too long: send at most {limits.LIST_ITEMS}.")
        return value

    def fact_id(self) -> int:
        return required("fact_id", self.integer("fact_id"))

    def query(self) -> str | None:
        return checked_query(self.text("query") or "").strip() or None

    def category(self) -> str | None:
        """As a filter, any string: earlier providers stored whatever they were given."""
        return self.word("category") if self.word("category") in CATEGORIES else self.text("category")

    def names(self) -> list[str]:
        """`entities`, or else `entity`, since models mix them up."""
        return list(filter(None, self.texts("entities") or ())) or self.lone_name()

    def lone_name(self) -> list[str]:
        return [name] if (name := (self.text("entity") or "").strip()) else []

    def window(self) -> tuple[int, int]:
        """`offset` and `limit`."""
        limit = self.number("limit")
        rows = DEFAULT_ROWS if limit is None else int(min(max(limit, 1), limits.PAGE_ROWS))
        return max(0, self.integer("offset") or 0), rows

    def details(self) -> Details:
        return Details(
            category=self.word("category"),
            tags=self._tags(),
            keywords=self.texts("keywords"),
            entities=self.texts("entities"),
            origin=self.word("origin"),
            valid_from=self.word("valid_from"),
            expires=self.word("expires"),
            keep_dates=self.word("dates") == "keep",
        )

    def _tags(self) -> str | None:
        """Here an empty string does mean something: no tags."""
        tags = self._given.get("tags")
        if isinstance(tags, list) or (isinstance(tags, str) and tags.lstrip().startswith('["')):
            return ",".join(filter(None, self.texts("tags") or ()))
        return None if tags is None else _text("tags", tags)
