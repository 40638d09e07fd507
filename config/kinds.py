"""The kinds of value that a setting can take. Each reads what YAML or the setup wizard may hand over."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Protocol

SWITCH_WORDS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


class Kind(Protocol):
    @property
    def expected(self) -> str:
        """What a good value looks like, for warnings and the docs."""

    def read(self, value: object) -> object:
        """The value in its own type; `ValueError` if it is not of this kind."""


class Switch:
    expected = "on or off"

    def read(self, value: object) -> bool:
        word = str(value).strip().lower()
        if word not in SWITCH_WORDS:
            raise ValueError
        return SWITCH_WORDS[word]


class Choice:
    def __init__(self, *options: str) -> None:
        self.options = options
        self.expected = f"{', '.join(options[:-1])} or {options[-1]}"

    def read(self, value: object) -> str:
        word = str(value).strip().lower()
        if word in SWITCH_WORDS:  # YAML turns a bare on or off into a boolean.
            word = "on" if SWITCH_WORDS[word] else "off"
        if word not in self.options:
            raise ValueError
        return word


class OutOfRange(ValueError):
    def __init__(self, nearest: float) -> None:
        self.nearest = nearest


@dataclass(frozen=True)
class Number:
    low: float
    high: float
    whole: bool = False

    @property
    def expected(self) -> str:
        return f"a {'whole ' if self.whole else ''}number from {self.low:g} to {self.high:g}"

    def read(self, value: object) -> float:
        number = float(str(value))
        if not math.isfinite(number) or (self.whole and not number.is_integer()):
            raise ValueError
        cast = int if self.whole else float
        if not self.low <= number <= self.high:
            raise OutOfRange(cast(min(max(number, self.low), self.high)))
        return cast(number)


class Text:
    expected = "one line of text"

    def read(self, value: object) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise ValueError
        text = str(value).strip()
        if any(character < " " for character in text):
            raise ValueError
        return text
