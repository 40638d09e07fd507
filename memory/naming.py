"""Listing and mending names."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from sqlite3 import Connection

from ..intake import names
from ..model import limits
from ..model.entities import Aliased, DeletedName, DeletedNames, Entity, Rebuilt, Renamed, Split, Standing
from ..model.errors import InvalidArgument, Refused, TooLarge, UnknownEntity
from ..model.facts import Page
from ..store import entities, erasure, facts, merges, meta, tombstones, versions
from . import linking, upkeep, writing
from .context import Context
from .drafts import name_problem

STATUSES = ("all", "established", "provisional")
UNKNOWN = "No entity has that name. The action entities lists them."


def listing(context: Context, status: str, offset: int, limit: int) -> tuple[Page[Standing], int]:
    """The most linked first, or the oldest if only provisional ones are asked for; and the number of those."""
    if status not in STATUSES:
        raise InvalidArgument(f"status must be one of: {', '.join(STATUSES)}.")
    with context.store.read() as db:
        rows = [(row[0], row[1], _is_established(db, *row)) for row in entities.link_counts(db)]
        wanted = [row for row in rows if status in ("all", "established" if row[2] else "provisional")]
        page = Page.of(wanted if status == "provisional" else sorted(wanted, key=lambda row: -row[1]), offset, limit)
        named = entities.fetch(db, (row[0] for row in page))
    items = tuple(Standing(named[entity_id], count, established) for entity_id, count, established in page)
    return Page(items, page.total), sum(not established for _, _, established in rows)


def _is_established(db: Connection, entity_id: int, count: int, name: str, vouched: bool) -> bool:
    if vouched or count < 2 or name.lower() != name.upper():
        return bool(vouched) or count >= 2
    # In a script without capitals only quotes suggest a name, and any phrase may be quoted twice.
    linked = facts.fetch(db, entities.linked_facts(db, entity_id)).values()
    return not all(names.only_quoted(fact.content, name) for fact in linked)


@contextmanager
def _editing(context: Context) -> Iterator[Connection]:
    with writing.transaction(context) as db:
        linking.adopt_names(db)
        yield db
        linking.adopt_names(db)


def _checked(name: str) -> str:
    if problem := name_problem(name):
        raise InvalidArgument(f"That cannot be a name: {problem}.")
    return " ".join(name.split())


def _find(db: Connection, name: str) -> Entity | None:
    """The one entity that a caller may edit under this name."""
    if len(name) > limits.CONTENT_CHARS:
        raise TooLarge(f"That name is too long: a name has at most {limits.NAME_CHARS} characters.")
    owner = entities.alias_owner(db, names.name_key(name))
    if owner and owner[1] == "aka":
        raise Refused("That is only an alias taken from a fact's text. Use the main name, or split to part them.")
    found = linking.meanings(db, name)
    if len(found) > 1:
        raise Refused("That name fits several entities. Spell it exactly as the action entities lists it.")
    return entities.get(db, found[0]) if found else None


def alias(context: Context, name: str, other: str) -> Aliased:
    """Make `other` a further name of `name`, absorbing an entity that is called so."""
    other, key = _checked(other), names.name_key(other)
    with _editing(context) as db:
        entity = _find(db, name)
        if key in (names.name_key(name), entity and names.name_key(entity.name)):
            raise Refused("The alias is the same as the name. Use rename to change its spelling.")
        entity_id = entity.entity_id if entity else linking.declare(context, db, _checked(name))[0]
        owner = entities.alias_owner(db, key)
        if owner and owner[0] != entity_id:
            raise Refused("That is an alias of another entity. Part them with split first.")
        namesake = entities.with_key(db, key)
        if namesake is not None:
            entities.absorb(db, entity_id, namesake)
        tombstones.raise_name(db, linking.tombstone_keys(other))
        entities.put_alias(db, entity_id, other, key, "user")
    return Aliased(entity_id, other, () if namesake is None else (namesake,), (owner and owner[1] == "aka") or None)


def rename(context: Context, name: str, new_name: str) -> Renamed:
    """The old name stays as an alias."""
    new_name, key = _checked(new_name), names.name_key(new_name)
    with _editing(context) as db:
        entity = _find(db, name)
        if entity is None:
            raise UnknownEntity(UNKNOWN)
        owner = entities.alias_owner(db, key)
        if {entities.with_key(db, key), owner and owner[0]} - {None, entity.entity_id}:
            raise Refused("Another entity has that name. If they are one, join them with alias.")
        entities.drop_alias(db, key)
        entities.set_name(db, entity.entity_id, new_name, key)
        if (old_key := names.name_key(entity.name)) not in (key, ""):
            entities.put_alias(db, entity.entity_id, entity.name.replace(",", ""), old_key, "user")
        else:
            entities.declare(db, entity.entity_id)
        tombstones.raise_name(db, linking.tombstone_keys(new_name))
        facts.clear_vectors(db, entities.linked_facts(db, entity.entity_id))
        return Renamed(entity.entity_id, new_name, entity.name, entities.get(db, entity.entity_id).aliases)


def split(context: Context, name: str) -> Split:
    """Make an alias an entity of its own, with the facts that mention it."""
    key = names.name_key(name[: limits.CONTENT_CHARS])
    with _editing(context) as db:
        owner = entities.alias_owner(db, key)
        if owner is None:
            if entities.with_key(db, key) is None:
                raise UnknownEntity(UNKNOWN)
            raise Refused("That is a main name. split takes the alias that should stand alone.")
        name = next(known for known in entities.get(db, owner[0]).names[::-1] if names.name_key(known) == key)
        entities.drop_alias(db, key)
        parent, entity_id = entities.get(db, owner[0]), linking.create(context, db, name)
        entities.declare(db, entity_id)
        moved, shared, to_check = list[int](), list[int](), list[int]()
        for fact in facts.fetch(db, entities.linked_facts(db, parent.entity_id)).values():
            of_parent = linking.is_mentioned(parent, fact.content)
            if names.mentions(fact.content, name):
                (shared if of_parent else moved).append(fact.fact_id)
                linking.add_links(db, fact.fact_id, [entity_id])
                entities.unlink(db, fact.fact_id, () if of_parent else [parent.entity_id])
            elif not of_parent:
                to_check.append(fact.fact_id)
        entities.delete(db, dropped := entities.unlinked(db, [parent.entity_id]))
    return Split(name, entity_id, parent.name, owner[1], tuple(moved), tuple(shared), tuple(to_check), bool(dropped))


def delete(context: Context, given: Sequence[str]) -> DeletedNames:
    """Erase names. Their facts stay, and no text brings the names back until a caller declares them."""
    if len(given) > limits.LIST_ITEMS:
        raise TooLarge(f"entities is too long: send at most {limits.LIST_ITEMS}.")
    with _editing(context) as db:
        found = {name: _find(db, name) for name in given}
        first_names = {entity: name for name, entity in reversed(found.items()) if entity}
        if not first_names:
            raise UnknownEntity(UNKNOWN)
        deleted = tuple(
            _erase(context, db, entity) for name, entity in found.items() if entity and first_names[entity] == name
        )
        erasure.owe_scrub(db)
    covered = tuple(name for name, entity in found.items() if entity and first_names[entity] != name)
    missing = tuple(name for name, entity in found.items() if entity is None)
    return DeletedNames(deleted, covered, missing, writing.scrub_state(context))


def _erase(context: Context, db: Connection, entity: Entity) -> DeletedName:
    linked = entities.linked_facts(db, entity.entity_id)
    vouched = (entity.name, *entity.aliases)
    cleared = versions.drop_saved_name(db, filter(None, map(names.name_key, vouched)))
    tombstones.bury_name(db, {key for name in vouched for key in linking.tombstone_keys(name)}, context.clock.now())
    facts.clear_vectors(db, linked)
    entities.delete(db, [entity.entity_id])
    return DeletedName(entity, len(linked), cleared)


def rebuild(context: Context) -> Rebuilt:
    """Guess all links again. Facts, declared names and given aliases stay as they are."""
    with _editing(context) as db:
        entities_before, before = entities.count(db), entities.guessed_links(db)
        entities.drop_guesses(db)
        linking.adopt_names(db)
        count = 0
        for fact in facts.each(db):
            count += 1
            copies = versions.of(db, (merge.from_fact_id for merge in merges.into(db, [fact.fact_id])))
            last_words = (version.content for past in copies.values() for version in past if version.status == "merged")
            for text in (fact.content, *last_words):
                entities.link(db, fact.fact_id, linking.mentioned_in(context, db, text))
        entities.delete(db, entities.unlinked(db))
        after = entities.guessed_links(db)
        cleared = facts.clear_vectors(db, {fact_id for fact_id, _ in before ^ after})
        meta.put(db, upkeep.NAME_RULES, str(upkeep.NAME_RULES_VERSION))
        return Rebuilt(count, entities_before, entities.count(db), len(before - after), len(after - before), cleared)
