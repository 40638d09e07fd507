"""Plain and Markdown lists, and the MEMORY.md and USER.md of Hermes' built-in memory."""

from __future__ import annotations

import bisect
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from ... import screen
from ...model.archive import Entry
from ...model.limits import CONTENT_CHARS
from . import Hints, Listing, fields, tables
from .decoding import LINE_END

HERMES_FILES = {"memory.md": "general", "user.md": "user_pref"}
SECTION_SIGN = "§"
LONGEST_ENTRY = 100 * CONTENT_CHARS
WRAPPED_FROM = 60  # Characters. No editor breaks a shorter line.
_BULLET = r"(\s*+)(?:[-*+–—](?:\s+|$)|[•◦▪‣·・]\s*|\d{1,3}[.)]\s+|\d{1,3}、|(?=\[[ xX]\]\s))(?:\[[ xX]\]\s+)?"
_ORDINAL = r"\s*+\d{1,3}\.\s"
_HEADING = r" {0,3}#{1,6}(?:\s|$)"
_RULE = r"\s*([-*_=])(?:\s*\1){2,}\s*"
_FENCE = r"\s*(?:```|~~~)"
_TABLE_RULE = r"\s*+\|?(?:\s*+:?-++:?\s*+\|)++(?:\s*+:?-++:?)?\s*+"
_FULL_STOPS = tuple(".!?。！？।؟")
_COLONS = (":", "：")


def is_hermes(name: str, text: str) -> bool:
    """Hermes parts its entries by a line with a section sign. A file of one entry has none, and may be a list."""
    lines = [line for line in re.split(LINE_END, text) if line.strip()]
    if any(line.strip() == SECTION_SIGN for line in lines):
        return True
    return name.lower() in HERMES_FILES and not (lines and re.match(f"{_BULLET}|{_HEADING}|---", lines[0]))


def is_item(line: str) -> bool:
    return bool(re.match(_BULLET, line))


def read_hermes(name: str, text: str) -> Listing:
    sections: list[list[tuple[int, str]]] = [[]]
    for number, line in enumerate(re.split(LINE_END, text), 1):
        if line.strip() == SECTION_SIGN:
            sections.append([])
        elif line.strip() or sections[-1]:
            sections[-1].append((number, line.rstrip()))
    listing = Listing()
    category = "user_pref" if re.match(r"user(?![a-z])", name.lower()) else None  # Also "USER (1).md".
    for section in filter(None, sections):
        parts = list(_parts(fields.tidy("\n".join(line for _, line in section))))
        remark = f"an entry of over {CONTENT_CHARS} characters became {len(parts)} facts" if len(parts) > 1 else None
        listing.entries += [Entry(section[0][0], part, category, remark=remark) for part in parts]
    return listing


def _parts(text: str) -> Iterator[str]:
    """Hermes allows a longer entry than a fact may be. One that must be refused stays whole, for the screen to see."""
    if CONTENT_CHARS < len(text) <= LONGEST_ENTRY and not screen.hidden(text):
        while len(text) > CONTENT_CHARS:
            breaks = (list(re.finditer(it, text[:CONTENT_CHARS])) for it in (r"\n", r"[.!?;]\s|[。！？।]", r"\s"))
            cut = next((found[-1].end() for found in breaks if found and found[-1].end() > CONTENT_CHARS // 4), 0)
            if not cut:
                break
            yield text[:cut].strip()
            text = text[cut:].strip()
    yield text


@dataclass
class _Item:
    line: int
    text: str
    indent: int | None  # None for a line without a bullet.
    subject: str = ""  # The heading above it, if that could be a name.


def read(text: str, hints: Hints) -> Listing:
    listing, lines = Listing(), re.split(LINE_END, text)
    is_numbered = sum(bool(re.match(_ORDINAL, line)) for line in lines) > 1  # Alone, "3. Mai" is a day.
    items: list[_Item] = []
    previous = subject = ""
    for number, line in _prose(lines, listing, hints):
        bullet = re.match(_BULLET, line)
        if re.match(_HEADING, line):
            title = line.strip("# \t*_:")
            subject, line = title if line.lstrip().startswith("##") and _is_phrase(title) else "", ""
        elif bullet and (is_numbered or not re.match(_ORDINAL, line) or bullet[0].strip() == "1."):
            items.append(_Item(number, line[bullet.end() :].strip(), len(bullet[1].expandtabs(4)), subject))
        elif line.strip() and items and _continues(items[-1], previous, line):
            items[-1].text += " " + line.strip()
        elif line.strip():
            items.append(_Item(number, line.strip(), None, subject))
        previous = line
    for subject, group in itertools.groupby(items, key=lambda item: item.subject):
        section = list(group)
        initials = "".join(item.text[:1] for item in section)
        if subject and initials.islower():
            for item in section:  # "likes tea" says nothing without the name above it.
                item.text = f"{subject}: {item.text}"
    listing.entries += _entries([item for item in items if item.text], listing)
    listing.entries.sort(key=lambda entry: entry.line)
    return listing


def _is_phrase(text: str) -> bool:
    return not text.endswith(_FULL_STOPS) and len(text.split()) <= 2 and text[:1].isupper()


def _continues(item: _Item, previous: str, line: str) -> bool:
    """Whether an editor wrapped the item onto this line."""
    if not previous.strip():
        return False
    if item.indent is not None and len(line) - len(line.lstrip()) > item.indent:
        return True
    is_cut_short = len(previous) >= WRAPPED_FROM and not previous.rstrip().endswith(_FULL_STOPS)
    first_word = line.split()[0]
    return is_cut_short and item.text[:1].isupper() and first_word.islower() and first_word.rstrip(",.").isalpha()


def _prose(lines: list[str], listing: Listing, hints: Hints) -> Iterator[tuple[int, str]]:
    """The numbered lines, blank where Markdown has something other than text. Tables go straight to `listing`."""
    fences = [at for at, line in enumerate(lines) if re.match(_FENCE, line) and line.count("```") < 2]
    comment_ends = [at for at, line in enumerate(lines) if "-->" in line]
    code, headings, at = [], [], _after_front_matter(lines)
    while at < len(lines):
        line, end = re.sub(r"^(?: {0,3}> ?+(?!\d))+", "", lines[at]), at + 1
        following = lines[end] if end < len(lines) else ""
        if re.match(_FENCE, line) and line.count("```") < 2:
            line, end = "", _after(fences, at + 1) or end
            code.append(at + 1)
        elif line.lstrip().startswith("<!--"):
            line, end = "", _after(comment_ends, at) or end
        elif "|" in line and re.fullmatch(_TABLE_RULE, following):
            line, end = "", next((row for row in range(at, len(lines)) if "|" not in lines[row]), len(lines))
            _read_table(lines, at, end, listing, hints)
        elif re.fullmatch(_RULE, line):
            line = ""
        elif re.match(_HEADING, line) or (line.strip() and _is_underlined(lines, at)):
            line = line if re.match(_HEADING, line) else "#"
            headings.append(at + 1)
        yield at + 1, line
        at = end
    listing.pass_over(headings, "a heading")
    listing.pass_over(code, "a block of code")


def _is_underlined(lines: list[str], at: int) -> bool:
    """A heading in the older style. A rule under a sentence or a list's last line only parts sections."""
    is_ruled = at + 1 < len(lines) and re.fullmatch(r"(?:={3,}|-{3,})\s*", lines[at + 1])
    stands_alone = at == 0 or not lines[at - 1].strip()
    is_short = len(lines[at].split()) < 4 or bool(is_ruled and abs(len(lines[at + 1]) - len(lines[at])) < 3)
    return bool(is_ruled and stands_alone and (is_short or "=" in is_ruled[0]) and not is_item(lines[at]))


def _after(closings: list[int], start: int) -> int:
    """The line after the one that closes a block. 0 if none does, and then the block hides nothing."""
    at = bisect.bisect_left(closings, start)
    return closings[at] + 1 if at < len(closings) else 0


def _after_front_matter(lines: list[str]) -> int:
    is_open = len(lines) > 2 and lines[0].strip() == "---" and re.match(r"[\w-]+:", lines[1])
    return _after([at for at, line in enumerate(lines) if line.rstrip() == "---"], 1) if is_open else 0


def _read_table(lines: list[str], start: int, end: int, listing: Listing, hints: Hints) -> None:
    def row(at: int) -> tables.Line:
        cells = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", lines[at].strip()))
        return tables.Line(at + 1, [cell.replace(r"\|", "|").strip() for cell in cells])

    if any(fields.names_the_text(name, hints) for name in row(start).cells):
        table = tables.read_rows(row(start), [it for it in map(row, range(start + 2, end)) if it.filled], hints)
        listing.entries += table.entries
        listing.notes += table.notes
    else:
        listing.pass_over([start + 1], "a table without a text column (name one with --column)")


def _entries(items: list[_Item], listing: Listing) -> list[Entry]:
    """A label such as "Anna:" is no fact, and the items under it make no sense without it."""
    entries, titles = [], []
    labels: list[tuple[int, str]] = []  # Each with its depth.
    for item, following in zip(items, [*items[1:], None], strict=False):
        depth = -1 if item.indent is None else item.indent
        labels = [label for label in labels if label[0] < depth]
        has_items = following is not None and following.indent is not None and following.indent > depth
        words = item.text.strip("*_")
        is_phrase = _is_phrase(words)
        is_caption = words.endswith(_COLONS) or is_phrase
        if has_items and item.indent is not None and is_caption:
            labels.append((depth, words.rstrip("".join(_COLONS)).strip("*_")))
        elif item.indent is None and (words.endswith(_COLONS) or (has_items and is_phrase) or _is_title(item, items)):
            titles.append(item.line)
        else:
            entries.append(Entry(item.line, fields.tidy(": ".join([*(label for _, label in labels), item.text]))))
    listing.pass_over(titles, "a title")
    return entries


def _is_title(item: _Item, items: list[_Item]) -> bool:
    """A first line that is no sentence, above bullets, or that calls what follows "notes" or "facts"."""
    if item is not items[0] or len(items) < 2 or item.text.endswith(_FULL_STOPS):
        return False
    words = item.text.split()
    is_set_off = len(words) == 1 or (len(words) < 6 and items[1].line > item.line + 1)
    names_the_list = is_set_off and any(fields.names_the_text(word, Hints()) for word in words)
    return names_the_list or (len(words) < 6 and all(other.indent is not None for other in items[1:]))
