"""Telling what a file or folder is, and reading it as that."""

from __future__ import annotations

import itertools
import re
from dataclasses import replace
from pathlib import Path

from ...model.archive import Archive
from . import Hints, Listing, Unreadable, archives, documents, lists, tables, vaults
from .decoding import decode

FORMATS = ("json", "csv", "list", "hermes")
GARBLED = "its letters look garbled: some program read UTF-8 as Windows-1252 before saving it"
_BY_SUFFIX = {".json": "json", ".jsonl": "json", ".ndjson": "json", ".csv": "csv", ".tsv": "csv", ".tab": "csv"}
_MARKDOWN = (".md", ".markdown")
_JSON_START = r'\s*(?:\{\s*"|\[\s*\{|\[\s*\]\s*\Z|\[\s*"(?:[^"\\\n]|\\.)*"\s*[,\]])'
_NOT_READ = (".html", ".htm", ".xml", ".yaml", ".yml", ".toml")


def read(name: str, raw: bytes, hints: Hints) -> Archive | Listing:
    text, guessed = decode(raw, hints.encoding)
    contents = _read_text(name, _unfenced(text), hints)
    if guessed and isinstance(contents, Listing):
        contents.notes.insert(0, f"Read as {guessed}, since it is not UTF-8. If letters look wrong, use --encoding.")
    if isinstance(contents, Listing):
        contents.entries = [replace(it, remark=GARBLED) if _is_garbled(it.content) else it for it in contents.entries]
    return contents


def _is_garbled(text: str) -> bool:
    return not text.isascii() and bool(re.search("[ÃÐÑ][\xa1-\xbfŸ–œ„]|â€", text))


def _read_text(name: str, text: str, hints: Hints) -> Archive | Listing:
    kind = hints.format or _format_of(name, text, hints)
    if kind == "hermes":
        return lists.read_hermes(name, text)
    if not text.strip():
        raise Unreadable(None, "it is empty")
    if kind == "csv":
        return tables.read(text, hints)
    if kind == "json":
        values = documents.values(text, hints)
        first = list(itertools.islice(values, 1))
        values = itertools.chain(first, values)
        return archives.read(values) if first and archives.is_archive(first[0][1]) else documents.read(values, hints)
    if vaults.is_note(text):
        return vaults.read(text)
    listing = lists.read(text, hints)
    if category := lists.HERMES_FILES.get(name.lower()):
        listing.entries = [replace(entry, category=entry.category or category) for entry in listing.entries]
    return listing


def _unfenced(text: str) -> str:
    """Without the code fence around a whole file that was copied from a chat. Line numbers stay."""
    opening, bare = re.match(r"\s*```\w* *(?=[\r\n])", text), text.rstrip() if text.lstrip()[:3] == "```" else ""
    if opening and bare.endswith("```") and bare.count("```") == 2:
        return re.sub(r"[^\r\n]", "", opening[0]) + bare[opening.end() : -3]
    return text


def _format_of(name: str, text: str, hints: Hints) -> str:
    suffix = Path(name).suffix.lower()
    if suffix in _NOT_READ:
        raise Unreadable(None, f"{suffix} files are not read. Save it as CSV, JSON or a list, or give --format")
    if suffix not in _BY_SUFFIX and lists.is_hermes(name, text):
        return "hermes"
    if re.match(_JSON_START, text):
        return "json"
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    if suffix in _MARKDOWN or re.search(r"^[ |]*+:?-++:? *+\|", text, re.MULTILINE):
        return "list"
    # Excel saves its "Unicode text" as .txt, with tabs.
    rows = [line.strip() for line in text[:5000].splitlines()[:20] if line.strip()]
    is_tabbed = len(rows) > 1 and all(re.search(r"\S\t+\S", row) and not lists.is_item(row) for row in rows)
    return "csv" if is_tabbed or hints.column or tables.is_table(text, hints) else "list"


def read_folder(folder: Path, hints: Hints) -> Listing:
    """Hermes' two files if the folder has them, else the notes that we exported, else every note."""
    listing = Listing()
    files = _hermes_files(folder) or _hermes_files(folder / "memories") or _notes(folder)
    if not files:
        raise Unreadable(None, "the folder has no Markdown or text files")
    for file in files:
        name, raw = file.relative_to(folder).as_posix(), file.read_bytes()
        try:
            contents = read(file.name, raw, hints) if raw.strip() else Listing()
            if isinstance(contents, Archive):
                raise Unreadable(None, "it is an archive, to be imported on its own")
        except Unreadable as error:
            raise Unreadable(None, f"{name}: {error}") from None
        listing.entries += [replace(entry, file=name) for entry in contents.entries]
        listing.notes += [f"{name}: {note}" for note in contents.notes]
    return listing


def _hermes_files(folder: Path) -> list[Path]:
    return [file for name in ("MEMORY.md", "USER.md") if (file := folder / name).is_file() and not vaults.is_ours(file)]


def _notes(folder: Path) -> list[Path]:
    if (folder / "config.yaml").exists():  # A Hermes home's other notes are skills and prompts.
        raise Unreadable(None, "this Hermes home has no memories/MEMORY.md or memories/USER.md")
    if exported := sorted(filter(vaults.is_ours, folder.iterdir())):
        return exported
    shown = (file for file in folder.rglob("*") if not any(it[0] == "." for it in file.relative_to(folder).parts))
    return sorted(file for file in shown if file.suffix.lower() in (*_MARKDOWN, ".txt") and file.is_file())
