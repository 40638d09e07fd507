"""A folder of Markdown notes for Obsidian: one for each name, and one for each category's other facts."""

from __future__ import annotations

import itertools
import json
import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path

from ...model.archive import ArchivedFact, ArchivedName, Entry
from ...model.errors import InvalidArgument
from ...model.facts import CATEGORIES
from ..files import PRIVATE_FOLDER, write_private
from . import Listing
from .decoding import LINE_END

MARK = "generator: holographic"
WARNING = "> Each export writes this note again. To keep your edits, delete its `generator` property."
INDEX = "Memory index"
CATEGORY_NOTES = {"user_pref": "Preferences", "project": "Projects", "tool": "Tools", "general": "Other facts"}
STEM_BYTES = 120
_MARKED_WITHIN = 16_384  # Bytes.
_DEVICES = r"(?i)^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]|conin\$|conout\$) *(?=\.|$)"
# Whatever Markdown or Obsidian would turn into a link, an embed, a tag, a comment or formatting.
_MARKUP = r"[\\`*\[\]<>~$^|]|(?<!\w)[_#]|_(?![^\W_])|[%=](?=[%=])|&(?=#?\w+;)|^[-+]|(?<=^\d)[.)]|(?<=^\d\d)[.)]"
_BREAKS = {"\n": "<br>", "\r": "&#13;"}


def write(folder: Path, records: Iterable[ArchivedFact], names: Mapping[int, ArchivedName]) -> int:
    """Replace our notes in `folder`, and leave every other file alone. Returns how many there are now."""
    if folder.exists() and not folder.is_dir():
        raise InvalidArgument(f"{folder} is a file, and a vault is a folder.")
    present = list(folder.iterdir()) if folder.exists() else []
    earlier = {file for file in present if is_ours(file)}
    stems = _Stems(file.name for file in present if file not in earlier)
    index, by_category = stems.new(INDEX), {category: stems.new(title) for category, title in CATEGORY_NOTES.items()}
    by_name: dict[int, str] = {}
    items: dict[str, list[str]] = {}
    for record in records:
        for entity_id in record.names:
            by_name[entity_id] = by_name.get(entity_id) or stems.new(names[entity_id].name)
        linked = [by_name[entity_id] for entity_id in record.names]
        item = _item(record, linked)
        for stem in linked or [by_category.get(record.head.category, by_category["general"])]:
            items.setdefault(stem, []).append(item)

    folder.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
    # First, so that a failure leaves no forgotten text, and a name whose case changed is not deleted afterwards.
    for file in earlier:
        if file.stem not in items:
            file.unlink()
    named = {stem: names[entity_id] for entity_id, stem in by_name.items()}
    for stem, lines in items.items():
        write_private(folder / f"{stem}.md", _note(stem, named.get(stem), lines))
    contents = sorted(items, key=lambda stem: (stem in named, stem.casefold()))
    write_private(folder / f"{index}.md", _note(index, None, [f"* [[{it}]] ({len(items[it])})" for it in contents]))
    return len(items) + 1


class _Stems:
    """File names that every file system accepts, and none takes for another."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(map(self._identity, taken))
        self._numbers: dict[str, itertools.count[int]] = {}

    @staticmethod
    def _identity(file_name: str) -> str:
        return unicodedata.normalize("NFKD", file_name.upper().casefold())

    def new(self, name: str) -> str:
        visible = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", name))
        stem = " ".join(re.sub(r'[\\/:*?"<>|#^\[\]%`$]', " ", visible.replace("#", "♯")).split())
        stem = stem.encode()[:STEM_BYTES].decode(errors="ignore").strip(". ") or "Name"
        wanted = stem = re.sub(_DEVICES, r"\1_", stem)
        numbers = self._numbers.setdefault(self._identity(stem), itertools.count(2))
        while self._identity(f"{stem}.md") in self._taken:
            stem = f"{wanted} ({next(numbers)})"
        self._taken.add(self._identity(f"{stem}.md"))
        return stem


def _note(stem: str, name: ArchivedName | None, lines: list[str]) -> str:
    known_as = [it for it in (name.name, *(alias for alias, _ in name.aliases)) if it != stem] if name else []
    printable = ["".join(filter(str.isprintable, it)) for it in known_as]
    aliases = [f"aliases: {json.dumps(printable, ensure_ascii=False)}"] if known_as else []
    title = escaped(name.name if name else stem)
    return "\n".join(["---", MARK, *aliases, "---", f"# {title}", "", WARNING, "", *lines, ""])


def _item(record: ArchivedFact, linked: list[str]) -> str:
    head = record.head
    details = [
        escaped(head.category),
        f"fact {record.fact_id}",
        f"trust {record.row.trust_score:.2f}" if record.row else None,
        head.valid_from and f"since {escaped(head.valid_from)}",
        record.expires and f"expires {record.expires}",
        " ".join(f"[[{stem}]]" for stem in linked),
    ]
    past = [it for it in record.versions[::-1] if it.status in ("changed", "ended")]
    earlier = [f"    - until {escaped(it.valid_to or 'some day')}: {escaped(it.content)}" for it in past]
    return "\n".join([f"- {escaped(head.content)}", f"    - {' · '.join(filter(None, details))}", *earlier])


def escaped(text: str) -> str:
    r"""Stored text as one line that Markdown shows as it is.

    >>> print(escaped("![x](y) #tag a_b\nC#"))
    !\[x\](y) \#tag a_b<br>C#
    """
    return re.sub(r"[\r\n]", lambda found: _BREAKS[found[0]], re.sub(_MARKUP, r"\\\g<0>", text))


def unescaped(text: str) -> str:
    breaks = {mark: character for character, mark in _BREAKS.items()}
    return re.sub(r"\\([^\w\s]|_)|<br>|&#13;", lambda found: found[1] or breaks[found[0]], text)


def is_ours(file: Path) -> bool:
    if file.suffix != ".md" or file.is_symlink() or not file.is_file():
        return False
    with file.open("rb") as note:
        return is_note(note.read(_MARKED_WITHIN).decode("utf-8-sig", "replace"))


def is_note(text: str) -> bool:
    """Whether the front matter has our mark. Obsidian may have added properties, or put them in another order."""
    lines = [line.strip() for line in re.split(LINE_END, text[:_MARKED_WITHIN])]
    return lines[0] == "---" and MARK in itertools.takewhile(lambda line: line != "---", lines[1:])


def read(text: str) -> Listing:
    """The current facts of one of our notes."""
    lines = re.split(LINE_END, text)
    entries = []
    for number, (line, following) in enumerate(itertools.pairwise([*lines, ""]), 1):
        if line.startswith("- "):
            details = re.match(r"\s+- (\S+) · fact \d", following)
            category = unescaped(details[1]) if details else None
            entries.append(Entry(number, unescaped(line[2:].strip()), category if category in CATEGORIES else None))
    return Listing(entries)
