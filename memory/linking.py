"""Keeping each fact linked to the names in it."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from sqlite3 import Connection

from ..intake import names
from ..model.entities import Entity
from ..model.facts import Version
from ..store import entities, facts, merges, tombstones, versions
from .context import Context

ALL = -1  # As an SQL limit.


def tombstone_keys(name: str) -> tuple[str, str, str]:
    return names.name_key(name), names.folded_name_key(name), names.old_name_key(name)


def meanings(db: Connection, name: str) -> list[int]:
    """The entities that a name may stand for: the one that has it exactly, or all that have it loosely."""
    key = names.name_key(name)
    if (entity_id := entities.with_key(db, key)) is not None:
        return [entity_id]
    owner = entities.alias_owner(db, key)
    return [owner[0]] if owner else entities.with_loose_keys(db, [names.loose_key(name)])


def is_mentioned(entity: Entity, text: str) -> bool:
    return any(names.mentions(text, name) for name in entity.names)


def create(context: Context, db: Connection, name: str) -> int:
    entity_id = entities.create(db, name, names.name_key(name), context.clock.now())
    index_name(db, entity_id)
    return entity_id


def declare(context: Context, db: Connection, name: str) -> tuple[int, bool]:
    """The entity that a caller means by this name, and whether it had to be split off an "aka" alias."""
    key = names.name_key(name)
    tombstones.raise_name(db, tombstone_keys(name))
    owner = entities.alias_owner(db, key)
    split = owner is not None and owner[1] == "aka"
    if owner and split:
        entities.drop_alias(db, key)
        index_name(db, owner[0])
    known = [] if split else meanings(db, name)
    entity_id = known[0] if len(known) == 1 else create(context, db, name)
    entities.declare(db, entity_id)
    return entity_id, split


def mentioned_in(context: Context, db: Connection, text: str) -> set[int]:
    """The known names that a text mentions, and the new ones guessed from it."""
    found = set(entities.mentioned(db, names.mention_keys(text)))
    guess = names.guess(text)
    for name in guess.names:
        if known := meanings(db, name):
            found.add(known[0])
        elif not tombstones.name_is_buried(db, tombstone_keys(name)):
            found.add(create(context, db, name))
    for name, alias in guess.akas:
        known = meanings(db, name)
        if known and not meanings(db, alias) and not tombstones.name_is_buried(db, tombstone_keys(alias)):
            entities.put_alias(db, known[0], alias, names.name_key(alias), "aka")
            index_name(db, known[0])
    return found


def link_mentions(context: Context, db: Connection, fact_id: int, text: str) -> None:
    add_links(db, fact_id, mentioned_in(context, db, text))


def add_links(db: Connection, fact_id: int, entity_ids: Iterable[int]) -> None:
    if entities.link(db, fact_id, entity_ids):
        facts.clear_vectors(db, [fact_id])


def set_links(db: Connection, fact_id: int, wanted: set[int]) -> None:
    before = set(entities.linked_to(db, [fact_id]).get(fact_id, ()))
    add_links(db, fact_id, wanted)
    if entities.unlink(db, fact_id, before - wanted):
        facts.clear_vectors(db, [fact_id])
    entities.delete(db, entities.unlinked(db, before))
    drop_unsupported_aliases(db, before)


def declared_apart_from(db: Connection, version: Version) -> set[int]:
    """The fact's declared names that do not come from this text, and so outlast it."""
    linked = entities.of_fact(db, version.fact_id)
    return {entity.entity_id for entity in linked if entity.declared and not is_mentioned(entity, version.content)}


def named_in_history(db: Connection, fact_ids: Collection[int]) -> set[int]:
    """The entities that any version of these facts mentions or declared, whether or not they are still linked."""
    texts = (version.content for history in versions.of(db, fact_ids).values() for version in history)
    found = {entity_id for text in texts for entity_id in entities.with_loose_keys(db, names.mention_keys(text))}
    return found.union(*(meanings(db, name) for name in versions.all_saved_names(db, fact_ids)))


def unlink_unsupported(db: Connection, keeper: int, among: Collection[int]) -> None:
    """Drop those of these guessed links that no text of the fact or of its copies bears out."""
    supported = named_in_history(db, [keeper, *(merge.from_fact_id for merge in merges.into(db, [keeper]))])
    linked = entities.of_fact(db, keeper)
    lost = {entity.entity_id for entity in linked if not entity.declared and entity.entity_id in among} - supported
    if entities.unlink(db, keeper, lost):
        facts.clear_vectors(db, [keeper])


def save_declared(db: Connection, version: Version, closed_by: Version) -> None:
    """Record the fact's declared names with the version that is being closed, for `revert`."""
    declared = [entity.name for entity in entities.of_fact(db, version.fact_id) if entity.declared]
    rows = [(name, names.name_key(name), *tombstones.name_digests(db, tombstone_keys(name))) for name in declared]
    versions.save_names(db, version.version_id, closed_by.version_id, rows)


def alias_witnesses(db: Connection, entity: Entity, alias: str) -> list[int]:
    """The current facts that say "X aka `alias`"."""
    key = names.name_key(alias)
    linked = facts.fetch(db, entities.linked_facts(db, entity.entity_id)).values()
    return [
        fact.fact_id
        for fact in linked
        if any(names.name_key(other) == key for _, other in names.guess(fact.content).akas)
    ]


def drop_unsupported_aliases(db: Connection, among: Iterable[int] | None = None) -> None:
    for entity in entities.fetch(db, entities.with_text_aliases(db) if among is None else among).values():
        for alias in entity.text_aliases:
            if not alias_witnesses(db, entity, alias):
                entities.drop_alias(db, names.name_key(alias))
                index_name(db, entity.entity_id)


def index_name(db: Connection, entity_id: int) -> None:
    entities.set_loose_keys(db, entity_id, {names.loose_key(name) for name in entities.get(db, entity_id).names})


def adopt_names(db: Connection, limit: int = ALL) -> int:
    """Give keys to entities that another program wrote, joining those that turn out to be one name."""
    pending = entities.unkeyed(db, limit)
    for entity_id, name, key, listed_aliases in pending:
        if key is None:
            key = names.name_key(name) or f"#{entity_id}"
            if (twin := entities.with_key(db, key)) is None:
                entities.set_name(db, entity_id, name, key)
            else:
                entities.absorb(db, twin, entity_id)
                entity_id = twin
        for alias in filter(None, map(str.strip, listed_aliases.split(","))):
            alias_key = names.name_key(alias)
            if alias_key and entities.with_key(db, alias_key) is None and entities.alias_owner(db, alias_key) is None:
                entities.put_alias(db, entity_id, alias, alias_key, "legacy")
        index_name(db, entity_id)
    return len(pending)
