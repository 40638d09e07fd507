"""The actions of `fact_store` that mend names."""

from __future__ import annotations

from dataclasses import asdict

from ..memory import naming
from ..memory.context import Context
from ..model.entities import DeletedName
from .arguments import Arguments
from .replies import Reply, present


def alias(context: Context, args: Arguments) -> Reply:
    done = naming.alias(context, args.name("entity"), args.name("content"))
    return {"entity_id": done.entity_id, "alias": done.alias, "merged": done.merged} | present(confirmed=done.confirmed)


def rename(context: Context, args: Arguments) -> Reply:
    return asdict(naming.rename(context, args.name("entity"), args.name("content")))


def split(context: Context, args: Arguments) -> Reply:
    done = naming.split(context, args.name("entity"))
    return {
        "entity": done.entity,
        "entity_id": done.entity_id,
        "from": done.parent,
        "was": done.was,
        "facts_moved": len(done.facts_moved),
        "facts_shared": len(done.facts_shared),
        "facts_to_check": done.facts_to_check,
    } | present(from_dropped=done.parent_dropped or None)


def delete_entity(context: Context, args: Arguments) -> Reply:
    if args.texts("entities"):
        done = naming.delete(context, args.names())
        deleted = list(map(_deleted, done.deleted))
        return {"deleted": deleted, "covered": done.covered, "not_found": done.not_found, "scrub": done.scrub}
    done = naming.delete(context, [args.name("entity")])
    return _deleted(done.deleted[0]) | {"scrub": done.scrub}


def _deleted(name: DeletedName) -> Reply:
    return {
        "entity": name.entity.name,
        "deleted": True,
        "facts_unlinked": name.facts_unlinked,
        "aliases_dropped": name.entity.aliases,
        "facts_deleted": 0,
    } | present(text_aliases_dropped=name.entity.text_aliases, past_versions_cleared=name.past_versions_cleared or None)


def rebuild_entities(context: Context, args: Arguments) -> Reply:
    return asdict(naming.rebuild(context))
