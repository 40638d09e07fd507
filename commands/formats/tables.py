"""CSV, written for spreadsheets and read as they and people save it."""

from __future__ import annotations

import csv
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TextIO

from ...model.archive import ArchivedFact, ArchivedName, Entry
from ...model.facts import split_tags
from . import Hints, Listing, Unreadable, fields
from .decoding import LINE_END

# The text comes first: there its quotes hold even in a spreadsheet that expects semicolons.
COLUMNS = (
    "content", "category", "tags", "keywords", "entities", "origin", "trust", "valid_from", "expires",
    "fact_id", "mentions", "retrievals", "helpful", "created_at", "updated_at",
)  # fmt: skip
SEPARATORS = ",;\t|"
HEADER_WITHIN = 30  # Rows.
# Where a cell starts, or would in such a spreadsheet, with a sign that makes it a formula.
_BEFORE_FORMULA = r"^(?='*+[\s=+\-@＝＋－＠])|(?<=;)(?='*+(?:[=@]|[+-]\w))"
_GUARD = f"(?:{_BEFORE_FORMULA})'"
_TOTALS = ("total", "totals", "grandtotal", "sum", "summe", "gesamt", "итого", "合计", "合計")


def write(file: TextIO, records: Iterable[ArchivedFact], names: Mapping[int, ArchivedName]) -> None:
    file.write("\ufeff" + ",".join(COLUMNS) + "\r\n")  # Without the mark, Excel takes UTF-8 for a code page.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    for record in records:
        if fact := record.row:
            tags, keywords = split_tags(fact.tags)
            declared, guessed = (
                ", ".join(names[id_].name for id_ in record.names if (names[id_].kind == "declared") == wanted)
                for wanted in (True, False)
            )
            cells = (
                fact.content, fact.category, tags, ", ".join(keywords), declared, record.head.source.origin,
                round(fact.trust_score, 10), record.head.valid_from, record.expires, fact.fact_id, guessed,
                fact.retrieval_count, fact.helpful_count, fact.created_at, fact.updated_at,
            )  # fmt: skip
            writer.writerow(guarded(cell) if isinstance(cell, str) else cell for cell in cells)


def guarded(cell: str) -> str:
    """A spreadsheet takes what follows an apostrophe for text. One that was there already gets another.

    >>> guarded("=1+1"), guarded("'=1+1"), guarded("'tis")
    ("'=1+1", "''=1+1", "'tis")
    """
    return re.sub(_BEFORE_FORMULA, "'", cell)


def unguarded(cell: str) -> str:
    return re.sub(_GUARD, "", cell) if "'" in cell else cell


class Line(NamedTuple):
    number: int
    cells: list[str]
    is_open: bool = False  # A quote in it is never closed.
    has_quotes: bool = False

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)


@dataclass(frozen=True)
class Header:
    separator: str
    line: Line

    @property
    def strength(self) -> tuple[int, bool]:
        known = {fields.field_of(cell) for cell in self.line.cells} - {None}
        return len(known), fields.CONTENT in known and self.line.filled > 1


def _lines(text: str, separator: str) -> Iterator[Line]:
    """The rows that are not blank. Unlike the csv module, it keeps quotes that are part of a typed sentence."""
    edge = re.escape(separator)
    cell = re.compile(rf'(?: *"((?:[^"]++|"")*+)" *|([^{edge}\r\n]*+))(?:({edge or "(?!)"})|{LINE_END}|\Z)')
    number, at = 1, 0
    while at < len(text):
        cells, spanned, is_open, has_quotes, more = [], 1, False, False, True
        while more and (found := cell.match(text, at)):
            quoted, plain, more, at = found[1], found[2], bool(found[3]), found.end()
            cells.append(plain if quoted is None else quoted.replace('""', '"'))
            spanned += len(re.findall(LINE_END, quoted)) if quoted else 0
            has_quotes |= quoted is not None
            is_open |= quoted is None and plain.lstrip().startswith('"') and plain.count('"') % 2 == 1
        if any(map(str.strip, cells)):
            yield Line(number, cells, is_open, has_quotes)
        number += spanned


def find_header(text: str, hints: Hints) -> Header | None:
    told = re.match(r'"?sep=(.)', text, re.IGNORECASE)
    found = [header for it in (told[1] if told else SEPARATORS) if (header := _header(text, it, hints))]
    return max(found, key=lambda it: (it.strength, it.line.filled, len(it.line.cells)), default=None)


def _header(text: str, separator: str, hints: Hints) -> Header | None:
    """The first row that names the text, unless a better one follows: a title may be "Notes" too."""
    best, above = None, list[Line]()
    first_lines = list(itertools.islice(_lines(text, separator), HEADER_WITHIN))
    for line in first_lines:
        header = Header(separator, line)
        if any(fields.names_the_text(cell, hints) for cell in line.cells) and not _is_data(header, first_lines, hints):
            follows_title = best and best.line.filled == 1 and above[-1] is best.line
            if not best or header.strength > best.strength or (follows_title and header.strength >= best.strength):
                best = header
        above.append(line)
    # A lone "Note" some way down a list is an entry or a heading, unless a blank line sets it off from a title.
    if best and len(best.line.cells) == 1 and (earlier := above[: above.index(best.line)]):
        is_set_off = best.line.number > earlier[-1].number + 1
        has_sentences = any(line.cells[-1].rstrip().endswith(".") for line in earlier)
        return best if len(earlier) <= (5 if is_set_off else 1 if has_sentences else 2) else None
    return best


def _is_data(header: Header, lines: Sequence[Line], hints: Hints) -> bool:
    """Whether "note" or "fact" is a value here, as in a column of kinds, and not a column's name."""
    own = header.line
    if hints.column or header.strength[0] > 1 or own.filled < 2:
        return False
    at = next(at for at, cell in enumerate(own.cells) if fields.names_the_text(cell, hints))
    peers = [
        line for line in lines if len(line.cells) == len(own.cells) and line.filled > 1 and line.cells != own.cells
    ]
    has_sentence = any(len(cell.split()) > 2 for cell in own.cells)
    recurs = any(fields.names_the_text(line.cells[at], hints) for line in peers)
    return (has_sentence or recurs) and all(len(line.cells[at].split()) < 2 for line in peers)


def is_table(text: str, hints: Hints) -> bool:
    """For a file whose name does not tell: it has a header, and rows to match."""
    header = find_header(text, hints)
    if header is None:
        return False
    if header.line.filled < 2:  # One column differs from a list only in its quotes.
        return header.line.number == 1 and bool(re.search(r'^".*"\r?$', text, re.MULTILINE))
    lines = itertools.islice(_lines(text, header.separator), 2 * HEADER_WITHIN)
    widths = [len(line.cells) for line in lines if line.number > header.line.number]
    return header.strength[0] > 1 or 2 * widths.count(len(header.line.cells)) > len(widths)


def read(text: str, hints: Hints) -> Listing:
    if hints.column and hints.column.isdecimal():
        return _by_number(text, int(hints.column), hints)
    header = find_header(text, hints) or find_header(re.sub(r'\A"([^"\r\n]*)"(?=[\r\n])', r"\1", text), hints)
    if header is None:
        return _without_header(text, hints)
    names, number = header.line.cells, header.line.number
    lines = list(_lines(text, header.separator if len(names) > 1 else ""))  # One column may hold any separator.
    listing = read_rows(header.line, [_unwrapped(line, header) for line in lines if line.number > number], hints)
    above = [line.number for line in lines if line.number < number and not line.cells[0].lower().startswith("sep=")]
    listing.pass_over(above, "what stands above the header")
    return listing


def _unwrapped(line: Line, header: Header) -> Line:
    """A spreadsheet that expects another separator takes a whole row for one cell, and saves it in quotes."""
    if len(line.cells) == 1 < len(header.line.cells):
        inner = next(_lines(line.cells[0], header.separator), line)
        is_prose = re.search(rf"{re.escape(header.separator)} |\d,\d{{3}}\b", line.cells[0]) and not inner.has_quotes
        if len(inner.cells) == len(header.line.cells) and not is_prose:
            return inner._replace(number=line.number)
    return line


def read_rows(header: Line, body: Sequence[Line], hints: Hints, where: Mapping[str, int] | None = None) -> Listing:
    listing, names = Listing(), header.cells
    where = where or fields.positions(names, header.number, hints)
    is_ours = tuple(names) == COLUMNS
    if not is_ours:
        fields.note_unread(listing, (name for at, name in enumerate(names) if at not in where.values()), "Columns")
    usual_width = max([len(names), *(width for width, _ in Counter(len(it.cells) for it in body).most_common(1))])
    rows, faults, skipped = [], [], []
    cut = _cut_sentences(header, body, where[fields.CONTENT] + 1)
    for line in body:
        if line.is_open:
            raise Unreadable(line.number, 'a quote is never closed. Write a quote inside a cell as ""')
        cells = {field: unguarded(line.cells[at]) for field, at in where.items() if at < len(line.cells)}
        is_total = line is body[-1] and fields.bare(next(filter(str.strip, line.cells))) in _TOTALS
        is_comment = line.filled == 1 < len(names) and line.cells[0].startswith("# ") and not line.has_quotes
        if line.cells == names or is_comment or (is_total and len(cells.get(fields.CONTENT, "").split()) < 3):
            skipped.append(line.number)
        elif len(line.cells) > usual_width or any(map(str.strip, line.cells[len(names) :])):
            why = f"it has {len(line.cells)} cells and the header {len(names)}. Quote a text that holds the separator"
            faults.append(Entry(line.number, "", fault=why))
        elif line.number in cut:
            faults.append(Entry(line.number, "", fault="its text seems to go on in the next cell. Put it in quotes"))
        else:
            rows.append((line.number, cells if is_ours else {name: fields.tidy(it) for name, it in cells.items()}))
    listing.entries = sorted([*fields.entries_of(rows, hints), *faults], key=lambda entry: entry.line)
    listing.pass_over(skipped, "a repeated header, a comment or a total")
    return listing


def _cut_sentences(header: Line, body: Sequence[Line], after_text: int) -> set[int]:
    """The lines with a typed "Köln, Germany": a space follows the separator, and that is not the file's habit."""

    def is_spaced(line: Line) -> bool:
        return after_text < len(line.cells) and bool(re.fullmatch(r" \S(?:.*\S)?", line.cells[after_text]))

    spaced = [line for line in body if is_spaced(line) and not line.has_quotes]
    if is_spaced(header) or len(spaced) > max(1, len(body) // 2):
        return set()
    return {line.number for line in spaced if not fields.category_of(line.cells[after_text])[0]}


def _split_widest(text: str) -> list[Line]:
    """The rows, split at the separator that most of the first ones have."""

    def split_rows(separator: str) -> int:
        return sum(len(line.cells) > 1 for line in itertools.islice(_lines(text, separator), HEADER_WITHIN))

    return list(_lines(text, max(SEPARATORS[::-1], key=split_rows)))


def _by_number(text: str, column: int, hints: Hints) -> Listing:
    lines = _split_widest(text)
    width = max((width for width, _ in Counter(len(line.cells) for line in lines).most_common(1)), default=0)
    if not 1 <= column <= width:
        raise Unreadable(None, f"--column must be a column's name, or its number from 1 to {width}")
    header = Line(0, [""] * width)
    if len(lines[0].cells) >= column and fields.names_the_text(lines[0].cells[column - 1], Hints()):
        header = lines.pop(0)
    return read_rows(header, lines, hints, {fields.CONTENT: column - 1})


def _without_header(text: str, hints: Hints) -> Listing:
    """Only one column of sentences needs no name."""
    lines = _split_widest(text)
    doubtful = next((line for line in lines if line.filled > 1 or any(map(str.strip, line.cells[1:]))), None)
    if hints.column:
        raise Unreadable(lines[0].number if lines else None, "no column has the name that --column gives")
    if doubtful or (lines and re.fullmatch(r"[A-Za-z_]+", lines[0].cells[0].strip())):
        raise Unreadable(
            (doubtful or lines[0]).number,
            f"no header names the text column ({fields.TEXT_NAMES}). Give its name or number with --column, "
            "or use --format list if each line is one fact",
        )
    return read_rows(Line(0, [""]), lines, hints, {fields.CONTENT: 0})
