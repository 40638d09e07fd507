"""Talking to the person at the terminal. Results go to standard output; questions, notes and progress do not."""

from __future__ import annotations

import json
import re
import shutil
import sys
import textwrap
import time
import unicodedata
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from ..model.errors import Refused

# Other programs write the store too, so its text may hold what moves the cursor or reverses a line.
_UNSAFE = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
GAP = "  "
NARROWEST_TEXT = 30
REDRAW_SECONDS = 0.1

Progress = Callable[[int, int], None]


def harmless(text: str) -> str:
    r"""The text on one line, with its control characters spelled out.

    >>> print(harmless("red\x1b[31m\nalert"))
    red\u001b[31m alert
    """
    return _escaped(re.sub(r"[\t\r\n]+", " ", text))


def _escaped(text: str) -> str:
    return re.sub(_UNSAFE, lambda found: f"\\u{ord(found[0]):04x}", text)


def say(*lines: str) -> None:
    for line in lines:
        print(harmless(line))


def note(*lines: str) -> None:
    for line in lines:
        print(harmless(line), file=sys.stderr)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def add_json_option(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="answer in JSON")


def say_json(value: object) -> None:
    is_unicode = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    print(_escaped(json.dumps(value, ensure_ascii=not is_unicode, indent=2)))


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    """Aligned lines for `say`. No cell is cut: on a terminal the last column wraps, and in a pipe a row is a line."""
    cells = [[harmless("" if cell is None else str(cell)) for cell in row] for row in (header, *rows) if row]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)][:-1]
    indent = sum(widths) + len(GAP) * len(widths)
    room = max(NARROWEST_TEXT, shutil.get_terminal_size().columns - indent)
    lines = []
    for *first, last in cells:
        start = "".join(cell + " " * (width - _width(cell)) + GAP for cell, width in zip(first, widths, strict=True))
        head, *rest = _wrapped(last, room) if sys.stdout.isatty() else [last]
        lines += [(start + head).rstrip(), *(" " * indent + line for line in rest)]
    return lines


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    shown = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in shown)


def _wrapped(text: str, room: int) -> list[str]:
    characters = room * len(text) // max(1, _width(text))
    return textwrap.wrap(text, max(1, characters), break_on_hyphens=False) or [""]


def add_yes_option(parser: ArgumentParser) -> None:
    parser.add_argument("-y", "--yes", action="store_true", help="do not ask first")


def ask(question: str) -> str | None:
    """The answer in lower case; None if there is nobody to give one."""
    sys.stdout.flush()
    print(question, end=" ", file=sys.stderr, flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not answer.endswith("\n") or not sys.stdin.isatty():
        print(file=sys.stderr)
    return answer.strip().lower() if answer else None


def confirm(args: Namespace, question: str, *at_stake: str) -> None:
    """Show what is at stake and ask, unless `--yes`. Anything but a yes ends the command."""
    if args.yes:
        return
    note(*at_stake)
    answer = ask(f"{question} [y/N]")
    if answer not in ("y", "yes"):
        raise Refused("Nothing was changed." + (" Pass --yes to go ahead without being asked." * (answer is None)))


@contextmanager
def progress(label: str) -> Iterator[Progress]:
    """Yields `report(done, total)`, which draws one line on a terminal and nothing elsewhere."""
    drawn_at, drawn = time.monotonic(), ""

    def report(done: int, total: int) -> None:
        nonlocal drawn_at, drawn
        if sys.stderr.isatty() and time.monotonic() - drawn_at >= REDRAW_SECONDS:
            drawn_at, drawn = time.monotonic(), f"{label}: {done:,} of {total:,}".ljust(len(drawn))
            print(f"\r{drawn}", end="", file=sys.stderr, flush=True)

    try:
        yield report
    finally:
        if drawn:
            print(f"\r{' ' * len(drawn)}\r", end="", file=sys.stderr, flush=True)
