"""A store's contents on their way out or in, and what an import made of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from .clock import Day, Timestamp
from .facts import Fact, Merge, Version

Progress = Callable[[int, int], object]  # Told how many are done, of how many.


class LastIds(NamedTuple):
    """The highest ids that a store has given out. None is given twice."""

    fact: int = 0
    version: int = 0
    name: int = 0


class Confirmed(NamedTuple):
    at: Timestamp
    session_id: str | None
    user_id: str | None
    via: str | None


class Alias(NamedTuple):
    alias: str
    source: str  # user, aka or legacy


class SavedNames(NamedTuple):
    """The declared names that a version had when `closed_by` replaced it."""

    closed_by: int
    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ArchivedName:
    entity_id: int
    name: str
    kind: str
    created_at: Timestamp | None
    aliases: tuple[Alias, ...] = ()


@dataclass(frozen=True, slots=True)
class ArchivedFact:
    """A current, ended or merged fact with all that belongs to it. Only a current one has a `row`."""

    fact_id: int
    versions: tuple[Version, ...]
    row: Fact | None = None
    expires: Day | None = None
    names: tuple[int, ...] = ()
    confirmations: tuple[Confirmed, ...] = ()
    saved_names: Mapping[int, SavedNames] = field(default_factory=dict)  # By version id.
    merge: Merge | None = None
    line: int = 0

    @property
    def head(self) -> Version:
        """The version that holds, or else the last that did."""
        return max(self.versions, key=lambda it: (it.status == "current", it.status != "corrected", it.seq))


@dataclass(frozen=True, slots=True)
class ForgottenFact:
    fact_id: int
    forgotten_at: Timestamp
    digests: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ForgottenName:
    digest: str
    forgotten_at: Timestamp | None


@dataclass(frozen=True)
class Archive:
    """Everything in a store that cannot be derived again."""

    tombstone_keys: tuple[str, ...]  # The store's own comes first. None if there are no tombstones.
    last_ids: LastIds
    names: Mapping[int, ArchivedName]
    facts: Iterable[ArchivedFact]
    forgotten: Iterable[ForgottenFact]
    forgotten_names: Iterable[ForgottenName]


@dataclass(frozen=True, slots=True)
class Entry:
    """A fact as a list or a table gives it: a text, and perhaps some labels."""

    line: int
    content: str
    category: str | None = None
    tags: str | None = None
    keywords: tuple[str, ...] = ()
    entities: tuple[str, ...] = ()
    origin: str | None = None
    valid_from: Day | None = None
    expires: Day | None = None
    trust: float | None = None
    file: str = ""  # Within an imported folder.
    fault: str | None = None  # Why it could not be read.
    remark: str | None = None


@dataclass(frozen=True, slots=True)
class Outcome:
    line: int
    status: str  # added, known or refused
    fact_id: int | None = None  # None if it was refused, or if a dry run would add it.
    why: str | None = None  # The reason for a refusal, or a remark. It never quotes the text.
    file: str = ""


@dataclass(frozen=True)
class Imported:
    outcomes: tuple[Outcome, ...]
    tombstones: int = 0  # Forgotten facts that the store now knows of, too.

    def having(self, status: str) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.status == status]
