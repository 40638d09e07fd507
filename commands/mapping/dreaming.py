"""Questions that wait in a Hermes home: hermes-dreaming's proposals, and Hermes' queue of memory writes.

Only kinds, ids and statuses are taken. The texts in these files have not passed the screen, and may be forgotten ones.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

NIGHT_REPORT = "cache/dream.json"
PROPOSALS = "cache/dream-proposals.json"
QUEUE = "pending/memory"
KINDS = ("merge", "memory_conflict", "relevant")
LARGEST_FILE = 5_000_000


class Question(NamedTuple):
    kind: str
    id: str
    status: str


@dataclass(frozen=True)
class Dreaming:
    reason: str | None = None  # Why nothing was read.
    files: tuple[str, ...] = ()
    invalid: tuple[str, ...] = ()
    questions: tuple[Question, ...] = ()
    last_night: float | None = None  # When the nightly report was written, in Unix seconds.


def read(home: Path | None) -> Dreaming:
    if home is None:
        return Dreaming("no Hermes home was given")
    queued = [f"{QUEUE}/{file.name}" for file in sorted((home / QUEUE).glob("*.json"))]
    files, invalid, questions, last_night = [], [], list[Question](), None
    for name in (PROPOSALS, NIGHT_REPORT, *queued):
        try:
            if not (home / name).is_file():
                continue
            with (home / name).open("rb") as file:
                content = json.loads(file.read(LARGEST_FILE))
            if name in queued:
                questions.append(Question("queue", Path(name).stem, "pending"))
            else:
                questions += _questions(content, "merge" if name == PROPOSALS else None)
            if name == NIGHT_REPORT:
                last_night = (home / name).stat().st_mtime
        except (OSError, ValueError, RecursionError):
            invalid.append(name)
        else:
            files.append(name)
    reason = None if files else "no readable files of hermes-dreaming"
    return Dreaming(reason, tuple(files), tuple(invalid), tuple(dict.fromkeys(questions)), last_night)


def _questions(content: object, kind: str | None) -> Iterator[Question]:
    """Every object with an `id` whose kind is its own `kind`, or the key that it is listed under."""
    if isinstance(content, list):
        for item in content:
            yield from _questions(item, kind)
    elif isinstance(content, dict) and "id" in content:
        own, id_ = content.get("kind", kind), _token(content["id"])
        if own in KINDS and id_:
            yield Question(own, id_, _token(content.get("status")) or "pending")
    elif isinstance(content, dict):
        for key, value in content.items():
            yield from _questions(value, next((known for known in KINDS if key.startswith(known)), kind))


def _token(value: object) -> str | None:
    return str(value) if isinstance(value, str | int) and re.fullmatch(r"[\w.:-]{1,80}", str(value)) else None
