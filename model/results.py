"""What the use cases answer. Fields are named as the keys of the tools' replies; None means "does not apply"."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from .advice import Advice
from .clock import Day, Timestamp
from .facts import Merge, Tombstone, Version


class Unlinked(NamedTuple):
    """A name that was passed and not linked, by its place in the list: the name itself may be a secret."""

    position: int
    reason: str


@dataclass(frozen=True, slots=True)
class Notes:
    """What a write did with its keywords, names and dates."""

    keywords: tuple[str, ...] = ()
    keywords_dropped: str | None = None
    keywords_cleared: str | None = None
    keywords_not_set: str | None = None
    entities_linked: tuple[str, ...] = ()
    entities_not_linked: tuple[Unlinked, ...] = ()
    split: tuple[str, ...] = ()  # Names that were another's alias and now stand alone.
    dates_added: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Written:
    """The outcome of storing a text.

    `status` is added, changed, resumed or corrected if it was stored; and exists, unchanged, duplicate,
    past_version or forgotten if it was not.
    """

    fact_id: int
    status: str
    trust: float | None = None
    version: int | None = None
    previous_until: Day | None = None
    expires: Day | None = None
    ended: int | None = None  # The fact that ended because `fact_id` already held its new text.
    duplicate_of: int | None = None
    merged_from: int | None = None
    confirmations: int | None = None
    origin: str | None = None
    tombstone: Tombstone | None = None  # This text was forgotten once.
    advice: Advice | None = None
    notes: Notes | None = None


@dataclass(frozen=True, slots=True)
class Merged:
    into: int
    merged: tuple[int, ...]
    already: tuple[int, ...]
    retrievals_added: int
    helpful_added: int
    merged_confirmations: int
    notes: Notes


@dataclass(frozen=True, slots=True)
class Forgotten:
    """`scrub` is "done", or "pending" while another program keeps the file from being rewritten."""

    fact_id: int
    versions: int
    scrub: str
    already: bool = False
    merged_copies: tuple[int, ...] = ()
    merged_into: int | None = None


@dataclass(frozen=True, slots=True)
class Vote:
    fact_id: int
    old_trust: float
    new_trust: float
    helpful_count: int


@dataclass(frozen=True, slots=True)
class Confirmed:
    fact_id: int
    confirmed: bool  # False if this conversation had confirmed it already.
    confirmations: int
    trust_score: float
    origin: str


@dataclass(frozen=True, slots=True)
class History:
    fact_id: int
    versions: tuple[Version, ...]
    merge: Merge | None = None  # Set if this fact is a merged copy.
    copies: tuple[History, ...] = ()
    merged_confirmations: int = 0
    forgotten_at: Timestamp | None = None

    @property
    def current(self) -> Version | None:
        return next((version for version in self.versions if version.status == "current"), None)


@dataclass(frozen=True, slots=True)
class Held:
    """The version of a fact that held on some day, or may have if there is a `doubt`."""

    version: Version
    doubt: str | None = None
    merged_into: int | None = None
    score: float | None = None
