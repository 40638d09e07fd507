"""From named values, a table's row or a JSON object, to an entry: the names and spellings that people use."""

from __future__ import annotations

import contextlib
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import lru_cache

from ...model.archive import Entry
from ...model.clock import Day
from ...model.facts import ORIGINS, split_tags
from . import Hints, Listing, Unreadable
from .decoding import COLOUR_CODE

CONTENT = "content"
TEXT_NAMES = "content, fact, text, memory or note"
_NAMES = {
    CONTENT: """content contents fact facts text memory memories fact_text memory_text fact_content memory_content
        inhalt fakt texte contenu fait texto contenido hecho conteúdo fato testo contenuto tekst inhoud treść metin
        içerik teks isi текст факт содержание 内容 內容 文本 事实 テキスト 내용 텍스트 النص نص पाठ ข้อความ""",
    # The text only if there is no better column: beside one, these are remarks on it.
    "note": "note notes notiz nota notas заметка メモ statement entry observation sentence body",
    "category": "category kategorie catégorie categoría categoria категория",
    "tags": "tags tag labels теги",
    "keywords": "keywords",
    "entities": "entities entity",
    "origin": "origin",
    "trust": "trust trust_score",
    "valid_from": "valid_from",
    "expires": "expires expiry expires_on expires_at",
}
_CATEGORIES = {
    "user_pref": "userpref userprefs userpreference userpreferences preference preferences pref prefs user",
    "project": "project projects",
    "tool": "tool tools",
    "general": "general",
}
_ABSENT = ("", "-", "n/a", "na", "null", "none")
_NUMERIC_DAY = r"(\d{1,4})([-/.]) ?(\d\d?)\2 ?(\d{1,4})\.?(?:[T ,]+\d\d?:\d\d.*)?"
_NAMED_MONTHS = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y")

Row = tuple[int, Mapping[str, object]]  # A line number, and values by field.


class _Fault(Exception):
    """One entry cannot be read. The others can."""


def tidy(text: str) -> str:
    """Without what copying adds: decomposed accents from macOS, no-break spaces from the web, colours, padding."""
    text = re.sub(COLOUR_CODE, "", text).rstrip("\0")
    text = re.sub(r"\r\n?", "\n", text) if "\r" in text else text
    return (text if text.isascii() else unicodedata.normalize("NFC", text).replace("\u00a0", " ")).strip()


def bare(name: str) -> str:
    """A name without case, spacing, punctuation or a bracketed remark.

    >>> bare(" Valid From (UTC)"), bare("user_pref")
    ('validfrom', 'userpref')
    """
    return re.sub(r"(?<=.)\([^()]*\)\s*$|[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


@lru_cache(maxsize=1)
def _fields_by_name() -> dict[str, str]:
    return {bare(name): field for field, names in _NAMES.items() for name in names.split()}


def field_of(name: str) -> str | None:
    return _fields_by_name().get(bare(name)) if len(name) < 60 else None


def names_the_text(name: str, hints: Hints) -> bool:
    return bare(name) == bare(hints.column) if hints.column else field_of(name) in (CONTENT, "note")


def positions(names: Sequence[str], line: int, hints: Hints) -> dict[str, int]:
    """Which of these column names gives each field."""
    fields = [field_of(name) for name in names]
    texts = [at for at, name in enumerate(names) if names_the_text(name, hints)]
    texts = [at for at in texts if fields[at] == CONTENT] or texts
    if len(texts) > 1:
        rivals = " and ".join(f"'{names[at].strip()}'" for at in texts)
        raise Unreadable(line, f"{rivals} could each be the text. Choose one with --column")
    found = {CONTENT: texts[0]} if texts else {}
    for at, field in enumerate(fields):
        if field and field not in (CONTENT, "note") and at not in texts:
            found.setdefault(field, at)
    return found


def note_unread(listing: Listing, names: Iterable[str], what: str) -> None:
    """Only what looks like a name is repeated: it may be a misplaced text."""
    if shown := [name.strip() if re.fullmatch(r"\s*[\w .#-]{1,24}", name) else "…" for name in names if name.strip()]:
        listing.notes.append(f"{what} that are not imported: {', '.join(shown[:12])}{', …' * (len(shown) > 12)}.")


def entries_of(rows: Sequence[Row], hints: Hints) -> list[Entry]:
    order = hints.dates or _order_of_dates(rows)
    return [_entry(line, values, order) for line, values in rows]


def _entry(line: int, values: Mapping[str, object], order: str | None) -> Entry:
    content = values.get(CONTENT)
    if not isinstance(content, str) or not content.strip():
        return Entry(
            line, "", fault="it has no text" if content is None or isinstance(content, str) else "it is no text"
        )
    try:
        tags, keywords = split_tags(_text(values, "tags"))
        category, unknown = category_of(_text(values, "category"))
        origin = bare(_text(values, "origin"))
        remarks = ["its category became a tag"] * bool(unknown)
        remarks += ["its origin is none of ours, and was left out"] * (origin not in ("", *ORIGINS))
        return Entry(
            line,
            content.strip(),
            category,
            ", ".join(filter(None, [tags, unknown])) or None,
            keywords + _items(values, "keywords"),
            _items(values, "entities"),
            origin if origin in ORIGINS else None,
            _day(line, values, "valid_from", order),
            _day(line, values, "expires", order),
            _trust(_text(values, "trust")),
            remark="; ".join(remarks) or None,
        )
    except _Fault as fault:
        return replace(Entry(line, content.strip()), fault=str(fault))


def _text(values: Mapping[str, object], field: str) -> str:
    value = values.get(field)
    parts = value if isinstance(value, list) else [value]
    if any(isinstance(part, dict | list | bool) for part in parts):
        raise _Fault(f"its {field} is neither a text nor a number")
    text = ", ".join(str(part) for part in parts if part is not None).strip()
    return "" if field != "tags" and text.lower() in _ABSENT else text


def _items(values: Mapping[str, object], field: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split(r"[,;\n]", _text(values, field)))))


def category_of(text: str) -> tuple[str | None, str]:
    """Our category, or else the text itself."""
    name = bare(text)
    found = next((category for category, names in _CATEGORIES.items() if name in names.split()), None)
    return found, "" if found else text


def _trust(text: str) -> float | None:
    if not text:
        return None
    number, percent, _ = unicodedata.normalize("NFKC", text).replace(",", ".").partition("%")
    with contextlib.suppress(ValueError):
        if 0 <= (trust := float(number) / (100 if percent else 1)) <= 1:
            return trust
    raise _Fault("its trust is not a number from 0 to 1")


def _numeric_day(text: object) -> re.Match[str] | None:
    return re.fullmatch(_NUMERIC_DAY, unicodedata.normalize("NFKC", text).strip()) if isinstance(text, str) else None


def _order_of_dates(rows: Sequence[Row]) -> str | None:
    """One day such as 31/01/2024 tells how the file writes them all."""
    days = (_numeric_day(values[field]) for _, values in rows for field in ("valid_from", "expires") if field in values)
    pairs = [(int(day[1]), int(day[3])) for day in days if day and len(day[1]) < 3]
    shown = {"dmy" if first > 12 else "mdy" for first, second in pairs if (first > 12) != (second > 12)}
    return shown.pop() if len(shown) == 1 else None


def _day(line: int, values: Mapping[str, object], field: str, order: str | None) -> Day | None:
    if not (text := _text(values, field)):
        return None
    with contextlib.suppress(ValueError):
        if (found := _numeric_day(text)) and len(found[1]) == 4:
            return date(int(found[1]), int(found[3]), int(found[4])).isoformat()
        if found and len(found[4]) in (2, 4):
            first, second, year = int(found[1]), int(found[3]), datetime.strptime(found[4][-2:], "%y").year
            order = order or ("dmy" if found[2] == "." or first > 12 or first == second else "mdy" * (second > 12))
            if not order:
                raise Unreadable(line, f"{field} {text} has two readings. Say which with --dates dmy or --dates mdy")
            day, month = (first, second) if order == "dmy" else (second, first)
            return date(int(found[4]) if len(found[4]) == 4 else year, month, day).isoformat()
    for form in _NAMED_MONTHS:
        with contextlib.suppress(ValueError):
            return datetime.strptime(re.sub(r"[-,. ]+", " ", text), form).date().isoformat()
    advice = "Format the column as dates" if re.fullmatch(r"\d{5}(?:[.,]\d+)?", text) else "Write it as YYYY-MM-DD"
    raise _Fault(f"its {field} is not a day. {advice}")
