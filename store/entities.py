"""Names, their aliases, and their links to facts. Keys are computed by the caller."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from sqlite3 import Connection

from ..model.clock import Timestamp
from ..model.entities import Entity
from . import facts
from .sql import column, insert_rows, listed, members, scalar

DECLARED = "entity_type IS 'declared'"
GIVEN_ALIAS = "EXISTS (SELECT 1 FROM entity_aliases a WHERE a.entity_id = entities.entity_id AND source IS NOT 'aka')"
LINKED = "EXISTS (SELECT 1 FROM fact_entities l WHERE l.entity_id = entities.entity_id)"
_GUESSED_LINK = f"entity_id NOT IN (SELECT entity_id FROM entities WHERE {DECLARED})"


def fetch(db: Connection, entity_ids: Iterable[int]) -> dict[int, Entity]:
    ids = listed(entity_ids)
    aliases: dict[tuple[int, bool], list[str]] = {}
    query = (
        f"SELECT entity_id, source IS 'aka', alias FROM entity_aliases WHERE entity_id IN {members()} ORDER BY rowid"
    )
    for entity_id, from_text, alias in db.execute(query, (ids,)):
        aliases.setdefault((entity_id, bool(from_text)), []).append(alias)
    query = f"SELECT entity_id, CAST(name AS TEXT), {DECLARED}, created_at FROM entities WHERE entity_id IN {members()}"
    return {
        id_: Entity(id_, name, bool(declared), created, *(tuple(aliases.get((id_, aka), ())) for aka in (False, True)))
        for id_, name, declared, created in db.execute(query, (ids,))
    }


def get(db: Connection, entity_id: int) -> Entity:
    return fetch(db, [entity_id])[entity_id]


def count(db: Connection) -> int:
    return int(scalar(db, "SELECT count(*) FROM entities"))


def link_counts(db: Connection) -> Iterator[tuple[int, int, str, bool]]:
    """Each entity's id, number of facts, name, and whether a caller vouched for it; the oldest first."""
    return db.execute(
        f"""SELECT entity_id, (SELECT count(*) FROM fact_entities l WHERE l.entity_id = entities.entity_id),
        CAST(name AS TEXT), {DECLARED} OR {GIVEN_ALIAS} FROM entities ORDER BY entity_id"""
    )


def with_key(db: Connection, key: str) -> int | None:
    entity_id: int | None = scalar(db, "SELECT entity_id FROM entities WHERE name_key = ?", key)
    return entity_id


def alias_owner(db: Connection, key: str) -> tuple[int, str] | None:
    """The entity that has this alias, and the alias's source."""
    query = """SELECT entity_id, coalesce(source, 'legacy') FROM entity_aliases JOIN entities USING (entity_id)
        WHERE alias_key = ?"""
    owner: tuple[int, str] | None = db.execute(query, (key,)).fetchone()
    return owner


def with_loose_keys(db: Connection, keys: Iterable[str]) -> list[int]:
    return column(db, f"SELECT DISTINCT entity_id FROM hx_names WHERE loose_key IN {members()}", listed(keys))


def mentioned(db: Connection, loose_keys: Iterable[str]) -> list[int]:
    """Entities that a text with these keys links to. A guessed name needs several words, and a fact already."""
    query = f"""SELECT DISTINCT entity_id FROM hx_names JOIN entities USING (entity_id) WHERE loose_key IN {members()}
        AND ({DECLARED} OR aliases <> '' OR (instr(loose_key, ' ') AND {LINKED}))"""
    return column(db, query, listed(loose_keys))


def create(db: Connection, name: str, key: str, now: Timestamp) -> int:
    query = "INSERT INTO entities (name, name_key, created_at) VALUES (?, ?, ?)"
    return db.execute(query, (name, key, now)).lastrowid or 0


def declare(db: Connection, entity_id: int) -> None:
    db.execute(f"UPDATE entities SET entity_type = 'declared' WHERE entity_id = ? AND NOT {DECLARED}", (entity_id,))


def set_name(db: Connection, entity_id: int, name: str, key: str) -> None:
    db.execute("UPDATE entities SET name = ?, name_key = ? WHERE entity_id = ?", (name, key, entity_id))


def put_alias(db: Connection, entity_id: int, alias: str, key: str, source: str) -> None:
    drop_alias(db, key)
    query = "INSERT INTO entity_aliases (alias_key, entity_id, alias, source) VALUES (?, ?, ?, ?)"
    db.execute(query, (key, entity_id, alias, source))
    _mirror_aliases(db, entity_id)


def drop_alias(db: Connection, key: str) -> None:
    owner = scalar(db, "SELECT entity_id FROM entity_aliases WHERE alias_key = ?", key)
    if owner is not None:
        db.execute("DELETE FROM entity_aliases WHERE alias_key = ?", (key,))
        _mirror_aliases(db, owner)


def _mirror_aliases(db: Connection, entity_id: int) -> None:
    """The bundled provider knows only this column, and the community plugin imports whatever stands in it."""
    db.execute(
        """UPDATE entities SET aliases = (SELECT coalesce(group_concat(alias, ','), '') FROM entity_aliases
        WHERE entity_id = :id) WHERE entity_id = :id""",
        {"id": entity_id},
    )


def absorb(db: Connection, keeper: int, other: int) -> None:
    """Give `keeper` the links, aliases and standing of `other`, which is deleted."""
    facts.clear_vectors(db, linked_facts(db, other))
    db.execute(
        """INSERT OR IGNORE INTO fact_entities (fact_id, entity_id)
        SELECT fact_id, ? FROM fact_entities WHERE entity_id = ?""",
        (keeper, other),
    )
    db.execute("UPDATE entity_aliases SET entity_id = ? WHERE entity_id = ?", (keeper, other))
    if get(db, other).declared:
        declare(db, keeper)
    delete(db, [other])
    _mirror_aliases(db, keeper)


def delete(db: Connection, entity_ids: Iterable[int]) -> None:
    ids = listed(entity_ids)
    for table in ("fact_entities", "entities", "entity_aliases"):
        db.execute(f"DELETE FROM {table} WHERE entity_id IN {members()}", (ids,))


def unlinked(db: Connection, among: Iterable[int] | None = None, *, even_aliased: bool = False) -> list[int]:
    """Entities that no fact needs. One with a given alias is kept for the facts to come."""
    query = f"SELECT entity_id FROM entities WHERE NOT {LINKED} AND (? OR NOT {GIVEN_ALIAS})"
    if among is None:
        return column(db, query, even_aliased)
    return column(db, f"{query} AND entity_id IN {members()}", even_aliased, listed(among))


def linked_to(db: Connection, fact_ids: Iterable[int]) -> dict[int, list[int]]:
    """The entities of each of these facts that has any."""
    links: dict[int, list[int]] = {}
    query = f"SELECT fact_id, entity_id FROM fact_entities WHERE fact_id IN {members()}"
    for fact_id, entity_id in db.execute(query, (listed(fact_ids),)):
        links.setdefault(fact_id, []).append(entity_id)
    return links


def of_fact(db: Connection, fact_id: int) -> list[Entity]:
    return list(fetch(db, linked_to(db, [fact_id]).get(fact_id, ())).values())


def linked_facts(db: Connection, entity_id: int) -> list[int]:
    return column(db, "SELECT fact_id FROM fact_entities WHERE entity_id = ? ORDER BY fact_id", entity_id)


def link(db: Connection, fact_id: int, entity_ids: Iterable[int]) -> bool:
    """Whether any link was new."""
    query = "INSERT OR IGNORE INTO fact_entities (fact_id, entity_id) VALUES (?, ?)"
    return db.executemany(query, [(fact_id, entity_id) for entity_id in entity_ids]).rowcount > 0


def unlink(db: Connection, fact_id: int, entity_ids: Iterable[int]) -> bool:
    query = f"DELETE FROM fact_entities WHERE fact_id = ? AND entity_id IN {members()}"
    return db.execute(query, (fact_id, listed(entity_ids))).rowcount > 0


def guessed_links(db: Connection) -> set[tuple[int, int]]:
    return set(db.execute(f"SELECT fact_id, entity_id FROM fact_entities WHERE {_GUESSED_LINK}"))


def drop_guesses(db: Connection) -> None:
    """Drop guessed links and aliases. The entities stay, so those that are guessed again keep their id and age."""
    db.execute(f"DELETE FROM fact_entities WHERE {_GUESSED_LINK}")
    for key in column(db, "SELECT alias_key FROM entity_aliases WHERE source = 'aka'"):
        drop_alias(db, key)


def unkeyed(db: Connection, limit: int) -> list[tuple[int, str, str | None, str]]:
    """Entities whose names were written since we last saw them: id, name, key and the `aliases` column."""
    query = """SELECT entity_id, CAST(name AS TEXT), name_key, CAST(coalesce(aliases, '') AS TEXT)
        FROM hx_names JOIN entities USING (entity_id) WHERE loose_key IS NULL LIMIT ?"""
    return db.execute(query, (limit,)).fetchall()


def set_loose_keys(db: Connection, entity_id: int, keys: Iterable[str]) -> None:
    db.execute("DELETE FROM hx_names WHERE entity_id = ?", (entity_id,))
    insert_rows(db, "INSERT INTO hx_names", [(entity_id, key) for key in keys])


def with_text_aliases(db: Connection) -> list[int]:
    return column(db, "SELECT DISTINCT entity_id FROM entity_aliases WHERE source = 'aka'")
