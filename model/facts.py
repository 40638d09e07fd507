"""A fact, its versions, and where each came from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from .clock import Day, Timestamp

T = TypeVar("T")

CATEGORIES = ("user_pref", "project", "tool", "general")
ORIGINS = ("said", "confirmed", "inferred")
LOW_TRUST = 0.3
KEYWORDS_MARK = "keywords: "


def split_tags(stored: str) -> tuple[str, tuple[str, ...]]:
    r"""The format keeps keywords as the last line of `tags`.

    >>> split_tags("home\nkeywords: flat, rent")
    ('home', ('flat', 'rent'))
    """
    if stored.startswith(KEYWORDS_MARK):
        tags, keywords = "", stored.removeprefix(KEYWORDS_MARK)
    else:
        tags, mark, keywords = stored.rpartition("\n" + KEYWORDS_MARK)
        if not mark:
            return stored, ()
    return tags, tuple(word for part in keywords.split(",") if (word := part.strip()))


def join_tags(tags: str, keywords: Sequence[str]) -> str:
    return "\n".join(filter(None, [tags, KEYWORDS_MARK + ", ".join(keywords) if keywords else ""]))


@dataclass(frozen=True, slots=True)
class Fact:
    """A current fact: one row of `facts`."""

    fact_id: int
    content: str
    category: str
    tags: str
    trust_score: float
    retrieval_count: int
    helpful_count: int
    created_at: Timestamp
    updated_at: Timestamp

    @property
    def keywords(self) -> tuple[str, ...]:
        return split_tags(self.tags)[1]


@dataclass(frozen=True, slots=True)
class Source:
    """The conversation and the author that a version came from. Unknown parts are empty."""

    via: str = ""
    platform: str = ""
    chat_type: str = ""
    chat_id: str = ""
    thread_id: str = ""
    session_id: str = ""
    user_id: str = ""
    user_name: str = ""
    origin: str = ""


@dataclass(frozen=True, slots=True)
class Version:
    """One wording of a fact. It was true from `valid_from` up to, not including, `valid_to`."""

    version_id: int
    fact_id: int
    seq: int
    content: str
    category: str
    tags: str
    valid_from: Day | None
    valid_to: Day | None
    valid_to_exact: bool
    status: str  # current, changed, ended, corrected or merged
    recorded_at: Timestamp
    recorded_on: Day
    closed_at: Timestamp | None
    supersedes: int | None
    superseded_by: int | None
    trust_score: float | None  # The fact's trust when this version was closed.
    source: Source


@dataclass(frozen=True, slots=True)
class Filter:
    """Which current facts a read may see."""

    category: str | None = None
    min_trust: float = 0.0
    today: Day | None = None  # Facts that expire on or before this day are left out.


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    """Part of a listing, and the size of the whole."""

    items: tuple[T, ...]
    total: int

    def __iter__(self) -> Iterator[T]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    @classmethod
    def of(cls, everything: Sequence[T], offset: int, limit: int) -> Page[T]:
        return cls(tuple(everything[offset : offset + limit]), len(everything))


@dataclass(frozen=True, slots=True)
class Merge:
    """A copy, and the keeper that it was merged into."""

    from_fact_id: int
    into_fact_id: int
    into_version_id: int
    merged_at: Timestamp


@dataclass(frozen=True, slots=True)
class Tombstone:
    fact_id: int
    forgotten_at: Timestamp


@dataclass(frozen=True, slots=True)
class Provenance:
    """What stands behind a current fact."""

    version: Version
    confirmations: int
    expires: Day | None
    revision: str | None  # changed or corrected, if this text replaced another.

    @property
    def origin(self) -> str:
        said = self.version.source.origin
        return "confirmed" if self.confirmations and said != "said" else said
