"""Names, and what was done to them."""

from __future__ import annotations

from dataclasses import dataclass

from .clock import Timestamp


@dataclass(frozen=True, slots=True)
class Entity:
    entity_id: int
    name: str
    declared: bool
    created_at: Timestamp
    aliases: tuple[str, ...] = ()  # Given by a caller.
    text_aliases: tuple[str, ...] = ()  # From a fact that says "X aka Y".

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases, *self.text_aliases)


@dataclass(frozen=True, slots=True)
class Standing:
    """An entity as listed: `established`, or still a guess."""

    entity: Entity
    facts: int
    established: bool


@dataclass(frozen=True, slots=True)
class Aliased:
    entity_id: int
    alias: str
    merged: tuple[int, ...]  # Entities that had the alias as their name.
    confirmed: bool | None = None


@dataclass(frozen=True, slots=True)
class Renamed:
    entity_id: int
    name: str
    previous: str
    aliases: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Split:
    entity: str
    entity_id: int
    parent: str
    was: str  # user, aka or legacy
    facts_moved: tuple[int, ...]
    facts_shared: tuple[int, ...]
    facts_to_check: tuple[int, ...]  # They mention neither name, and stay with the parent.
    parent_dropped: bool


@dataclass(frozen=True, slots=True)
class DeletedName:
    entity: Entity
    facts_unlinked: int
    past_versions_cleared: int


@dataclass(frozen=True, slots=True)
class DeletedNames:
    deleted: tuple[DeletedName, ...]
    covered: tuple[str, ...]  # Further names of a deleted entity.
    not_found: tuple[str, ...]
    scrub: str


@dataclass(frozen=True, slots=True)
class Rebuilt:
    facts: int
    entities_before: int
    entities_after: int
    links_removed: int
    links_added: int
    vectors: int  # Stale vectors of earlier providers that were cleared.
