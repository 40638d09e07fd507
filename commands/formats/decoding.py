"""From a file's bytes to its text, in whatever encoding it was saved."""

from __future__ import annotations

import codecs
import re

from .code_pages import guess, reads_as
from .reading import Unreadable

LINE_END = r"\r\n|\r|\n"
COLOUR_CODE = r"\x1b\[[\d;]*m"  # In what was saved from a terminal.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"SQLite format 3\0": "it is a database. Use restore, or export it with --store and import that",
    b"PK\x03\x04": "it is a workbook or a zip file. Save the sheet as CSV, or unpack it",
    b"\xd0\xcf\x11\xe0": "it is an Office file. Save it as CSV or as plain text",
    b"\x1f\x8b": "it is compressed. Unpack it first",
    b"%PDF-": "it is a PDF. Save it as plain text",
    b"{\\rtf": "it is rich text. Save it as plain text",
}


def decode(raw: bytes, encoding: str | None) -> tuple[str, str | None]:
    """The text, and the encoding if that had to be guessed."""
    for start, why in _NOT_TEXT.items():
        if raw.startswith(start):
            raise Unreadable(None, why)
    known = next((name for mark, name in _MARKS if raw.startswith(mark)), None) or encoding or _wide(raw)
    guessed = None if known or reads_as(raw, "utf-8") else guess(raw)
    chosen = known or guessed or "utf-8"
    try:
        text = raw.decode(chosen)
    except UnicodeDecodeError as error:
        line = len(re.split(LINE_END, raw[: error.start].decode(chosen, "replace")))
        raise Unreadable(line, f"it is not valid {chosen}. Save the file as UTF-8") from None
    except (LookupError, UnicodeError):
        raise Unreadable(None, "--encoding must name a text encoding, such as utf-8, cp1252 or shift_jis") from None
    # Joined files have a mark at the start of each part, and DOS ends a file with Ctrl-Z.
    text = re.sub(r"(?:^|(?<=[\r\n]))\ufeff+", "", text) if "\ufeff" in text else text
    text = re.sub(COLOUR_CODE, "", text) if "\x1b" in text else text
    return text.rstrip("\x1a\0"), guessed


def _wide(raw: bytes) -> str | None:
    """UTF-16 without a mark shows in its zero bytes, which nearly all fall on one side."""
    sample = raw[:4096].rstrip(b"\0")
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    encoding = "utf-16-be" if even > odd else "utf-16-le"
    has_line_end = "\n".encode(encoding) in raw and b"\n" not in raw.replace("\n".encode(encoding), b"")[:200]
    is_wide = max(even, odd) > len(sample) / 5 or (has_line_end and b"\0" in raw and not reads_as(raw, "utf-8"))
    return encoding if is_wide and reads_as(raw, encoding) else None
