"""Patterns that several rules share, compiled on first use to keep the start quick."""

from __future__ import annotations

import re
from functools import cache

# Python's \w leaves out combining marks, which Arabic and the Indic scripts write inside words.
MARKS = r"\u0300-\u036f\u064b-\u065f\u0670\u0900-\u0963\u0966-\u0dff"
UNSPACED = r"\u0e00-\u0e7f\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0002ffff"

CODE = r"```.*?(?:```|\Z)|`[^`\n]+`"
URL = r"(?<![\w+.-])(?:[A-Za-z][\w+.-]*://|www\.)\S+"
QUOTED = r"\"[^\"\n]+\"|«[^«»\n]+»|„[^„“”\n]+[“”]|“[^“”\n]+”|「[^「」\n]+」|『[^『』\n]+』|《[^《》\n]+》"
# An apostrophe inside or after a word opens nothing.
SINGLE_QUOTED = r"(?<!\w)['‘](?=\w)(?:[^'‘’\n]|['’](?=\w))+(?<!\s)['’](?!\w)"


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.DOTALL)


def blanked(text: str, pattern: str) -> str:
    """The text with every match struck out, and all offsets as they were.

    >>> blanked("run `make` now", CODE)
    'run |||||| now'
    """
    return compiled(pattern).sub(lambda match: "|" * len(match[0]), text)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
