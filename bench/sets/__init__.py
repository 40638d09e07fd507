"""Labelled sets: facts, and messages marked with the facts that they need.

A set is JSON, plain or gzipped:

    {"stores": [{"name"?, "facts": [TEXT], "queries": [{"text", "targets": [INDEX], "kind", "avoid"?: [INDEX]}]}]}

The sets in this folder are model-written and model-labelled, and their people are invented.
"""

from __future__ import annotations

import gzip
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
ASSISTANT = FOLDER / "assistant.json"


@dataclass(frozen=True)
class Query:
    """A message. `targets` and `avoid` index its store's facts; with neither, nothing should be recalled."""

    text: str
    kind: str
    targets: tuple[int, ...]
    avoid: tuple[int, ...] = ()


@dataclass(frozen=True)
class LabelledStore:
    """One memory and the messages put to it. `language` is that of most facts, where the set says so."""

    name: str
    facts: tuple[str, ...]
    queries: tuple[Query, ...]
    language: str | None = None


def persona_paths() -> list[Path]:
    return sorted((FOLDER / "personas").glob("*.json"))


def note_paths() -> list[Path]:
    """Stores that are not about their owner: study notes, a wiki, observations about other people."""
    return sorted((FOLDER / "notes").glob("*.json"))


def read_set(path: Path) -> list[LabelledStore]:
    raw = path.read_bytes()
    stores = json.loads(gzip.decompress(raw) if path.suffix == ".gz" else raw)["stores"]
    return [
        LabelledStore(
            name=store.get("name", f"{path.name}:{number}"),
            facts=tuple(store["facts"]),
            queries=tuple(map(_query, store["queries"])),
            language=store.get("language"),
        )
        for number, store in enumerate(stores)
    ]


def _query(entry: dict[str, Any]) -> Query:
    return Query(entry["text"], entry["kind"], tuple(entry["targets"]), tuple(entry.get("avoid", ())))
